"""Least squares, exactly."""

from lsq.algebra.checker.sheet import check_derivation
from lsq.core.curve import CurveFit, fit_curve
from lsq.core.errors import DataError
from lsq.core.fit import Fit
from lsq.core.line import LineFit, fit_line
from lsq.core.linear import LinearFit, fit_linear, fit_polynomial

__all__ = [
    "CurveFit",
    "DataError",
    "Fit",
    "LineFit",
    "LinearFit",
    "check_derivation",
    "fit_curve",
    "fit_line",
    "fit_linear",
    "fit_polynomial",
]

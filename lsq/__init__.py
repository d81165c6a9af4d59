"""Least squares, exactly."""

from lsq.core.errors import DataError
from lsq.core.line import LineFit, fit_line

__all__ = ["DataError", "LineFit", "fit_line"]

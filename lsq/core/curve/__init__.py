"""Any typed formula: formula.py reads it, estimate.py finds the least S in floats, and solving.py refines that."""

from lsq.core.curve.fit import CurveFit, fit_curve
from lsq.core.curve.formula import NAMED_CURVES, Curve

__all__ = ["NAMED_CURVES", "Curve", "CurveFit", "fit_curve"]

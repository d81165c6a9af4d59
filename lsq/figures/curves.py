"""A fit of one variable, as the heights of its curve."""

from collections.abc import Sequence
from fractions import Fraction
from math import nan

from lsq.core.curve import CurveFit
from lsq.core.fit import Fit
from lsq.core.rounding import as_float


def along(fit: Fit, places: Sequence[Fraction]) -> list[float]:
    """NaN leaves a gap: outside a formula's domain, and where it runs so far off that the points would be lost."""
    if not isinstance(fit, CurveFit):
        return [float(fit.sketch([place])) for place in places]
    low, high = float(min(fit.y)), float(max(fit.y))
    room = high - low or abs(high) or 1
    return [height if low - room <= height <= high + room else nan for height in fit.heights(map(as_float, places))]

"""The line through points that are uncertain in x as well as y (York and others, 2004)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from fractions import Fraction
from math import atan, pi, tan
from typing import Any, TypeAlias

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.core.fit import Matrix
from lsq.core.formula.evaluation import CONTEXT, as_decimal
from lsq.core.line import LineFit, ProportionalFit
from lsq.core.numbers import Exact
from lsq.core.observations import Observations
from lsq.core.rounding import net, significant
from lsq.core.sums import Line

Slope: TypeAlias = Decimal | complex

_DIRECTIONS = 400
_NEAR = 1e-6
"""In radians: how far from the least χ² in floats its derivative is taken to be 0."""
_LAST_STEP = Decimal("1e-26")
"""After a secant step this small a share of the slope's scale, the error is near 1e-40 of it."""
_KEPT_DIGITS = 30
_NO_VARIANCE = Decimal("1e-12")
"""The least that a residual's variance is taken to be, as a share of σy², so that no weight is infinite."""


class YorkFit(LineFit):
    """Makes χ² = Σ(y − intercept − slope·x)²/(σy² + slope²·σx² − 2·slope·σxy) least.

    σxy is the covariance of a point's x and y, which is usually 0. `weights` are those at the best slope.
    """

    has_sigma_x = True
    linear_names = ()
    """None, since the weights depend on the slope."""

    def __init__(self, data: Observations) -> None:
        if data.weights is None or data.sigma_x is None:
            raise DataError("sigma_x_alone")
        plain = self._plain(data)
        with localcontext(CONTEXT):
            chi_squared = _ChiSquared.of(data, self.has_constant)
            if chi_squared.is_tied(as_decimal(plain.slope)):
                raise DataError("york_tied")
            slope = chi_squared.best_slope(as_decimal(plain.slope))
            weights, _, from_origin = chi_squared.adjusted(slope)
            adjusted_x = list(chi_squared.origin + from_origin)
        self._slope = Fraction(significant(Fraction(slope), _KEPT_DIGITS))
        self._given = data
        self.is_correlated = data.covariances is not None
        super().__init__(replace(data, weights=list(weights), exact=False))
        self.adjusted = self._plain(replace(self.data, predictors=[adjusted_x]))
        """A weighted line with each x moved to where its point most likely lies. It has the same covariance."""

    def _plain(self, data: Observations) -> LineFit:
        return LineFit(data) if self.has_constant else ProportionalFit(data)

    def _solve(self) -> Line:
        s = self.sums
        intercept = net([s.mean_y, -self._slope * s.mean_x], exact=False) if self.has_constant else Fraction(0)
        return Line(intercept, self._slope)

    @cached_property
    def unit_covariance(self) -> Matrix:
        return self.adjusted.unit_covariance

    def weights_for(self, coefficients: Sequence[Fraction]) -> list[Fraction]:
        with localcontext(CONTEXT):
            weights = _ChiSquared.of(self._given, self.has_constant).weights(as_decimal(coefficients[-1]))
        return list(map(Fraction, weights))


class ProportionalYorkFit(YorkFit, ProportionalFit):
    """The same through the origin."""


@dataclass(frozen=True)
class _ChiSquared:
    """As a function of the slope alone, each slope having its best intercept.

    Its columns are NumPy arrays: of floats, or of Decimals, whose arithmetic needs CONTEXT.
    """

    has_constant: bool
    origin: Decimal
    x: Any
    y: Any
    variances_x: Any
    variances_y: Any
    covariances: Any
    """None if there are none."""
    least_variances: Any
    """Needed only with covariances."""

    @classmethod
    def of(cls, data: Observations, has_constant: bool) -> "_ChiSquared":
        import numpy as np  # Here, so that `import lsq` stays quick.

        def array(column: Sequence[Exact]) -> Any:
            return np.fromiter(map(as_decimal, column), object)

        assert data.weights and data.sigma_x
        x, y, sigma_x, of_y = array(data.predictors[0]), array(data.y), array(data.sigma_x), 1 / array(data.weights)
        # Measured from the first point, so that large values keep their digits.
        origin, level = (x[0], y[0]) if has_constant else (Decimal(0), Decimal(0))
        shared = array(data.covariances) if data.covariances else None
        least = None if shared is None else of_y * _NO_VARIANCE
        return cls(has_constant, origin, x - origin, y - level, sigma_x * sigma_x, of_y, shared, least)

    def in_floats(self) -> "_ChiSquared":
        x, y, of_x, of_y = (column.astype(float) for column in (self.x, self.y, self.variances_x, self.variances_y))
        shared = None if self.covariances is None else self.covariances.astype(float)
        return _ChiSquared(self.has_constant, self.origin, x, y, of_x, of_y, shared, of_y * float(_NO_VARIANCE))

    def variances(self, slope: Slope) -> Any:
        """Of each residual."""
        independent = self.variances_y + slope**2 * self.variances_x
        return independent if self.covariances is None else independent - 2 * slope * self.covariances

    def is_tied(self, slope: Decimal) -> bool:
        """Whether some point's error would only move it along a line of this slope."""
        return self.covariances is not None and bool((self.variances(slope) <= self.least_variances).any())

    def weights(self, slope: Slope) -> Any:
        variances = self.variances(slope)
        return 1 / (variances if self.covariances is None else variances.clip(self.least_variances))

    def residuals(self, slope: Slope, weights: Any) -> Any:
        gaps = self.y - slope * self.x
        return gaps - (weights * gaps).sum() / weights.sum() if self.has_constant else gaps

    def at(self, slope: float) -> float:
        weights = self.weights(slope)
        return float((weights * self.residuals(slope, weights) ** 2).sum())

    def adjusted(self, slope: Slope) -> tuple[Any, Any, Any]:
        """The weights, each residual times its weight, and the x at which each point most likely lies."""
        weights = self.weights(slope)
        pulls = weights * self.residuals(slope, weights)
        rates = slope * self.variances_x
        return weights, pulls, self.x + (rates if self.covariances is None else rates - self.covariances) * pulls

    def fall(self, slope: Slope) -> Any:
        """−½ dχ²/d(slope)."""
        _, pulls, x = self.adjusted(slope)
        return (pulls * x).sum()

    def rate_of_fall(self, slope: float, step: float) -> float:
        """In floats. An imaginary step subtracts nothing, and so loses no digits."""
        return float(self.fall(complex(slope, step)).imag / step)

    def best_slope(self, plain: Decimal) -> Decimal:
        """χ² can have several minima, so floats find the lowest, and the secant method refines it."""
        scale = (self.y.max() - self.y.min()) / (self.x.max() - self.x.min() or 1) or abs(plain) or Decimal(1)
        floats = self.in_floats()
        last = Decimal(floats.lowest(float(scale), float(plain)))
        last_fall, nudge = self.fall(last), max(scale, abs(last)) / 10**13
        # A Newton step, where it is small enough to trust, saves a step in Decimals.
        rate = Decimal(floats.rate_of_fall(float(last), float(nudge)))
        is_nearly_level = abs(last) < scale / 1000  # The saved step is then needed for the slope's last digits.
        can_trust = not is_nearly_level and rate.is_finite() and abs(last_fall) < abs(rate) * nudge
        if can_trust:
            slope = last - last_fall / rate
        else:
            slope, last, last_fall = last, last + nudge, self.fall(last + nudge)
        for _ in range(30):
            fall = self.fall(slope)
            step = 0 if fall == last_fall else fall * (slope - last) / (fall - last_fall)
            slope, last, last_fall = slope - step, slope, fall
            if abs(slope) > scale * 10**12:
                break
            if abs(step) < scale * _LAST_STEP:
                return slope if abs(slope) > scale / 10**35 else Decimal(0)
        raise DataError("york_vertical")

    def lowest(self, scale: float, plain: float) -> float:
        """The slope, in floats."""
        from scipy.optimize import brentq, minimize_scalar

        def at(angle: float) -> float:
            return self.at(scale * tan(angle))

        def fall(angle: float) -> Any:
            return self.fall(scale * tan(angle))

        step = pi / _DIRECTIONS
        best = min([atan(plain / scale), *((k + 0.5) * step - pi / 2 for k in range(_DIRECTIONS))], key=at)
        best = minimize_scalar(at, bounds=(best - step, best + step), options={"xatol": 1e-9}).x
        # χ² is flat at its lowest, so its derivative gives twice the digits, which saves steps in Decimals.
        low, high = best - _NEAR, best + _NEAR
        if low > -pi / 2 and high < pi / 2 and fall(low) > 0 > fall(high):
            best = brentq(fall, low, high, xtol=1e-16, disp=False)
        return scale * tan(best)

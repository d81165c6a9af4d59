"""The sums that every straight-line formula is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from itertools import repeat
from math import gcd, lcm
from operator import mul
from typing import Any, cast

from lsq.core.caching import cached_property
from lsq.core.numbers import Exact

Gram = list[list[int]]
_UNROUNDED = Context(prec=MAX_PREC)
_MANY_PRODUCTS = 10**6


def scaled(values: Sequence[Exact]) -> tuple[list[int], int]:
    """The values as integers over one denominator: ten times faster to add up than Fractions."""
    if _are_decimals(values):
        return _scaled_decimals(cast(Sequence[Decimal], values))
    ratios = [value.as_integer_ratio() for value in values]
    scale = lcm(*{denominator for _, denominator in ratios})
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


def _scaled_decimals(values: Sequence[Decimal]) -> tuple[list[int], int]:
    """The same, without reducing each value to its lowest terms."""
    with localcontext(_UNROUNDED):
        # An exact sum has as many decimal places as the longest of its terms.
        scale = 10 ** -int(sum(values, Decimal(0)).as_tuple().exponent)
        units = list(map(int, map(mul, values, repeat(Decimal(scale)))))
    common = gcd(scale, *units)
    return (units, scale) if common == 1 else ([unit // common for unit in units], scale // common)


def _are_decimals(values: Sequence[Exact]) -> bool:
    return set(map(type, values)) == {Decimal}


def _addends(values: Sequence[Exact]) -> tuple[Sequence[Any], int]:
    """`scaled`; but Decimals stay as they are, which is quicker for a few sums. Their arithmetic needs _UNROUNDED."""
    return (values, 1) if _are_decimals(values) else scaled(values)


def dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(map(mul, a, b))


def gram(columns: Sequence[Sequence[int]], weights: Sequence[int] | None = None) -> Gram:
    """The sum of products of each pair of columns."""
    if weights is None and _suits_numpy(columns):
        import numpy as np  # Here, so that `import lsq` stays quick.

        matrix = np.array(columns, np.int64)
        return cast(Gram, (matrix @ matrix.T).tolist())
    weighted = columns if weights is None else [list(map(mul, weights, column)) for column in columns]
    lower = [[dot(a, b) for b in columns[: j + 1]] for j, a in enumerate(weighted)]
    return [[lower[max(j, k)][min(j, k)] for k in range(len(columns))] for j in range(len(columns))]


def _suits_numpy(columns: Sequence[Sequence[int]]) -> bool:
    """Whether there are enough products to repay loading it, and no sum of them can overflow 64 bits."""
    rows = len(columns[0]) if columns else 0
    is_large = rows * len(columns) ** 2 > _MANY_PRODUCTS
    return is_large and all(rows * max(max(column), -min(column)) ** 2 < 2**63 for column in columns)


def sums_of_products(columns: Sequence[Sequence[Exact]], weights: Sequence[Exact] | None) -> list[list[Fraction]]:
    """Σw·a·b for each pair of columns a and b."""
    units, scales = zip(*map(scaled, columns))
    whole_weights, weight_scale = (None, 1) if weights is None else scaled(weights)
    rows = zip(gram(units, whole_weights), scales)
    return [[Fraction(total, a * b * weight_scale) for total, b in zip(row, scales)] for row, a in rows]


@dataclass(frozen=True)
class Line:
    intercept: Fraction
    slope: Fraction

    def at(self, x: Exact) -> Fraction:
        return self.intercept + self.slope * Fraction(x)


@dataclass(frozen=True)
class Sums:
    """n, Σw, Σwx, Σwy, Σwx², Σwxy and Σwy², exactly. Without weights every w is 1."""

    n: int
    w: Fraction
    x: Fraction
    y: Fraction
    xx: Fraction
    xy: Fraction
    yy: Fraction

    @classmethod
    def of(cls, x: Sequence[Exact], y: Sequence[Exact], weights: Sequence[Exact] | None = None) -> "Sums":
        (xs, kx), (ys, ky) = _addends(x), _addends(y)
        ws, kw = ([1] * len(xs), 1) if weights is None else _addends(weights)
        with localcontext(_UNROUNDED):
            wx, wy = (xs, ys) if weights is None else (list(map(mul, ws, xs)), list(map(mul, ws, ys)))
            return cls(
                len(xs),
                Fraction(sum(ws)) / kw,
                Fraction(sum(wx)) / (kw * kx),
                Fraction(sum(wy)) / (kw * ky),
                Fraction(dot(wx, xs)) / (kw * kx * kx),
                Fraction(dot(wx, ys)) / (kw * kx * ky),
                Fraction(dot(wy, ys)) / (kw * ky * ky),
            )

    @cached_property
    def mean_x(self) -> Fraction:
        return self.x / self.w

    @cached_property
    def mean_y(self) -> Fraction:
        return self.y / self.w

    @cached_property
    def sxx(self) -> Fraction:
        """Σ(x − x̄)². The short formula is safe because nothing is rounded."""
        return self.xx - self.x * self.mean_x

    @cached_property
    def sxy(self) -> Fraction:
        """Σ(x − x̄)(y − ȳ)."""
        return self.xy - self.x * self.mean_y

    @cached_property
    def syy(self) -> Fraction:
        """Σ(y − ȳ)²."""
        return self.yy - self.y * self.mean_y

    @property
    def variance_x(self) -> Fraction:
        """Sxx / n, not Sxx / (n − 1); either gives the same slope."""
        return self.sxx / self.w

    @property
    def variance_y(self) -> Fraction:
        """Syy / n."""
        return self.syy / self.w

    @property
    def covariance(self) -> Fraction:
        """Sxy / n."""
        return self.sxy / self.w

    @property
    def is_far_from_zero(self) -> bool:
        """Whether x̄ is over four standard deviations from 0, which makes S a thin valley in (β₁, β₂)."""
        return self.mean_x**2 > 16 * self.variance_x

    def squares(self, line: Line) -> Fraction:
        """S, the sum of squared residuals about any line."""
        gap = line.at(self.mean_x) - self.mean_y
        return self.w * gap**2 + self.syy - 2 * line.slope * self.sxy + line.slope**2 * self.sxx

    def best_intercept(self, slope: Fraction) -> Line:
        """The line of this slope with ∂S/∂β₁ = 0."""
        return Line(self.mean_y - slope * self.mean_x, slope)

    def best_slope(self, intercept: Fraction) -> Line:
        """The line of this intercept with ∂S/∂β₂ = 0. If every x is 0, all slopes tie, and 0 is given."""
        return Line(intercept, (self.xy - intercept * self.x) / self.xx if self.xx else Fraction(0))

"""The least-squares line."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count, pairwise
from math import lcm
from typing import Any

from lsq.core.errors import DataError
from lsq.core.numbers import Exact, Number, exact
from lsq.core.rounding import DIGITS, WORKING_DIGITS, net, root, significant
from lsq.core.sums import Line, Sums


@dataclass(frozen=True)
class LineFit:
    """A fitted line. Fractions are exact if `exact` is; floats involve a root, and are None where undefined."""

    x: Sequence[Exact]
    y: Sequence[Exact]
    sums: Sums
    weights: Sequence[Exact] | None = None
    through_origin: bool = False
    scaled: bool = False
    """With weights, whether uncertainties are scaled by χ²/dof instead of being taken from σ as given."""
    exact: bool = True

    @classmethod
    def of(
        cls,
        x: Sequence[Exact],
        y: Sequence[Exact],
        sigma: Sequence[Exact] | None = None,
        through_origin: bool = False,
        scaled: bool = False,
        exact: bool = True,
    ) -> "LineFit":
        weights, exact_weights = (None, True) if sigma is None else _weights(sigma)
        return cls(x, y, Sums.of(x, y, weights), weights, through_origin, scaled, exact and exact_weights)

    def __post_init__(self) -> None:
        if self.n == 0:
            raise DataError("no_points")
        if self.through_origin and not self.sums.xx:
            raise DataError("zero_x")
        if not self.through_origin and not self.sums.sxx:
            raise DataError("one_point" if self.n == 1 else "same_x")

    @property
    def n(self) -> int:
        return self.sums.n

    @cached_property
    def line(self) -> Line:
        s = self.sums
        if self.through_origin:
            return s.best_slope(Fraction(0))
        slope = s.sxy / s.sxx
        return Line(net([s.mean_y, -slope * s.mean_x], self.exact), slope)

    @property
    def slope(self) -> Fraction:
        """Sxy / Sxx; or Σxy / Σx² through the origin."""
        return self.line.slope

    @property
    def intercept(self) -> Fraction:
        """ȳ − slope · x̄."""
        return self.line.intercept

    @cached_property
    def rss(self) -> Fraction:
        """S, the sum of squared residuals; with weights, χ²."""
        rss = self.sums.squares(self.line)
        # Rounded logarithms leave a perfect fit with residuals in their last digits.
        return rss if self.exact or rss * 100 ** (WORKING_DIGITS - 3) > self.sums.yy else Fraction(0)

    @property
    def residuals(self) -> list[Fraction]:
        """Observed minus fitted."""
        return [Fraction(y) - self.line.at(x) for x, y in zip(self.x, self.y)]

    @property
    def dof(self) -> int:
        """Degrees of freedom: points less coefficients."""
        return self.n - (1 if self.through_origin else 2)

    @property
    def is_absolute(self) -> bool:
        """Whether the uncertainties come from σ as given, and not from the scatter."""
        return self.weights is not None and not self.scaled

    @property
    def noise(self) -> Fraction | None:
        """The variance of a measurement of weight 1: σ̂² = S / dof, or 1 if σ is taken as given."""
        if self.is_absolute:
            return Fraction(1)
        return self.rss / self.dof if self.dof else None

    def variance(self, of_intercept: Fraction | int, of_slope: Fraction | int) -> Fraction | None:
        """The variance of of_intercept · intercept + of_slope · slope, their covariance included."""
        if self.noise is None:
            return None
        s = self.sums
        if self.through_origin:
            return self.noise * of_slope**2 / s.xx
        return self.noise * (of_intercept**2 / s.w + (of_slope - of_intercept * s.mean_x) ** 2 / s.sxx)

    @property
    def slope_se(self) -> float | None:
        """σ̂ / √Sxx."""
        return _float_root(self.variance(0, 1))

    @property
    def intercept_se(self) -> float | None:
        """σ̂ · √(1/n + x̄²/Sxx)."""
        return None if self.through_origin else _float_root(self.variance(1, 0))

    @property
    def correlation(self) -> Fraction | None:
        """Sxy / √(Sxx · Syy), to working precision."""
        s = self.sums
        return s.sxy / root(s.sxx * s.syy) if s.sxx and s.syy else None

    @property
    def r(self) -> float | None:
        """The correlation coefficient."""
        return None if self.correlation is None else float(self.correlation)

    @property
    def r_squared(self) -> float | None:
        """1 − S / Syy; or, through the origin, the uncentred 1 − S / Σy²."""
        whole = self.sums.yy if self.through_origin else self.sums.syy
        return float(1 - self.rss / whole) if whole else None

    @cached_property
    def digits(self) -> int:
        return digits_to_redraw(self.line, self.x, self.y)


def digits_to_redraw(line: Line, x: Sequence[Exact], y: Sequence[Exact]) -> int:
    """The significant digits that an equation needs to redraw its line to a 2000th of the data's height."""
    ends = min(x), max(x)
    tolerance = (Fraction(max(y)) - Fraction(min(y)) or abs(Fraction(y[0])) or Fraction(1)) / 2000
    for digits in count(DIGITS):
        shown = Line(Fraction(significant(line.intercept, digits)), Fraction(significant(line.slope, digits)))
        if all(abs(shown.at(end) - line.at(end)) <= tolerance for end in ends):
            break
    return digits


def _weights(sigma: Sequence[Exact]) -> tuple[list[Exact], bool]:
    """1/σ², and whether that is exact. Many different σ have a common denominator too long to work with."""
    for position, value in enumerate(sigma, 1):
        if value <= 0:
            raise DataError("bad_value", column="sigma", position=position, cause=DataError("sigma_not_positive"))
    inverses = {value: Fraction(value) ** -2 for value in set(sigma)}
    is_exact = len(inverses) <= 100 and lcm(*(w.denominator for w in inverses.values())) < 10**200
    weights = {value: w if is_exact else significant(w, WORKING_DIGITS) for value, w in inverses.items()}
    return [weights[value] for value in sigma], is_exact


def _float_root(variance: Fraction | None) -> float | None:
    return None if variance is None else float(root(variance))


def read_columns(**columns: Iterable[Number]) -> list[list[Exact]]:
    """Equally long columns of exact numbers; a bad value is named by its column and position."""
    result: list[list[Exact]] = []
    for name, column in columns.items():
        if isinstance(column, str) or not isinstance(column, Iterable):
            raise DataError("not_a_column", column=name)
        values: list[Exact] = []
        for value in column:
            try:
                values.append(exact(value))
            except DataError as error:
                raise DataError("bad_value", column=name, position=len(values) + 1, cause=error) from None
        result.append(values)
    if len({len(values) for values in result}) > 1:
        raise DataError("lengths", lengths=", ".join(f"{name}: {len(v)}" for name, v in zip(columns, result)))
    _check_indexes(columns)
    return result


def _check_indexes(columns: Mapping[str, Any]) -> None:
    """pandas pairs values by their labels and a fit by position, so the two must agree."""
    labelled = [(name, c.index) for name, c in columns.items() if hasattr(getattr(c, "index", None), "equals")]
    for (first, ours), (second, theirs) in pairwise(labelled):
        if not ours.equals(theirs):
            raise DataError("indexes", first=first, second=second)


def fit_line(
    x: Iterable[Number],
    y: Iterable[Number],
    sigma: Iterable[Number] | None = None,
    through_origin: bool = False,
    scaled: bool = False,
) -> LineFit:
    """Fit y = intercept + slope · x by least squares, with weights 1/σ² if each y has an uncertainty σ.

    >>> fit_line([1, 2, 3, 4, 5], ["2", "4", "5", "4", "5"]).slope
    Fraction(3, 5)
    """
    xs, ys, *sigmas = read_columns(x=x, y=y, **({} if sigma is None else {"sigma": sigma}))
    return LineFit.of(xs, ys, sigmas[0] if sigmas else None, through_origin, scaled)

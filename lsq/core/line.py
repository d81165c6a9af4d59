"""The least-squares line, with or without an intercept."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count

from lsq.core.caching import cached_property
from lsq.core.calibration import inversion_at
from lsq.core.errors import DataError
from lsq.core.expressions import parse
from lsq.core.fit import Fit, Matrix, Point
from lsq.core.numbers import Exact, Number, exact
from lsq.core.observations import Observations
from lsq.core.rounding import DIGITS, as_float, net, root, significant
from lsq.core.sums import Line, Sums


class LineFit(Fit):
    """y = intercept + slope · x, from the sums alone."""

    names: Sequence[str] = ("intercept", "slope")
    expression = parse("intercept + slope*x")
    is_polynomial = True

    def __init__(self, data: Observations, sums: Sums | None = None) -> None:
        """`sums` are those of the data, if the caller has them already."""
        super().__init__(data)
        (self.x,) = data.predictors
        self.sums = sums or Sums.of(self.x, self.y, self.weights)
        if self.n == 0:
            raise DataError("no_points")
        self.line = self._solve()

    def _solve(self) -> Line:
        s = self.sums
        if not s.sxx:
            raise DataError("one_point" if self.n == 1 else "same_x")
        slope = s.sxy / s.sxx
        return Line(net([s.mean_y, -slope * s.mean_x], self.exact), slope)

    @property
    def coefficients(self) -> list[Fraction]:
        return [self.intercept, self.slope]

    def height(self, coefficients: Sequence[Fraction], point: Point) -> Fraction:
        return net([b * term for b, term in zip(coefficients, self.gradient(point))], self.exact)

    def gradient(self, point: Point) -> list[Fraction]:
        return [Fraction(1), Fraction(point[0])]

    def rounded_height(self, point: Point) -> Decimal:
        intercept, slope = self._short_line
        return self._context.fma(slope, self._decimal(point[0]), intercept)

    @cached_property
    def _short_line(self) -> tuple[Decimal, Decimal]:
        return self._decimal(self.intercept), self._decimal(self.slope)

    @cached_property
    def unit_covariance(self) -> Matrix:
        s = self.sums
        between = -s.mean_x / s.sxx
        return [[1 / s.w + s.mean_x**2 / s.sxx, between], [between, 1 / s.sxx]]

    @property
    def normal_equations(self) -> Matrix:
        s = self.sums
        return [[s.w, s.x, s.y], [s.x, s.xx, s.xy]] if self.has_constant else [[s.xx, s.xy]]

    def _least_squares(self) -> Fraction:
        return self.sums.squares(self.line)

    @cached_property
    def _sums_of_y(self) -> Sums:
        return self.sums

    @cached_property
    def reaches(self) -> list[Fraction]:
        return [max(map(abs, rates)) for rates in zip(self.gradient((min(self.x),)), self.gradient((max(self.x),)))]

    @cached_property
    def digits(self) -> int:
        return digits_to_redraw(self.line, self.x, self.y)

    @property
    def parameters(self) -> dict[str, Fraction]:
        return {"intercept": self.intercept, "slope": self.slope}

    @property
    def slope(self) -> Fraction:
        return self.line.slope

    @property
    def intercept(self) -> Fraction:
        return self.line.intercept

    @property
    def slope_se(self) -> float | None:
        """σ̂ / √Sxx."""
        return self._standard_error("slope")

    @property
    def intercept_se(self) -> float | None:
        """σ̂ · √(1/n + x̄²/Sxx)."""
        return self._standard_error("intercept")

    def _standard_error(self, name: str) -> float | None:
        return dict(zip(self.names, self.standard_errors)).get(name)

    @property
    def correlation(self) -> Fraction | None:
        """Sxy / √(Sxx · Syy), to working precision."""
        s = self.sums
        return s.sxy / root(s.sxx * s.syy) if s.sxx and s.syy else None

    @property
    def r(self) -> float | None:
        """The correlation coefficient."""
        return None if self.correlation is None else float(self.correlation)

    def invert(self, y: Number, readings: int = 1, sigma: Number | None = None) -> tuple[Fraction, float | None]:
        """The x at which the line is `y`, the mean of so many new readings, and its standard uncertainty.

        A weighted fit needs `sigma`, that of one new reading.
        """
        found = inversion_at(self, self.x_at(y), readings, None if sigma is None else Fraction(exact(sigma)))
        return found.x, None if found.variance is None else as_float(root(found.variance))

    def x_at(self, y: Number) -> Fraction:
        if not self.slope:
            raise DataError("level_line")
        return (Fraction(exact(y)) - self.intercept) / self.slope


class ProportionalFit(LineFit):
    """y = slope · x: the line through the origin."""

    names = ("slope",)
    expression = parse("slope*x")
    has_constant = False

    def _solve(self) -> Line:
        if not self.sums.xx:
            raise DataError("zero_x")
        return self.sums.best_slope(intercept=Fraction(0))

    @property
    def coefficients(self) -> list[Fraction]:
        return [self.slope]

    def gradient(self, point: Point) -> list[Fraction]:
        return [Fraction(point[0])]

    @cached_property
    def unit_covariance(self) -> Matrix:
        return [[1 / self.sums.xx]]


def digits_to_redraw(line: Line, x: Sequence[Exact], y: Sequence[Exact]) -> int:
    """The significant digits that an equation needs to redraw its line to a 2000th of the data's height."""
    ends = min(x), max(x)
    tolerance = (Fraction(max(y)) - Fraction(min(y)) or abs(Fraction(y[0])) or Fraction(1)) / 2000
    for digits in count(DIGITS):
        shown = Line(Fraction(significant(line.intercept, digits)), Fraction(significant(line.slope, digits)))
        if all(abs(shown.at(end) - line.at(end)) <= tolerance for end in ends):
            break
    return digits

"""What every fitted model offers. The report, the figures and the workbook need nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import count
from operator import mul
from typing import TypeAlias

from lsq.core.caching import cached_property
from lsq.core.calibration import x_on_curve
from lsq.core.distributions import FTest, chance_of_t, t_factor
from lsq.core.errors import DataError
from lsq.core.expressions import linear_parameters
from lsq.core.formula import Node
from lsq.core.formula.evaluation import as_decimal
from lsq.core.formula.text import as_text
from lsq.core.numbers import Exact, Number, exact
from lsq.core.observations import Observations
from lsq.core.rounding import DIGITS, WORKING_DIGITS, as_float, root, significant
from lsq.core.sums import Sums, sums_of_products

Point: TypeAlias = Sequence[Exact]
"""A value for each predictor."""
Matrix: TypeAlias = list[list[Fraction]]


class Fit(ABC):
    """A model fitted by least squares. Every sequence of coefficients is in the order of `names`.

    Fractions are exact if `exact` is. Floats involve a root or a distribution, and are None where undefined.
    A model supplies `names`, `expression` and the abstract members; the rest follows from them.
    """

    names: Sequence[str]
    expression: Node
    """The fitted y in `names` and `variables`."""
    has_constant = True
    """Whether one coefficient is simply added. Without one, R² is measured from 0 and not from ȳ."""
    is_polynomial = False
    """Whether the coefficients are those of the ascending powers of one variable."""
    has_sigma_x = False
    """Whether the weights take in an uncertainty of x."""
    is_at_corner = False
    """Whether S is least where it has no derivative, as it can be with abs, max or min."""
    lines: Mapping[str, "Fit"] = {}
    """The fit of each group alone, if the points are in groups."""
    drawing_steps = 120

    def __init__(self, data: Observations) -> None:
        self.data = data
        self.y, self.weights, self.scaled, self.exact = data.y, data.weights, data.scaled, data.exact

    @property
    @abstractmethod
    def coefficients(self) -> list[Fraction]:
        """The values that make S least."""

    def height(self, coefficients: Sequence[Fraction], point: Point) -> Fraction:
        """The value of `expression`. A model that is not linear in its coefficients supplies its own."""
        return sum(map(mul, coefficients, self.gradient(point)), Fraction(0))

    @abstractmethod
    def gradient(self, point: Point) -> list[Fraction]:
        """The derivative of the fitted y by each coefficient: one row of the matrix J."""

    @property
    def formula(self) -> str:
        """`expression` as text, such as "c0 + c1*x + c2*x^2"."""
        return as_text(self.expression)

    @cached_property
    def linear_names(self) -> tuple[str, ...]:
        return linear_parameters(self.expression, self.names)

    @property
    def is_linear(self) -> bool:
        """In its coefficients, so that the normal equations give them at once."""
        return len(self.linear_names) == len(self.names)

    @property
    def has_anova(self) -> bool:
        """Whether its sums of squares add up as in an F test: those of `a*x + b` do, and those of `a*x + 1` do not."""
        return self.is_linear and all(not term.names.isdisjoint(self.names) for term in self.expression.terms)

    @property
    def variables(self) -> list[str]:
        """What `expression` calls each predictor."""
        return ["x"]

    @property
    def parameters(self) -> dict[str, Fraction]:
        """All that a derived quantity may name: the coefficients, and any that the model holds fixed."""
        return dict(zip(self.names, self.coefficients))

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def dof(self) -> int:
        """Degrees of freedom: points less coefficients."""
        return self.n - len(self.names)

    @cached_property
    def points(self) -> list[Point]:
        return list(zip(*self.data.predictors))

    @cached_property
    def all_weights(self) -> list[Fraction]:
        """Without σ, each is 1."""
        return [Fraction(w) for w in self.weights] if self.weights else [Fraction(1)] * self.n

    def weights_for(self, coefficients: Sequence[Fraction]) -> list[Fraction]:
        """Those by which S is measured at other values than the best."""
        return self.all_weights

    def squares_at(self, coefficients: Sequence[Fraction]) -> Fraction:
        """S, or with weights χ², for any values of the coefficients."""
        rows = zip(self.weights_for(coefficients), self.points, self.y)
        return sum((w * (Fraction(y) - self.height(coefficients, point)) ** 2 for w, point, y in rows), Fraction(0))

    def predict(self, x: Number | Iterable[Number]) -> Fraction:
        """The fitted y at one x; with several predictors, at a list of their values."""
        values = x if isinstance(x, Iterable) and not isinstance(x, str) else [x]
        point = [exact(value) for value in values]
        if len(point) != len(self.variables):
            raise DataError("point_size", count=len(self.variables), given=len(point))
        return self.height(self.coefficients, point)

    def rounded_height(self, point: Point) -> Decimal:
        """The fitted y, for a picture or a long table. Exact coefficients can have thousands of digits."""
        return self._decimal(self.height([Fraction(b) for b in self._short_coefficients], point))

    def heights_to_draw(self, places: Sequence[Fraction]) -> list[float]:
        """Of a fit in one variable. NaN leaves a gap in the curve."""
        return [float(self.rounded_height([place])) for place in places]

    def rounded_row(self, point: Point) -> list[Decimal]:
        """The fitted y, and then `gradient`."""
        return [self.rounded_height(point), *map(as_decimal, self.gradient(point))]

    def x_at(self, y: Number) -> Fraction:
        """Where a fit in one variable has this height. Raises DataError unless that is one place."""
        return x_on_curve(self, Fraction(exact(y)))

    @property
    def normal_equations(self) -> Matrix:
        """Of a linear model. Each row ends in its right side."""
        zeros = [Fraction(0)] * len(self.names)
        rest = [Fraction(y) - self.height(zeros, point) for y, point in zip(self.y, self.points)]
        return sums_of_products([*zip(*map(self.gradient, self.points)), rest], self.weights)[:-1]

    @cached_property
    def _short_coefficients(self) -> list[Decimal]:
        return [self._decimal(b) for b in self.coefficients]

    @cached_property
    def _context(self) -> Context:
        return Context(prec=self.digits + WORKING_DIGITS)

    def _decimal(self, value: Exact) -> Decimal:
        return value if isinstance(value, Decimal) else significant(value, self._context.prec)

    @property
    def residuals(self) -> list[Fraction]:
        """Observed minus fitted."""
        return [Fraction(y) - self.height(self.coefficients, point) for point, y in zip(self.points, self.y)]

    @cached_property
    def rss(self) -> Fraction:
        """S, the sum of squared residuals; with weights, χ²."""
        rss = self._least_squares()
        # Rounded logarithms leave a perfect fit with residuals in their last digits.
        is_rounding = not self.exact and rss * 100 ** (WORKING_DIGITS - 3) <= self._sums_of_y.yy
        return Fraction(0) if is_rounding else rss

    @property
    def r_squared(self) -> float | None:
        """1 − S / Syy; or, with no constant, the uncentred 1 − S / Σy²."""
        return as_float(1 - self.rss / self._total_squares) if self._total_squares else None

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

    @cached_property
    def unit_covariance(self) -> Matrix:
        """(JᵀWJ)⁻¹: the coefficients' covariance, were the noise 1."""
        from sympy import QQ  # Here, so that `import lsq` stays quick.
        from sympy.polys.matrices import DomainMatrix

        normal = sums_of_products(list(zip(*map(self.gradient, self.points))), self.weights)
        inverse = DomainMatrix.from_list([[v.as_integer_ratio() for v in row] for row in normal], QQ).inv()
        return [[Fraction(int(v.numerator), int(v.denominator)) for v in row] for row in inverse.to_list()]

    @property
    def covariance(self) -> Matrix | None:
        """None if the fit uses up every point, and no σ was given."""
        noise = self.noise
        return None if noise is None else [[noise * entry for entry in row] for row in self.unit_covariance]

    def variance(self, gradient: Sequence[Fraction | int]) -> Fraction | None:
        """The variance of a function of the coefficients, to first order, given its derivative by each."""
        if self.noise is None:
            return None
        rows = zip(gradient, self.unit_covariance, strict=True)
        return self.noise * sum(a * sum(b * entry for b, entry in zip(gradient, row)) for a, row in rows)

    @cached_property
    def variances(self) -> list[Fraction | None]:
        noise = self.noise
        return [None if noise is None else noise * row[j] for j, row in enumerate(self.unit_covariance)]

    @property
    def standard_errors(self) -> list[float | None]:
        return [None if variance is None else as_float(root(variance)) for variance in self.variances]

    @property
    def t_values(self) -> list[float | None]:
        """Each coefficient over its standard error. A perfect fit has none."""
        return [as_float(b / root(v)) if v else None for b, v in zip(self.coefficients, self.variances)]

    @property
    def p_values(self) -> list[float | None]:
        """How often |t| would be this large, were the coefficient 0. With σ as given, t is normal."""
        return [None if t is None else chance_of_t(t, self.dof_of(name)) for name, t in zip(self.names, self.t_values)]

    @property
    def dof_of_t(self) -> int | None:
        """Those of the estimated noise. None stands for infinitely many, as with σ taken as given."""
        return None if self.is_absolute else self.dof

    def dof_of(self, name: str) -> int | None:
        """The same for one coefficient."""
        return self.dof_of_t

    def intervals(self, level: Number = "0.95") -> list[tuple[float, float] | None]:
        """Each coefficient's two-sided confidence interval."""
        factor = t_factor(Fraction(exact(level)), self.dof_of_t) if self.noise is not None else 0
        widths = [None if variance is None else factor * root(variance) for variance in self.variances]
        return [None if w is None else (as_float(b - w), as_float(b + w)) for b, w in zip(self.coefficients, widths)]

    @property
    def anova(self) -> FTest | None:
        """Whether the model does better than ȳ alone; with no constant, than 0. None without `has_anova`."""
        extra = len(self.names) - 1 if self.has_constant else len(self.names)
        if not (self.has_anova and extra and self.dof):
            return None
        return FTest(self._total_squares - self.rss, extra, self.rss, self.dof)

    @property
    def adjusted_r_squared(self) -> float | None:
        """R² with each sum of squares over its degrees of freedom, so that a useless term lowers it."""
        whole_dof = self.n - 1 if self.has_constant else self.n
        if not (self.dof and self._total_squares):
            return None
        return as_float(1 - (self.rss / self.dof) / (self._total_squares / whole_dof))

    @property
    def _total_squares(self) -> Fraction:
        return self._sums_of_y.syy if self.has_constant else self._sums_of_y.yy

    @cached_property
    def digits(self) -> int:
        """The significant digits that the coefficients need to redraw the fit to a 2000th of the data's height."""
        low, high = Fraction(min(self.y)), Fraction(max(self.y))
        tolerance = (high - low or abs(high) or Fraction(1)) / 2000
        pairs = list(zip(self.coefficients, self.reaches))

        def worst_shift(digits: int) -> Fraction:
            return sum((abs(b - Fraction(significant(b, digits))) * reach for b, reach in pairs), Fraction(0))

        return next(digits for digits in count(DIGITS) if worst_shift(digits) <= tolerance)

    # A model that knows its sums can answer the rest without visiting every point.

    def _least_squares(self) -> Fraction:
        return self.squares_at(self.coefficients)

    @cached_property
    def reaches(self) -> list[Fraction]:
        """For each coefficient, the most that a change of 1 in it moves the fit at any point."""
        return [max(map(abs, column)) for column in zip(*map(self.gradient, self.points))]

    @cached_property
    def _sums_of_y(self) -> Sums:
        return Sums.of(self.y, self.y, self.weights)

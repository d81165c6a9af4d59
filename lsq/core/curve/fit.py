"""Least squares for any formula."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from decimal import Decimal
from fractions import Fraction
from math import nan

from lsq.core.caching import cached_property
from lsq.core.curve.formula import Curve
from lsq.core.curve.origin import from_origin
from lsq.core.curve.solving import Solution, exact_row, rounded_row, solve_linear, solve_near
from lsq.core.errors import DataError
from lsq.core.fit import Fit, Matrix, Point
from lsq.core.formula import FormulaQuestion, Node
from lsq.core.formula.evaluation import Program, as_decimal
from lsq.core.formula.text import as_text
from lsq.core.numbers import Number, exact
from lsq.core.observations import Observations
from lsq.core.rounding import as_float

_MAX_CALLS = 20_000
"""Rows, times the different functions and fitted powers in the formula and its derivatives."""
_MAX_PRODUCTS = 500_000
"""Rows, times the square of the number of parameters."""


class CurveFit(Fit):
    """y = f(x; θ), for the θ that make S = Σw(y − f)² least. Raises DataError, with the cause, if there are none."""

    drawing_steps = 1200
    """A typed formula may have a narrow peak or many waves."""

    def __init__(
        self,
        data: Observations,
        curve: Curve,
        start: Mapping[str, Number] | None = None,
        warm: Mapping[str, Fraction] | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        """`warm` is the answer for nearly the same data. `progress` is told the share that is done, and may raise."""
        super().__init__(data)
        self.curve, self.names, self.expression = curve, curve.names, curve.tree
        self.has_constant = any(rate.is_constant for rate in curve.derivatives)
        if self.n < len(self.names):
            raise DataError("too_few_points", n=self.n, count=len(self.names))
        _check_rows(curve, self.n)
        given = {curve.parameter(name): float(exact(value)) for name, value in (start or {}).items()}
        self._solution = self._solve(given, warm, progress or (lambda _: None))
        self.exact, self.is_at_corner = self._solution.exact, self._solution.is_at_corner

    def _solve(
        self, start: Mapping[str, float], warm: Mapping[str, Fraction] | None, progress: Callable[[float], None]
    ) -> Solution:
        if self.curve.is_linear:
            return solve_linear(self.data, self.curve, progress)
        from lsq.core.curve.estimate import estimate  # Here, since SciPy takes longer to import than a line to fit.

        last = {name: float(value) for name, value in warm.items()} if warm else None
        try:
            return solve_near(self.data, self.curve, estimate(self.data, self.curve, start, last, progress), progress)
        except DataError:
            if not warm:
                raise
            return self._solve(start, None, progress)

    @property
    def variables(self) -> list[str]:
        return list(self.curve.variables)

    @property
    def coefficients(self) -> list[Fraction]:
        return list(self._solution.coefficients)

    @cached_property
    def unit_covariance(self) -> Matrix:
        return self._solution.unit_covariance

    def height(self, coefficients: Sequence[Fraction], point: Point) -> Fraction:
        """Raises DataError outside the formula's domain."""
        return self._row(coefficients, point)[0]

    def gradient(self, point: Point) -> list[Fraction]:
        return self._row(self.coefficients, point)[1:]

    def heights(self, x: Iterable[float]) -> list[float]:
        """For drawing a curve in one variable: not finite outside its domain."""
        import numpy as np

        from lsq.core.curve.objective import evaluate

        trials, columns = np.array([self.coefficients], float), [np.fromiter(x, float)]
        return list(map(float, evaluate(Program([self.curve.tree]), self.curve, trials, columns)[0, 0]))

    def heights_to_draw(self, places: Sequence[Fraction]) -> list[float]:
        """With a gap outside the domain, and where the curve runs so far off that the points would be lost."""
        low, high = float(min(self.y)), float(max(self.y))
        room = high - low or abs(high) or 1
        return [y if low - room <= y <= high + room else nan for y in self.heights(map(as_float, places))]

    def rounded_row(self, point: Point) -> list[Decimal]:
        return rounded_row(self.curve, list(map(as_decimal, self.coefficients)), point)

    def _row(self, coefficients: Sequence[Fraction], point: Point) -> list[Fraction]:
        row = exact_row(self.curve, coefficients, point) if self.exact else None
        return row or list(map(Fraction, rounded_row(self.curve, list(map(as_decimal, coefficients)), point)))

    def _least_squares(self) -> Fraction:
        return self._solution.squares

    @cached_property
    def reaches(self) -> list[Fraction]:
        return self._solution.reaches


def fitted_or_offered(
    data: Observations,
    curve: Curve,
    start: Mapping[str, Number] | None = None,
    warm: Mapping[str, Fraction] | None = None,
    progress: Callable[[float], None] | None = None,
) -> CurveFit:
    """Raises FormulaQuestion if the model has a fit only when x is measured from an origin among the points."""
    try:
        return CurveFit(data, curve, start, warm, progress)
    except DataError:
        offer = from_origin(curve, data.predictors[0])
        if not (offer and _has_fit(data, offer, curve.variables, progress)):
            raise
    raise FormulaQuestion("curve_remote", curve.formula, 0, 0, [offer], variable=curve.variables[0])


def _has_fit(data: Observations, text: str, variables: Sequence[str], progress: Callable[[float], None] | None) -> bool:
    try:
        CurveFit(data, Curve.read(text, variables), progress=progress)
    except DataError:
        return False
    return True


def _check_rows(curve: Curve, n: int) -> None:
    most = min(_MAX_CALLS // max(_slow_parts(curve), 1), _MAX_PRODUCTS // len(curve.names) ** 2)
    if n > most:
        raise DataError("curve_rows", n=n, limit=most)


def _slow_parts(curve: Curve) -> int:
    def is_slow(node: Node) -> bool:
        return node.kind == "call" or (node.kind == "power" and bool(node.parts[1].names))

    return len({as_text(node) for tree in (curve.tree, *curve.derivatives) for node in tree.walk() if is_slow(node)})


def fit_curve(
    formula: str,
    x: Iterable[Number] | Mapping[str, Iterable[Number]],
    y: Iterable[Number],
    sigma: Iterable[Number] | None = None,
    start: Mapping[str, Number] | None = None,
    scaled: bool = False,
) -> CurveFit:
    """Fit a formula such as "A*exp(-x/tau) + c", with weights 1/σ² if each y has an uncertainty σ.

    `x` may be several columns, by the names that the formula gives them. `start` may hold any of the parameters.
    """
    columns = x if isinstance(x, Mapping) else {"x": x}
    curve = Curve.read(formula, list(columns))
    y = list(y) if isinstance(y, Iterator) else y
    if isinstance(y, Sized):
        _check_rows(curve, len(y))
    return fitted_or_offered(
        Observations.read({name: columns[name] for name in curve.variables}, y, sigma, scaled), curve, start
    )

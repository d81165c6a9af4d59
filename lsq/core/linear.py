"""Least squares with any number of coefficients: XᵀXβ = Xᵀy, solved exactly.

In floats the normal equations square the condition number. In integers nothing is lost, and dependence is a fact.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from operator import mul
from typing import Any

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.core.expressions import linear_combination, parse, powers_of
from lsq.core.fit import Fit, Matrix, Point
from lsq.core.formula import Node
from lsq.core.formula.calculus import ONE
from lsq.core.formula.text import as_text
from lsq.core.numbers import Exact, Number
from lsq.core.observations import Observations
from lsq.core.sums import Gram, Sums, dot, gram, scaled

MAX_TERMS = 10
"""The highest degree, and the most predictors."""
Column = tuple[list[int], int]
"""Integers, and the denominator that they share."""


def integer_matrix(rows: Gram) -> Any:
    from sympy import ZZ  # Here, so that `import lsq` stays quick.
    from sympy.polys.matrices import DomainMatrix

    return DomainMatrix.from_list(rows, ZZ)


class LinearFit(Fit):
    """y = c0 + c1·x1 + c2·x2 + …. A subclass with other terms supplies its own `gradient` and `rounded_height`."""

    def __init__(self, data: Observations, has_constant: bool = True) -> None:
        super().__init__(data)
        self.has_constant = has_constant
        terms = self._terms()
        first = 0 if has_constant else 1
        self.names = tuple(f"c{k}" for k, _ in enumerate(terms, first))
        self.expression, self.is_polynomial = linear_combination(terms, first), len(data.predictors) == 1
        if self.n < len(terms):
            raise DataError("too_few_points", n=self.n, count=len(terms))
        self._columns = [*self._design(), data.integer_columns[-1]]
        weights, self._weight_scale = (None, 1) if self.weights is None else scaled(self.weights)
        self._gram = gram([units for units, _ in self._columns], weights)
        self._left = integer_matrix([row[:-1] for row in self._gram[:-1]])
        self._refuse_dependence(list(map(as_text, terms)))

    @property
    def variables(self) -> list[str]:
        return [f"x{k}" for k, _ in enumerate(self.data.predictors, 1)]

    def _terms(self) -> list[Node]:
        """What each coefficient multiplies."""
        variables = [Node("name", text=variable) for variable in self.variables]
        return [ONE, *variables] if self.has_constant else variables

    def _design(self) -> list[Column]:
        """The columns of X."""
        columns = self.data.integer_columns[:-1]
        return [([1] * self.n, 1), *columns] if self.has_constant else columns

    def gradient(self, point: Point) -> list[Fraction]:
        values = [Fraction(value) for value in point]
        return [Fraction(1), *values] if self.has_constant else values

    def rounded_height(self, point: Point) -> Decimal:
        coefficients, fma = iter(self._short_coefficients), self._context.fma
        height = next(coefficients) if self.has_constant else Decimal(0)
        for coefficient, term in zip(coefficients, point):
            height = fma(coefficient, term if type(term) is Decimal else self._decimal(term), height)
        return height

    def _refuse_dependence(self, terms: Sequence[str]) -> None:
        reduced, _, pivots = self._left.rref_den()
        lost = next((j for j in range(len(terms)) if j not in pivots), None)
        if lost is not None:
            called = dict(zip(self.variables, self.data.labels))
            labels = [called.get(term, term) for term in terms]
            others = [labels[j] for j in range(lost) if reduced.to_list()[j][lost] and terms[j] != "1"]
            raise DataError("dependent" if others else "constant", column=labels[lost], others=", ".join(others))

    @cached_property
    def sums(self) -> Matrix:
        """XᵀWX, bordered by XᵀWy and yᵀWy."""
        scales = [scale for _, scale in self._columns]
        return [
            [Fraction(total, a * b * self._weight_scale) for total, b in zip(row, scales)]
            for row, a in zip(self._gram, scales)
        ]

    @property
    def normal_equations(self) -> Matrix:
        return self.sums[:-1]

    @cached_property
    def _inverse(self) -> tuple[Gram, int]:
        numerators, denominator = self._left.inv_den()
        return [list(map(int, row)) for row in numerators.to_list()], int(denominator)

    @cached_property
    def coefficients(self) -> list[Fraction]:
        inverse, denominator = self._inverse
        *scales, y_scale = (scale for _, scale in self._columns)
        right = self._gram[-1][:-1]
        return [Fraction(dot(row, right) * scale, denominator * y_scale) for row, scale in zip(inverse, scales)]

    @cached_property
    def unit_covariance(self) -> Matrix:
        inverse, denominator = self._inverse
        scales = [scale for _, scale in self._columns]
        return [
            [Fraction(entry * a * b * self._weight_scale, denominator) for entry, b in zip(row, scales)]
            for row, a in zip(inverse, scales)
        ]

    def _least_squares(self) -> Fraction:
        """yᵀWy − βᵀXᵀWy."""
        *right, squares_of_y = self.sums[-1]
        return squares_of_y - sum(map(mul, self.coefficients, right), Fraction(0))

    @cached_property
    def _sums_of_y(self) -> Sums:
        if not self.has_constant:
            return Sums.of(self.y, self.y, self.weights)
        weight, total, squares = self.sums[0][0], self.sums[0][-1], self.sums[-1][-1]
        return Sums(self.n, weight, total, total, squares, squares, squares)

    @cached_property
    def reaches(self) -> list[Fraction]:
        return [Fraction(max(map(abs, units)), scale) for units, scale in self._columns[:-1]]


class PolynomialFit(LinearFit):
    """y = c0 + c1·x + c2·x² + …."""

    degree: int
    x: Sequence[Exact]

    def __init__(self, data: Observations, degree: int) -> None:
        _check_degree(degree)
        self.degree = int(degree)
        (self.x,) = data.predictors
        distinct = len(set(self.x))
        if distinct <= self.degree < len(self.x):
            raise DataError("too_few_x", degree=self.degree, count=self.degree + 1, distinct=distinct)
        super().__init__(data)

    @property
    def variables(self) -> list[str]:
        return ["x"]

    def _terms(self) -> list[Node]:
        return powers_of(parse("x"), self.degree)

    def _design(self) -> list[Column]:
        return powers(self.x, self.degree)

    def gradient(self, point: Point) -> list[Fraction]:
        x = Fraction(point[0])
        return [x**k for k in range(self.degree + 1)]

    def rounded_height(self, point: Point) -> Decimal:
        x, height = self._decimal(point[0]), Decimal(0)
        for coefficient in reversed(self._short_coefficients):
            height = self._context.fma(height, x, coefficient)
        return height


def powers(x: Sequence[Exact], degree: int) -> list[Column]:
    units, scale = scaled(x)
    return [([value**k for value in units], scale**k) for k in range(degree + 1)]


def _check_degree(degree: int) -> None:
    if not isinstance(degree, Integral) or not 0 <= degree <= MAX_TERMS:
        raise DataError("degree", limit=MAX_TERMS)


def _check_predictor_count(count: int) -> None:
    if not 1 <= count <= MAX_TERMS:
        raise DataError("predictors", limit=MAX_TERMS)


def several(data: Observations, has_constant: bool = True) -> LinearFit:
    _check_predictor_count(len(data.predictors))
    return LinearFit(data, has_constant)


def fit_polynomial(
    x: Iterable[Number], y: Iterable[Number], degree: int, sigma: Iterable[Number] | None = None, scaled: bool = False
) -> LinearFit:
    """Fit y = c0 + c1·x + … + c_degree · x^degree, with weights 1/σ² if each y has an uncertainty σ."""
    _check_degree(degree)
    return PolynomialFit(Observations.read({"x": x}, y, sigma, scaled), degree)


def fit_linear(
    predictors: Iterable[Iterable[Number]],
    y: Iterable[Number],
    sigma: Iterable[Number] | None = None,
    through_origin: bool = False,
    scaled: bool = False,
) -> LinearFit:
    """Fit y = c0 + c1·x1 + c2·x2 + …, given a list of columns, with weights 1/σ² if each y has an uncertainty σ."""
    if not isinstance(predictors, Iterable):
        raise DataError("predictors", limit=MAX_TERMS)
    named = {f"x{k}": column for k, column in enumerate(predictors, 1)}
    if all(isinstance(column, Iterable) for column in named.values()):  # Otherwise that is the slip to name.
        _check_predictor_count(len(named))
    return several(Observations.read(named, y, sigma, scaled), has_constant=not through_origin)

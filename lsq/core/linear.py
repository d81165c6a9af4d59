"""Least squares with any number of coefficients: XᵀXβ = Xᵀy, solved exactly.

In floats the normal equations square the condition number. In integers nothing is lost, and dependence is a fact.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from numbers import Integral
from typing import Any

from lsq.core.errors import DataError
from lsq.core.line import read_columns
from lsq.core.numbers import Exact, Number
from lsq.core.rounding import DIGITS, as_float, root, significant
from lsq.core.sums import dot, scaled

MAX_TERMS = 10
"""The highest degree, and the most predictors."""
Column = tuple[list[int], int]
"""Integers, and the denominator that they share."""
Gram = list[list[int]]


def gram(columns: Sequence[Sequence[int]]) -> Gram:
    """The sum of products of each pair of columns."""
    lower = [[dot(a, b) for b in columns[: j + 1]] for j, a in enumerate(columns)]
    return [[lower[max(j, k)][min(j, k)] for k in range(len(columns))] for j in range(len(columns))]


def integer_matrix(rows: Gram) -> Any:
    from sympy import ZZ  # Here, so that `import lsq` stays quick.
    from sympy.polys.matrices import DomainMatrix

    return DomainMatrix.from_list(rows, ZZ)


@dataclass(frozen=True)
class LinearFit:
    """Coefficients are exact Fractions, with the constant term first."""

    columns: list[Column]
    """Those of X, and then y."""
    names: list[str]
    """Of the columns of X; the constant term's is empty."""

    def __post_init__(self) -> None:
        if self.n < self.size:
            raise DataError("too_few_points", n=self.n, count=self.size)
        reduced, _, pivots = self._left.rref_den()
        if len(pivots) < self.size:
            lost = next(j for j in range(self.size) if j not in pivots)
            others = [self.names[j] for j in range(lost) if reduced.to_list()[j][lost] and self.names[j]]
            raise DataError("dependent" if others else "constant", column=self.names[lost], others=", ".join(others))

    @property
    def n(self) -> int:
        return len(self.columns[-1][0])

    @property
    def size(self) -> int:
        return len(self.names)

    @property
    def dof(self) -> int:
        return self.n - self.size

    @cached_property
    def _gram(self) -> Gram:
        return gram([units for units, _ in self.columns])

    @cached_property
    def _left(self) -> Any:
        return integer_matrix([row[:-1] for row in self._gram[:-1]])

    @cached_property
    def sums(self) -> list[list[Fraction]]:
        """XᵀX, bordered by Xᵀy and yᵀy."""
        scales = [scale for _, scale in self.columns]
        return [[Fraction(total, a * b) for total, b in zip(row, scales)] for row, a in zip(self._gram, scales)]

    @cached_property
    def _inverse(self) -> tuple[Gram, int]:
        numerators, denominator = self._left.inv_den()
        return [list(map(int, row)) for row in numerators.to_list()], int(denominator)

    @cached_property
    def coefficients(self) -> list[Fraction]:
        (inverse, denominator), y_scale = self._inverse, self.columns[-1][1]
        right = self._gram[-1][:-1]
        return [
            Fraction(dot(row, right) * scale, denominator * y_scale) for row, (_, scale) in zip(inverse, self.columns)
        ]

    @cached_property
    def rss(self) -> Fraction:
        """S = yᵀy − βᵀXᵀy."""
        return self.sums[-1][-1] - sum(b * total for b, total in zip(self.coefficients, self.sums[-1]))

    @cached_property
    def variances(self) -> list[Fraction | None]:
        """The diagonal of σ̂²(XᵀX)⁻¹."""
        inverse, denominator = self._inverse
        diagonal = (Fraction(inverse[j][j] * self.columns[j][1] ** 2, denominator) for j in range(self.size))
        return [self.rss / self.dof * entry if self.dof else None for entry in diagonal]

    @property
    def standard_errors(self) -> list[float | None]:
        """None where the fit uses up every point."""
        return [None if variance is None else as_float(root(variance)) for variance in self.variances]

    @property
    def r_squared(self) -> float | None:
        """1 − S / Syy; uncentred if there is no constant term."""
        whole = self.sums[-1][-1] - (0 if self.names[0] else self.sums[0][-1] ** 2 / self.n)
        return float(1 - self.rss / whole) if whole else None

    def at(self, terms: Iterable[Exact]) -> Fraction:
        """The fitted value for one row of X."""
        return sum((b * Fraction(term) for b, term in zip(self._drawn, terms)), Fraction(0))

    def row(self, index: int) -> list[Fraction]:
        """A row of X, and then its y."""
        return [Fraction(units[index], scale) for units, scale in self.columns]

    @cached_property
    def _drawn(self) -> list[Fraction]:
        """The exact coefficients can have thousands of digits, which a picture does not need."""
        return [Fraction(significant(b, self.digits + 20)) for b in self.coefficients]

    @cached_property
    def digits(self) -> int:
        """The significant digits that the coefficients need to redraw the fit to a 2000th of the data's height."""
        y, y_scale = self.columns[-1]
        tolerance = Fraction(max(y) - min(y) or abs(y[0]) or 1, 2000 * y_scale)
        reaches = [Fraction(max(map(abs, units)), scale) for units, scale in self.columns]

        def is_enough(digits: int) -> bool:
            return (
                sum(abs(b - Fraction(significant(b, digits))) * r for b, r in zip(self.coefficients, reaches))
                <= tolerance
            )

        return next(filter(is_enough, count(DIGITS)))


def powers(x: Sequence[Exact], degree: int) -> list[Column]:
    units, scale = scaled(x)
    return [([value**k for value in units], scale**k) for k in range(degree + 1)]


def polynomial(x: Sequence[Exact], y: Sequence[Exact], degree: int) -> LinearFit:
    if not isinstance(degree, Integral) or not 0 <= degree <= MAX_TERMS:
        raise DataError("degree", limit=MAX_TERMS)
    degree = int(degree)
    if len(x) > degree >= len(set(x)):
        raise DataError("too_few_x", degree=degree, count=degree + 1, distinct=len(set(x)))
    return LinearFit([*powers(x, degree), scaled(y)], ["", *(f"x^{k}" for k in range(1, degree + 1))])


def several(
    predictors: Sequence[tuple[str, Sequence[Exact]]], y: Sequence[Exact], through_origin: bool = False
) -> LinearFit:
    if not 1 <= len(predictors) <= MAX_TERMS:
        raise DataError("predictors", limit=MAX_TERMS)
    named = [*([] if through_origin else [("", [Fraction(1)] * len(y))]), *predictors]
    return LinearFit([*(scaled(values) for _, values in named), scaled(y)], [name for name, _ in named])


def fit_polynomial(x: Iterable[Number], y: Iterable[Number], degree: int) -> LinearFit:
    """Fit y = c₀ + c₁x + … + c_degree · x^degree."""
    xs, ys = read_columns(x=x, y=y)
    return polynomial(xs, ys, degree)


def fit_linear(predictors: Iterable[Iterable[Number]], y: Iterable[Number], through_origin: bool = False) -> LinearFit:
    """Fit y = c₀ + c₁x₁ + c₂x₂ + …, given a list of columns."""
    if not isinstance(predictors, Iterable):
        raise DataError("predictors", limit=MAX_TERMS)
    named = {f"x{k}": column for k, column in enumerate(predictors, 1)}
    *xs, ys = read_columns(**named, y=y)
    return several(list(zip(named, xs)), ys, through_origin)

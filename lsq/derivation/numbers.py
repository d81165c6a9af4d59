"""The student's numbers for any expression, from the core's sums by the formulas that SymPy derived."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import repeat
from math import prod

from sympy import Abs, Expr, S, expand

from lsq.core.numbers import Exact
from lsq.core.rounding import root
from lsq.core.sums import Line, Sums
from lsq.derivation import algebra
from lsq.derivation.algebra import PLAIN, Algebra
from lsq.derivation.symbols import b1, b2, n


@cache
def formula(expr: Expr, model: Algebra = PLAIN) -> Expr:
    return expand(model.meaning(expr))


def calculate(expr: Expr, leaf: Callable[[Expr], Fraction]) -> Fraction:
    """Do the arithmetic in `expr` with Fractions, asking `leaf` for whatever is not arithmetic."""
    if expr.is_Rational:
        return Fraction(expr.p, expr.q)
    if expr.is_Add:
        return sum((calculate(term, leaf) for term in expr.args), Fraction(0))
    if expr.is_Mul:
        # Under one root, so that r = Sxy/(√Sxx·√Syy) is exactly 1 for a perfect line.
        roots = [factor for factor in expr.args if factor.is_Pow and factor.exp in (S.Half, -S.Half)]
        radicand = prod((calculate(factor.base, leaf) ** factor.exp.p for factor in roots), start=Fraction(1))
        others = (calculate(factor, leaf) for factor in expr.args if not roots or factor not in roots)
        return prod(others, start=root(radicand) if roots else Fraction(1))
    if isinstance(expr, Abs):
        return abs(calculate(expr.args[0], leaf))
    if expr.is_Pow and expr.exp.is_Rational and expr.exp.q <= 2:
        base = calculate(expr.base, leaf)
        return Fraction((base if expr.exp.q == 1 else root(base)) ** expr.exp.p)
    return leaf(expr)


class Numbers:
    """One data set and one line of the student's own. What would divide by zero raises ZeroDivisionError."""

    def __init__(
        self,
        x: Sequence[Exact],
        y: Sequence[Exact],
        sums: Sums,
        line: Line,
        model: Algebra = PLAIN,
        weights: Sequence[Exact] | None = None,
        others: Mapping[Expr, Fraction] | None = None,
    ) -> None:
        self.x, self.y, self.sums, self.model, self.weights = x, y, sums, model, weights
        self._base = {
            n: Fraction(sums.n),
            algebra.mx: sums.mean_x,
            algebra.my: sums.mean_y,
            algebra.sxx: sums.sxx,
            algebra.sxy: sums.sxy,
            algebra.syy: sums.syy,
            b1: line.intercept,
            b2: line.slope,
            algebra.total_weight: sums.w,
            **(others or {}),
        }
        self._values: dict[tuple[Expr, int | None], Fraction] = {}

    def of(self, expr: Expr, row: int | None = None) -> Fraction:
        """The value of `expr`, at one point if it depends on the point."""
        if (expr, row) not in self._values:
            self._values[expr, row] = calculate(formula(expr, self.model), self._known(row).__getitem__)
        return self._values[expr, row]

    def column(self, expr: Expr) -> list[Fraction]:
        """`expr` at every point. What the points share is worked out once."""
        polynomial = formula(expr, self.model).as_poly(algebra.xi, algebra.yi, algebra.wi)
        terms = [(calculate(factor, self._base.__getitem__), powers) for powers, factor in polynomial.terms()]
        points = ([Fraction(v) for v in point] for point in zip(self.x, self.y, self.weights or repeat(1)))
        return [sum((k * x**a * y**b * w**c for k, (a, b, c) in terms), Fraction(0)) for x, y, w in points]

    def _known(self, row: int | None) -> dict[Expr, Fraction]:
        if row is None:
            return self._base
        point = self.x[row], self.y[row], self.weights[row] if self.weights else 1
        return self._base | dict(zip((algebra.xi, algebra.yi, algebra.wi), (Fraction(v) for v in point)))

    def rows(self, most: int) -> list[int | None]:
        """The points to write out, with None where some are left out."""
        count = self.sums.n
        return list(range(count)) if count <= most else [*range(most - 3), None, count - 1]

"""The student's numbers for any expression, from the core's sums by the formulas that SymPy derived."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache, reduce
from math import prod
from operator import add, mul
from typing import NamedTuple

from sympy import Abs, Add, Expr, Mul, S, expand

from lsq.core.numbers import Exact
from lsq.core.rounding import WORKING_DIGITS, net, root, significant
from lsq.core.sums import Line, Sums
from lsq.derivation.illustration import Illustration
from lsq.derivation.prover import symbolic_model
from lsq.derivation.prover.sampling_model import OtherWeightsModel, di, sdd, sdy
from lsq.derivation.prover.symbolic_model import PLAIN, SymbolicModel
from lsq.derivation.prover.symbols import NAMES, b1, b2, n


@cache
def formula(expr: Expr, model: SymbolicModel = PLAIN) -> Expr:
    return expand(model.meaning(expr))


def calculate(expr: Expr, leaf: Callable[[Expr], Fraction], exact: bool = True) -> Fraction:
    """Do the arithmetic in `expr` with Fractions, asking `leaf` for whatever is not arithmetic."""
    if expr.is_Rational:
        return Fraction(expr.p, expr.q)
    if expr.is_Add:
        return net([calculate(term, leaf, exact) for term in expr.args], exact)
    if expr.is_Mul:
        # Under one root, so that r = Sxy/(√Sxx·√Syy) is exactly 1 for a perfect line.
        roots = [factor for factor in expr.args if factor.is_Pow and factor.exp in (S.Half, -S.Half)]
        radicands = [calculate(factor.base, leaf, exact) ** factor.exp.p for factor in roots]
        if any(radicand < 0 for radicand in radicands):
            raise ValueError
        others = (calculate(factor, leaf, exact) for factor in expr.args if not roots or factor not in roots)
        return prod(others, start=root(reduce(mul, radicands)) if roots else next(others))
    if isinstance(expr, Abs):
        return abs(calculate(expr.args[0], leaf, exact))
    if expr.is_Pow and expr.exp.is_Rational and expr.exp.q <= 2:
        base = calculate(expr.base, leaf, exact)
        return Fraction((base if expr.exp.q == 1 else root(base)) ** expr.exp.p)
    return leaf(expr)


class _Term(NamedTuple):
    """One term of a formula, taken apart once so that it can be multiplied out in integers, which is far quicker."""

    top: int
    bottom: int
    powers: list[tuple[Expr, int]]
    """Symbols, with their whole exponents."""
    rest: Expr | None
    """Any other factors, such as roots."""

    @classmethod
    def of(cls, term: Expr) -> "_Term":
        coefficient, product = term.as_coeff_Mul(rational=True)
        powers, others = [], []
        for factor in Mul.make_args(product):
            base, exponent = factor.as_base_exp()
            if base.is_Symbol and exponent.is_Integer:
                powers.append((base, int(exponent)))
            elif factor != 1:
                others.append(factor)
        return cls(coefficient.p, coefficient.q, powers, Mul(*others) if others else None)

    def value(self, known: Mapping[Expr, Fraction], exact: bool) -> Fraction:
        top, bottom = self.top, self.bottom
        for symbol, exponent in self.powers:
            above, below = known[symbol].as_integer_ratio()
            if exponent < 0:
                above, below = below, above
            top *= above ** abs(exponent)
            bottom *= below ** abs(exponent)
        value = Fraction(top, bottom)
        return value if self.rest is None else value * calculate(self.rest, known.__getitem__, exact)


@cache
def _terms(expr: Expr, model: SymbolicModel) -> list[_Term]:
    return [_Term.of(term) for term in Add.make_args(formula(expr, model))]


class Numbers:
    """One data set and one line of the student's own. What would divide by zero raises ZeroDivisionError."""

    def __init__(
        self,
        x: Sequence[Exact],
        y: Sequence[Exact],
        sums: Sums,
        line: Line,
        model: SymbolicModel = PLAIN,
        weights: Sequence[Exact] | None = None,
        others: Mapping[Expr, Fraction] | None = None,
        exact: bool = True,
        other_columns: Mapping[Expr, Sequence[Fraction]] | None = None,
    ) -> None:
        self._other_columns = other_columns or {}
        self._exact = exact
        self.x, self.y, self.sums, self.model, self.weights = x, y, sums, model, weights
        self._base = {
            n: Fraction(sums.n),
            symbolic_model.mx: sums.mean_x,
            symbolic_model.my: sums.mean_y,
            symbolic_model.sxx: sums.sxx,
            symbolic_model.sxy: sums.sxy,
            symbolic_model.syy: sums.syy,
            b1: line.intercept,
            b2: line.slope,
            symbolic_model.total_weight: sums.w,
            **(others or {}),
        }
        self._values: dict[tuple[Expr, int | None], Fraction] = {}
        self._at_point: dict[int, dict[Expr, Fraction]] = {}

    def of(self, expr: Expr, row: int | None = None) -> Fraction:
        """The value of `expr`, at one point if it depends on the point."""
        value = self._values.get((expr, row))
        if value is None:
            known = self._known(row)
            terms = [term.value(known, self._exact) for term in _terms(expr, self.model)]
            value = self._values[expr, row] = terms[0] if len(terms) == 1 else net(terms, self._exact)
        return value

    def column(self, expr: Expr) -> list[float]:
        """`expr` at every point, as a spreadsheet holds it. Long decimals are far quicker than Fractions."""
        polynomial = formula(expr, self.model).as_poly(symbolic_model.xi, symbolic_model.yi, symbolic_model.wi)
        digits = 2 * WORKING_DIGITS

        def decimal(value: Exact) -> Decimal:
            return value if isinstance(value, Decimal) else significant(value, digits)

        terms = [(decimal(calculate(k, self._base.__getitem__)), powers) for powers, k in polynomial.terms()]
        variables = self.x, self.y, self.weights or [Decimal(1)] * len(self.x)
        used = [list(map(decimal, v)) if degree > 0 else [] for v, degree in zip(variables, polynomial.degree_list())]
        totals = [Decimal(0)] * len(self.x)
        with localcontext(prec=digits):
            for coefficient, powers in terms:
                term = [coefficient] * len(totals)
                for values, power in zip(used, powers):
                    for _ in range(power):
                        term = list(map(mul, term, values))
                totals = list(map(add, totals, term))
        return list(map(float, totals))

    def _known(self, row: int | None) -> dict[Expr, Fraction]:
        if row is None:
            return self._base
        if row not in self._at_point:
            point = self.x[row], self.y[row], self.weights[row] if self.weights else 1
            symbols = symbolic_model.xi, symbolic_model.yi, symbolic_model.wi
            self._at_point[row] = self._base | {symbol: Fraction(v) for symbol, v in zip(symbols, point)}
            self._at_point[row] |= {symbol: column[row] for symbol, column in self._other_columns.items()}
        return self._at_point[row]


def illustrated(model: SymbolicModel, values: Illustration, line: Line) -> Numbers:
    """The numbers of a table's points, with the values that a problem needs beside them."""
    points = values.table.points
    weights = values.weights if model.is_weighted else None
    sums = Sums.of(points.x, points.y, weights) if weights else points.sums
    others = {NAMES["lambda"]: values.penalty, NAMES["p"]: values.p, NAMES["q"]: values.q}
    if not isinstance(model, OtherWeightsModel):
        return Numbers(points.x, points.y, sums, line, model, weights, others)
    with_y = Sums.of(values.d, points.y)
    others |= {sdd: with_y.xx, sdy: with_y.xy}
    return Numbers(points.x, points.y, sums, line, model, others=others, other_columns={di: values.d})

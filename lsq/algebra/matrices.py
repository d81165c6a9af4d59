"""One partial derivative for each coefficient, gathered into XᵀXβ = Xᵀy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import TypeVar

from sympy import Add, Expr, MatMul, MatrixSymbol, Mul, Pow, S, Symbol, diff, expand, latex, linear_eq_to_matrix

from lsq.algebra.errors import ProofError
from lsq.algebra.grammar import negative, plus, product
from lsq.algebra.notation import Notation
from lsq.algebra.symbols import FUNCTIONS, NAMES, Statement, X, Y, b1, b2, n, total
from lsq.algebra.typeset import symbols
from lsq.core.linear import LinearFit
from lsq.core.rounding import show

T = TypeVar("T")
_SHOWN = 4


@dataclass(frozen=True)
class System:
    notation: Notation
    unknowns: list[Expr]
    terms: list[Expr]
    """A row of X."""
    squares: Statement
    derivatives: list[Statement]
    sums: list[list[Expr]]
    """XᵀX, with Xᵀy as its last column."""

    def latex(self, expr: Expr) -> str:
        return symbols((expr,), self.notation)

    def in_symbols(self) -> str:
        return self._equation(lambda j, k: self.latex(self.sums[j][k]))

    def in_numbers(self, fit: LinearFit) -> str:
        """With enough digits to solve it by hand; or, where rows are left out, few enough to fit a phone."""
        digits = (fit.digits + 1, 5) if len(fit.names) <= _SHOWN else (3, 0)
        rounded = [[show(value, *digits) for value in row] for row in fit.sums[:-1]]
        exact = all(number.exact for row in rounded for number in row)
        return self._equation(lambda j, k: rounded[j][k].latex, "=" if exact else r"\approx")

    def _equation(self, entry: Callable[[int, int], str], relation: str = "=") -> str:
        shown = elided(range(len(self.unknowns)))

        def matrix(cell: Callable[[int, int], str], columns: Sequence[int | None]) -> str:
            rows = (
                " & ".join(
                    (r"\ddots" if k is None else r"\vdots") if j is None else r"\cdots" if k is None else cell(j, k)
                    for k in columns
                )
                for j in shown
            )
            return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"

        unknowns = matrix(lambda j, _: self.latex(self.unknowns[j]), [0])
        return rf"{matrix(entry, shown)} \allowbreak {unknowns} {relation} {matrix(entry, [-1])}"

    def matrix_form(self) -> str:
        design, y = MatrixSymbol("X", n, len(self.terms)), MatrixSymbol("y", n, 1)
        sides = MatMul(design.T, design, MatrixSymbol("beta", len(self.terms), 1)), design.T * y
        return " = ".join(latex(side, mat_symbol_style="bold") for side in sides).replace(
            r"\mathbf{\beta}", r"\boldsymbol{\beta}"
        )


def elided(items: Sequence[T]) -> list[T | None]:
    return list(items) if len(items) <= _SHOWN else [items[0], items[1], None, items[-1]]


@cache
def system(notation: Notation, count: int, is_polynomial: bool) -> System:
    """With `count` powers of X, or that many predictors. SymPy differentiates, and reads the matrix off the result."""
    unknowns = [b1, b2, *(Symbol(notation.later_coefficient(j)) for j in range(2, count + 1))]
    terms = [
        S.One,
        *(X**k if is_polynomial or count == 1 else Symbol(f"{notation.x}_{{{k},i}}") for k in range(1, count + 1)),
    ]
    residual = reduce(plus, (negative(b if term == 1 else product(b, term)) for b, term in zip(unknowns, terms)), Y)
    meant = Y - Add(*map(Mul, unknowns, terms))
    derivatives, conditions = [], []
    for b, term in zip(unknowns, terms):
        summand = residual if term == 1 else product(term, residual)
        conditions.append(expand(diff(meant**2, b) / 2))
        if expand(summand.doit() + conditions[-1]) != 0:
            raise ProofError(str(b))
        derivatives.append((FUNCTIONS["d"](NAMES["S"], b), product(S(-2), total(summand))))
    left, right = linear_eq_to_matrix(conditions, unknowns)
    sums = [[n if entry == 1 else total(entry) for entry in row] for row in left.row_join(right).tolist()]
    return System(notation, unknowns, terms, (NAMES["S"], total(Pow(residual, 2, evaluate=False))), derivatives, sums)

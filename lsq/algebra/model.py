"""A fit's formula as SymPy sees it: its derivatives, whether it is linear, and what units its coefficients have."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

from sympy import Dummy, Expr, S, Symbol, atan, cos, diff, exp, latex, linsolve, log, pi, sin, sqrt, tan

from lsq.algebra.grammar import read
from lsq.core.fit import Fit

_FUNCTIONS = {"sqrt": sqrt, "ln": log, "exp": exp, "sin": sin, "cos": cos, "tan": tan, "atan": atan}


class ModelFormula:
    def __init__(self, text: str, names: Sequence[str], variables: Sequence[str]) -> None:
        self.coefficients = [Symbol(name) for name in names]
        self.variables = [Symbol(name) for name in variables]
        known = {symbol.name: symbol for symbol in (*self.coefficients, *self.variables)}
        self.written = read(text, {"pi": pi} | known, _FUNCTIONS)
        self.expr = self.written.doit()

    @cached_property
    def gradient(self) -> list[Expr]:
        return [diff(self.expr, coefficient) for coefficient in self.coefficients]

    @property
    def is_linear(self) -> bool:
        """In its coefficients, so that the normal equations give them at once."""
        return not any(derivative.has(*self.coefficients) for derivative in self.gradient)

    @property
    def latex(self) -> str:
        return str(latex(self.written, order="none", ln_notation=True))

    @cached_property
    def unit_powers(self) -> list[list[Fraction] | None]:
        """Each coefficient's unit, as powers of the predictors' units and then y's; None if it cannot be told.

        In the logarithms of the units, "terms that are added have one unit" is a linear equation.
        """
        y = Dummy()
        conditions: list[Expr] = []

        def log_unit(expr: Expr) -> Expr:
            if expr.is_Atom:
                return expr if expr.is_Symbol else S.Zero
            if expr.is_Mul:
                return sum(map(log_unit, expr.args), S.Zero)
            if expr.is_Add:
                first, *others = map(log_unit, expr.args)
                conditions.extend(other - first for other in others)
                return first
            if expr.is_Pow and expr.exp.is_Rational:
                return expr.exp * log_unit(expr.base)
            # A function takes a pure number. In ln x, with no coefficient, the unit is divided out.
            for argument in expr.args:
                if argument.has(*self.coefficients):
                    conditions.append(log_unit(argument))
            return S.Zero

        conditions.append(log_unit(self.expr) - y)
        solutions = linsolve(conditions, self.coefficients)
        if not solutions:
            return [None] * len(self.coefficients)
        (solution,) = solutions
        bases = [*self.variables, y]
        return [
            None if unit.has(*self.coefficients) else [Fraction(str(diff(unit, base))) for base in bases]
            for unit in solution
        ]


_read = lru_cache(maxsize=256)(ModelFormula)


def formula_of(fit: Fit) -> ModelFormula:
    return _read(fit.formula, tuple(fit.names), tuple(fit.variables))

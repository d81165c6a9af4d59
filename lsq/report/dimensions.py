"""The unit that a formula comes out in, and the changes of unit that it needs on the way."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import isclose, pi, prod
from operator import mul

import sympy
from sympy import Expr, Mul, Rational

from lsq.core.errors import DataError
from lsq.core.rounding import as_float
from lsq.report.formula import BRACKETS, FUNCTIONS, TEN_TO, Constant
from lsq.tables.units import Unit

_FAMILIAR = {
    **{9.81: "m/s²", 981: "cm/s²", 8.314: "J/K/mol", 8.314e-3: "kJ/K/mol", 1.987: "cal/K/mol", 96485: "C/mol"},
    **{1.602e-19: "C", 1.381e-23: "J/K", 8.617e-5: "eV/K", 6.626e-34: "J·s", 2.998e8: "m/s", 6.022e23: "mol⁻¹"},
    **{9.109e-31: "kg", 8.854e-12: "F/m", 1.257e-6: "H/m"},
}
"""Constants that are known by their value: g, R, F, e, k, h, c, Nᴀ, the electron's mass, ε₀ and μ₀."""
_CHANGES_OF_UNIT = (60, 3600, 180, 360, 57.3, 1.602e-19)
"""Besides powers of ten."""


def is_about(a: Fraction | float, b: Fraction | float) -> bool:
    """Equal, but for the rounding of a constant."""
    return isclose(as_float(Fraction(a)), as_float(Fraction(b)), rel_tol=0.005)


@dataclass(frozen=True)
class Term:
    """Part of a formula, with the changes of unit that it needs put in."""

    expr: Expr
    unit: Unit
    is_open: bool = False
    """Whether a number in it may carry a unit that was not given."""
    by_hand: float = 1
    """The product of its numbers that look like a change of unit, such as 1000 or π/180."""


class Dimensions:
    """Raises DataError if the formula adds quantities of different kinds."""

    def __init__(self, marked: Expr, known: dict[Expr, Unit], familiar: bool = False) -> None:
        """`known` has the coefficients' units. With `familiar`, a number such as 9.81 has its usual unit."""
        self._known, self._familiar = known, familiar
        self.recognised: dict[str, Unit] = {}
        self.added: dict[str, Unit] = {}
        """The unit of each bare number that is added to a quantity."""
        self.result = self._walk(marked)

    def _walk(self, expr: Expr) -> Term:
        if isinstance(expr, Constant):
            return Term(expr.number, Unit.read(expr.unit))
        if expr in self._known:
            return Term(expr, self._known[expr])
        if expr.is_Atom:
            return self._number(expr)
        if expr.func == TEN_TO and not expr.free_symbols:
            return Term(expr, Unit(), True, 10 ** max(-300, min(float(expr.args[0].doit()), 300)))
        if expr.is_Pow:
            base, power = self._walk(expr.base), Fraction(expr.exp.p, expr.exp.q)
            raised = expr.func(base.expr, expr.exp, evaluate=False)
            return Term(raised, base.unit**power, base.is_open, base.by_hand ** float(power))
        terms = [self._walk(arg) for arg in expr.args]
        if expr.is_Mul:
            product = Mul(*(term.expr for term in terms), evaluate=False)
            unit = reduce(mul, (term.unit for term in terms))
            return Term(product, unit, any(term.is_open for term in terms), prod(term.by_hand for term in terms))
        if expr.is_Add:
            return self._sum(expr, terms)
        (inner,) = terms
        if expr.func == BRACKETS:
            return Term(BRACKETS(inner.expr), inner.unit, inner.is_open, inner.by_hand)
        unit = Unit.read("rad" if expr.func == FUNCTIONS["atan"] else "")
        return Term(expr.func(self._pure(inner)), unit, inner.is_open or expr.func in (TEN_TO, FUNCTIONS["exp"]))

    def _number(self, expr: Expr) -> Term:
        size = abs(float(expr))
        if expr == sympy.pi or 3.14 <= size <= 3.143 or (expr.is_Integer and size < 10):
            return Term(expr, Unit())
        for value, unit in _FAMILIAR.items():
            if self._familiar and is_about(size, value):
                self.recognised[f"{size:g}"] = Unit.read(unit)
                return Term(expr, Unit.read(unit))
        is_power_of_ten = f"{size:e}".startswith("1.000000e")
        if not is_power_of_ten and not any(isclose(size, n, rel_tol=0.002) for n in _CHANGES_OF_UNIT):
            return Term(expr, Unit(), True)
        return Term(expr, Unit(), True, size / pi if size == 180 else size)

    def _pure(self, term: Term) -> Expr:
        """The argument of a function: degrees become radians, and mm/m a plain number."""
        factor = term.unit.to(Unit())
        return term.expr if not factor or is_about(factor, term.by_hand) else _times(term.expr, factor)

    def _sum(self, expr: Expr, terms: list[Term]) -> Term:
        """In `0.3 − intercept` and `intercept + 20*slope`, the number is in whichever unit makes the sum possible."""
        with_coefficients = [term for term in terms if term.expr.free_symbols] or terms
        first = next((term for term in with_coefficients if not _has_number(term)), with_coefficients[0])
        # In 1 + slope, with a slope in mm/m, the 1 is a whole.
        is_ratio = any(term.expr in (1, -1) for term in terms) and first.unit.to(Unit())
        unit = Unit() if is_ratio else first.unit
        parts = []
        for term in terms:
            is_bare = not term.expr.free_symbols and not term.unit.powers and not is_ratio
            factor = None if is_bare else term.unit.to(unit)
            if factor is None:
                self._lend_unit(term, unit)
            is_converted = factor is None or is_about(factor, term.by_hand)
            parts.append(_times(term.expr, factor) if factor and not is_converted else term.expr)
        return Term(expr.func(*parts, evaluate=False), unit, first.is_open, first.by_hand)

    def _lend_unit(self, term: Term, unit: Unit) -> None:
        """The term's last number takes whatever unit the term lacks."""
        numbers = _numbers(term.expr)
        if not numbers:
            raise DataError("formula_sum", first=unit or "1", second=term.unit or "1")
        if missing := unit * term.unit**-1:
            self.added[f"{abs(float(numbers[-1])):g}"] = missing


def _numbers(expr: Expr) -> list[Expr]:
    """The numbers that were typed, other than powers and the −1 of a minus sign."""
    if expr.is_Atom:
        return [expr] if expr.is_Rational else []
    arguments = [expr.base] if expr.is_Pow else [arg for arg in expr.args if arg != -1]
    return [number for argument in arguments for number in _numbers(argument)]


def _has_number(term: Term) -> bool:
    return bool(_numbers(term.expr))


def _times(expr: Expr, factor: Fraction) -> Expr:
    return expr if factor == 1 else Mul(Rational(factor.numerator, factor.denominator), expr, evaluate=False)

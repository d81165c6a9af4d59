"""A derived quantity that a student types, such as `g = 4*pi^2/slope`.

The grammar is closed, and sizes are checked before SymPy does any arithmetic: it would work out 9^9^9 exactly.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import mul
from typing import Any

from sympy import Expr, Float, Function, Mul, Rational, Symbol, atan, cos, diff, exp, latex, log, pi, sin, tan

from lsq.core.errors import DataError
from lsq.core.numbers import fold
from lsq.core.rounding import WORKING_DIGITS, significant
from lsq.core.sums import Line
from lsq.data.units import Unit
from lsq.derivation.grammar import read
from lsq.derivation.notation import Notation
from lsq.derivation.numbers import calculate
from lsq.derivation.symbols import h1, h2, square_root

MAX_LENGTH = 200
MAX_POWER = 12
_LARGEST = 10**300
_U = Symbol("u")
_MEANINGS: dict[Any, Expr] = {}


def _inert(name: str, meaning: Expr, rate: Callable[[Expr], Expr]) -> Any:
    """A function that SymPy can differentiate and print but not rewrite, as it would exp(9e9*ln(9)) into a power."""

    def written(self: Expr, printer: Any, exp: str | None = None) -> str:
        inner = printer.doprint(self.args[0])
        text = f"10^{{{inner}}}" if name == "10" else rf"\{name}\left({inner}\right)"
        return rf"\left({text}\right)^{{{exp}}}" if exp else text

    function = type("Inert", (Function,), {"nargs": 1, "fdiff": lambda self, _: rate(self.args[0]), "_latex": written})
    _MEANINGS[function] = meaning
    return function


_FUNCTIONS: dict[str, Any] = {
    "sqrt": square_root,
    "ln": _inert("ln", log(_U), lambda u: 1 / u),
    "log10": _inert("log_{10}", log(_U, 10), lambda u: 1 / (u * _FUNCTIONS["ln"](10))),
    "exp": _inert("exp", exp(_U), lambda u: _FUNCTIONS["exp"](u)),
    "sin": _inert("sin", sin(_U), lambda u: _FUNCTIONS["cos"](u)),
    "cos": _inert("cos", cos(_U), lambda u: -_FUNCTIONS["sin"](u)),
    "tan": _inert("tan", tan(_U), lambda u: _FUNCTIONS["cos"](u) ** -2),
    "atan": _inert("arctan", atan(_U), lambda u: 1 / (1 + u**2)),
}
_TEN_TO: Any = _inert("10", 10**_U, lambda u: _TEN_TO(u) * _FUNCTIONS["ln"](10))
_NAMES = {"slope": h2, "傾き": h2, "intercept": h1, "切片": h1, "pi": pi, "π": pi}
_SPELLINGS = str.maketrans({"×": "*", "·": "*", "÷": "/", "²": "^2", "³": "^3"})
_TIMES_PI = re.compile(r"((?:^|(?<![/^*])[-+*]|\() *[0-9]+) *(?=pi|π)")
"""4π, but not 1/2π, which could be read two ways."""


@dataclass(frozen=True)
class Formula:
    name: str
    typed: Expr

    @classmethod
    def read(cls, text: str) -> "Formula":
        if len(text) > MAX_LENGTH:
            raise DataError("formula_length", limit=MAX_LENGTH)
        name, _, right = fold(text).rpartition("=")
        if re.search(r"\blog\s*\(", right):
            raise DataError("formula_log")
        right = _TIMES_PI.sub(r"\1*", re.sub(r"([-+*/^]) +", r"\1", right.translate(_SPELLINGS)))
        try:
            return cls(name.strip() or "f", _tamed(read(right, _NAMES, _FUNCTIONS), Fraction(1)))
        except RecursionError:
            raise DataError("formula_syntax") from None

    @cached_property
    def parts(self) -> tuple[Expr, Expr, Expr]:
        """The formula, and its partial derivatives by the intercept and by the slope."""
        tidy = _evaluated(self.typed)
        return tidy, diff(tidy, h1), diff(tidy, h2)

    def at(self, line: Line) -> tuple[Fraction, Fraction, Fraction]:
        """The values of `parts`."""
        coefficients = {h1: _short(line.intercept), h2: _short(line.slope)}

        def leaf(expr: Expr) -> Fraction:
            if expr in coefficients:
                return coefficients[expr]
            arguments = [Float(str(significant(calculate(a, leaf), WORKING_DIGITS)), WORKING_DIGITS) for a in expr.args]
            meaning = _MEANINGS.get(expr.func)
            if meaning is not None and not meaning.has(log, atan) and abs(arguments[0]) > 600:
                raise ValueError
            number = (expr.func(*arguments) if meaning is None else meaning.subs(_U, arguments[0])).evalf(
                WORKING_DIGITS
            )
            return Fraction(str(number))  # ValueError unless it is real and finite.

        try:
            calculate(self.typed, leaf)  # Tidying would hide a 0/0.
            value, by_intercept, by_slope = (calculate(part, leaf) for part in self.parts)
        except (ArithmeticError, ValueError):
            raise DataError("formula_undefined") from None
        if max(map(abs, (value, by_intercept, by_slope))) > _LARGEST:
            raise DataError("formula_undefined")
        return value, by_intercept, by_slope

    def latex(self, notation: Notation) -> list[str]:
        names = {h1: notation.latex["h1"], h2: notation.latex["h2"]}
        return [latex(_in_decimals(part), symbol_names=names, mul_symbol=r"\,") for part in self.parts]

    def unit(self, intercept: Unit, slope: Unit) -> Unit | None:
        """None if it cannot be told. A number other than a small whole one may be a constant with a unit of its own."""

        def walk(expr: Expr) -> Unit | None:
            if expr.is_Atom:
                pure = expr == pi or (expr.is_Integer and abs(expr) < 10)
                return {h1: intercept, h2: slope}.get(expr, Unit() if pure else None)
            if expr.func in (_TEN_TO, _FUNCTIONS["exp"]):  # It may undo a logarithm, or be a change of unit.
                return None
            if expr.is_Pow:
                base = walk(expr.base)
                return base and base ** Fraction(expr.exp.p, expr.exp.q)
            units = [unit for arg in expr.args if (unit := walk(arg))]
            if len(units) < len(expr.args):
                return None
            if expr.is_Mul:
                return reduce(mul, units)
            agree = all(not (unit * units[0] ** -1).powers for unit in units)
            return units[0] if agree and (expr.is_Add or not units[0].powers) else None

        return walk(self.typed)


def _tamed(expr: Expr, power: Fraction) -> Expr:
    """Refuse all but small constant powers, nested ones counted together; 10^x becomes a function."""
    if not expr.is_Pow:
        return expr.func(*(_tamed(arg, power) for arg in expr.args), evaluate=False) if expr.args else expr
    base, exponent = expr.args
    if base == 10 and not exponent.has(*_MEANINGS) and all(part.exp == -1 for part in exponent.atoms(type(expr))):
        return _TEN_TO(_tamed(exponent, Fraction(1)))
    if exponent.atoms(Symbol, Function) or exponent.has(pi) or any(p.exp != -1 for p in exponent.atoms(type(expr))):
        raise DataError("formula_power", limit=MAX_POWER)
    value = _evaluated(exponent)
    if (
        not value.is_Rational
        or value.q > 1000
        or (power := power * max(Fraction(1), abs(Fraction(value.p, value.q)))) > MAX_POWER
    ):
        raise DataError("formula_power", limit=MAX_POWER)
    if value.q > 2 and not base.has(h1, h2):  # SymPy would try to factorise the number.
        return _FUNCTIONS["exp"](Mul(value, _FUNCTIONS["ln"](_tamed(base, power)), evaluate=False))
    return expr.func(_tamed(base, power), value, evaluate=False)


def _evaluated(expr: Expr) -> Expr:
    return expr.func(*map(_evaluated, expr.args)) if expr.args else expr


def _short(value: Fraction) -> Fraction:
    return value if value.denominator < 10**WORKING_DIGITS else Fraction(significant(value, WORKING_DIGITS))


def _in_decimals(expr: Expr) -> Expr:
    """1.6e-19 as it was typed, not as a fraction."""
    return expr.xreplace({r: Float(r, 8) for r in expr.atoms(Rational) if r.q > MAX_POWER or abs(r) > 10**6})

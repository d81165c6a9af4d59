"""A derived quantity that a student types, such as `g = 4*pi^2/slope`.

The grammar is closed, and sizes are checked before SymPy does any arithmetic: it would work out 9^9^9 exactly,
and one operation on a long enough integer holds every other student's page.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Overflow, Underflow
from fractions import Fraction
from functools import cache, cached_property, reduce
from math import ceil
from operator import add, mul
from typing import Any

from sympy import Expr, Float, Function, Rational, Symbol, atan, cos, diff, exp, latex, log, pi, sin, tan

from lsq.core.errors import DataError
from lsq.core.numbers import fold
from lsq.core.rounding import WORKING_DIGITS, root, significant
from lsq.core.sums import Line
from lsq.data.units import Unit
from lsq.derivation.grammar import read
from lsq.derivation.notation import Notation
from lsq.derivation.symbols import h1, h2, square_root

MAX_LENGTH = 200
MAX_POWER = 12
MAX_DIGITS = 500
_LARGEST = 10**300
_EXACT_BITS = 4000
_ROUNDED = Context(prec=WORKING_DIGITS, Emin=-1000, Emax=1000, traps=[Overflow, Underflow])
"""What a value longer than _EXACT_BITS is held to."""
_U = Symbol("u")
_MEANINGS: dict[Any, Expr] = {}


def _inert(name: str, meaning: Expr, rate: Callable[[Expr], Expr]) -> Any:
    """A function that SymPy can differentiate and print but not rewrite, as it would exp(9e9*ln(9)) into a power."""

    def written(self: Expr, printer: Any, exp: str | None = None) -> str:
        inner = printer.doprint(self.args[0])
        if not name:
            return rf"\left({inner}\right)" + (f"^{{{exp}}}" if exp else "")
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
_BRACKETS: Any = _inert("", _U, lambda _: Rational(1))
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
            return cls(name.strip() or "f", _sized(_tamed(read(right, _NAMES, _FUNCTIONS), Fraction(1))))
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

        @cache
        def value_of(expr: Expr) -> Fraction:
            return coefficients[expr] if expr in coefficients else _operate(expr, list(map(value_of, expr.args)))

        try:
            value_of(self.typed)  # Tidying would hide a 0/0.
            value, by_intercept, by_slope = map(value_of, self.parts)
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
            if expr.func == _BRACKETS:
                return walk(expr.args[0])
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
    value = _evaluated(_sized(exponent))
    if (
        not value.is_Rational
        or value.q > 1000
        or (power := power * max(Fraction(1), abs(Fraction(value.p, value.q)))) > MAX_POWER
    ):
        raise DataError("formula_power", limit=MAX_POWER)
    base = _tamed(base, power)
    is_factorised = value.q > 2 and not base.is_Symbol  # By SymPy, which then raises each factor to the numerator.
    return expr.func(_BRACKETS(base) if is_factorised else base, value, evaluate=False)


def _sized(expr: Expr) -> Expr:
    if _digits(expr) > MAX_DIGITS:
        raise DataError("formula_digits", limit=MAX_DIGITS)
    return expr


def _digits(expr: Expr) -> int:
    """Roughly the longest number that tidying could make, found without making it."""
    if expr.is_Rational:
        return len(str(max(abs(expr.p), expr.q)))
    if expr.is_Pow:
        return _digits(expr.base) * ceil(abs(Fraction(expr.exp.p, expr.exp.q)))
    return sum(map(_digits, expr.args))


def _operate(expr: Expr, arguments: list[Fraction]) -> Fraction:
    """The outermost operation of `expr`: exact while its numbers are short. ValueError if it has no real value."""
    if expr.is_Rational:
        return Fraction(expr.p, expr.q)
    if expr.func == _BRACKETS:
        return arguments[0]
    if expr.is_Add or expr.is_Mul:
        operation = add if expr.is_Add else mul
        return reduce(lambda a, b: _power(operation(a, b), 1), arguments)
    if expr.is_Pow and expr.exp.q <= 2:
        return _power(arguments[0] if expr.exp.q == 1 else root(arguments[0]), expr.exp.p)
    floats = [Float(str(significant(argument, WORKING_DIGITS)), WORKING_DIGITS) for argument in arguments]
    meaning = _MEANINGS.get(expr.func)
    if meaning is not None and not meaning.has(log, atan) and abs(floats[0]) > 600:
        raise ValueError
    number = (expr.func(*floats) if meaning is None else meaning.subs(_U, floats[0])).evalf(WORKING_DIGITS)
    if not number.is_real:
        raise ValueError
    return Fraction(_ROUNDED.create_decimal(str(number)))


def _power(base: Fraction, exponent: int) -> Fraction:
    if max(abs(base.numerator), base.denominator).bit_length() * abs(exponent) <= _EXACT_BITS:
        return base**exponent
    return Fraction(_ROUNDED.power(significant(base, WORKING_DIGITS), exponent))


def _evaluated(expr: Expr) -> Expr:
    return expr.func(*map(_evaluated, expr.args)) if expr.args else expr


def _short(value: Fraction) -> Fraction:
    return value if value.denominator < 10**WORKING_DIGITS else Fraction(significant(value, WORKING_DIGITS))


def _in_decimals(expr: Expr) -> Expr:
    """1.6e-19 as it was typed, not as a fraction."""
    return expr.xreplace({r: Float(r, 8) for r in expr.atoms(Rational) if r.q > MAX_POWER or abs(r) > 10**6})

"""A derived quantity that a student types, such as `g = 4*pi^2/slope`.

The grammar is closed, and sizes are checked before SymPy does any arithmetic: it would work out 9^9^9 exactly,
and one operation on a long enough integer holds every other student's page.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Context, Overflow, Underflow
from fractions import Fraction
from functools import cache, cached_property, reduce
from math import ceil
from operator import add, mul
from typing import Any

from sympy import Expr, Float, Function, Rational, Symbol, atan, cos, diff, exp, latex, log, pi, sin, tan

from lsq.algebra.grammar import read
from lsq.algebra.notation import Notation
from lsq.algebra.symbols import square_root
from lsq.algebra.typed import parameter_latex, parameter_text
from lsq.core.errors import DataError
from lsq.core.fit import Fit
from lsq.core.inference import Estimate
from lsq.core.line import LineFit
from lsq.core.numbers import fold, parse_number
from lsq.core.rounding import WORKING_DIGITS, root, significant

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


FUNCTIONS: dict[str, Any] = {
    "sqrt": square_root,
    "ln": _inert("ln", log(_U), lambda u: 1 / u),
    "log10": _inert("log_{10}", log(_U, 10), lambda u: 1 / (u * FUNCTIONS["ln"](10))),
    "exp": _inert("exp", exp(_U), lambda u: FUNCTIONS["exp"](u)),
    "sin": _inert("sin", sin(_U), lambda u: FUNCTIONS["cos"](u)),
    "cos": _inert("cos", cos(_U), lambda u: -FUNCTIONS["sin"](u)),
    "tan": _inert("tan", tan(_U), lambda u: FUNCTIONS["cos"](u) ** -2),
    "atan": _inert("arctan", atan(_U), lambda u: 1 / (1 + u**2)),
}
TEN_TO: Any = _inert("10", 10**_U, lambda u: TEN_TO(u) * FUNCTIONS["ln"](10))
BRACKETS: Any = _inert("", _U, lambda _: Rational(1))
_PI = {"pi": pi, "π": pi}
_IN_JAPANESE = {"slope": "傾き", "intercept": "切片"}
_SPELLINGS = str.maketrans({"×": "*", "·": "*", "÷": "/", "²": "^2", "³": "^3"})
_LEVELLED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_TIMES_PI = re.compile(r"((?:^|(?<![/^*])[-+*]|\() *[0-9]+) *(?=pi|π)")
"""4π, but not 1/2π, which could be read two ways."""
_NUMBER = r"(?<![\w.])(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_TIMES_TEN = re.compile(
    rf"(?<![/^])(?<![/^]-)(?<!\*\*)({_NUMBER}) *\*10\^(?:(-?[0-9]{{1,2}})|\((-?[0-9]{{1,2}})\))(?![0-9.^])"
)
"""1.6*10^-19 is one number."""
_WITH_UNIT = re.compile(rf"({_NUMBER}(?:[eE][-+]?[0-9]+)?) *\[([^\[\]]+)\]")


class Constant(Symbol):  # type: ignore[misc]
    """A number that was typed with its unit, as 9.8[m/s^2]."""

    @property
    def number(self) -> Expr:
        return Rational(*parse_number(self.name.partition(" ")[0]).as_integer_ratio())

    @property
    def unit(self) -> str:
        return str(self.name.partition(" ")[2])


@dataclass(frozen=True)
class Formula:
    name: str
    typed: Expr
    marked: Expr
    """The same, with each number that has a unit as a Constant."""
    names: tuple[str, ...]
    """The parameters that it may use."""

    @classmethod
    def read(cls, text: str, names: Sequence[str] = LineFit.names) -> "Formula":
        if len(text) > MAX_LENGTH:
            raise DataError("formula_length", limit=MAX_LENGTH)
        name, _, right = fold(text).rpartition("=")
        if "=" in name:
            raise DataError("formula_several")
        if re.search(r"\blog\s*\(", right):
            raise DataError("formula_log")
        right = _TIMES_PI.sub(r"\1*", re.sub(r"([-+*/^]) +", r"\1", right.translate(_SPELLINGS)))
        right = _TIMES_TEN.sub(lambda m: f"{m[1]}e{m[2] or m[3]}", right)
        constants: dict[str, Expr] = {}

        def named(match: re.Match[str]) -> str:
            key = f"_constant{len(constants)}"
            constants[key] = Constant(f"{match[1]} {match[2].strip()}")
            return key

        known = _PI | {word: Symbol(p) for p in names for word in _spellings(p)}
        right = re.sub(r"\blambda\b", "λ", right.translate(_LEVELLED))  # Python's parser keeps that word for itself.
        try:
            typed = _sized(_tamed(read(_WITH_UNIT.sub(r"\1", right), known, FUNCTIONS), Fraction(1)))
            marked = _tamed(read(_WITH_UNIT.sub(named, right), known | constants, FUNCTIONS), Fraction(1))
        except RecursionError:
            raise DataError("formula_syntax") from None
        except DataError as error:
            if error.key == "formula_part" and tuple(names) != LineFit.names:
                raise DataError("formula_part_of_model", names=", ".join(names), **error.arguments) from None
            raise
        return cls(name.strip() or "f", typed, marked, tuple(names))

    @property
    def has_constants(self) -> bool:
        return bool(self.typed.has(pi) or self.typed.atoms(Rational) - {Rational(-1)})

    @cached_property
    def parts(self) -> list[Expr]:
        """The formula, and its partial derivative by each of `names`."""
        tidy = _evaluated(self.typed)
        return [tidy, *(diff(tidy, Symbol(name)) for name in self.names)]

    def at(self, parameters: Mapping[str, Fraction]) -> list[Fraction]:
        """The values of `parts`."""
        coefficients = {Symbol(name): _short(value) for name, value in parameters.items()}

        @cache
        def value_of(expr: Expr) -> Fraction:
            return coefficients[expr] if expr in coefficients else _operate(expr, list(map(value_of, expr.args)))

        try:
            value_of(self.typed)  # Tidying would hide a 0/0.
            values = [value_of(part) for part in self.parts]
        except (ArithmeticError, ValueError):
            raise DataError("formula_undefined") from None
        if max(map(abs, values)) > _LARGEST:
            raise DataError("formula_undefined")
        return values

    def estimate(self, fit: Fit) -> Estimate:
        """Its value, and its variance to first order. A parameter that the model holds fixed adds none."""
        value, *derivatives = self.at(fit.parameters)
        by_name = dict(zip(self.names, derivatives))
        return Estimate(value, fit.variance([by_name[name] for name in fit.names]))

    def latex(self, notation: Notation) -> list[str]:
        names = {Symbol(name): parameter_latex(name) for name in self.names}
        names |= {Symbol("intercept"): notation.latex["h1"], Symbol("slope"): notation.latex["h2"]}
        return [latex(_in_decimals(part), symbol_names=names, mul_symbol=r"\,") for part in self.parts]


def _spellings(name: str) -> list[str]:
    return [name, _IN_JAPANESE.get(name, name), parameter_text(name).translate(_LEVELLED), f"{name[0]}_{name[1:]}"]


def _tamed(expr: Expr, power: Fraction) -> Expr:
    """Refuse all but small constant powers, nested ones counted together; 10^x becomes a function."""
    if not expr.is_Pow:
        return expr.func(*(_tamed(arg, power) for arg in expr.args), evaluate=False) if expr.args else expr
    base, exponent = expr.args
    if base == 10 and not exponent.has(*_MEANINGS) and all(part.exp == -1 for part in exponent.atoms(type(expr))):
        return TEN_TO(_tamed(exponent, Fraction(1)))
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
    return expr.func(BRACKETS(base) if is_factorised else base, value, evaluate=False)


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
    if expr.func == BRACKETS:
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

"""Fill a printed statement with the student's numbers."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from sympy import Expr, Sum

from lsq.core.printing import rows_shown
from lsq.core.rounding import DIGITS, relation, show, significant
from lsq.derivation.latex.markup import coloured, fraction, is_short_fraction
from lsq.derivation.latex.notation import Notation
from lsq.derivation.latex.numbers import Numbers, calculate, formula
from lsq.derivation.latex.sympy_printer import SLOT, SYMBOL_COLOURS, TERMS, brackets, template
from lsq.derivation.prover.step import unmarked
from lsq.derivation.prover.symbolic_model import SymbolicModel, mx, my
from lsq.derivation.prover.symbols import NAMES, Statement, Terms, Val, b1, b2, h1, h2

_SIGN_STYLES = {"n": "plain", "p": "added", "m": "subtracted", "f": "factor", "b": "base"}
"""The printer's letters, by the names that web/model/format.js knows."""
_COEFFICIENTS = frozenset((b1, b2, h1, h2, NAMES["g1"], NAMES["g2"]))
_TERMS_SHOWN = 6
_SPARE = 3
_MOST_DIGITS = 45
_UNBROKEN_BRACKET = re.compile(r"(?<![^ ])\{(\([^()]*\))\}")
_LONGEST_UNBROKEN = 18
"""Characters of numbers in a bracket. With more, it may not fit across a phone."""


@lru_cache(maxsize=4096)
def symbols(equation: Statement, notation: Notation, colour: bool = True, marks: bool = False) -> str:
    latex = " = ".join(template(member if marks else unmarked(member), notation, colour).latex for member in equation)
    return TERMS.sub(_for_any_n, latex)


def _for_any_n(term: re.Match[str]) -> str:
    first, second, last = (term[1].replace("@", index) for index in "12n")
    return rf"{first} + {second} + \cdots + {last}"


def with_limits(latex: str) -> str:
    return latex.replace(r"\sum ", r"\sum_{i=1}^{n} ")


@dataclass(frozen=True)
class PrintedNumber:
    latex: str
    value: Fraction
    exact: bool

    def signed(self, signing: str) -> str:
        negative, size = self.value < 0, self.latex.removeprefix("-")
        place = _SIGN_STYLES[signing]
        if place == "added":
            return "{}" + ("-" if negative else "+") + size
        if place == "subtracted":
            return "{}" + ("+" if negative else "-") + size
        compound = r"\frac" in size or r"\times" in size
        needs_brackets = (place != "plain" and negative) or (place == "base" and compound)
        return brackets(self.latex) if needs_brackets else self.latex


@dataclass(frozen=True)
class Typesetter:
    numbers: Numbers
    notation: Notation
    fractions: bool = False
    digits: int = DIGITS
    live: Mapping[Expr, int] | None = None
    """The slots that the browser can update, by their formulas. None gives plain LaTeX, without colour."""
    _written: dict[tuple[Expr, int | None, int], PrintedNumber] = field(default_factory=dict, init=False, compare=False)

    def text(self, value: Fraction, digits: int) -> str:
        """For a table: plain text, with ≈ if it was rounded."""
        if self.fractions and is_short_fraction(value):
            return str(value).replace("-", "−")
        return show(value, digits, _SPARE).cell

    def write(self, value: Fraction, digits: int) -> PrintedNumber:
        if self.fractions and is_short_fraction(value):
            return PrintedNumber(fraction(value), value, True)
        shown = show(value, digits, _SPARE)
        return PrintedNumber(shown.latex, Fraction(shown.value), shown.exact)

    def _number(self, expr: Expr, row: int | None, digits: int) -> PrintedNumber:
        """Kept, since the same few numbers fill line after line."""
        key = expr, row, digits
        if key not in self._written:
            self._written[key] = self.write(self.numbers.of(expr, row), digits)
        return self._written[key]

    def latex(self, equation: Statement) -> str:
        """The statement in numbers, with ≈ next to whatever was rounded."""
        return " ".join(self.lines(equation))

    def lines(self, equation: Statement) -> list[str]:
        """Each member, after the first with its = or ≈."""
        working = self._working_digits(equation)
        lines: list[str] = []
        was_exact = True
        for member in equation:
            is_result = isinstance(member, Val) and len(lines) == len(equation) - 1
            text, exact = self._member(member, self.digits_for if is_result else working)
            lines.append(f"{relation(exact and was_exact, latex=True)} {text}" if lines else text)
            was_exact = exact
        return lines

    def entry(self, expr: Expr, row: int | None = None) -> tuple[str, bool]:
        """One number of a matrix, and whether it is exact. Sums of products keep the digits that solving would lose."""
        digits = self._working_digits((expr,)) if expr.func == Sum else self.digits_for
        number = self._number(expr, row, digits(expr))
        return self._tagged(expr, number.latex, "n", row), number.exact

    def digits_for(self, expr: Expr) -> int:
        """Only a line's coefficients need more than the usual digits."""
        return self.digits if expr in _COEFFICIENTS else DIGITS

    def _member(self, expr: Expr, digits: Callable[[Expr], int]) -> tuple[str, bool]:
        printed = template(expr, self.notation, self.live is not None)
        used: list[PrintedNumber] = []

        def fill(latex: str, row: int | None = None) -> str:
            def slot(match: re.Match[str]) -> str:
                inner = printed.slots[int(match[1])]
                used.append(self._number(inner, row, digits(inner)))
                return self._tagged(inner, used[-1].signed(match[2]), match[2], row)

            def breakable_if_long(bracket: re.Match[str]) -> str:
                inside = (printed.slots[int(index)] for index, _ in SLOT.findall(bracket[1]))
                length = sum(len(self._number(inner, row, digits(inner)).latex) for inner in inside)
                return bracket[1] if length > _LONGEST_UNBROKEN else bracket[0]

            latex = _UNBROKEN_BRACKET.sub(breakable_if_long, latex)
            return SLOT.sub(slot, latex if row is None else latex.replace("@", str(row + 1)))

        def terms(match: re.Match[str]) -> str:
            rows = rows_shown(self.numbers.sums.n, _TERMS_SHOWN)
            return " + ".join(r"\cdots" if row is None else fill(match[1], row) for row in rows)

        return fill(TERMS.sub(terms, printed.latex)), all(number.exact for number in used)

    def _tagged(self, expr: Expr, latex: str, signing: str, row: int | None) -> str:
        """A number that can follow a drag is a slot. The rest are dimmed during one."""
        if self.live is None:
            return latex.removeprefix("{}")
        slot = self.live.get(formula(expr, self.numbers.model))
        if row is None and slot is not None:
            tag = rf"\htmlData{{slot={slot},signing={_SIGN_STYLES[signing]}}}"
        else:
            tag = r"\htmlClass{settled}"
        joint = r"\allowbreak" if signing in "pm" else ""
        # The outer braces keep the space around the number out of the slot.
        return joint + coloured(f"{{{tag}{{{latex}}}}}", SYMBOL_COLOURS.get(expr))

    def _working_digits(self, equation: Statement) -> Callable[[Expr], int]:
        """Enough digits that a calculator, given what is shown, reaches the result that is shown."""
        sums = self.numbers.sums
        workings = [member for member in equation[:-1] if _is_arithmetic(member)]
        if not isinstance(equation[-1], Val) or not workings:
            # An equation that still has letters in it loses as many digits as Σx² has beyond Sxx.
            lost = significant(sums.xx / sums.sxx, 1).adjusted() if sums.sxx else 0
            return lambda expr: max(self.digits_for(expr), DIGITS + _lost_share(expr, lost, self.numbers.model))
        least = self.digits_for(equation[-1].args[0])
        result = self._number(equation[-1].args[0], None, least).value
        shown = show(result, least, _SPARE).value
        place = shown.adjusted() + 1 - max(least, len(shown.as_tuple().digits))
        tolerance = Fraction(51, 100) * Fraction(10) ** place
        for digits in range(least, max(least + 1, _MOST_DIGITS)):
            # Too few digits can make a difference vanish or change sign.
            with suppress(ZeroDivisionError, ValueError):
                if all(abs(self._on_calculator(m, digits) - result) <= tolerance for m in workings):
                    break
        return lambda expr: digits

    def _on_calculator(self, expr: Expr, digits: int, row: int | None = None) -> Fraction:
        def leaf(part: Expr) -> Fraction:
            if isinstance(part, Val):
                return self._number(part.args[0], row, digits).value
            if self.numbers.sums.n > _TERMS_SHOWN:
                return self.numbers.of(part)
            return sum((self._on_calculator(part.args[0], digits, k) for k in range(self.numbers.sums.n)), Fraction(0))

        return calculate(expr, leaf)


@lru_cache(maxsize=2048)
def _lost_share(expr: Expr, lost: int, model: SymbolicModel) -> int:
    """A value that does not involve a mean loses nothing, and a line's coefficients have their own rule."""
    return lost if expr not in (b1, h1) and formula(expr, model).has(mx, my) else 0


@lru_cache(maxsize=2048)
def _is_arithmetic(expr: Expr) -> bool:
    """Whether it is all numbers once the slots are filled."""
    if isinstance(expr, Val) or expr.is_Rational:
        return True
    is_operation = expr.is_Add or expr.is_Mul or expr.is_Pow or isinstance(expr, Terms)
    return bool(is_operation) and all(map(_is_arithmetic, expr.args))

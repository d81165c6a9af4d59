"""The worked solution of a calculation: each part's formula, the same in numbers, and the result."""

import re
from contextlib import suppress
from fractions import Fraction

from sympy import Expr

from lsq.core.printing import rows_shown
from lsq.core.rounding import DIGITS, Shown, relation, show
from lsq.derivation.latex.notation import Notation
from lsq.derivation.latex.sympy_printer import SLOT, TERMS, template
from lsq.derivation.latex.typeset import PrintedNumber
from lsq.derivation.prover.symbols import Statement, Terms
from lsq.teaching.exercises.calculation import Calculation, Part
from lsq.teaching.exercises.quantities import (
    NAME_OF,
    SYMBOLS,
    in_numbers,
    in_symbols,
    names_in,
    value_of,
    with_totals,
    worked_out,
)

_MOST_DIGITS = 40
_TERMS_SHOWN = 6
_TOTAL_DIGITS = 8


def in_full(given: Fraction) -> Shown:
    """A given is a decimal that ends."""
    return Shown(show(given, _MOST_DIGITS).value, exact=True)


def formula_of(part: Part) -> Statement:
    return SYMBOLS[part.name], in_symbols(part.formula)


def working(calculation: Calculation, part: Part, notation: Notation) -> list[str]:
    """LaTeX that carries on from the part's formula, in pieces between which a line may break."""
    earlier, result = _earlier_answers(calculation, part), show(calculation.values[part.name])
    # Inside a fraction, a Σ term by term could not be broken to fit a page.
    is_one_sum = isinstance(in_numbers(part.formula), Terms)
    printed = template(in_numbers(part.formula) if is_one_sum else with_totals(part.formula), notation, False)
    used: list[Shown] = []

    def number(place: Expr, row: int) -> Shown:
        if isinstance(place, Terms):
            return show(worked_out(place, calculation.values, calculation.columns), _TOTAL_DIGITS, spare=_TOTAL_DIGITS)
        name = NAME_OF[place]
        if name in calculation.columns:
            return in_full(calculation.columns[name][row])
        return earlier.get(name) or in_full(calculation.givens[name])

    def filled(latex: str, row: int = 0) -> str:
        def slot(match: re.Match[str]) -> str:
            shown = number(printed.slots[int(match[1])], row)
            used.append(shown)
            return PrintedNumber(shown.latex, Fraction(shown.value), shown.exact).signed(match[2]).removeprefix("{}")

        return SLOT.sub(slot, latex)

    def terms(match: re.Match[str]) -> str:
        rows = rows_shown(len(calculation.columns["X"]), _TERMS_SHOWN)
        return "\n{}+ ".join(r"\cdots" if row is None else filled(match[1], row) for row in rows)

    numbers = filled(TERMS.sub(terms, printed.latex))
    is_exact = all(shown.exact for shown in used)
    pieces = f"{relation(is_exact, latex=True)} {numbers}".splitlines()
    return pieces if part.formula in SYMBOLS else [*pieces, result.stated_latex(is_exact)]


def _earlier_answers(calculation: Calculation, part: Part) -> dict[str, Shown]:
    """With enough digits that a calculator reaches the result that is shown."""
    values = calculation.values
    names = [name for name in names_in(part.formula) if name in values and name not in calculation.givens]
    for digits in range(DIGITS, _MOST_DIGITS):
        shown = {name: show(values[name], digits) for name in names}
        rounded = {name: Fraction(one.value) for name, one in shown.items()}
        with suppress(ZeroDivisionError, ValueError):
            reached = value_of(part.formula, {**values, **rounded}, calculation.columns)
            if show(reached, spare=0).value == show(values[part.name], spare=0).value:
                break
    return shown

"""A Σ in the student's numbers: written out term by term, or as a column of the table of sums."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache

import pandas as pd
from sympy import Derivative, Expr, Sum

from lsq.core.numbers import Exact
from lsq.core.rounding import DIGITS, WORKING_DIGITS, Shown, significant
from lsq.derivation.numbers import formula
from lsq.derivation.step import rebuilt
from lsq.derivation.symbols import NAMES, Statement, Terms, Val, expression, total
from lsq.derivation.typeset import Typesetter, symbols

_ROWS_SHOWN = 50


@cache
def written_out(sigma: Sum) -> tuple[Statement, Statement]:
    """The Σ as terms in symbols; and as terms in numbers, each term's value, and the total."""
    summand = sigma.function
    stages = [] if summand.has(Derivative) else [Terms(_with_values(summand))]
    if _has_value(summand):
        stages += [Terms(Val(summand)), Val(sigma)]
    return (sigma, Terms(summand)), (sigma, *dict.fromkeys(stages))


def _has_value(expr: Expr) -> bool:
    return not formula(expr).has(NAMES["sigma"])


def _with_values(expr: Expr) -> Expr:
    if expr.is_Symbol or expr.is_Indexed:
        return Val(expr) if _has_value(expr) else expr
    return rebuilt(expr, map(_with_values, expr.args)) if expr.args else expr


def _decimal(value: Exact) -> Decimal:
    return value if isinstance(value, Decimal) else significant(value, WORKING_DIGITS)


def table_of_sums(summands: Sequence[str], typesetter: Typesetter) -> pd.DataFrame:
    """A row for each point and one of totals, as text, under LaTeX headings. Long tables lose their middle."""
    numbers = typesetter.numbers
    expressions = [expression(text) for text in ("X", "Y", *summands)]

    def cell(value: Fraction) -> str:
        number = typesetter.write(value, DIGITS)
        return number.text if number.exact else f"≈{number.text}"

    def point(row: int) -> list[str]:
        data = [Shown(_decimal(values[row]), True).text for values in (numbers.x, numbers.y)]
        return [str(row + 1), *data, *(cell(numbers.of(expr, row)) for expr in expressions[2:])]

    rows = [["⋮"] * (len(expressions) + 1) if row is None else point(row) for row in numbers.rows(_ROWS_SHOWN)]
    rows.append(["Σ", *(cell(numbers.of(total(expr))) for expr in expressions)])
    headings = ["i", *(symbols((expr,), typesetter.notation) for expr in expressions)]
    return pd.DataFrame(rows, columns=headings, dtype=object)

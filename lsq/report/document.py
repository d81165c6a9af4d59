"""The report as a list of blocks, which the page, the HTML file and the LaTeX file each lay out in their own way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TypeAlias

import pandas as pd

from lsq.algebra.numbers import Numbers
from lsq.algebra.step import Step
from lsq.algebra.sums import table_of_sums
from lsq.algebra.symbols import NAMES, statement
from lsq.algebra.typeset import Typesetter, symbols
from lsq.algebra.working import Working, working
from lsq.core.errors import DataError
from lsq.locales import Say
from lsq.report.formula import Formula
from lsq.report.prediction import predicted
from lsq.report.results import Result, Results
from lsq.tables.examples import credit
from lsq.workspace.analysis import Analysis

MOST_ROWS = 500
"""A longer table loses its middle, except in the workbook."""
_TABLE_DIGITS = 5


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Equation:
    caption: str
    formula: str
    numbers: list[str]
    """The substitution and the result, each starting with = or ≈. Like the formula, they are LaTeX."""


@dataclass(frozen=True)
class Listing:
    """A table of text."""

    frame: pd.DataFrame
    prose: bool = True
    """Whether its last column holds sentences."""


@dataclass(frozen=True)
class Calculation:
    """A table of numbers with LaTeX headings and a row of totals."""

    frame: pd.DataFrame


Block: TypeAlias = Heading | Paragraph | Equation | Listing | Calculation


def formulas_for(results: Results) -> Working:
    fit = results.fit
    return working(fit.weights is not None, fit.through_origin, fit.is_absolute, results.options.deviations)


def summary(results: Results) -> Iterator[Block]:
    """The results. One that the page has refused, such as a bad formula, is left out."""
    say = results.say
    found: list[Result] = []
    parts: list[Callable[[], list[Result]]] = [results.coefficients, results.restated, *results.own_parts()]
    parts.append(partial(predicted, results))
    for part in parts:
        with suppress(DataError):
            found += part()
    yield Heading(say("report.results"))
    yield Listing(
        pd.DataFrame([(r.name, r.value) for r in found], columns=[say("report.quantity"), say("report.value")])
    )
    yield Paragraph(results.notes())
    yield from (Paragraph(say("report.about", name=r.name, remark=r.remark)) for r in found if r.remark)


def workings(results: Results, lang: str, most_rows: int = MOST_ROWS) -> Iterator[Block]:
    say, fit, formulas = results.say, results.fit, formulas_for(results)
    yield Heading(say("report.method"))
    yield Paragraph(say("report.space").join([*results.method(), credit(results.analysis.table.example, say)]))
    yield from left_out(results.analysis, say, lang, most_rows)

    page, used = _typesetter(results, formulas), [m.row for m in results.analysis.used]
    if fit.weights or results.model.is_straightened:
        yield Heading(say("report.measurements"))
        yield _measurements(results, [None if k is None else used[k] for k in page.numbers.rows(most_rows)])
    yield Heading(say("report.working"))
    yield Paragraph(say("report.letters", x=results.x, y=results.y))
    yield Calculation(table_of_sums(formulas.sums, page, most_rows, max(_TABLE_DIGITS, fit.digits), used))
    yield from _equations(formulas.coefficients, page, results)
    yield Heading(say("report.uncertainties"))
    yield Calculation(table_of_sums(formulas.residuals, page, most_rows, max(_TABLE_DIGITS, fit.digits), used))
    if fit.noise is None:
        yield Paragraph(say("report.no_uncertainty"))
        return
    yield from _equations(formulas.uncertainties, page, results)
    for request in results.requests:
        with suppress(DataError):
            if request.formula:
                yield from _propagation(results, results.quantity(request).formula, formulas)


def _measurements(results: Results, rows: list[int | None]) -> Listing:
    """As they were typed, since the working shows them transformed or as weights."""
    table = results.analysis.table
    columns = [table.column(role) for role in table.roles]
    cells = [["⋮"] * (len(columns) + 1) if k is None else [str(k + 1), *(c.cells[k] for c in columns)] for k in rows]
    return Listing(pd.DataFrame(cells, columns=[results.say("report.row"), *(c.name for c in columns)]), prose=False)


def left_out(analysis: Analysis, say: Say, lang: str, most_rows: int) -> Iterator[Block]:
    table = analysis.table
    reasons = {row: error.message(lang) for row, error in analysis.unusable.items()}
    reasons |= {
        m.row: say("report.excluded", reason=analysis.model.excluded[table.ids[m.row]]) for m in analysis.excluded
    }
    x, y = table.column("x"), table.column("y")
    rows = [(row + 1, x.cells[row], y.cells[row], reasons[row]) for row in sorted(reasons)[:most_rows]]
    if rows:
        yield Paragraph(
            say(
                "report.left_out" if len(rows) == len(reasons) else "report.left_out_first",
                count=len(reasons),
                shown=len(rows),
            )
        )
        yield Listing(pd.DataFrame(rows, columns=[say("report.row"), x.name, y.name, say("data.why")]))


def _typesetter(results: Results, formulas: Working, **others: Fraction) -> Typesetter:
    fit = results.fit
    known = {NAMES[name]: value for name, value in others.items()}
    numbers = Numbers(fit.x, fit.y, fit.sums, fit.line, formulas.coefficients.algebra, fit.weights, known, fit.exact)
    return Typesetter(numbers, results.notation, digits=fit.digits)


def _equations(step: Step, page: Typesetter, results: Results) -> Iterator[Equation]:
    """Formula, substitution, result."""
    for move, (left, right) in zip(step.moves, step.equations):
        formula = [symbols((side,), results.notation, colour=False) for side in (left, right)]
        substituted = page.lines(statement(move.numbers))[1:]
        is_term = left == right
        if is_term and not page.numbers.of(left):
            continue
        yield Equation(results.say(f"rule.{move.rule}"), " = ".join(formula[is_term:]), substituted)


def _propagation(results: Results, formula: Formula, formulas: Working) -> Iterator[Block]:
    say = results.say
    values = formula.at(results.fit.line)
    page = _typesetter(results, formulas, f1=values[1], f2=values[2])
    lefts = ["f", results.notation.latex["f1"], results.notation.latex["f2"]]
    captions = [say("report.call_it_f", name=formula.name), say("report.by_intercept"), say("report.by_slope")]
    yield Heading(say("report.propagation"))
    for k, right in enumerate(formula.latex(results.notation)):
        number = page.write(values[k], max(_TABLE_DIGITS, results.fit.digits))
        result = [] if number.latex == right else [("= " if number.exact else r"\approx ") + number.latex]
        if k != 1 or not results.fit.through_origin:
            yield Equation(captions[k], f"{lefts[k]} = {right}", result)
    yield from _equations(formulas.propagation, page, results)

"""A workbook whose live formulas redo the calculation. Each also holds our value, for viewers that do not calculate."""

import io
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from lsq.core.numbers import Exact
from lsq.core.rounding import as_float
from lsq.report.blocks import Listing, Paragraph
from lsq.report.cells import Column, cells_of
from lsq.report.document import left_out, summary
from lsq.report.results import Results
from lsq.tables.table import Role
from lsq.workspace.analysis import Analysis

_TRANSFORMS = {
    "none": ("{0}", "{1}"),
    "square": ("{0}^2", "ABS(2*{0})*{1}"),
    "root": ("SQRT({0})", "{1}/(2*SQRT({0}))"),
    "reciprocal": ("1/{0}", "{1}/{0}^2"),
    "ln": ("LN({0})", "{1}/{0}"),
    "log10": ("LOG10({0})", "{1}/({0}*LN(10))"),
}
"""Each transform of a value, and of its σ."""
_REFERENCE = re.compile(r"\{([^{}:]+)(?::([^{}]+))?\}")
_FIRST_HEAD = 12
"""The row, from 1, of the table's headings, unless the results above it need more room."""


def as_xlsx(results: Results, lang: str) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties({"title": results.title})
        _write_working(book, results)
        _write_results(book.add_worksheet(results.say("report.results")), results, lang)
    return file.getvalue()


def _write_working(book: Any, results: Results) -> None:
    analysis, cells = results.analysis, cells_of(results)
    raw = dict(
        zip([*(f"raw {k}" for k in range(len(analysis.predictors))), "raw y", "raw sigma"], analysis.columns_read)
    )
    columns = _data(results) | cells.columns
    letters = {name: xl_col_to_name(k) for k, name in enumerate([*raw, *columns], 1)}
    totals = {name: f"$B${row}" for row, name in enumerate(cells.totals, 2)}
    head = max(_FIRST_HEAD, len(totals) + 3)
    first, last = head + 1, head + results.fit.n

    def whole_columns(match: re.Match[str]) -> str:
        return totals.get(match[1]) or f"{letters[match[1]]}{first}:{letters[match[2] or match[1]]}{last}"

    def one_row(match: re.Match[str]) -> str:
        return totals.get(match[1]) or f"{letters[match[1]]}#"

    sheet, bold = book.add_worksheet(results.say("report.working")), book.add_format({"bold": True})
    sheet.write_string(0, 0, results.title, book.add_format({"bold": True, "font_size": 14}))
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_column(0, 0, 44)
    sheet.set_column(1, len(letters), 20)
    label = book.add_format({"bold": True, "text_wrap": True})
    for row, total in enumerate(cells.totals.values(), 1):
        sheet.write_string(row, 0, total.label, label)
        formula = "=" + _REFERENCE.sub(whole_columns, total.formula)
        is_array = "MMULT" in formula
        sheet.write_formula(row, 1, f"{{{formula}}}" if is_array else formula, None, as_float(total.value))
    headings = [results.say("report.row"), *(c.name for c in raw.values()), *(c.heading for c in columns.values())]
    for place, heading in enumerate(headings):
        sheet.write_string(head - 1, place, heading, bold)
    for k, measurement in enumerate(analysis.used):
        sheet.write_row(head + k, 0, [measurement.row + 1, *(c.values[measurement.row] for c in raw.values())])
    sheet.write_string(last, 0, "Σ", bold)
    for place, (name, column) in enumerate(columns.items(), 1 + len(raw)):
        formula = "=" + _REFERENCE.sub(one_row, column.formula)
        for row, number in enumerate(column.values, first):
            sheet.write_formula(row - 1, place, formula.replace("#", str(row)), None, number)
        sheet.write_formula(
            last, place, f"=SUM({letters[name]}{first}:{letters[name]}{last})", bold, sum(column.values)
        )


def _data(results: Results) -> dict[str, Column]:
    """The fit's variables, y and weights, from the measurements as they were typed."""
    fit, analysis = results.fit, results.analysis
    words = results.notation.words
    letters = {"x": words["X"], "y": words["Y"]} if results.is_line else {}
    measured = [
        _absolute(analysis, "x", f"{{raw {k}}}") if column == analysis.table.x else f"{{raw {k}}}"
        for k, column in enumerate(analysis.predictors)
    ]
    y = _absolute(analysis, "y", "{raw y}")
    columns = {}
    for name, source, cell, values in zip(
        (*fit.variables, "y"), analysis.sources, (*measured, y), (*fit.data.predictors, fit.y)
    ):
        formula, _ = _TRANSFORMS[source.transform]
        columns[name] = Column(f"{letters.get(name, name)} = {source.fitted}", formula.format(cell), _floats(values))
    if fit.weights:
        _, of_sigma = _TRANSFORMS[results.model.y]
        columns["the weight"] = Column(
            "w", f"1/({of_sigma.format(y, _absolute_sigma(analysis))})^2", _floats(fit.weights)
        )
    return columns


def _floats(values: Iterable[Exact]) -> list[float]:
    return [as_float(value) if isinstance(value, Fraction) else float(value) for value in values]


def _absolute(analysis: Analysis, role: Role, cell: str) -> str:
    """The formula for `Analysis.absolute`."""
    scale = analysis.thermometers.get(role)
    if not scale:
        return cell
    return f"({cell}+{scale.zero})" if scale.degrees == 1 else f"(({cell}+{scale.zero})/{scale.degrees})"


def _absolute_sigma(analysis: Analysis) -> str:
    """The formula for `Analysis.absolute_sigma`."""
    text, scale = "{raw sigma}", analysis.sigma_scale
    if scale.factor != 1:
        text += f"*{float(scale.factor)}"
    if scale.is_relative:
        text += "*ABS({raw y})"
    if thermometer := analysis.thermometers.get("y"):
        text += f"/{thermometer.degrees}"
    return text


def _write_results(sheet: Any, results: Results, lang: str) -> None:
    """What the report states, with units, and the rows that it leaves out."""
    rows: list[Iterable[object]] = [[results.title], [results.say("report.as_stated")]]
    for block in (*summary(results), *left_out(results.analysis, results.say, lang, len(results.analysis.table.ids))):
        if isinstance(block, Paragraph):
            rows.append([block.text])
        elif isinstance(block, Listing):
            rows += [[], block.frame.columns, *block.frame.to_numpy(), []]
    sheet.set_column(0, 3, 36)
    sheet.fit_to_pages(1, 0)
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            sheet.write_string(row, column, str(cell))

"""A workbook whose live formulas redo the calculation. Each also holds our value, for viewers that do not calculate."""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from lsq.core.groups import GroupFit
from lsq.core.numbers import Exact
from lsq.core.rounding import as_float
from lsq.core.york import YorkFit
from lsq.figures.shapes import letters_wide
from lsq.report.blocks import Block, Heading, Listing, Paragraph
from lsq.report.cells import Cells, Column, cells_of
from lsq.report.document import SECTIONS, Report, byline, summary
from lsq.report.line_cells import group_cells, york_cells
from lsq.report.results import Results
from lsq.tables.scales import SigmaScale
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
_WORKED = ("working", "uncertainties", "propagation")
"""The sections that are equations, which a sheet of text cannot hold."""
_A4 = 9
_TEXT_COLUMNS, _TEXT_WIDTH, _LINE_HEIGHT, _LONGEST_PIECE = 3, 36, 16, 1_200
_FIRST_HEAD = 12
"""The row, from 1, of the table's headings, unless the results above it need more room."""


def as_xlsx(results: Results, lang: str) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties({"title": results.title})
        if "working" not in results.options.omitted:
            _write_working(book, results)
        _write_results(book, results, lang)
    return file.getvalue()


def _cells(results: Results) -> Cells:
    fit = results.fit
    if isinstance(fit, YorkFit):
        return york_cells(fit, results.say)
    return group_cells(fit, results.say) if isinstance(fit, GroupFit) else cells_of(results)


def _write_working(book: Any, results: Results) -> None:
    analysis, cells = results.analysis, _cells(results)
    raw = dict(
        zip(
            [*(f"raw {k}" for k in range(len(analysis.predictors))), "raw y", "raw sigma", "raw sigma x"],
            analysis.columns_read,
        )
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
    sheet.set_paper(_A4)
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
    sigma = _TRANSFORMS[results.model.y][1].format(y, _absolute_sigma(analysis, "y", analysis.sigma_scale))
    if isinstance(fit, YorkFit) and analysis.sigma_x:
        of_x = _TRANSFORMS[results.model.x][1].format(
            measured[0], _absolute_sigma(analysis, "x", analysis.sigma_x.scale)
        )
        columns["sigma x"] = Column("σx", of_x, [float(m.sigma_x or 0) for m in analysis.used])
        columns["sigma y"] = Column("σy", sigma, [float(m.sigma or 0) for m in analysis.used])
    elif fit.weights:
        columns["the weight"] = Column("w", f"1/({sigma})^2", _floats(fit.weights))
    return columns


def _floats(values: Iterable[Exact]) -> list[float]:
    return [as_float(value) if isinstance(value, Fraction) else float(value) for value in values]


def _absolute(analysis: Analysis, role: Role, cell: str) -> str:
    """The formula for `Analysis.absolute`."""
    scale = analysis.thermometers.get(role)
    if not scale:
        return cell
    return f"({cell}+{scale.zero})" if scale.degrees == 1 else f"(({cell}+{scale.zero})/{scale.degrees})"


def _absolute_sigma(analysis: Analysis, role: Role, scale: SigmaScale) -> str:
    """The formula for `Analysis.absolute_sigma`, or for the same of x."""
    text, value = ("{raw sigma x}", "{raw 0}") if role == "x" else ("{raw sigma}", "{raw y}")
    if scale.factor != 1:
        text += f"*{float(scale.factor)}"
    if scale.is_relative:
        text += f"*ABS({value})"
    if thermometer := analysis.thermometers.get(role):
        text += f"/{thermometer.degrees}"
    return text


def _write_results(book: Any, results: Results, lang: str) -> None:
    """The report's sentences and tables, but for the working."""
    sheet = book.add_worksheet(results.say("report.results"))
    bold, wrapped = book.add_format({"bold": True}), book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, _TEXT_COLUMNS - 1, _TEXT_WIDTH)
    sheet.set_paper(_A4)
    sheet.fit_to_pages(1, 0)
    sheet.write_string(0, 0, results.title, book.add_format({"bold": True, "font_size": 14}))
    row = 1
    for block in _stated(results, lang):
        match block:
            case Heading(text):
                sheet.write_string(row + 1, 0, text, bold)
                row += 2
            case Paragraph(text):
                # A merged cell does not grow with its text, and a row's height has a limit.
                for piece in textwrap.wrap(text, _LONGEST_PIECE):
                    sheet.merge_range(row, 0, row, _TEXT_COLUMNS - 1, "", wrapped)
                    sheet.write_string(row, 0, piece, wrapped)
                    sheet.set_row(row, _LINE_HEIGHT * ceil(letters_wide(piece) / (_TEXT_COLUMNS * _TEXT_WIDTH)))
                    row += 1
            case Listing(frame):
                for k, cells in enumerate([frame.columns, *frame.to_numpy()]):
                    for column, cell in enumerate(cells):
                        sheet.write_string(row + k, column, str(cell), wrapped if k else bold)
                row += len(frame) + 2


def _stated(results: Results, lang: str) -> Iterator[Block]:
    yield from byline(results)
    yield Paragraph(results.say("report.as_stated"))
    yield from summary(results)
    report = Report(results, lang, most_rows=len(results.analysis.table.ids))
    for name, section in SECTIONS.items():
        if name not in (*results.options.omitted, *_WORKED):
            yield from section(report)

"""A workbook whose live formulas redo the calculation. Each also holds our value, for viewers that do not calculate."""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from decimal import Decimal
from fractions import Fraction
from math import ceil
from threading import Lock
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from lsq.core.numbers import Exact
from lsq.core.rounding import as_float
from lsq.figures.primitives import letters_wide
from lsq.report.blocks import Block, Heading, Listing, Paragraph
from lsq.report.document import SECTIONS, Report, byline, included, summary
from lsq.report.files.cells import LONGEST_FORMULA, FormulaColumn, excel_formula
from lsq.report.files.derived_cells import derived_totals
from lsq.report.files.workbook_rows import ROW, Rows, SheetColumn
from lsq.report.results import Results
from lsq.tables.computed.plans import ColumnPlan, plans
from lsq.units.scales import SigmaScale
from lsq.workspace.analysis import Analysis

_REFERENCE = re.compile(r"\{([^{}:]+)(?::([^{}]+))?\}")
_WORKED = ("working", "uncertainties", "propagation", "unknowns")
"""The sections that are equations, which a sheet of text cannot hold."""
_A4 = 9
_TEXT_COLUMNS, _MOST_COLUMNS = 4, 30
_TEXT_WIDTH, _LABEL_WIDTH, _LINE_HEIGHT, _LONGEST_PIECE = 28, 44, 16, 1_200
_FIRST_HEAD = 12
"""The row, from 1, of the table's headings, unless the results above it need more room."""
_MOST_ROWS_AT_ONCE = 2_000
_one_long_table = Lock()


def as_xlsx(results: Results, lang: str) -> bytes:
    """Long tables take turns: together they would finish no sooner, fill the memory and slow every other student."""
    is_long = results.fit.n > _MOST_ROWS_AT_ONCE and "working" not in results.options.omitted
    with _one_long_table if is_long else nullcontext():
        return _workbook(results, lang)


def _workbook(results: Results, lang: str) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties({"title": results.title})
        rows = None if "working" in results.options.omitted else _write_working(book, results)
        _write_results(book, results, lang)
    return rows.inserted_in(file) if rows else file.getvalue()


def _write_working(book: Any, results: Results) -> Rows:
    """All but the table's rows, which it returns."""
    analysis, cells = results.analysis, results.presenter.cells()
    cells.totals |= derived_totals(results, cells)
    table, behind = analysis.table, analysis.places_behind
    raw = {_label(k): table.columns[k] for k in behind if k not in table.computed}
    computed = {_label(k): _computed(analysis, k) for k in sorted(table.computed.keys() & behind)}
    columns = computed | _data(results) | cells.columns
    letters = {name: xl_col_to_name(k) for k, name in enumerate([*raw, *columns], 1)}
    totals = {name: f"$B${row}" for row, name in enumerate(cells.totals, 2)}
    head = max(_FIRST_HEAD, len(totals) + 3)
    first, last = head + 1, head + results.fit.n

    def whole_columns(match: re.Match[str]) -> str:
        return totals.get(match[1]) or f"{letters[match[1]]}{first}:{letters[match[2] or match[1]]}{last}"

    def one_row(match: re.Match[str]) -> str:
        return totals.get(match[1]) or f"{letters[match[1]]}{ROW}"

    sheet, bold = book.add_worksheet(results.say("report.working")), book.add_format({"bold": True})
    sheet.write_string(0, 0, results.title, book.add_format({"bold": True, "font_size": 14}))
    sheet.set_landscape()
    sheet.set_paper(_A4)
    sheet.fit_to_pages(1, 0)
    sheet.set_column(0, 0, _LABEL_WIDTH)
    sheet.set_column(1, len(letters), 20)
    label = book.add_format({"bold": True, "text_wrap": True})
    for row, total in enumerate(cells.totals.values(), 1):
        formula = "=" + _REFERENCE.sub(whole_columns, total.formula)
        is_live = _write_formula(sheet, row, 1, formula, as_float(total.value))
        text = total.label if is_live else results.say("report.value_only", name=total.label)
        sheet.write_string(row, 0, text, label)
        sheet.set_row(row, _height(text, _LABEL_WIDTH))
    headings = [results.say("report.row"), *(c.name for c in raw.values()), *(c.heading for c in columns.values())]
    over_numbers = book.add_format({"bold": True, "align": "right"})
    for place, heading in enumerate(headings):
        sheet.write_string(head - 1, place, heading, over_numbers)
    used = [measurement.row for measurement in analysis.used]
    body = [SheetColumn([row + 1 for row in used])]
    body += [SheetColumn([column.values[row] for row in used]) for column in raw.values()]
    sheet.write_string(last, 0, "Σ", bold)
    for place, (name, column) in enumerate(columns.items(), 1 + len(raw)):
        formula = _REFERENCE.sub(one_row, column.formula)
        is_live = len("=" + formula.replace(ROW, str(last))) <= LONGEST_FORMULA
        body.append(SheetColumn(column.values, formula if is_live else ""))
        if not is_live:
            sheet.write_string(head - 1, place, results.say("report.value_only", name=column.heading), over_numbers)
        sheet.write_formula(
            last, place, f"=SUM({letters[name]}{first}:{letters[name]}{last})", bold, sum(column.values)
        )
    return Rows(first, body)


def _write_formula(sheet: Any, row: int, column: int, formula: str, value: float) -> bool:
    """False if it is too long for Excel, and only its value was written."""
    if len(formula) > LONGEST_FORMULA:
        sheet.write_number(row, column, value)
        return False
    sheet.write_formula(row, column, f"{{{formula}}}" if "MMULT" in formula else formula, None, value)
    return True


def _data(results: Results) -> dict[str, FormulaColumn]:
    """The fit's variables, y and weights, from the measurements as they were typed."""
    fit, analysis = results.fit, results.analysis
    words = results.notation.words
    letters = {"x": words["X"], "y": words["Y"]} if results.is_line else {}
    columns = {}
    for name, source, k, values in zip(
        (*fit.variables, "y"), analysis.sources, analysis.places_read, (*fit.data.predictors, fit.y)
    ):
        columns[name] = FormulaColumn(f"{letters.get(name, name)} = {source.fitted}", _cell(k), _floats(values))
    table = analysis.table
    if table.sigma is None:
        return columns
    sigma = _sigma(table.sigma, table.y, analysis.sigma_scale)
    if fit.has_sigma_x and analysis.sigma_x:
        of_x = _sigma(analysis.sigma_x.place, table.x, analysis.sigma_x.scale)
        columns["sigma x"] = FormulaColumn("σx", of_x, [float(m.sigma_x or 0) for m in analysis.used])
        columns["sigma y"] = FormulaColumn("σy", sigma, [float(m.sigma or 0) for m in analysis.used])
        if shared := analysis.sigma_x.shared:
            columns["sigma xy"] = FormulaColumn("σxy", _planned(shared), _floats(m.covariance for m in analysis.used))
    elif fit.weights:
        columns["the weight"] = FormulaColumn("w", f"1/({sigma})^2", _floats(fit.weights))
    return columns


def _computed(analysis: Analysis, k: int) -> FormulaColumn:
    column, plan = analysis.table.columns[k], plans(analysis.table)[k]
    readings = ",".join(map(_cell, plan.readings))
    if plan.tree:
        formula = _planned(plan)
    elif analysis.table.computed[k].kind == "mean":
        formula = f"AVERAGE({readings})"
    else:
        formula = f"STDEV({readings})/SQRT(COUNT({readings}))"
    return FormulaColumn(column.name, formula, _floats(column.values[m.row] or Decimal(0) for m in analysis.used))


def _planned(plan: ColumnPlan) -> str:
    assert plan.tree
    return excel_formula(plan.tree, lambda name: _cell(plan.reads[name]))


def _label(column: int) -> str:
    return f"of the table {column}"


def _cell(column: int) -> str:
    return f"{{{_label(column)}}}"


def _floats(values: Iterable[Exact]) -> list[float]:
    return [as_float(value) if isinstance(value, Fraction) else float(value) for value in values]


def _sigma(column: int, of: int, scale: SigmaScale) -> str:
    """The formula for `SigmaScale.absolute`."""
    text = _cell(column) if scale.factor == 1 else f"{_cell(column)}*{float(scale.factor)}"
    return f"{text}*ABS({_cell(of)})" if scale.is_relative else text


def _write_results(book: Any, results: Results, lang: str) -> None:
    """The report's sentences and tables, but for the working."""
    sheet = book.add_worksheet(results.say("report.results"))
    bold, wrapped = book.add_format({"bold": True}), book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, _MOST_COLUMNS, _TEXT_WIDTH)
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
                    sheet.set_row(row, _height(piece, _TEXT_COLUMNS * _TEXT_WIDTH))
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
    for name in SECTIONS:
        if name not in _WORKED:
            yield from included(name, report)


def _height(text: str, width: int) -> int:
    """Of a row in which the text wraps."""
    return _LINE_HEIGHT * ceil(letters_wide(text) / width)

"""A workbook whose live formulas redo the calculation. Each also holds our value, for viewers that do not calculate."""

import io
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from lsq.algebra.numbers import Numbers
from lsq.algebra.symbols import expression
from lsq.core.rounding import as_float, root
from lsq.report.document import Listing, Paragraph, formulas_for, left_out, summary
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
_DEFINITIONS = {"Yfit": "h1 + h2*X", "ehat": "Y - Yfit"}
_NAME = re.compile(r"\b[A-Za-z][A-Za-z0-9]*\b(?!\()")
_HEAD = 12
"""The row, from 1, of the table's headings. The results are above it."""


def as_xlsx(results: Results, lang: str) -> bytes:
    fit, analysis, formulas = results.fit, results.analysis, formulas_for(results)
    raw = {f"raw{role}": analysis.table.column(role) for role in analysis.table.roles}
    x, y = (_absolute(analysis, role) for role in ("x", "y"))
    computed = {"X": _TRANSFORMS[results.model.x][0].format(x), "Y": _TRANSFORMS[results.model.y][0].format(y)}
    if fit.weights:
        computed["w"] = f"1/({_TRANSFORMS[results.model.y][1].format(y, _absolute_sigma(analysis))})^2"
    computed |= {text: _DEFINITIONS.get(text, text) for text in (*formulas.sums, *formulas.residuals) if text != "w"}
    letters = {name: xl_col_to_name(k) for k, name in enumerate([*raw, *computed], 1)}
    totals = _totals(results)
    cells = {name: f"$B${row}" for row, name in enumerate(totals, 2)}
    first, last = _HEAD + 1, _HEAD + fit.n

    def formula(text: str, span: str = f"{{0}}{first}:{{0}}{last}") -> str:
        """A column's name becomes this span of it."""
        return "=" + _NAME.sub(lambda m: cells.get(m[0]) or span.format(letters[m[0]]), text).replace(" ", "")

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        sheet, bold = book.add_worksheet(results.say("report.working")), book.add_format({"bold": True})
        book.set_properties({"title": results.title})
        sheet.write_string(0, 0, results.title, book.add_format({"bold": True, "font_size": 14}))
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_column(0, 0, 44)
        sheet.set_column(1, len(letters), 20)
        for row, (key, text, value) in enumerate(totals.values(), 1):
            sheet.write_string(row, 0, results.say(key), bold)
            sheet.write_formula(row, 1, formula(text), None, as_float(value))
        headings = [
            results.say("report.row"),
            *(c.name for c in raw.values()),
            *(_heading(results, name) for name in computed),
        ]
        for column, heading in enumerate(headings):
            sheet.write_string(_HEAD - 1, column, heading, bold)
        numbers = Numbers(fit.x, fit.y, fit.sums, fit.line, formulas.coefficients.algebra, fit.weights)
        for k, measurement in enumerate(analysis.used):
            sheet.write_row(_HEAD + k, 0, [measurement.row + 1, *(c.values[measurement.row] for c in raw.values())])
        sheet.write_string(last, 0, "Σ", bold)
        for column, (name, text) in enumerate(computed.items(), 1 + len(raw)):
            values, in_row = numbers.column(expression(name)), formula(text, "{0}#")
            for row, number in enumerate(values, first):
                sheet.write_formula(row - 1, column, in_row.replace("#", str(row)), None, number)
            sheet.write_formula(last, column, f"=SUM({letters[name]}{first}:{letters[name]}{last})", bold, sum(values))
        _write_results(book.add_worksheet(results.say("report.results")), results, lang)
    return file.getvalue()


def _absolute(analysis: Analysis, role: Role) -> str:
    """The formula for `Analysis.absolute`."""
    scale = analysis.thermometers.get(role)
    if not scale:
        return f"raw{role}"
    return f"(raw{role}+{scale.zero})" if scale.degrees == 1 else f"((raw{role}+{scale.zero})/{scale.degrees})"


def _absolute_sigma(analysis: Analysis) -> str:
    """The formula for `Analysis.absolute_sigma`."""
    text, scale = "rawsigma", analysis.sigma_scale
    if scale.factor != 1:
        text += f"*{float(scale.factor)}"
    if scale.is_relative:
        text += "*ABS(rawy)"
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


def _totals(results: Results) -> dict[str, tuple[str, str, Fraction]]:
    """Each result's label, formula and value. Deviations are used, since a spreadsheet's floats lose the short form."""
    fit, s = results.fit, results.fit.sums
    w, size = ("w*", "SUM(w)") if fit.weights else ("", "n")
    rows = {"n": ("report.count", "COUNT(X)", Fraction(fit.n))}
    if fit.through_origin:
        spread = f"SUMPRODUCT({w}X^2)"
        rows["h2"] = "board.slope", f"SUMPRODUCT({w}X*Y)/{spread}", fit.slope
        rows["h1"] = "board.intercept", "0", fit.intercept
    else:
        spread = f"SUMPRODUCT({w}(X-Xbar)^2)"
        rows["Xbar"] = "rule.mean_x", f"SUMPRODUCT({w}X)/{size}", s.mean_x
        rows["Ybar"] = "rule.mean_y", f"SUMPRODUCT({w}Y)/{size}", s.mean_y
        rows["h2"] = "board.slope", f"SUMPRODUCT({w}(X-Xbar)*(Y-Ybar))/{spread}", fit.slope
        rows["h1"] = "board.intercept", "Ybar-h2*Xbar", fit.intercept
    rows["Smin"] = "report.chi" if fit.weights else "board.least_squares", f"SUMPRODUCT({w}ehat^2)", fit.rss
    noise = "1" if fit.is_absolute else f"Smin/(n-{fit.n - fit.dof})"
    if (variance := fit.variance(0, 1)) is not None:
        rows["u2"] = "rule.u_slope", f"SQRT({noise}/{spread})", root(variance)
    if (variance := fit.variance(1, 0)) is not None and not fit.through_origin:
        rows["u1"] = "rule.u_intercept", f"SQRT({noise}*(1/{size}+Xbar^2/{spread}))", root(variance)
    return rows


def _heading(results: Results, summand: str) -> str:
    words = results.notation.words
    letters = {"X": words["X"], "Y": words["Y"], "Yfit": words["yfit"], "ehat": "e"}
    letters |= {"Xbar": words["X"] + "\u0304", "Ybar": words["Y"] + "\u0304"}
    name = _NAME.sub(lambda m: letters.get(m[0], m[0]), summand).replace("^2", "²").replace("*", " ")
    return {"X": f"{name} = {results.x}", "Y": f"{name} = {results.y}"}.get(summand, name)

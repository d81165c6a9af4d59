"""Lay the report out on the page, and offer its files."""

import re
from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby
from secrets import token_hex
from zlib import crc32

import plotly.graph_objects as go
import streamlit as st

from lsq.core.errors import DataError, excerpt
from lsq.figures import printed
from lsq.report import blocks, document
from lsq.report.html import as_html
from lsq.report.results import Result, Results
from lsq.report.tex import as_latex
from lsq.report.workbook import as_xlsx
from lsq.session import maths, views
from lsq.session.blocks import AnyBlock, Equation
from lsq.tables.headings import split_unit
from lsq.tables.table import Table
from lsq.tables.uncertainties import names_uncertainty
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import lang, reason, remembered, t
from lsq.ui.widgets import chart
from lsq.workspace.analysis import Analysis


def cautions(found: Analysis) -> None:
    """Rows that cannot be used, and a column that looks like σ and is not."""
    table = found.table
    if found.unusable:
        row = min(found.unusable)
        cause = reason(found.unusable[row])
        text.paragraph(t("report.unusable", count=len(found.unusable), row=row + 1, cause=cause), "fault")
    if table.sigma is None and (column := _likely_sigma(table)):
        text.paragraph(t("report.spare_sigma", column=excerpt(column), menu=t("model.weights")), "notice")


def _likely_sigma(table: Table) -> str | None:
    """The spare column that looks most like y's σ: one that names y, or else follows it. One that names x is x's."""
    x, y = (split_unit(table.column(role).name)[0] for role in ("x", "y"))

    def names(heading: str, quantity: str) -> bool:
        return bool(re.search(rf"(?:^[du]?|[\W_σδΔ]){re.escape(quantity)}(?![a-zA-Z0-9])", split_unit(heading)[0]))

    spare = {k: c.name for k, c in enumerate(table.columns) if k not in (table.x, table.y)}
    uncertain = [k for k, name in spare.items() if names_uncertainty(name, of=(y, "y")) or name.startswith(("δ", "Δ"))]
    alike = [k for k in uncertain if names(spare[k], y) or not names(spare[k], x)]
    best = min(alike, key=lambda k: (not names(spare[k], y), k < table.y, k), default=None)
    return None if best is None else spare[best]


def figure(results: Results) -> go.Figure:
    words = {name: t(f"report.figure_{name}") for name in ("measured", "excluded", "line", "residual")}
    words["fitted"] = t("beyond.fitted_value")
    if not results.is_line:
        words["line"] = t("beyond.fit")
    return remembered(
        "figure",
        (results.analysis, results.options.log_axes, lang()),
        lambda: printed.figure(results.analysis, results.options.log_axes, words | {"row": t("report.row")}),
    )


def state(*parts: Callable[[], list[Result]]) -> None:
    """Results in large type; or why one of them cannot be given."""
    found, refusals = [], []
    for part in parts:
        try:
            found += part()
        except DataError as error:
            refusals.append(reason(error))
    if found:
        items = (
            f"<dt>{escape(r.name)}</dt><dd>{escape(r.value)}<small>{escape(_aside(r))}</small></dd>" for r in found
        )
        st.html(f'<dl class="lsq-results">{"".join(items)}</dl>')
    for refusal in dict.fromkeys(refusals):
        text.paragraph(refusal, "fault")


def _aside(result: Result) -> str:
    return t("report.space").join(filter(None, (result.remark, result.hint)))


def downloads(results: Results, plot: go.Figure) -> None:
    """Each file is made in the rerun that asks for it. A download button's would miss text typed just before."""
    title = results.title
    summary, workings = document.summary(results), document.workings(results, lang())
    files: dict[str, Callable[[], bytes]] = {
        "html": lambda: as_html(title, lang(), summary, plot, workings).encode(),
        "tex": lambda: as_latex(title, [*summary, *workings]).encode(),
        "xlsx": lambda: as_xlsx(results, lang()),
    }
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        asked = [
            kind
            for kind in files
            if st.button(
                t(f"report.download_{kind}"), f"download-{kind}", type="primary" if kind == "html" else "secondary"
            )
        ]
        mount(views.Exporter([(token_hex(8), f"report.{kind}", files[kind]()) for kind in asked]), "content")


def show(parts: Iterable[blocks.Block]) -> None:
    for index, (_, run) in enumerate(groupby(parts, type)):
        working: list[AnyBlock] = []
        for block in run:
            match block:
                case blocks.Heading(heading):
                    text.section(heading)
                case blocks.Paragraph(words):
                    text.paragraph(words)
                case blocks.Figure(plot, caption):
                    chart(plot, f"figure-{crc32(caption.encode())}", caption)
                    text.paragraph(caption, "quiet")
                case blocks.Listing(frame, prose):
                    text.table(frame, "prose" if prose else "")
                case blocks.Calculation(frame):
                    working.append(maths.calculation(list(frame.columns), frame.to_numpy().tolist()))
                case blocks.Equation(caption, formula, numbers):
                    working.append(Equation(caption, [formula], " ".join(numbers)))
        if working:
            mount(views.Maths(f"report-{index}", working))

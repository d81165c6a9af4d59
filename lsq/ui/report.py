"""Lay the report out on the page, and offer its files."""

from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby

import plotly.graph_objects as go
import streamlit as st

from lsq.core.errors import DataError
from lsq.data.analysis import Analysis
from lsq.figures import printed
from lsq.report import document
from lsq.report.html import as_html
from lsq.report.results import Result, Results
from lsq.report.tex import as_latex
from lsq.report.workbook import as_xlsx
from lsq.ui import steps, text
from lsq.ui.component import mount
from lsq.ui.session import lang, reason, remembered, t, work


def analysis() -> Analysis:
    now = work()
    return remembered("analysis", (now.table, now.model), lambda: Analysis(now.table, now.model))


def figure(results: Results) -> go.Figure:
    words = {name: t(f"report.figure_{name}") for name in ("measured", "excluded", "line", "residual")}
    return remembered(
        "figure", (results.analysis, lang()), lambda: printed.figure(results.analysis, words | {"row": t("report.row")})
    )


def state(*parts: Callable[[], list[Result]]) -> None:
    """Results in large type; or why one of them cannot be given."""
    found, refusal = [], None
    try:
        for part in parts:
            found += part()
    except DataError as error:
        refusal = reason(error)
    if found:
        items = (f"<dt>{escape(r.name)}</dt><dd>{escape(r.value)}<small>{escape(r.remark)}</small></dd>" for r in found)
        st.html(f'<dl class="lsq-results">{"".join(items)}</dl>')
    if refusal:
        text.paragraph(refusal, "fault")


def downloads(results: Results, plot: go.Figure) -> None:
    """Each file is made only when it is asked for, outside this rerun."""
    language, title = lang(), results.model.title.strip() or t("report.default_title")
    files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "html": (
            "text/html",
            lambda: as_html(title, language, document.summary(results), plot, document.workings(results, language)),
        ),
        "tex": (
            "application/x-tex",
            lambda: as_latex(title, [*document.summary(results), *document.workings(results, language)]),
        ),
        "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", lambda: as_xlsx(results)),
    }
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for kind, (mime, make) in files.items():
            label, name = t(f"report.download_{kind}"), f"report.{kind}"
            st.download_button(
                label,
                make,
                name,
                mime,
                f"download-{kind}",
                on_click="ignore",
                type="primary" if kind == "html" else "secondary",
            )
        mount("exporter", width="content")


def show(blocks: Iterable[document.Block]) -> None:
    for index, (_, run) in enumerate(groupby(blocks, type)):
        equations = []
        for block in run:
            match block:
                case document.Heading(heading):
                    text.section(heading)
                case document.Paragraph(words):
                    text.paragraph(words)
                case document.Listing(frame):
                    text.table(frame, "prose")
                case document.Calculation(frame):
                    steps.calculation(frame, f"report-{index}")
                case document.Equation(caption, formula, numbers):
                    sides = [formula, " ".join(numbers)]
                    equations.append([text.markdown_text(caption), *map(steps.maths, filter(None, sides))])
        if equations:
            steps.rows(equations, f"report-{index}")

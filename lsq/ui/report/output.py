"""The report as it is shown and downloaded: its results, blocks, figure and files."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from itertools import groupby
from zlib import crc32

import plotly.graph_objects as go
import streamlit as st

from lsq.core.errors import DataError
from lsq.core.formula import FormulaQuestion
from lsq.report import blocks, document
from lsq.report.figure import figure_of
from lsq.report.files.html import as_html
from lsq.report.files.tex import as_latex
from lsq.report.files.workbook import as_xlsx
from lsq.report.results import Result, Results
from lsq.ui import buttons, text
from lsq.ui.component import mount
from lsq.ui.session import cached, lang, reason, t
from lsq.ui.widgets import chart
from lsq.views.buttons import Exporter
from lsq.views.maths import Maths


def show_results(*parts: Callable[[], list[Result]]) -> None:
    """Results in large type; or why one of them cannot be given."""
    found: list[Result] = []
    refusals: dict[str, bool] = {}
    for part in parts:
        try:
            found += part()
        except DataError as error:
            refusals[reason(error)] = error.key == "constant_needed" or isinstance(error, FormulaQuestion)
    if found:
        items = (
            f"<dt>{escape(r.name)}</dt><dd>{escape(r.value)}<small>{escape(_remarks(r))}</small></dd>" for r in found
        )
        st.html(f'<dl class="lsq-results">{"".join(items)}</dl>')
    for refusal, is_request in refusals.items():
        text.paragraph(refusal, "notice" if is_request else "fault")


def _remarks(result: Result) -> str:
    return t("report.space").join(filter(None, (result.remark, result.hint)))


def show_blocks(parts: Iterable[blocks.Block]) -> None:
    for index, (_, run) in enumerate(groupby(parts, type)):
        working: list[blocks.AnyBlock] = []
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
                case blocks.NumberTable() | blocks.Equation():
                    working.append(block)
        if working:
            mount(Maths(f"report-{index}", working))


def figure(results: Results) -> go.Figure:
    depends_on = (results.analysis, results.options.unsigned(), results.notation, lang())
    return cached(depends_on, lambda: figure_of(results))


def workings(results: Results) -> list[blocks.Block]:
    depends_on = (results.analysis, results.options, results.notation, lang())
    return cached(depends_on, lambda: list(document.workings(results, lang(), most_rows=50)))


def downloads(results: Results, plot: go.Figure) -> None:
    title = results.title
    blocks = partial(document.whole, results, lang(), plot)
    files: dict[str, Callable[[], bytes | str]] = {
        "html": lambda: as_html(title, lang(), blocks()),
        "tex": lambda: as_latex(title, blocks()),
        "xlsx": lambda: as_xlsx(results, lang()),
    }
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for kind, contents in files.items():
            label, look = t(f"report.download_{kind}"), "primary" if kind == "html" else "secondary"
            buttons.download(label, f"download-{kind}", f"report.{kind}", contents, type=look)
        mount(Exporter(), "content")

"""The buttons that download the report."""

from collections.abc import Callable
from secrets import token_hex

import plotly.graph_objects as go
import streamlit as st

from lsq.report import document
from lsq.report.html import as_html
from lsq.report.results import Results
from lsq.report.tex import as_latex
from lsq.report.workbook import as_xlsx
from lsq.session import views
from lsq.ui.component import mount
from lsq.ui.session import lang, t


def downloads(results: Results, plot: go.Figure) -> None:
    """Each file is made in the rerun that asks for it. A download button's would miss text typed just before."""
    title = results.title
    blocks = document.whole(results, lang(), plot)
    files: dict[str, Callable[[], bytes]] = {
        "html": lambda: as_html(title, lang(), blocks).encode(),
        "tex": lambda: as_latex(title, blocks).encode(),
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

"""Results in large type."""

from collections.abc import Callable
from html import escape

import streamlit as st

from lsq.core.errors import DataError
from lsq.report.results import Result
from lsq.ui import text
from lsq.ui.session import reason, t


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

"""Put text on a page. Whatever comes through here is escaped, so a student's text stays text."""

import re
from html import escape
from typing import Literal

import pandas as pd
import streamlit as st

from lsq.ui.session import t

_MARKDOWN = re.compile(r"[!-/:-@\[-`{-~]")


def markdown_text(text: str) -> str:
    """For labels, which Streamlit reads as Markdown."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def title(heading: str, lead: str = "", kind: Literal["", "front"] = "", slide: str = "") -> None:
    """`slide` takes the heading's place on the projector, where no switch says which view this is."""
    words = escape(heading)
    if slide:
        words = f'<span class="on-page">{words}</span><span class="on-slide">{escape(slide)}</span>'
    st.html(f'<h1 class="lsq {kind}">{words}</h1>' + (_paragraph(lead, "") if lead else ""))


def section(heading: str, lead: str = "") -> None:
    st.html(f'<h2 class="lsq">{escape(heading)}</h2>' + (_paragraph(lead, "") if lead else ""))


def paragraph(
    text: str, kind: Literal["", "quiet", "notice", "fault"] = "", width: Literal["stretch", "content"] = "stretch"
) -> None:
    if text:
        st.html(_paragraph(text, kind), width=width)


def _paragraph(text: str, kind: str) -> str:
    return f'<p class="lsq {kind}">{escape(text)}</p>'


def table(frame: pd.DataFrame, kind: str = "") -> None:
    """A read-only table. `kind` is `prose` if it holds sentences, and `given` for an exercise's few numbers."""
    st.html(f'<div class="lsq-frame {kind}" tabindex="0">{frame.to_html(index=False, border=0)}</div>')


def next_page_link(page: str) -> None:
    st.page_link(f"pages/{page}.py", label=t(f"page.to_{page}") + " →")

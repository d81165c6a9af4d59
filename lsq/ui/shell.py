"""What surrounds every page: the edit log, links and navigation."""

import logging
from collections.abc import Sequence

import streamlit as st

from lsq.session.payload import payload
from lsq.ui.component import mount, sent_by_browser
from lsq.ui.session import log, t


def show(names: Sequence[str]) -> None:
    """Take in the browser's edits, run the current page, then acknowledge them."""
    visitor = log()
    was_on = visitor.page
    if message := sent_by_browser():
        visitor.receive(message)
    pages = {
        name: st.Page(f"pages/{name}.py", title=t(f"page.{name}"), url_path=name, default=name == names[0])
        for name in names
    }
    page = st.navigation(list(pages.values()), position="top")
    if visitor.page != was_on:
        st.switch_page(pages[visitor.page])
    visitor.page = page.url_path or names[0]
    st.set_page_config(page_title=f"{page.title} · lsq", layout="wide")
    # Filled last, so that a drag's preview gives way only once the page's own numbers have arrived.
    shell = st.container(key="shell")
    try:
        page.run()
    except Exception as error:  # Undo and saving must still work on a page that has failed.
        logging.getLogger(__name__).exception("Page failed")
        st.exception(error)
    with shell:
        mount("shell", payload=payload())
    visitor.told = visitor.refusal

"""What surrounds every page: the edit log, links and navigation."""

import logging

import streamlit as st

from lsq.core.errors import DataError
from lsq.session.visit import Visit
from lsq.ui.component import mount, sent_by_browser
from lsq.ui.model import StillComputing
from lsq.ui.session import log
from lsq.views.shell.payload import Shell, note_sent, payload
from lsq.web import assets
from lsq.workspace.state import Page


def show() -> None:
    """Take in the browser's edits, run the current page, then acknowledge them."""
    edits = log()
    visit = edits.visit
    edits.receive(sent_by_browser())
    pages = visit.cached(visit.lang, lambda: _pages(visit))
    page = st.navigation(list(pages.values()), position="hidden")
    asked_for = Page(page.url_path or Page.BOARD)
    if edits.open(asked_for) != asked_for:
        st.switch_page(pages[visit.page])
    st.set_page_config(page_title=f"{page.title} · lsq", page_icon=assets.mark(), layout="wide")
    # Filled last, so that a drag's preview gives way only once the page's own numbers have arrived.
    shell = st.container(key="shell")
    computing = None
    try:
        page.run()
    except StillComputing as slow:
        computing = slow
    except Exception as error:  # Undo and saving must still work on a page that has failed.
        logging.getLogger(__name__).exception("Page failed")
        st.exception(error)
    if visit.presses and not computing:  # Their buttons have gone, or have failed.
        visit.presses.clear()
        visit.refusal = DataError("press_dropped")
    visit.store_practice()
    reply = payload(edits)
    with shell:
        mount(Shell(reply))
    note_sent(edits, reply)
    if computing:
        computing.wait_and_rerun()


def _pages(visit: Visit) -> dict[Page, st.Page]:
    """Each one looks at the disk, which is too slow to repeat for every edit."""
    return {
        name: st.Page(
            f"pages/{name}.py", title=visit.say(f"shell.page_{name}"), url_path=name, default=name == Page.BOARD
        )
        for name in Page
    }

"""The one model, for the pages that show it."""

from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsq.session import views
from lsq.session.chooser import chooser
from lsq.ui.component import mount
from lsq.ui.session import t, visit, work
from lsq.workspace.analysis import Analysis

_UNNOTICED, _BETWEEN_REPORTS = 0.4, 0.1
"""Seconds."""


def choose() -> None:
    mount(chooser(visit()))


def say_if_other() -> None:
    """On a page about the plain line. Once shown it stays, so that it can offer Undo."""
    if not work().has_plain_model or "view-othermodel" in st.session_state:
        mount(views.OtherModel())


class Searching(Exception):
    """Ends a page whose fit is slow to come, so that the browser's edits are answered in the meantime."""

    def __init__(self, bar: DeltaGenerator) -> None:
        self._fitting, self._bar = visit().fitting, bar

    def sit_out(self) -> NoReturn:
        """Show its progress, and then the whole page. This gives way to whatever the student does next."""
        while not self._fitting.is_ready(_BETWEEN_REPORTS):
            self._bar.progress(self._fitting.share, t("model.searching"))
        st.rerun()


def analysis() -> Analysis:
    """With its search over. Raises Searching if that takes long."""
    fitting, bar = visit().fitting, st.container(key="searching").empty()
    if not fitting.is_ready_by(_UNNOTICED):
        raise Searching(bar)
    return fitting.analysis

"""The student's model, its fit and its derivation, for the pages that show them."""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

import streamlit as st

from lsq.teaching import logarithms
from lsq.ui.component import mount
from lsq.ui.session import cached, lang, notation, t, visit, work
from lsq.views.model.chooser import OtherModel, chooser
from lsq.views.model.derivation.logarithms import lesson
from lsq.views.model.derivation.page import derivation
from lsq.views.model.formula import offer_of_origin
from lsq.workspace.analysis import Analysis

_FIT_WAIT, _PROGRESS_INTERVAL = 0.4, 0.1
"""Seconds."""
_QUICK_FIT = 0.05
"""Seconds. Drawing the page beside a search slows both, since they take turns at the interpreter."""
_DRAWN_EARLY = "chooser-drawn-early"
_DERIVATION_WAIT = 0.8
"""Seconds. An ordinary derivation comes within them, and so stays on the page through an edit."""


def choose() -> None:
    st.session_state[_DRAWN_EARLY] = not visit().fitting.is_ready_by(_QUICK_FIT)
    mount(chooser(visit()))


def say_if_other() -> None:
    """On a page about the plain line. Once shown it stays, so that it can offer Undo."""
    if not work().has_plain_model or "view-othermodel" in st.session_state:
        mount(OtherModel())


class StillComputing(Exception):
    """Ends a page whose fit or derivation is slow to come, so that the browser's edits are answered in the meantime."""

    def __init__(self, is_ready: Callable[[float], bool], report: Callable[[], object]) -> None:
        self._is_ready, self._report = is_ready, report

    def wait_and_rerun(self) -> NoReturn:
        """Show its progress, and then the whole page. Each report gives way to whatever the student does next."""
        while not self._is_ready(_PROGRESS_INTERVAL):
            self._report()
        st.rerun()


def analysis() -> Analysis:
    """With its search over. Raises StillComputing if that takes long."""
    fitting, bar = visit().fitting, st.container(key="searching").empty()
    if not fitting.is_ready_by(_FIT_WAIT):
        raise StillComputing(fitting.is_ready, lambda: bar.progress(fitting.share, t("model.searching")))
    if st.session_state.pop(_DRAWN_EARLY, False) and offer_of_origin(visit()):
        st.rerun()  # The chooser was drawn before the search had shown that it has something to offer.
    return fitting.analysis


def show_derivation(analysis: Analysis) -> None:
    """`analysis.fit` exists. Raises StillComputing if the derivation takes long."""
    if visit().work.shown_id == f"lesson:{logarithms.NAME}":
        mount(cached((work().table, lang(), notation()), lambda: lesson(visit())))
    derived = derivation(visit(), analysis)
    if not derived.is_ready(_DERIVATION_WAIT):
        notice = st.container(key="deriving").empty()
        raise StillComputing(derived.is_ready, partial(notice.text, t("derive.working")))
    for view in derived.result():
        mount(view)

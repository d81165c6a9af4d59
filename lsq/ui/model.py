"""The one model, for the pages that show it."""

import streamlit as st

from lsq.session import views
from lsq.session.chooser import chooser
from lsq.ui.component import mount
from lsq.ui.session import t, visit, work
from lsq.workspace.analysis import Analysis

_UNNOTICED = 0.4
"""Seconds."""


def choose() -> None:
    mount(chooser(visit()))


def say_if_other() -> None:
    """On a page about the plain line. Once shown it stays, so that it can offer Undo."""
    if not work().has_plain_model or "view-othermodel" in st.session_state:
        mount(views.OtherModel())


def analysis() -> Analysis:
    """With its search over. A long one shows its progress, and gives way to whatever the student does next."""
    fitting, bar = visit().fitting, st.container(key="searching").empty()
    while not fitting.is_ready(_UNNOTICED):
        bar.progress(fitting.share, t("model.searching"))
    bar.empty()
    return fitting.analysis

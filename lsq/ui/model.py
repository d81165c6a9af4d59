"""The one model, for the pages that show it."""

import streamlit as st

from lsq.ui.session import t, visit
from lsq.workspace.analysis import Analysis

_UNNOTICED = 0.4
"""Seconds."""


def analysis() -> Analysis:
    """With its search over. A long one shows its progress, and gives way to whatever the student does next."""
    fitting, bar = visit().fitting, st.empty()
    while not fitting.is_ready(_UNNOTICED):
        bar.progress(fitting.share, t("model.searching"))
    bar.empty()
    return fitting.analysis

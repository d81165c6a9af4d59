"""Streamlit widgets that show and change the workspace."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lsq.figures.style import DARK, LIGHT, Palette
from lsq.ui.session import choose, t, work


def bound(key: str, value: object, store: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that keep a widget showing `value`, which undo or a link may change, and report what is entered."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def setting_toggle(name: str) -> None:
    st.toggle(t(f"step.{name}"), **bound(name, getattr(work().settings, name), lambda on: choose(**{name: on})))


def palette() -> Palette:
    return DARK if st.context.theme.type == "dark" else LIGHT


def chart(figure: go.Figure, key: str, description: str) -> None:
    st.plotly_chart(figure, key=key, alt=description, config={"displayModeBar": False})

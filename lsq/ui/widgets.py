"""Streamlit widgets that show and change the workspace."""

from collections.abc import Callable, Mapping
from typing import Any
from zlib import crc32

import msgspec
import plotly.graph_objects as go
import streamlit as st

from lsq.figures.screen import for_screen, is_flat
from lsq.figures.style import DARK, LIGHT, Palette
from lsq.server import entries
from lsq.server.internals import ExpanderContainer
from lsq.tables.table import Role, Table
from lsq.ui import text
from lsq.ui.component import mount, sent_before_entry
from lsq.ui.session import change, log, t, visit, work
from lsq.views.chart import Chart
from lsq.views.table.columns import columns
from lsq.workspace.edits import ChooseAxes


def bound(key: str, value: object, store: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that keep a widget showing `value`, which undo or a link may change, and report what is entered.

    Streamlit tells the browser of a changed state only once, and a widget whose script is still loading misses that.
    It would then report its default as entered, so the default is `value` too.
    """
    state = st.session_state
    shown, overwritten = state.setdefault(f"shown-{key}", set()), state.setdefault("overwritten", set())
    shown.add(_hashable(value))
    if key not in state:
        state[key] = value
    elif state[key] != value:
        state[key] = value
        overwritten.add(key)

    def entered() -> None:
        new = state[key]
        # A value that was never shown is the student's, even if the message that it caused was lost on the way.
        if new is None or (entries.is_carried_along(key) and _hashable(new) in shown):
            return
        shown.add(_hashable(new))
        log().receive(sent_before_entry(key))  # So that an earlier Undo does not undo this entry.
        if key in overwritten:  # Sent back, since a value from Python may have crossed it on the way.
            state[key] = new
        store(new)

    return {"key": key, "on_change": entered, "value": value}


def _hashable(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value


def one_of(key: str, labels: Mapping[Any, str], value: object, store: Callable[[Any], None]) -> dict[str, Any]:
    """`bound` for a choice. The browser reports a choice by its label, so new labels need a new widget."""
    version = crc32(repr(labels).encode())
    arguments = bound(f"{key}-{version}", value, store)
    return {"options": list(labels), "format_func": labels.__getitem__, "default": arguments.pop("value"), **arguments}


def with_index(choice: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments from `one_of`, for a menu or radio buttons, which take their default by its position."""
    arguments = dict(choice)
    default, options = arguments.pop("default"), arguments["options"]
    return {**arguments, "index": options.index(default) if default in options else None}


def view_choice(key: str, labels: Mapping[Any, str], first: object) -> dict[str, Any]:
    """`one_of` for a choice that belongs to the page, not to the workspace."""
    value = st.session_state.get(key)
    return one_of(
        key, labels, value if value in labels else first, lambda chosen: st.session_state.update({key: chosen})
    )


def view_switch(choice: Mapping[str, Any]) -> str:
    """A page's row of views, given the arguments from `one_of` or `view_choice`."""
    return str(st.segmented_control(t("minimum.view"), required=True, label_visibility="collapsed", **choice))


def expander(label: str, key: str) -> ExpanderContainer:
    """What appears when it is asked for. Its `open` says whether that is now."""
    return st.expander(label, key=key, on_change="rerun")


def column_pickers(table: Table, key: str, store: Callable[[dict[Role, int | None]], None]) -> None:
    """Menus for x, y and σ, and a button that swaps x and y."""
    roles: dict[Role, int | None] = {"x": table.x, "y": table.y, "sigma": table.sigma}
    without_sigma: dict[Role, int | None] = {**roles, "sigma": None}  # A σ belongs to its y.
    names = {k: table.column_label(k) for k in range(len(table.columns))}

    def picker(role: Role, labels: dict[int, str]) -> None:
        def pick(index: int) -> None:
            store((without_sigma if role == "y" else roles) | {role: None if index < 0 else index})

        chosen = roles[role]
        choice = one_of(f"{key}-{role}", labels, -1 if chosen is None else chosen, pick)
        st.selectbox(t(f"data.role_{role}"), width=164, **with_index(choice))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        picker("x", names)
        picker("y", names)
        picker("sigma", {-1: t("data.no_sigma")} | names)
        st.button(
            t("data.swap"), key=f"{key}-swap", on_click=store, args=(without_sigma | {"x": table.y, "y": table.x},)
        )


def workspace_columns(with_grid: bool = False) -> None:
    column_pickers(work().table, "columns", lambda roles: change(msgspec.convert(roles, ChooseAxes)))
    mount(columns(visit(), with_grid))


def palette() -> Palette:
    return DARK if st.context.theme.type == "dark" else LIGHT


def chart(figure: go.Figure, key: str, description: str) -> None:
    if is_flat(figure):
        mount(Chart(key, description, for_screen(figure)))
    else:
        st.plotly_chart(figure, key=key, theme=None, alt=description, config={"displayModeBar": False})


def explained_chart(figure: go.Figure, key: str, description: str, remark: str = "") -> None:
    """A chart, with what it shows beside it."""
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="center")
    with left:
        chart(figure, key, description)
    with right:
        text.paragraph(description)
        text.paragraph(remark, "quiet")

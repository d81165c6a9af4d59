"""Paste or upload, see what was understood, and only then replace the data."""

from dataclasses import replace
from typing import Any

import msgspec
import pandas as pd
import streamlit as st

from lsq.core.errors import DataError, excerpt
from lsq.data import saved
from lsq.data.reading import Choices, Reading, interpret, split
from lsq.data.reading.grid import Grid, Question
from lsq.data.table import Role, Table
from lsq.data.workspace import Workspace
from lsq.figures.scatter import scatter
from lsq.ui import text
from lsq.ui.session import lang, reason, remembered, replace_work, t, work
from lsq.ui.widgets import bound, chart, column_pickers, palette

_TYPES = ["csv", "tsv", "txt", "dat", "xlsx", "xls", "ods", "json"]


def ask_for_source() -> str | bytes | None:
    """Whichever of the paste and the upload was given last, until it has been used."""

    def given(kind: str) -> None:
        st.session_state["source"] = kind
        st.session_state["choices"] = Choices()

    pasted = st.text_area(
        t("data.paste"),
        height=210,
        placeholder=t("data.paste_hint"),
        key="paste",
        persist_state="session",
        on_change=given,
        args=("paste",),
    )
    st.button(t("data.read"), key="read", on_click=given, args=("paste",))
    file = st.file_uploader(t("data.upload"), _TYPES, key="upload", on_change=given, args=("upload",))
    if "source" not in st.session_state:
        return None
    if file and (st.session_state["source"] == "upload" or not pasted.strip()):
        return file.getvalue()
    return pasted if pasted.strip() else None


def preview(source: str | bytes) -> None:
    try:
        if isinstance(source, bytes) and saved.looks_saved(source):
            opened = remembered("opened", source, lambda: saved.load(source))
            text.section(t("data.saved_file"))
            _offer(opened)
        else:
            _preview_table(source)
    except DataError as error:
        text.paragraph(t("data.refused", cause=reason(error)), "fault")


def _choices() -> Choices:
    choices: Choices = st.session_state.get("choices", Choices())
    return choices


def _amend(**changes: Any) -> None:
    st.session_state["choices"] = replace(_choices(), **changes)


def _start_again(**changes: Any) -> None:
    """The columns will be other columns, so the choice among them lapses."""
    _amend(x=None, y=None, sigma=None, **changes)


def _preview_table(source: str | bytes) -> None:
    choices = _choices()
    grid = remembered("grid", (source, choices.sheet), lambda: split(source, choices.sheet))
    text.section(t("data.understood"))
    _layout_options(grid, choices)
    try:
        reading = remembered("reading", (grid, choices, lang()), lambda: interpret(grid, choices, lang()))
    except Question as question:
        _ask(question)
        return

    def pick(roles: dict[Role, int | None]) -> None:
        _amend(**{role: None if index is None else index + 1 for role, index in roles.items()})

    column_pickers(reading.table, "preview", pick)
    _offer(work().revise(reading.table), len(reading.skipped))
    _left_out(reading)


def _layout_options(grid: Grid, choices: Choices) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(grid.sheets) > 1:
            st.selectbox(
                t("data.sheet"),
                grid.sheets,
                width=200,
                **bound("sheet", grid.sheet, lambda name: _start_again(sheet=name)),
            )
        turned = bound(
            "turn", choices.variables == "rows", lambda on: _start_again(variables="rows" if on else "columns")
        )
        st.toggle(t("data.turn"), **turned)
        st.toggle(t("data.header"), **bound("header", choices.header, lambda on: _amend(header=on)))
        if choices.decimal or choices.dates:
            st.button(t("data.ask_again"), type="tertiary", on_click=_amend, kwargs={"decimal": None, "dates": None})


def _ask(question: Question) -> None:
    text.paragraph(reason(question), "notice")
    with st.container(horizontal=True):
        for answer in question.answers:
            name = {".": "point", ",": "comma"}.get(answer, answer)
            st.button(t(f"data.answer_{name}"), key=f"answer-{name}", on_click=_amend, kwargs={question.about: answer})


def _offer(new: Workspace, left_out: int = 0) -> None:
    table = new.table
    plot, rows = st.columns(2)
    with plot:
        chart(scatter(table, palette(), height=215), "preview", t("data.plot"))
    with rows:
        text.table(_first_rows(table))
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(t("data.use"), key="use", type="primary", disabled=not table.points.rows):
            replace_work(
                lambda old: msgspec.structs.replace(
                    new, settings=msgspec.structs.replace(new.settings, lang=old.settings.lang)
                )
            )
            del st.session_state["source"]
            st.switch_page("pages/board.py")
        text.paragraph(t("data.count", points=len(table.points.rows), left_out=left_out), "quiet")


def _first_rows(table: Table) -> pd.DataFrame:
    columns = [table.column(role) for role in table.roles]
    rows = zip(*([excerpt(cell, 16) for cell in column.cells[:6]] for column in columns))
    return pd.DataFrame(rows, columns=[excerpt(column.name, 18) for column in columns])


def _left_out(reading: Reading) -> None:
    if reading.skipped:
        place = t("data.source_column" if reading.turned else "data.line")
        frame = pd.DataFrame([(line, reason(why)) for line, why in reading.skipped], columns=[place, t("data.why")])
        if len(frame) <= 200:
            text.table(frame, "prose")
        else:
            st.dataframe(frame, hide_index=True, height=250)

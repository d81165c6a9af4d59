"""The report's choices, each group behind one button."""

from collections.abc import Callable

import streamlit as st

from lsq.ui import text
from lsq.ui.report.fields import amend
from lsq.ui.session import t, work
from lsq.ui.widgets import workspace_columns


def _exclude() -> None:
    table, excluded = work().table, work().model.excluded
    labels = {table.ids[row]: table.label(row) for row in table.points.rows}

    def exclude() -> None:
        row, why = st.session_state["exclude-row"], st.session_state["exclude-why"].strip()
        st.session_state["exclude-lacking"] = row is None or not why
        if row in labels and why:
            amend(excluded=excluded | {row: why})

    with st.form("exclude", border=False):
        rows = [row for row in labels if row not in excluded]
        st.selectbox(t("report.which_point"), rows, None, labels.__getitem__, key="exclude-row", placeholder="")
        st.text_input(t("report.why"), max_chars=200, key="exclude-why")
        st.form_submit_button(t("report.exclude"), key="exclude-submit", on_click=exclude)
    if st.session_state.pop("exclude-lacking", False):
        text.paragraph(t("report.need_reason"), "fault")
    for row in (row for row in excluded if row in labels):
        others = {other: why for other, why in excluded.items() if other != row}
        label = text.markdown_text(t("report.restore", point=labels[row]))
        st.button(label, key=f"restore-{row}", on_click=amend, kwargs={"excluded": others})


def options() -> None:
    groups: dict[str, Callable[[], None]] = {
        "columns": workspace_columns,
        "exclude": _exclude,
    }
    with st.container(horizontal=True, gap="xsmall"):
        for name, fill in groups.items():
            popover = st.popover(t(f"report.group_{name}"), key=f"group-{name}", on_change="rerun")
            if popover.open:
                with popover:
                    fill()

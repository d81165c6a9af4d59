"""The two fields in which a student says whose homework it is."""

import streamlit as st

from lsq.ui.session import t
from lsq.workspace.homework import MAX_NAME, MAX_NUMBER, Homework


def number_and_name(homework: Homework) -> None:
    """Filled in as they last were."""
    number, name = next(((one.student, one.name) for one in reversed(homework.papers) if one.student), ("", ""))
    st.text_input(t("homework.student"), number, 2 * MAX_NUMBER, "student-number", autocomplete="off")
    st.text_input(t("homework.name"), name, MAX_NAME, "student-name", autocomplete="name")


def entered() -> tuple[str, str]:
    return st.session_state["student-number"], st.session_state["student-name"]

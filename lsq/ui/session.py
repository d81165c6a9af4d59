"""The current visitor's work and language."""

from collections.abc import Callable

import streamlit as st

from lsq.core.errors import DataError
from lsq.data.edits import Set
from lsq.data.log import Log
from lsq.data.workspace import Workspace
from lsq.derivation.notation import NOTATIONS, Notation
from lsq.locales import LANGUAGES, say


def log() -> Log:
    if "log" not in st.session_state:
        st.session_state["log"] = Log()
    visitor: Log = st.session_state["log"]
    return visitor


def work() -> Workspace:
    return log().work


def change(edit: Callable[[Workspace], Workspace]) -> None:
    log().change(edit)


def choose(**settings: object) -> None:
    change(Set(settings).apply)


def lang() -> str:
    browser = (st.context.locale or "").partition("-")[0]
    return work().settings.lang or (browser if browser in LANGUAGES else "en")


def notation() -> Notation:
    return NOTATIONS[work().settings.notation]


def t(key: str, /, **arguments: object) -> str:
    """A sentence as plain text. The notation's letters, such as {b1} and {S}, are always available to it."""
    return say(lang(), key, **(notation().words | arguments))


def reason(error: DataError) -> str:
    return error.message(lang())

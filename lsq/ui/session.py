"""The current visitor's work and language."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from lsq.algebra.notation import NOTATIONS, Notation
from lsq.core.errors import DataError
from lsq.locales import LANGUAGES, say
from lsq.session.log import Log
from lsq.workspace.document import Workspace
from lsq.workspace.edits import Set

T = TypeVar("T")


def log() -> Log:
    if "log" not in st.session_state:
        browser = (st.context.locale or "").partition("-")[0]
        st.session_state["log"] = Log(browser if browser in LANGUAGES else "en")
        st.session_state["log"].anticipate(st.query_params.to_dict())
    visitor: Log = st.session_state["log"]
    return visitor


def work() -> Workspace:
    return log().work


def change(edit: Callable[[Workspace], Workspace]) -> None:
    log().change(edit)


def replace_work(edit: Callable[[Workspace], Workspace]) -> None:
    log().replace(edit)


def choose(**settings: object) -> None:
    change(Set(settings).apply)


def lang() -> str:
    return work().settings.lang or log().browser_lang


def notation() -> Notation:
    return NOTATIONS[work().settings.notation]


def t(key: str, /, **arguments: object) -> str:
    """A sentence as plain text. The notation's letters, such as {b1} and {S}, are always available to it."""
    return say(lang(), key, **(notation().words | arguments))


def reason(error: DataError) -> str:
    return error.message(lang())


def remembered(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """The last result, if its inputs are unchanged. Unlike Streamlit's caches, this belongs to one visitor."""
    memo = st.session_state.get(f"memo-{name}")
    if memo is None or (memo[0],) != (inputs,):  # A tuple compares by identity first.
        memo = st.session_state[f"memo-{name}"] = inputs, compute()
    result: T = memo[1]
    return result

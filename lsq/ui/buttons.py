"""Buttons whose press is never lost. `if st.button(…)` is true for one run only, which the next message may end."""

from collections.abc import Callable
from secrets import token_hex
from typing import Any

import streamlit as st

from lsq.ui.session import visit


def button(label: str, key: str, action: Callable[[], object], **options: Any) -> None:
    """Unlike a callback, `action` runs after the browser's edits have been taken in, with this run's values."""
    noting_presses(label, key, **options)
    on_press(key, action)


def noting_presses(label: str, key: str, **options: Any) -> None:
    """A button whose action changes what is drawn above it, and so is run there by `on_press`."""
    st.button(label, key=key, on_click=visit().presses.add, args=(key,), **options)


def on_press(key: str, action: Callable[[], object]) -> None:
    presses = visit().presses
    if key in presses:
        action()
        presses.remove(key)


def download(label: str, key: str, name: str, contents: Callable[[], bytes | str], **options: Any) -> None:
    """Streamlit's own would serve the last run's file, without what was typed just before."""
    button(label, key, lambda: send(name, contents()), **options)


def send(name: str, contents: bytes | str) -> None:
    downloads = visit().downloads
    # A second press, during the wait, ends the run before the first file is sent.
    for earlier in [file_id for file_id, (called, _) in downloads.items() if called == name]:
        del downloads[earlier]
    downloads[token_hex(8)] = name, contents.encode() if isinstance(contents, str) else contents

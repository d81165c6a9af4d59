"""The acknowledged log through which a browser edits a workspace.

The browser numbers each gesture and resends every one that is not yet acknowledged; here each is applied once.
So a slow or interrupted rerun loses nothing, where a snapshot or a trigger would.
"""

import secrets
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, Literal
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from lsq.core.errors import DataError
from lsq.data import links
from lsq.data.edits import AnyEdit
from lsq.data.history import History
from lsq.data.workspace import Workspace, worked_example


class Message(Struct):
    token: str
    """The session that the browser believes it is talking to."""
    client: str
    gestures: list[tuple[int, Any]]


class Log:
    """One visitor's work, and how much of the browser's log it has seen."""

    def __init__(self) -> None:
        self.token = secrets.token_hex(8)
        self.history = History(worked_example())
        self.acknowledged: dict[str, int] = {}
        self.restored = False
        self.link = ""
        self.refusal: DataError | None = None
        """Why the latest change was not made."""

    @property
    def work(self) -> Workspace:
        return self.history.now

    def change(self, edit: Callable[[Workspace], Workspace]) -> None:
        """One undo step; or, if the edit refuses, no change and the reason."""
        try:
            self.history.record(edit(self.work))
            self.refusal = None
        except DataError as error:
            self.refusal = error.with_traceback(None)

    def follow(self, query: Mapping[str, str]) -> None:
        """Apply a link, once."""
        link = urlencode(query)
        if link and link != self.link:
            self.link = link
            self.change(lambda work: links.follow(query, work))
            if self.refusal:
                self.refusal = DataError("link", cause=self.refusal)

    def receive(self, sent: object) -> None:
        message = msgspec.convert(sent, Message)
        if message.token != self.token:
            return
        self.restored = True
        for number, gesture in message.gestures:
            if number > self.acknowledged.get(message.client, 0):
                self.acknowledged[message.client] = number
                self._perform(gesture)

    def _perform(self, gesture: object) -> None:
        edits: Any = msgspec.convert(gesture, list[AnyEdit] | Literal["undo", "redo"])
        self.refusal = None
        if edits == "undo":
            self.history.undo()
        elif edits == "redo":
            self.history.redo()
        else:
            self.change(lambda start: reduce(lambda work, edit: edit.apply(work), edits, start))

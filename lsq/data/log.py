"""The acknowledged log through which a browser edits a workspace.

The browser numbers each gesture and resends every one that is not yet acknowledged; here each is applied once.
So a slow or interrupted rerun loses nothing, where a snapshot or a trigger would.
"""

import secrets
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

import msgspec
from msgspec import Struct

from lsq.core.errors import DataError
from lsq.data import lesson, links, saved
from lsq.data.edits import Aim, AnyEdit
from lsq.data.history import History
from lsq.data.table import Table
from lsq.data.workspace import Workspace, worked_example


class Stored(Struct):
    """What the browser kept: the saved form, the link that it had applied, and edits that it sent after."""

    saved: str
    link: str = ""
    gestures: list[Any] = []


class Message(Struct):
    token: str
    """The session that the browser believes it is talking to."""
    client: str
    gestures: list[tuple[int, Any]]
    stored: Stored | None = None


class Log:
    """One visitor's work, and how much of the browser's log it has seen."""

    def __init__(self, lang: str = "en") -> None:
        self.token = secrets.token_hex(8)
        self.browser_lang = lang
        self.history = History(worked_example())
        self.acknowledged: dict[str, int] = {}
        self.restored = False
        self.link = ""
        self.sharing = False
        self.page = "board"
        """Where the visitor is, or where the lesson has just sent them."""
        self.lent: Workspace | None = None
        """An exercise that is on the board in place of the work."""
        self.refusal: DataError | None = None
        """Why a change was not made."""
        self.told: DataError | None = None

    @property
    def work(self) -> Workspace:
        return self.history.now

    @property
    def is_untouched(self) -> bool:
        return not (self.history.past or self.history.future) and self.work == worked_example()

    def change(self, edit: Callable[[Workspace], Workspace]) -> None:
        """One undo step; or, if the edit refuses, no change and the reason."""
        try:
            self.history.record(edit(self.work))
        except DataError as error:
            self.refusal = error.with_traceback(None)

    def lend(self, table: Table) -> Workspace:
        if not self.lent or self.lent.table != table:
            self.lent = Workspace(table)
        return self.lent

    def follow(self, query: Mapping[str, str]) -> None:
        """Apply a link, once."""
        link = urlencode(query)
        if link and link != self.link:
            self.link, self.refusal = link, None
            self.change(lambda work: links.follow(query, work, self.browser_lang))
            if self.refusal:
                self.refusal = DataError("link", cause=self.refusal)

    def has_news(self, sent: object) -> bool:
        return bool(sent and self._new(msgspec.convert(sent, Message)))

    def _new(self, message: Message) -> list[tuple[int, Any]]:
        return [item for item in message.gestures if item[0] > self.acknowledged.get(message.client, 0)]

    def receive(self, sent: object) -> None:
        message = msgspec.convert(sent, Message)
        if message.token != self.token:
            return
        if message.stored and not self.restored:
            self._restore(message.stored)
        self.restored = True
        new = self._new(message)
        # A refusal stands until the student does something after having been shown it.
        if new and self.refusal is self.told:
            self.refusal = None
        for number, gesture in new:
            self.acknowledged[message.client] = number
            self._perform(gesture)

    def _restore(self, stored: Stored) -> None:
        """Put the stored work under this visit's link, so that undo reaches it; unless it came from that link."""
        try:
            self.history = History(saved.load(stored.saved.encode()))
        except DataError as error:
            self.refusal = DataError("stored", cause=error)
            return
        for gesture in stored.gestures:
            self._perform(gesture)
        if self.link != stored.link:
            link, self.link = self.link, ""
            self.follow(dict(parse_qsl(link, keep_blank_values=True)))

    def _perform(self, gesture: object) -> None:
        if gesture == "undo":
            self.history.undo()
        elif gesture == "redo":
            self.history.redo()
        elif gesture in ("share", "unshare"):
            self.sharing = gesture == "share"
        elif gesture in ("next", "back"):
            work, self.page = lesson.advance(self.work, self.page, 1 if gesture == "next" else -1)
            self.history.record(work)
        else:
            self.change(lambda work: self._apply(gesture, work))

    def _apply(self, gesture: object, work: Workspace) -> Workspace:
        """A gesture that makes no sense is refused like any other, or it would be resent for ever."""
        try:
            for edit in msgspec.convert(gesture, list[AnyEdit]):
                if isinstance(edit, Aim) and edit.lent:
                    self.lent = self.lent and edit.apply(self.lent)
                else:
                    work = edit.apply(work)
        except msgspec.ValidationError:
            raise DataError("bad_edit") from None
        return work

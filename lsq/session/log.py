"""The acknowledged log through which a browser edits a workspace.

The browser numbers each gesture and resends every one that is not yet acknowledged; here each is applied once.
So a slow or interrupted rerun loses nothing, where a snapshot or a trigger would. Following a link is a gesture too.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct

from lsq.core.errors import DataError
from lsq.lesson import slides as lesson
from lsq.tables.table import Table
from lsq.workspace import links, saved, shelf
from lsq.workspace.document import Workspace, worked_example
from lsq.workspace.edits import Aim, AnyEdit, Clear, Edit, Example, Finish, Open, Predict, Put, Remove, Restart
from lsq.workspace.history import History


class Arrival(Struct):
    """The address at which the browser has arrived."""

    query: str
    afresh: bool
    """False after a reload or Back, when only the place counts."""


class Message(Struct):
    token: str
    """The session that the browser believes it is talking to."""
    client: str
    gestures: list[tuple[int, Any]]
    stored: str | None = None
    """The saved form that a new session starts from."""
    held: frozenset[str] = frozenset()
    """Digests of the columns and the replaced work that the browser already has."""
    here: str = ""
    """The page's address without its query. Behind a proxy, only the browser knows it."""
    connection: int = 0
    """Counts the browser's reconnections, and is echoed so that it knows when it is heard again."""


class Log:
    """One visitor's work, and how much of the browser's log it has seen."""

    def __init__(self, lang: str = "en") -> None:
        self.token = secrets.token_hex(8)
        self.browser_lang = lang
        self.history = History(worked_example())
        self.acknowledged: dict[str, int] = {}
        self.restored = False
        self.replaced: list[Workspace] = []
        """Work that is off the board, and that the browser has yet to store."""
        self.held: frozenset[str] = frozenset()
        self.here = ""
        self.connection = 0
        self.sharing = False
        self.page = "board"
        """Where the visitor is, or where the lesson has just sent them."""
        self.uncertainty_view = links.UNCERTAINTY_VIEWS[0]
        self.lent: Workspace | None = None
        """An exercise that is on the board in place of the work."""
        self.refusal: DataError | None = None
        """Why a change was not made."""
        self.told: DataError | None = None

    @property
    def work(self) -> Workspace:
        return self.history.now

    def place(self) -> dict[str, str]:
        """What the address should name."""
        return {"view": self.uncertainty_view} if self.page == "uncertainty" else links.place(self.work, self.page)

    def change(self, edit: Callable[[Workspace], Workspace]) -> None:
        """One undo step; or, if the edit refuses, no change and the reason."""
        try:
            self.history.record(edit(self.work))
        except DataError as error:
            self.refusal = error.with_traceback(None)

    def replace(self, edit: Callable[[Workspace], Workspace]) -> None:
        """A change that may take work away. Undo does not outlive a reload, so the browser is given what went."""
        before = self.work
        self.change(edit)
        self.replaced += shelf.lost(before, self.work)

    def lend(self, table: Table) -> Workspace:
        if not self.lent or self.lent.table != table:
            self.lent = Workspace(table)
        return self.lent

    def anticipate(self, query: Mapping[str, str]) -> None:
        """Show what the address names until the browser has said what it holds, so that a link needs no second draw."""
        with suppress(DataError):
            self.history = History(self._followed(query, worked_example()))

    def has_news(self, sent: object) -> bool:
        return self._is_for_us(sent) and bool(self._new(msgspec.convert(sent, Message)))

    def _is_for_us(self, sent: object) -> bool:
        """A message for an earlier session may even be from an earlier release."""
        return isinstance(sent, dict) and sent.get("token") == self.token

    def _new(self, message: Message) -> list[tuple[int, Any]]:
        return [item for item in message.gestures if item[0] > self.acknowledged.get(message.client, 0)]

    def receive(self, sent: object) -> None:
        if not self._is_for_us(sent):
            return
        message = msgspec.convert(sent, Message)
        self.held, self.here, self.connection = message.held, message.here, message.connection
        if not self.restored:
            self._restore(message.stored)
        new = self._new(message)
        if new:
            self.replaced = [work for work in self.replaced if shelf.digest(work) not in self.held]
            # A refusal stands until the student does something after having been shown it.
            if self.refusal is self.told:
                self.refusal = None
        for number, gesture in new:
            self.acknowledged[message.client] = number
            self._perform(gesture)

    def _restore(self, stored: str | None) -> None:
        self.restored = True
        self.history = History(worked_example())
        try:
            if stored is not None:
                self.history = History(saved.load(stored.encode(errors="replace")))
        except DataError as error:
            self.refusal = DataError("stored", cause=error)

    def _perform(self, gesture: object) -> None:
        if gesture == "undo":
            self.history.undo()
        elif gesture == "redo":
            self.history.redo()
        elif gesture in ("share", "unshare"):
            self.sharing = gesture == "share"
        elif gesture in ("next", "back"):
            work, self.page = lesson.advance(self.work, self.page, 1 if gesture == "next" else -1)
            self.replace(lambda _: work)
        else:
            try:
                self._act(msgspec.convert(gesture, Arrival | list[AnyEdit]))
            except msgspec.ValidationError:  # Refused like any other, or it would be resent for ever.
                self.refusal = DataError("bad_edit")

    def _act(self, gesture: Arrival | Sequence[Edit]) -> None:
        if isinstance(gesture, Arrival):
            query = dict(parse_qsl(gesture.query, keep_blank_values=True))
            self.replace(lambda work: self._followed(query, work, gesture.afresh))
        elif _takes_work_away(gesture, self.work.table):
            self.replace(lambda work: self._apply(gesture, work))
        else:
            self.change(lambda work: self._apply(gesture, work))

    def _followed(self, query: Mapping[str, str], work: Workspace, afresh: bool = True) -> Workspace:
        if query.get("view") in links.UNCERTAINTY_VIEWS:
            self.uncertainty_view = query["view"]
        try:
            return links.follow(query, work, self.browser_lang) if afresh else links.return_to(query, work)
        except DataError as error:
            raise DataError("link", cause=error) from None

    def _apply(self, edits: Sequence[Edit], work: Workspace) -> Workspace:
        for edit in edits:
            if isinstance(edit, Aim) and edit.lent:
                self.lent = self.lent and edit.apply(self.lent)
            else:
                work = edit.apply(work)
        return work


def _takes_work_away(edits: Sequence[Edit], table: Table) -> bool:
    """Whether a gesture loads other data, or, as a paste may, writes over or removes several rows."""
    if any(isinstance(edit, Clear | Restart | Example | Open | Predict | Finish) for edit in edits):
        return True
    rows = {edit.id for edit in edits if isinstance(edit, Remove)}
    rows |= {row for edit in edits if isinstance(edit, Put) for row, _ in edit.rows}
    return len(rows) > 1 and len(rows.intersection(table.ids)) > 1

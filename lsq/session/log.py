"""The acknowledged log through which a browser changes a visit.

The browser numbers each gesture and resends every one that is not yet acknowledged; here each is applied once.
So a slow or interrupted rerun loses nothing, where a snapshot or a trigger would. Following a link is a gesture too.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, TypeGuard
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from lsq.core.errors import DataError, excerpt
from lsq.json_types import JsonStruct
from lsq.session import addresses
from lsq.session.commands import AnyCommand
from lsq.session.visit import Visit
from lsq.tables.table import Table
from lsq.teaching import opening_curve
from lsq.workspace import browser_records
from lsq.workspace.document import Document
from lsq.workspace.edits import BoardEdit, Edit, PutPoints, ended_exclusions, takes_work_away
from lsq.workspace.history import Version
from lsq.workspace.state import Page, Workspace, new_table_id

_MOST_LISTED = 5
_BY_TOKEN: WeakValueDictionary[str, "Log"] = WeakValueDictionary()


class Gesture(JsonStruct):
    """One undo step's edits, or one command."""

    number: int
    action: list[BoardEdit] | AnyCommand
    board: str | None = None
    """What the edits were made on. An activity's are dropped if it has ended, and never land in the document."""
    table: str | None = None
    """The id of the document's table that was on screen. None is whichever it has now."""
    axes: str | None = None
    """Which of its columns were x, y and σ."""
    new_table: str | None = None
    """The id for the table that these edits start, by which the browser's next edits name it."""


class Message(JsonStruct):
    """All that the browser sends."""

    token: str
    """The session that the browser believes it is talking to."""
    client: str
    gestures: list[Gesture]
    """Every one that has not been acknowledged."""
    serial: int = 0
    """Counts the messages, resent ones too."""
    stored: str | None = None
    """The saved form that a new session starts from."""
    held: frozenset[str] = frozenset()
    """Digests of the table, the columns and the replaced work, and ids of the downloads, that the browser has."""
    misses: int = 0
    """Counts the replies that it could not use, because they left out something that it did not have."""
    here: str = ""
    """The page's address without its query. Behind a proxy, only the browser knows it."""
    turns: int = 0
    """How many of Python's page turns it has been told of."""
    connection: int = 0
    """Counts the browser's reconnections, and is echoed so that it knows when it is heard again."""


class Log:
    """How much of the browser's log a visit has seen."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.token = secrets.token_hex(8)
        self.acknowledged: dict[str, int] = {}
        self.last: Message | None = None
        """Without its gestures and stored work. Until there is one, the visit holds only what the address names."""
        self.could_not_restore = False
        self.refusal_sent: DataError | None = None
        """The refusal that the browser was last sent."""
        self.delivered: frozenset[str] = frozenset()
        """Digests of the table and columns that the browser is taken to have, since replies are seldom lost."""
        _BY_TOKEN[self.token] = self

    def anticipate(self, query: Mapping[str, str]) -> None:
        """Show what the address names until the browser has said what it holds, so that a link needs no second draw."""
        with suppress(DataError):
            self.visit.start_from(addresses.follow(query, Workspace(), self.visit.browser_lang))

    def open(self, asked_for: Page) -> Page:
        """The page to show. The browser may ask for the one that it is leaving until it has heard of the last turn."""
        visit = self.visit
        has_heard = self.last is not None and self.last.turns == visit.turns
        if has_heard and asked_for == visit.sent_to:
            visit.sent_to = None
        visit.open(visit.sent_to or asked_for)
        return visit.page

    def receive(self, sent: object) -> None:
        if not self._is_for_us(sent):
            return
        visit, new = self.visit, self._new(sent)
        message = msgspec.convert(sent | {"gestures": []}, Message)
        if self.last is None:
            self._restore(message.stored)
        if self.last is None or (self.last.client, self.last.misses) != (message.client, message.misses):
            self.delivered = message.held
        self.last = replace(message, stored=None)
        visit.downloads = {name: file for name, file in visit.downloads.items() if name not in message.held}
        if new:
            visit.replaced = [old for old in visit.replaced if browser_records.digest(old) not in message.held]
            # A refusal stands until the student does something after having been shown it.
            if visit.refusal is self.refusal_sent:
                visit.refusal = None
        for gesture in new:
            self.acknowledged[message.client] = gesture["number"]
            try:
                self._perform(msgspec.convert(gesture, Gesture))
            except msgspec.ValidationError:  # Refused like any other, or it would be resent for ever.
                visit.refusal = DataError("bad_edit")

    def _is_for_us(self, sent: object) -> TypeGuard[dict[str, Any]]:
        """A message for an earlier session may even be from an earlier release."""
        return isinstance(sent, dict) and sent.get("token") == self.token

    def _new(self, sent: dict[str, Any]) -> list[dict[str, Any]]:
        seen = self.acknowledged.get(sent["client"], 0)
        return [gesture for gesture in sent["gestures"] if gesture["number"] > seen]

    def _restore(self, stored: str | None) -> None:
        work = Workspace()
        try:
            if stored is not None:
                work = addresses.open_saved(stored.encode(errors="replace"))
        except DataError as error:
            self.visit.refusal, self.could_not_restore = DataError("stored", cause=error), True
        self.visit.start_from(replace(work, table_id=work.table_id or new_table_id()))
        self.visit.close_teachers_view()

    def _perform(self, gesture: Gesture) -> None:
        visit, action = self.visit, gesture.action
        board = visit.work.shown_id if gesture.board is None else gesture.board
        if not isinstance(action, list):
            action.perform(visit)
        elif not board:  # An activity may have opened in front of the document since.
            self._edit_document(gesture, action)
        elif board == opening_curve.ID:
            self._edit_opening_curve(action)
        elif board == visit.work.shown_id and not visit.work.is_locked:
            self._apply(action, visit.work.shown, Workspace.showing)

    def _edit_opening_curve(self, edits: Sequence[Edit]) -> None:
        """More than a drag makes it the document. The browser may not have heard of that, or may have left the page."""
        visit = self.visit
        is_shown = opening_curve.is_shown(visit.work)
        if is_shown or not opening_curve.is_adopted(visit.work):
            if opening_curve.only_drags(edits):
                if is_shown:
                    self._apply(edits, visit.work.shown, Workspace.showing)
                return
            visit.change(opening_curve.adopted, replaces=True)
        self._apply(edits, visit.work.document, lambda work, edited: replace(work, document=edited))

    def _edit_document(self, gesture: Gesture, edits: Sequence[Edit]) -> None:
        """If the table on screen has been replaced since, it comes back: the student went on working on it."""
        visit = self.visit
        now = Version(visit.work.document, visit.work.table_id)
        versions = [now, *visit.document_history.redo_then_undo()]
        seen = next((version for version in versions if _was_on_screen(version, gesture, edits)), None)
        if seen is None:
            visit.refusal = DataError("table_closed")
            return
        if seen is not now:
            visit.change(lambda work: replace(work, document=seen.document, table_id=seen.table_id), replaces=True)
            visit.refusal = DataError("table_stayed")
        table_id = gesture.new_table or seen.table_id
        self._apply(edits, seen.document, lambda work, edited: replace(work, document=edited, table_id=table_id))

    def _apply(self, edits: Sequence[Edit], before: Document, put: Callable[[Workspace, Document], Workspace]) -> None:
        visit = self.visit
        try:
            after = reduce(lambda so_far, edit: edit.apply(so_far), edits, before)
        except DataError as error:
            visit.refusal = error.with_traceback(None)
            return
        after = opening_curve.noting_drags(before, edits, after)
        visit.change(lambda work: put(work, after), replaces=takes_work_away(edits, before, after))
        if ended := ended_exclusions(edits, before, after):
            visit.refusal = _no_longer_excluded(ended)


def visit_with(token: str) -> Visit | None:
    log = _BY_TOKEN.get(token)
    return log.visit if log else None


def axes(table: Table) -> str:
    """Changes when x, y or σ becomes another quantity."""
    recipes = {k: replace(recipe, heading="") for k, recipe in table.computed.items()}
    return msgspec.json.encode([recipes.get(k, k) for k in table.roles.values()]).decode()


def _was_on_screen(version: Version, gesture: Gesture, edits: Sequence[Edit]) -> bool:
    writes_by_axis = any(isinstance(edit, PutPoints) for edit in edits)
    has_its_axes = not writes_by_axis or gesture.axes in (None, axes(version.document.table))
    return gesture.table in (None, version.table_id) and has_its_axes


def _no_longer_excluded(ended: Sequence[tuple[int, str]]) -> DataError:
    rows = [f"{number} ({excerpt(why)})" if why.strip() else str(number) for number, why in ended]
    listed = ", ".join(rows[:_MOST_LISTED]) + (", …" if rows[_MOST_LISTED:] else "")
    return DataError("exclusions_ended", rows=listed) if rows[1:] else DataError("exclusion_ended", row=listed)

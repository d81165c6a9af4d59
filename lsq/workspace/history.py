"""Undo and redo."""

from msgspec.structs import replace

from lsq.workspace.document import Document

STEPS = 100
_CELLS = 10_000_000
"""A table so large that STEPS copies would pass this many cells gets fewer steps."""


class History:
    def __init__(self) -> None:
        self.past: list[Document] = []
        self.future: list[Document] = []

    def record(self, before: Document, after: Document) -> None:
        if after != before:
            cells = len(after.table.ids) * len(after.table.columns)
            steps = min(STEPS, max(3, _CELLS // max(cells, 1)))
            self.past = [*self.past, _shelved(before)][-steps:]
            self.future = []

    def undo(self, now: Document) -> Document:
        return _move(now, self.past, self.future)

    def redo(self, now: Document) -> Document:
        return _move(now, self.future, self.past)


def _move(now: Document, source: list[Document], target: list[Document]) -> Document:
    if not source:
        return now
    target.append(_shelved(now))
    return source.pop()


def _shelved(document: Document) -> Document:
    return replace(document, table=document.table.bare())

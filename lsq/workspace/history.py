"""Undo and redo."""

from msgspec.structs import replace

from lsq.workspace.document import Workspace

STEPS = 100
_CELLS = 10_000_000
"""A table so large that STEPS copies would pass this many cells gets fewer steps."""


class History:
    def __init__(self, now: Workspace) -> None:
        self.now = now
        self.past: list[Workspace] = []
        self.future: list[Workspace] = []

    def record(self, work: Workspace) -> None:
        """Make `work` current. A change of settings alone is not a step."""
        if replace(work, settings=self.now.settings) != self.now:
            cells = len(work.table.ids) * len(work.table.columns)
            steps = min(STEPS, max(3, _CELLS // max(cells, 1)))
            self.past = [*self.past, self._shelved()][-steps:]
            self.future = []
        self.now = work

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: list[Workspace], target: list[Workspace]) -> None:
        if source:
            target.append(self._shelved())
            work, settings = source.pop(), self.now.settings
            if work.trial != self.now.trial:  # An experiment sets these two, not the student.
                settings = replace(settings, mine=work.settings.mine, hidden=work.settings.hidden)
            self.now = replace(work, settings=settings)

    def _shelved(self) -> Workspace:
        return replace(self.now, table=self.now.table.bare())

"""The curve that /beyond opens on, for a student who has done no more than drag."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec.structs import replace

from lsq.tables.table import Table
from lsq.workspace.document import Document, Model, worked_example
from lsq.workspace.edits import Edit, MinimiseAlong, PlaceLine, PutPoints, RemoveRow, TryValues
from lsq.workspace.state import Activity, Workspace

ID = "curve:opening"
"""Its `Workspace.shown_id`, and the start of its `table_id` once it is the document."""
ARCH = Document(Table.of([("x", "1234567"), ("y", "2688963")]), model=Model("polynomial", degree=2))
"""Made up. A parabola is solved exactly, so it costs the server no search."""
ACTIVITY = Activity("curve", "opening", ARCH)
_UNTOUCHED = worked_example()


def is_wanted(document: Document) -> bool:
    """The worked example, dragged or not. A table from a link or a file comes without a line."""
    has_its_points = document.line is not None and document.table == _UNTOUCHED.table
    has_no_choices = (document.model, document.report) == (_UNTOUCHED.model, _UNTOUCHED.report)
    return has_no_choices and (has_its_points or document.dragged == _digest(document.table))


def only_drags(edits: Sequence[Edit]) -> bool:
    """Whether they only move, add or remove points on the board, or move the student's own line."""
    others = RemoveRow | PlaceLine | MinimiseAlong | TryValues
    return all(edit.dragged if isinstance(edit, PutPoints) else isinstance(edit, others) for edit in edits)


def noting_drags(before: Document, edits: Sequence[Edit], after: Document) -> Document:
    is_still_the_example = after.table is not before.table and only_drags(edits) and is_wanted(before)
    return replace(after, dragged=_digest(after.table)) if is_still_the_example else after


def is_shown(work: Workspace) -> bool:
    return work.shown_id == ID


def closed(work: Workspace) -> Workspace:
    return replace(work, activity=None) if is_shown(work) else work


def adopted(work: Workspace) -> Workspace:
    """As the student's document, which every page shows."""
    opened = work.opening(work.shown if is_shown(work) else ARCH)
    return replace(opened, table_id=ID + opened.table_id)


def is_adopted(work: Workspace) -> bool:
    return work.table_id.startswith(ID)


def _digest(table: Table) -> str:
    return sha256(f"{table.positions}{[column.digest for column in table.columns]}".encode()).hexdigest()[:16]

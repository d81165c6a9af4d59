"""The curve that /beyond opens on, for a student who has neither data nor a model of their own."""

from msgspec.structs import replace

from lsq.tables.table import Table
from lsq.workspace.document import Document, Model, worked_example
from lsq.workspace.state import Activity, Workspace

NAME = "opening"
ID = f"curve:{NAME}"
"""Its `Workspace.shown_id`."""
ARCH = Document(Table.of([("x", "1234567"), ("y", "2688963")]), model=Model("polynomial", degree=2))
"""Made up. A parabola is solved exactly, so it costs the server no search."""
_UNTOUCHED = worked_example()


def is_wanted(document: Document) -> bool:
    """The student's own line may have moved. A table from a link or a file comes without one."""
    return document.line is not None and replace(document, line=_UNTOUCHED.line) == _UNTOUCHED


def activity(work: Workspace) -> Activity:
    """As the student left it."""
    return Activity("curve", NAME, work.opening_curve or ARCH)


def closed(work: Workspace) -> Workspace:
    return replace(work, activity=None) if work.shown_id == ID else work


def forgotten(work: Workspace) -> Workspace:
    return replace(work, opening_curve=None)


def adopted(work: Workspace) -> Workspace:
    """As the student's document, which every page shows."""
    return forgotten(work.opening(work.opening_curve)) if work.opening_curve else work

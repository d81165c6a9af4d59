"""Work as the browser stores it: a small record, and columns that travel and are stored once, under their digests."""

import re
from collections.abc import Mapping
from hashlib import sha256

import msgspec

from lsq.tables.table import Column, Table
from lsq.workspace import saved, tabs
from lsq.workspace.document import Document
from lsq.workspace.state import Workspace


def lost(before: Workspace, after: Workspace) -> list[Document]:
    """The student's own work that a change has taken away. Their own line alone is not worth a record."""
    remaining = [_substance(document) for document in after.documents]
    return [document for document in before.own_work if _substance(document) not in remaining]


def columns(work: Workspace) -> dict[str, Column | tuple[int, ...]]:
    """As they are stored, by their digests. The row ids are as long as a column, and count as one."""
    tables = [document.table for document in work.documents]
    cells = {column.digest: column.stored for table in tables for column in table.columns}
    return cells | {table.ids_digest: table.ids for table in tables}


def outline(work: Workspace) -> str:
    """The saved form with `"#digest"` for each column; web/storage/database.js puts the columns back."""
    return saved.outline(work, _named, _named_ids).decode()


def assembled(outline: str, columns: Mapping[str, str]) -> bytes:
    """The saved form, given the JSON of each column by its digest."""
    whole = re.sub(r'"#([0-9a-f]{32})"', lambda name: columns.get(name[1], name[0]), outline)
    return whole.encode(errors="replace")


def shared_digest(work: Workspace) -> str:
    """Changes when there is something for the student's other tabs to take in."""
    return sha256(saved.outline(tabs.shared(work), _named, _named_ids)).hexdigest()[:16]


def digest(work: Workspace) -> str:
    """The same for copies of the same work, wherever the student was and however it was shown."""
    outlines = (saved.outline(Workspace(document), _named) for document in work.own_work)
    written = (line.text.encode(errors="replace") for line in work.notebook.lines)
    papers = map(msgspec.json.encode, work.homework.begun)
    plan = msgspec.json.encode(work.plan) if work.plan else b""
    return sha256(b"".join((*outlines, *papers, *written, plan))).hexdigest()[:16]


def _substance(document: Document) -> tuple[object, ...]:
    return document.table.columns, document.model, document.report


def _named(column: Column) -> str:
    return f"#{column.digest}"


def _named_ids(table: Table) -> str:
    return f"#{table.ids_digest}"

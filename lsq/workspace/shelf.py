"""Work as the browser stores it: a small record, and columns that travel and are stored once, under their digests."""

from hashlib import sha256

from msgspec.structs import replace

from lsq.tables.table import Column
from lsq.workspace import saved
from lsq.workspace.document import Settings, Workspace


def pieces(work: Workspace) -> list[Workspace]:
    """What is on the board, and what has been set aside for it."""
    return [replace(work, kept=None), work.kept] if work.kept else [work]


def lost(before: Workspace, after: Workspace) -> list[Workspace]:
    """The student's own pieces of work that a change has taken away."""
    remaining = [(piece.table.columns, piece.model) for piece in pieces(after)]
    return [piece for piece in pieces(before) if piece.is_own and (piece.table.columns, piece.model) not in remaining]


def columns(work: Workspace) -> dict[str, Column]:
    return {column.digest: column for piece in pieces(work) for column in piece.table.columns}


def outline(work: Workspace) -> str:
    """The saved form with `"#digest"` for each column; web/shelf.js puts the columns back."""
    return saved.save(work, ids=True, column=_named).decode()


def digest(work: Workspace) -> str:
    """The same for copies of the same work, whatever their settings."""
    return sha256(saved.save(replace(work, settings=Settings()), column=_named)).hexdigest()[:16]


def _named(column: Column) -> str:
    return f"#{column.digest}"

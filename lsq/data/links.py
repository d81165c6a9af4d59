"""What a link's query does to a workspace."""

from collections.abc import Mapping

import msgspec

from lsq.core.errors import DataError, excerpt
from lsq.core.line import read_columns
from lsq.data.edits import Set
from lsq.data.table import MAX_ROWS, Table
from lsq.data.workspace import Workspace

SETTINGS = ("lang", "notation", "step")


def follow(query: Mapping[str, str], work: Workspace) -> Workspace:
    """The workspace that a link asks for. Its settings override the student's; unknown names are ignored."""
    if "x" in query or "y" in query:
        work = work.load(_points(query.get("x", ""), query.get("y", "")))
    for name in SETTINGS:
        if name in query:
            try:
                work = Set({name: query[name]}).apply(work)
            except msgspec.ValidationError:
                raise DataError("link_setting", name=name, value=excerpt(query[name])) from None
    return work


def _points(x: str, y: str) -> Table:
    # A query turns the + of 1e+5 into a space.
    xs, ys = (
        [cell.strip().replace("e ", "e+").replace("E ", "E+") for cell in text.split(",") if text] for text in (x, y)
    )
    if max(len(xs), len(ys)) > MAX_ROWS:
        raise DataError("too_many_rows", limit=MAX_ROWS)
    read_columns(x=xs, y=ys)
    return Table.of([("x", xs), ("y", ys)])

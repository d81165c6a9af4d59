"""A workspace as a file, in browser storage or in a link; docs/data.md describes the format."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.core.sums import Line
from lsq.tables.examples import EXAMPLES
from lsq.tables.reading import MAX_FILE
from lsq.tables.table import MAX_ROWS, Column, Table, number_in
from lsq.workspace.document import Model, Settings, Trial, Workspace

VERSION = 1
_Ratio = Annotated[str, Meta(pattern=r"^-?[0-9]{1,2000}(/[1-9][0-9]{0,1999})?$")]
_Index = Annotated[int, Meta(ge=0, lt=2**53)]


class _Envelope(Struct):
    format: Literal["lsq"]
    version: int


class _SavedLine(Struct):
    intercept: _Ratio
    slope: _Ratio


class _Saved(_Envelope, omit_defaults=True, forbid_unknown_fields=True):
    columns: Annotated[tuple[Column, ...], Meta(min_length=1)]
    x: _Index
    y: _Index
    sigma: _Index | None = None
    ids: tuple[_Index, ...] | None = None
    example: str | None = None
    line: _SavedLine | None = None
    settings: Settings = field(default_factory=Settings)
    model: Model = field(default_factory=Model)
    trial: Trial | None = None
    kept: "_Saved | None" = None


def save(work: Workspace, ids: bool = False, column: Callable[[Column], Any] = lambda column: column) -> bytes:
    """Browser storage keeps the row ids too, for the edits stored beside it, and writes something else for a column."""
    return msgspec.json.encode(_saved(work, ids, column))


def _saved(work: Workspace, ids: bool, column: Callable[[Column], Any]) -> _Saved:
    table = work.table
    line = _SavedLine(str(work.line.intercept), str(work.line.slope)) if work.line else None
    return _Saved(
        "lsq",
        VERSION,
        tuple(map(column, table.columns)),
        table.x,
        table.y,
        table.sigma,
        table.ids if ids else None,
        table.example,
        line,
        work.settings,
        _rekeyed(work.model, zip(table.ids, range(len(table.ids)))),
        work.trial,
        _saved(work.kept, ids, column) if work.kept else None,
    )


def _rekeyed(model: Model, keys: Iterable[tuple[int, int]]) -> Model:
    """Exclusions are kept by row id, and saved by row position."""
    return replace(model, excluded={new: model.excluded[old] for old, new in keys if old in model.excluded})


def looks_saved(data: bytes) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', data))


def load(data: bytes) -> Workspace:
    if len(data) > MAX_FILE:
        raise DataError("too_large", limit=MAX_FILE // 2**20)
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Envelope).version
        if version != VERSION:
            raise DataError("saved_version", version=version, known=VERSION)
        saved = msgspec.json.decode(data, type=_Saved)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise DataError("saved_damaged") from None
    return _opened(saved)


def _opened(saved: _Saved) -> Workspace:
    rows = len(saved.columns[0].cells)
    if rows > MAX_ROWS:
        raise DataError("too_many_rows", limit=MAX_ROWS)
    ids = tuple(range(rows)) if saved.ids is None else saved.ids
    line = Line(Fraction(saved.line.intercept), Fraction(saved.line.slope)) if saved.line else None
    if (
        {len(ids), len(set(ids)), *(len(column.cells) for column in saved.columns)} != {rows}
        or max(saved.x, saved.y, saved.sigma or 0) >= len(saved.columns)
        or (line and max(abs(line.intercept), abs(line.slope)) > 10**300)
        or (saved.kept and saved.kept.kept)
    ):
        raise DataError("saved_damaged")
    example = saved.example if saved.example in EXAMPLES else None
    return Workspace(
        Table(saved.columns, ids, saved.x, saved.y, saved.sigma, example).checked(),
        line,
        saved.settings,
        _rekeyed(saved.model, enumerate(ids)),
        saved.trial,
        _opened(saved.kept) if saved.kept else None,
    )


def as_csv(table: Table) -> bytes:
    """With a byte-order mark, which Excel needs in order to read UTF-8."""

    def inert(cell: str) -> str:
        """An apostrophe keeps a spreadsheet from running text as a formula."""
        return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) and number_in(cell) is None else cell

    file = io.StringIO()
    csv.writer(file).writerows(zip(*(map(inert, (column.name, *column.cells)) for column in table.columns)))
    return file.getvalue().encode("utf-8-sig")

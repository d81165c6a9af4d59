"""A paste or a file to a table: split it into cells, find the table among them, then read each column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lsq.core.errors import DataError, excerpt
from lsq.core.numbers import Mark
from lsq.data.reading import cells, text, workbook
from lsq.data.reading.dates import Order
from lsq.data.reading.grid import Grid, Question
from lsq.data.reading.layout import Layout, find_table, is_laid_along_rows
from lsq.data.table import MAX_COLUMNS, MAX_ROWS, MAX_TABLE, Column, Table, split_unit

MAX_FILE = 20 * 2**20
_COUNTERS = {"", "#", "no", "no.", "nr", "index", "id", "trial", "番号", "回"}


@dataclass(frozen=True)
class Choices:
    """What the student has said. None leaves it to the reader, which asks if it cannot tell."""

    x: str | int | None = None
    """A column's name, or its position from 1."""
    y: str | int | None = None
    sigma: str | int | None = None
    sheet: str | None = None
    decimal: Mark | None = None
    dates: Order | None = None
    variables: Literal["columns", "rows"] | None = None
    header: bool = False
    """The first row holds names even though they look like numbers."""


@dataclass(frozen=True)
class Reading:
    table: Table
    lines: list[int]
    """Where each row of the table was in the source."""
    skipped: list[tuple[int, DataError]]
    """Each line that gave no point, with the reason."""
    turned: bool
    sheet: str


def split(source: bytes | str, sheet: str | None = None, max_rows: int = MAX_ROWS) -> Grid:
    if len(source) > MAX_FILE:
        raise DataError("too_large", limit=MAX_FILE // 2**20)
    if isinstance(source, bytes) and workbook.is_workbook(source):
        return workbook.split(source, sheet, max_rows)
    return text.split(source if isinstance(source, str) else text.decode(source), max_rows)


def interpret(grid: Grid, choices: Choices, lang: str = "en", max_rows: int = MAX_ROWS) -> Reading:
    turned = choices.variables == "rows"
    if turned:
        grid = grid.turned()
    elif choices.variables is None and is_laid_along_rows(grid):
        raise Question("variables", ("columns", "rows"))
    if grid.width > MAX_COLUMNS:
        raise DataError("too_many_columns", limit=MAX_COLUMNS)
    layout = cells.with_whole_dates(find_table(grid, choices.header))
    if len(layout.lines) > max_rows:
        raise DataError("too_many_rows", limit=max_rows)
    # Before the slow work; saving a cell takes three bytes more than its text.
    if sum(len("".join(column)) + 3 * len(column) for column in layout.columns) > MAX_TABLE:
        raise DataError("too_large", limit=MAX_FILE // 2**20)
    x, y, sigma = _roles(layout, choices)
    read = cells.read_columns(layout, grid.separator, {x, y, sigma}, choices.decimal, choices.dates, lang)
    columns = tuple(Column(name, texts) for name, texts in read)
    table = Table(columns, tuple(range(len(layout.lines))), x, y, sigma).checked(max_rows)
    faults = [
        (layout.lines[row], DataError("in_column", column=excerpt(table.column(role).name), cause=fault))
        for row, (role, fault) in table.faults.items()
    ]
    return Reading(table, layout.lines, sorted(layout.skipped + faults, key=lambda item: item[0]), turned, grid.sheet)


def read(source: bytes | str, choices: Choices = Choices(), lang: str = "en", max_rows: int = MAX_ROWS) -> Reading:
    return interpret(split(source, choices.sheet, max_rows), choices, lang, max_rows)


def _roles(layout: Layout, choices: Choices) -> tuple[int, int, int | None]:
    """The chosen columns; failing that those named x and y, then the first numbers that are not a row count."""
    x, y, sigma = (None if c is None else _find(layout.names, c) for c in (choices.x, choices.y, choices.sigma))
    free = [k for k in layout.numeric if k not in (x, y, sigma)]
    quantities = [split_unit(name)[0].casefold() for name in layout.names]
    if len(free) > 2 and any(quantities) and quantities[free[0]] in _COUNTERS:
        first = [cell.lstrip("0") or "0" for cell in layout.columns[free[0]][:3]]
        free = free[1:] if first in (["0", "1", "2"], ["1", "2", "3"]) else free
    if {"x", "y"} <= {name.casefold() for name in layout.names}:
        free.sort(key=lambda k: {"x": 0, "y": 1}.get(quantities[k], 2))
    if len(free) < (x, y).count(None):
        raise DataError("no_table")
    x = free.pop(0) if x is None else x
    return x, free[0] if y is None else y, sigma


def _find(names: Sequence[str], wanted: str | int) -> int:
    name = str(wanted).strip()
    for candidates in (names, [split_unit(n)[0] for n in names]) if isinstance(wanted, str) else ():
        if name in candidates:
            return candidates.index(name)
    if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(names):
        return int(name) - 1
    listed = ", ".join(f"{k} {excerpt(n)}".strip() for k, n in enumerate(names[:12], 1))
    raise DataError("no_column", column=excerpt(name), columns=listed)

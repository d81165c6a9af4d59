"""The student's data: columns of text, and the points that can be read from them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from itertools import compress
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from lsq.core.caching import cached_property
from lsq.core.errors import DataError, excerpt
from lsq.core.line import LineFit
from lsq.core.numbers import parse_number
from lsq.core.observations import Observations
from lsq.core.sums import Sums
from lsq.tables.recipe import Recipe

Role: TypeAlias = Literal["x", "y", "sigma"]
RowId: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]
"""One that JavaScript can hold."""
AXES: tuple[Role, ...] = ("x", "y")

MAX_ROWS = 20_000
MAX_COLUMNS = 500
DRAGGABLE = 2_000
MAX_CELL = 2_000
MAX_TABLE = 20_000_000
"""Bytes as saved, so that any table that is accepted can be saved and opened again."""


def number_in(cell: str) -> Decimal | None:
    try:
        return parse_number(cell) if cell else None
    except DataError:
        return None


def fault_in(cell: str) -> DataError | None:
    try:
        parse_number(cell)
    except DataError as error:
        return error.with_traceback(None)
    return None


def _digest(value: object) -> str:
    return sha256(json.encode(value)).hexdigest()[:32]


class Column(Struct, frozen=True, dict=True, omit_defaults=True):
    """Cells keep the text that was typed: 1.20 stays 1.20, and a typo stays there to be mended."""

    name: str
    cells: tuple[str, ...]
    recipe: Recipe | None = None
    digits: tuple[str, ...] = ()
    """A computed column's values in full. Its cells are rounded for reading."""

    @cached_property
    def values(self) -> list[Decimal | None]:
        return [self.value(row) for row in range(len(self.cells))]

    @cached_property
    def distinct(self) -> frozenset[str]:
        return frozenset(self.cells)

    def value(self, row: int) -> Decimal | None:
        if self.recipe:
            return Decimal(self.digits[row]) if self.digits[row] else None
        return number_in(self.cells[row])

    def with_cells(self, written: Mapping[int, str]) -> "Column":
        """A measured column, with new text in these rows. The others are not read again."""
        cells = list(self.cells)
        for row, text in written.items():
            cells[row] = text
        column = Column(self.name, tuple(cells))
        if "values" in vars(self) and not self.recipe:
            values = vars(column)["values"] = list(self.values)
            for row in written:
                values[row] = column.value(row)
        return column

    def with_rows(self, change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> "Column":
        return replace(self, cells=change(self.cells), digits=change(self.digits) if self.recipe else ())

    @property
    def stored(self) -> "Column":
        """What is computed is worked out again on opening."""
        return Column("", (), self.recipe) if self.recipe else self

    @cached_property
    def digest(self) -> str:
        return _digest(self.stored)

    @cached_property
    def size(self) -> int:
        if max(len(self.name), *map(len, self.cells), 0) > MAX_CELL:
            raise DataError("long_cell", limit=MAX_CELL)
        return len(json.encode(self.stored))


def blame(column: Column, cause: DataError) -> DataError:
    return DataError("in_column", column=excerpt(column.name), cause=cause)


@dataclass(frozen=True)
class Points:
    """The rows whose x and y are both numbers."""

    rows: list[int]
    x: list[Decimal]
    y: list[Decimal]

    @cached_property
    def sums(self) -> Sums:
        return Sums.of(self.x, self.y)

    @cached_property
    def fit(self) -> LineFit | DataError:
        """The plain least-squares line, or the reason that there is none."""
        try:
            return LineFit(Observations([self.x], self.y), self.sums)
        except DataError as error:
            return error.with_traceback(None)


class Table(Struct, frozen=True, dict=True):
    """Rows have ids that never change, so that an edit still in flight finds its row."""

    columns: tuple[Column, ...]
    ids: tuple[int, ...]
    x: int = 0
    y: int = 1
    sigma: int | None = None
    example: str | None = None
    """The published data that these are. Its caption and credit are true of no others, so any change ends it."""
    sigma_x: int | None = None
    group: int | None = None
    """A column of labels. Like `sigma_x`, it serves the model and is not on the board."""

    @classmethod
    def of(cls, columns: Iterable[tuple[str, Sequence[str]]], example: str | None = None) -> "Table":
        made = tuple(Column(name, tuple(cells)) for name, cells in columns)
        return cls(made, tuple(range(len(made[0].cells))), example=example)

    @property
    def roles(self) -> dict[Role, int]:
        roles: dict[Role, int] = {"x": self.x, "y": self.y}
        return roles if self.sigma is None else roles | {"sigma": self.sigma}

    @property
    def positions(self) -> dict[str, int]:
        """Every field that names a column, and does now."""
        named = {name: getattr(self, name) for name in ("x", "y", "sigma", "sigma_x", "group")}
        return {name: k for name, k in named.items() if k is not None}

    @property
    def computed(self) -> dict[int, Recipe]:
        return {k: column.recipe for k, column in enumerate(self.columns) if column.recipe}

    def column(self, role: Role) -> Column:
        return self.columns[self.roles[role]]

    def pair(self, row: int) -> tuple[str, str]:
        return self.column("x").cells[row], self.column("y").cells[row]

    def matches(self, other: "Table") -> dict[int, int]:
        """The other table's id for each point that it also has. Equal points are paired in order."""
        ours, theirs = self.points, other.points
        spare: dict[tuple[Decimal, Decimal], list[int]] = {}
        for row, x, y in reversed(list(zip(theirs.rows, theirs.x, theirs.y))):
            spare.setdefault((x, y), []).append(other.ids[row])
        return {self.ids[row]: ids.pop() for row, x, y in zip(ours.rows, ours.x, ours.y) if (ids := spare.get((x, y)))}

    def is_mostly_in(self, other: "Table") -> bool:
        return 2 * len(self.matches(other)) > len(self.points.rows)

    def column_label(self, index: int) -> str:
        """Numbered, since a menu tells its entries apart by their text."""
        return f"{index + 1}. {excerpt(self.columns[index].name, 40)}"

    def label(self, row: int) -> str:
        """A point as a menu lists it."""
        return "{}: ({}, {})".format(row + 1, *map(excerpt, self.pair(row)))

    @cached_property
    def ids_digest(self) -> str:
        return _digest(self.ids)

    @cached_property
    def points(self) -> Points:
        xs, ys = self.column("x").values, self.column("y").values
        usable = [x is not None and y is not None for x, y in zip(xs, ys)]
        columns: tuple[Any, ...] = (range(len(xs)), xs, ys)
        return Points(*(list(compress(column, usable)) for column in columns))

    @cached_property
    def faults(self) -> dict[int, tuple[Role, DataError]]:
        """Why each row that is not a point was left out. A wholly blank row needs no reason."""
        faults: dict[int, tuple[Role, DataError]] = {}
        roles: tuple[Role, ...] = ("y", "x")
        for row in sorted(set(range(len(self.ids))) - set(self.points.rows)):
            if any(column.cells[row].strip() for column in self.columns):
                for role in roles:
                    if fault := fault_in(self.column(role).cells[row]):
                        faults[row] = role, fault
        return faults

    def checked(self, max_rows: int = MAX_ROWS) -> "Table":
        """This table, if it is within the limits."""
        if len(self.ids) > max_rows:
            raise DataError("too_many_rows", limit=max_rows)
        if len(self.columns) - len(self.computed) > MAX_COLUMNS:
            raise DataError("too_many_columns", limit=MAX_COLUMNS)
        if sum(column.size for column in self.columns) > MAX_TABLE:
            raise DataError("too_large", limit=MAX_TABLE // 10**6)
        return self

    def put(self, changes: Mapping[int, Mapping[Role, str]]) -> "Table":
        """`write`, by role."""
        roles = self.roles
        return self.write({i: {roles[r]: text for r, text in row.items() if r in roles} for i, row in changes.items()})

    def write(self, changes: Mapping[int, Mapping[int, str]]) -> "Table":
        """Write measured cells by row id and column. An id that is new adds a row."""
        ids = tuple(dict.fromkeys((*self.ids, *changes)))
        if len(ids) > MAX_ROWS:
            raise DataError("too_many_rows", limit=MAX_ROWS)
        position = {row_id: row for row, row_id in enumerate(ids)}
        added = ("",) * (len(ids) - len(self.ids))
        columns = [c.with_rows(lambda cells: cells + added) if added else c for c in self.columns]
        for k in {k for cells in changes.values() for k in cells}:
            written = {position[row_id]: cells[k] for row_id, cells in changes.items() if k in cells}
            columns[k] = columns[k].with_cells(written)
        example = self.example if tuple(columns) == self.columns else None
        return replace(self, columns=tuple(columns), ids=ids, example=example).checked()

    def remove(self, row_id: int) -> "Table":
        if row_id not in self.ids:
            return self
        row = self.ids.index(row_id)
        columns = tuple(c.with_rows(lambda cells: cells[:row] + cells[row + 1 :]) for c in self.columns)
        return replace(self, columns=columns, ids=self.ids[:row] + self.ids[row + 1 :], example=None)

    def head(self, count: int) -> "Table":
        columns = tuple(column.with_rows(lambda cells: cells[:count]) for column in self.columns)
        return replace(self, columns=columns, ids=self.ids[:count])

    def rename(self, index: int, name: str) -> "Table":
        """A computed column takes its heading from its recipe, once it is refreshed."""
        old = self.columns[index]
        new = replace(old, recipe=replace(old.recipe, heading=name)) if old.recipe else replace(old, name=name)
        return replace(self, columns=(*self.columns[:index], new, *self.columns[index + 1 :])).checked()

    def bare(self) -> "Table":
        """The same table without its cached numbers, which take far more memory than its text."""
        return replace(self, columns=tuple(replace(c) for c in self.columns))

"""Cells as a source laid them out, before any table is found among them."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import zip_longest
from string import ascii_uppercase
from typing import TypeVar

from lsq.core.caching import cached_property
from lsq.core.errors import DataError, excerpt
from lsq.core.numbers import fold
from lsq.tables.table import MAX_COLUMNS

SPARE_ROWS = 1_000
"""Room past the row limit for titles and notes."""
_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7}) ?[:~-] ?\$?([A-Z]{1,3})\$?([0-9]{1,7})")
Item = TypeVar("Item")


def count_filled(row: Iterable[str]) -> int:
    return sum(1 for cell in row if cell)


def spread(items: Sequence[Item], about: int) -> Sequence[Item]:
    """About so many, from all along. The stride is odd, since some loggers fill alternate rows."""
    stride = len(items) // about
    return items[:: stride + 1 if stride % 2 == 0 else stride]


def column_letters(index: int) -> str:
    """0 is A, and 26 is AA."""
    earlier, last = divmod(index, 26)
    return (column_letters(earlier - 1) if earlier else "") + ascii_uppercase[last]


def column_index(letters: str) -> int:
    return reduce(lambda total, letter: 26 * total + ascii_uppercase.index(letter) + 1, letters, 0) - 1


@dataclass(frozen=True)
class Area:
    """A rectangle of the source, both ends included. Lines count from 1 and columns from 0."""

    top: int
    bottom: int
    left: int
    right: int

    @classmethod
    def read(cls, text: str) -> "Area":
        """As a spreadsheet writes it: B3:D20."""
        corners = _RANGE.fullmatch(fold(text).upper())
        if not corners:
            raise DataError("bad_range", text=excerpt(text))
        top, bottom = sorted(map(int, corners.group(2, 4)))
        left, right = sorted(map(column_index, corners.group(1, 3)))
        return cls(top, bottom, left, right)

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"


@dataclass(frozen=True)
class SourceGrid:
    lines: list[int]
    """The source line of each row. Blank rows are gone, so they show as gaps."""
    rows: list[list[str]]
    separator: str
    """Empty for a workbook."""
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str = ""
    """That of a text file."""
    left: int = 0
    """The source column of each row's first cell."""
    hidden_lines: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    repeats: frozenset[tuple[int, int]] = field(default=frozenset(), repr=False)
    """The line and column of each cell that only repeats the merged cell above it."""
    shared_lines: frozenset[int] = frozenset()
    """Headings that it takes from a table further up."""
    source: Area | None = None
    """The cells that it was turned from, if it was."""

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def extent(self) -> Area:
        first = min(next(k for k, cell in enumerate(row) if cell) for row in self.rows)
        last = max(len(row) - next(k for k, cell in enumerate(reversed(row)) if cell) for row in self.rows) - 1
        top = next((line for line in self.lines if line not in self.shared_lines), self.lines[0])
        return Area(top, self.lines[-1], self.left + first, self.left + last)

    def only(self, rows: Iterable[int]) -> "SourceGrid":
        """The rows at these positions."""
        kept = list(rows)
        return replace(self, lines=[self.lines[k] for k in kept], rows=[self.rows[k] for k in kept])

    def columns(self, start: int, stop: int) -> "SourceGrid":
        """The cells at these positions in each row."""
        cut = replace(self, rows=[row[start:stop] for row in self.rows], left=self.left + start)
        return cut.only(k for k, row in enumerate(cut.rows) if any(row))

    def within(self, area: Area) -> "SourceGrid":
        rows = self.only(k for k, line in enumerate(self.lines) if area.top <= line <= area.bottom)
        return rows.columns(max(0, area.left - self.left), max(0, area.right + 1 - self.left))

    def follows_gap(self, row: int) -> bool:
        """Whether an empty row stands above this one."""
        return row > 0 and not self.hidden_lines.issuperset(range(self.lines[row - 1] + 1, self.lines[row]))

    def has_gap(self, above: int, below: int) -> bool:
        """Whether an empty row stands between these two lines."""
        return any(map(self.follows_gap, range(bisect(self.lines, above), bisect(self.lines, below))))

    def turned(self) -> "SourceGrid":
        """Its lines are the source's columns, from 1."""
        if len(self.rows) > MAX_COLUMNS:
            raise DataError("too_many_columns", limit=MAX_COLUMNS)
        if self.width * len(self.rows) > 10_000_000:
            raise DataError("too_large", limit=20)
        # A title would become a column with nothing in it but its name.
        rows = list(zip_longest(*(row for row in self.rows if count_filled(row) > 1), fillvalue=""))
        kept = [k for k, row in enumerate(rows) if any(row)]
        lines = [self.left + k + 1 for k in kept]
        hidden = frozenset(column + 1 for column in self.hidden_columns)
        turned = SourceGrid(lines, [list(rows[k]) for k in kept], self.separator, self.sheets, self.sheet)
        return replace(turned, hidden_lines=hidden, source=self.extent if self.rows else None)

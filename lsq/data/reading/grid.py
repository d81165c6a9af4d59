"""Cells as a source laid them out, before any table is found among them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from lsq.core.errors import DataError
from lsq.core.numbers import Mark, fold, spell
from lsq.data.reading.dates import is_clock, is_date
from lsq.data.table import MAX_COLUMNS
from lsq.data.units import UNIT

SPARE_ROWS = 1_000
"""Room past the row limit for titles and notes."""
MEASURE = re.compile(rf"(?P<before>[$€£¥]?)\s*(?P<number>.*?[0-9])\s*(?P<after>{UNIT}(?:/{UNIT})?|[$€£¥]|)")
"""A number with its unit in the same cell."""


class Question(DataError):
    """The source can be read in more than one way. `about` names the choice that would settle it."""

    def __init__(self, about: str, answers: tuple[str, ...], **arguments: object) -> None:
        super().__init__(f"ask_{about}", **arguments)
        self.about, self.answers = about, answers


@dataclass(frozen=True)
class Grid:
    lines: list[int]
    """The source line of each row. Blank rows are gone, so they show as gaps."""
    rows: list[list[str]]
    separator: str
    """Empty for a workbook."""
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def turned(self) -> "Grid":
        if len(self.rows) > MAX_COLUMNS:
            raise DataError("too_many_columns", limit=MAX_COLUMNS)
        if self.width * len(self.rows) > 10_000_000:
            raise DataError("too_large", limit=20)
        # A title would become a column with nothing in it but its name.
        rows = list(zip_longest(*(row for row in self.rows if sum(map(bool, row)) > 1), fillvalue=""))
        kept = [k for k, row in enumerate(rows) if any(row)]
        return Grid([k + 1 for k in kept], [list(rows[k]) for k in kept], self.separator, self.sheets, self.sheet)


def is_number(cell: str) -> bool:
    first: Mark = "," if "," in cell else "."
    return not cell.endswith(",") and bool(spell(cell, first) or spell(cell, "." if first == "," else ","))


def is_value(cell: str) -> bool:
    """Whether a cell could be a measurement: a number with either decimal mark or with a unit, a date or a time."""
    if not cell or len(cell) > 200:
        return False
    if is_number(cell) or is_date(cell) or is_clock(cell):
        return True
    measure = MEASURE.fullmatch(fold(cell))
    return bool(measure and is_number(measure["number"]))

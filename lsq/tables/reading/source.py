"""A source's tables, and the one that the student means."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from lsq.core.caching import cached_property
from lsq.core.errors import DataError, excerpt
from lsq.tables.reading.choices import Choices, ReadingQuestion
from lsq.tables.reading.find_tables import find_tables, stacked
from lsq.tables.reading.grid import Area, SourceGrid
from lsq.tables.reading.layout import Layout, is_laid_along_rows, lay_out
from lsq.tables.reading.roles import matching
from lsq.tables.reading.values import is_data
from lsq.tables.table import MAX_COLUMNS

LISTED = 12
"""How many tables a question describes. Any can still be chosen by its number or its range."""
_SEARCHED = 100


@dataclass(frozen=True, eq=False)
class Source:
    grid: SourceGrid

    @cached_property
    def visible(self) -> SourceGrid:
        return _visible(self.grid)

    @cached_property
    def tables(self) -> list[SourceGrid]:
        return find_tables(self.visible)

    @cached_property
    def can_be_pooled(self) -> bool:
        """Whether the tables are stacked, under the same names."""
        shapes = {(table.left, *_names(table, Choices())) for table in self.tables[:_SEARCHED]}
        return len(self.tables) > 1 and len(shapes) == 1

    def describe(self, number: int) -> str:
        """A table, by its number from 1: its title or names, and where it is."""
        table = self.tables[number - 1]
        names = _names(table, Choices())
        above = takewhile(lambda row: not is_data(row), table.rows)
        titles = [" ".join(filter(None, row)).strip("#% ") for row in above if _is_title(row, names)]
        parts = [excerpt(title, 24) for title in titles[-1:]] + [excerpt(", ".join(filter(None, names)), 36)]
        return f"{' · '.join(filter(None, parts))} ({table.extent})".strip()

    def chosen(self, choices: Choices) -> tuple[SourceGrid, Layout]:
        """The part of the grid to read, and its layout. Raises a Question rather than guess among tables."""
        part = self._part(choices)
        if choices.hidden_rows and part.lines:
            part = self.grid.within(replace(part.extent, bottom=self._last_hidden_after(part.lines[-1])))
        if choices.variables == "rows":
            part = part.turned() if choices.hidden_rows else _visible(part.turned())
        elif choices.variables is None and not choices.heading_row and is_laid_along_rows(part):
            raise ReadingQuestion("variables", ("columns", "rows"))
        if part.width > MAX_COLUMNS:
            raise DataError("too_many_columns", limit=MAX_COLUMNS)
        return part, lay_out(part, choices)

    def _last_hidden_after(self, line: int) -> int:
        while line + 1 in self.grid.hidden_lines:
            line += 1
        return line

    def _part(self, choices: Choices) -> SourceGrid:
        if choices.range:
            return self.visible.within(Area.read(choices.range))
        if choices.table == "all" and (self.can_be_pooled or len(self.tables) == 1):
            return self.visible
        if choices.table:
            numbered = {str(number): table for number, table in enumerate(self.tables, 1)}
            if choices.table not in numbered:
                raise DataError("no_such_table", table=excerpt(choices.table), count=len(self.tables))
            return numbered[choices.table]
        if len(self.tables) == 1:
            return self.tables[0]
        return self._named(choices)

    def _named(self, choices: Choices) -> SourceGrid:
        """The only table with the names or the heading row that were asked for."""
        wanted = [name for name in (choices.x, choices.y) if isinstance(name, str) and not choices.are_positions]

        def is_meant(table: SourceGrid) -> bool:
            has_row = not choices.heading_row or table.lines[0] <= choices.heading_row <= table.lines[-1]
            return has_row and all(matching(_names(table, choices), name) for name in wanted)

        if len(self.tables) <= _SEARCHED:
            meant = list(filter(is_meant, self.tables))
            # Columns on both sides of an empty one may have been asked for: then it was only a spacer.
            if not meant or choices.are_positions:
                meant = list(filter(is_meant, stacked(self.visible)))
            if len(meant) == 1 and not self._may_be_a_fragment(meant[0], choices):
                return meant[0]
        numbers = range(1, min(len(self.tables), LISTED) + 1)
        answers = (*map(str, numbers), *(["all"] if self.can_be_pooled else []))
        listed = "; ".join(f"{number}. {self.describe(number)}" for number in numbers)
        raise ReadingQuestion("table", answers, count=len(self.tables), tables=listed)

    def _may_be_a_fragment(self, table: SourceGrid, choices: Choices) -> bool:
        """Whether it has few of the rows, and another table starts under it with no empty row between."""
        is_touched = any(other.lines[0] == table.lines[-1] + 1 for other in self.tables)
        return is_touched and 2 * len(table.rows) < len(self.visible.rows) and not choices.heading_row

    def left_out(self, part: SourceGrid, choices: Choices) -> dict[int, DataError]:
        """Hidden rows; and, if there is only one table, the rows of numbers outside it."""
        if choices.variables == "rows":
            return {} if choices.hidden_rows else {line: DataError("hidden_row") for line in part.hidden_lines}
        skipped = {}
        if len(self.tables) == 1 and not choices.range and len(part.rows) < len(self.visible.rows):
            inside, rows = set(part.lines), zip(self.visible.lines, self.visible.rows)
            skipped = {line: DataError("outside_table") for line, row in rows if line not in inside and is_data(row)}
        if self.grid.hidden_lines and not choices.hidden_rows:
            span = range(part.lines[0], self._last_hidden_after(part.lines[-1]) + 1)
            hidden = self.grid.hidden_lines.intersection(self.grid.lines)
            skipped |= {line: DataError("hidden_row") for line in hidden if line in span}
        return skipped


def _visible(grid: SourceGrid) -> SourceGrid:
    if not grid.hidden_lines:
        return grid
    return grid.only(k for k, line in enumerate(grid.lines) if line not in grid.hidden_lines)


def _is_title(row: list[str], names: list[str]) -> bool:
    words = set(re.findall(r"\w+", " ".join(row)))
    return not words <= set(re.findall(r"\w+", " ".join(names)))


def _names(table: SourceGrid, choices: Choices) -> list[str]:
    """From its first rows alone; none if it cannot be read without a question."""
    try:
        top = table.turned() if choices.variables == "rows" else table
        return lay_out(top.only(range(min(len(top.rows), 80))), replace(choices, heading_row=None)).names
    except DataError:
        return []

"""Find every table in a grid, stacked or side by side. Which one is meant is for the student to say."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import groupby, islice, pairwise, takewhile

from lsq.core.caching import cached_property
from lsq.tables.reading.grid import SourceGrid, count_filled
from lsq.tables.reading.headings import cells_of
from lsq.tables.reading.values import (
    is_comment,
    is_data,
    is_failed,
    is_in_order,
    is_total_label,
    is_value,
    value_columns,
)
from lsq.tables.table import number_in
from lsq.units.uncertainties import names_uncertainty

_LETTER = re.compile(r"[^\W\d_]")
_SAMPLE = 50
"""How many rows of a block, and cells of a row, are looked at to tell what it is."""


@dataclass
class _Block:
    """Rows of values, and the rows of words just above them. All are positions in the grid."""

    grid: SourceGrid
    words: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)

    @cached_property
    def data(self) -> list[list[str]]:
        """Its first three rows of data."""
        return list(islice(filter(is_data, (self.grid.rows[k] for k in self.values[:1000])), 3))

    @cached_property
    def columns(self) -> set[int]:
        return {k for row in self.data for k in value_columns(row[:_SAMPLE])}

    @cached_property
    def headings(self) -> list[int]:
        """Those of its rows of words that put a name over two columns of values or more."""
        columns, width = self.columns, len(next(iter(self.data), ()))

        def names_columns(row: list[str]) -> bool:
            names = {cell for k, cell in enumerate(cells_of(row, width, self.grid.separator)) if k in columns and cell}
            is_caption = len(names) == 2 and any(map(is_value, names))
            return len(names) > 1 and not is_caption

        return [k for k in self.words if names_columns(self.grid.rows[k])][-4:]


def find_tables(grid: SourceGrid) -> list[SourceGrid]:
    """From top to bottom, and then from left to right. Each has its own title and headings."""

    def place(table: SourceGrid) -> tuple[int, int]:
        return next((line for line, row in zip(table.lines, table.rows) if is_data(row)), 0), table.left

    found = [table for part in _side_by_side(grid) for band in stacked(part) for table in _side_by_side(band)]
    return sorted((run for table in found for run in _under_repeated_names(table)), key=place)


def _side_by_side(grid: SourceGrid) -> list[SourceGrid]:
    """Cut at an empty column that has a table on each side, and cut off the workings beyond one."""
    empty = set(range(grid.width))
    for row in grid.rows:
        if count_filled(row) > 1:  # A title may stand over the gap.
            empty = {k for k in empty if k >= len(row) or not row[k]}
        if not empty:
            return [grid]
    groups = [list(columns) for is_empty, columns in groupby(range(grid.width), empty.__contains__) if not is_empty]
    parts = {g[0]: [cells for row in grid.rows[:1000] if (cells := row[g[0] : g[-1] + 1])] for g in groups if g[1:]}
    sizes = {start: sum(map(is_data, rows)) for start, rows in parts.items()}
    tables = [start for start, size in sizes.items() if size > 1]

    def are_workings(rows: list[list[str]]) -> bool:
        numbered = [row for row in rows if any(map(is_value, row))]
        return 0 < 2 * len(numbered) <= max(sizes.values()) or any(is_total_label(row[0]) for row in numbered[:1])

    starts = [start for start, rows in parts.items() if start in tables or are_workings(rows)]
    if not tables or len(starts) < 2:
        return [grid]
    edges = pairwise([0, *starts[1:], grid.width])
    return [grid.columns(*edge) for start, edge in zip(starts, edges) if start in tables]


def _under_repeated_names(grid: SourceGrid) -> list[SourceGrid]:
    """Cut `t, d, t, d` into its runs."""
    for row in takewhile(lambda row: not is_data(row), grid.rows[:_SAMPLE]):
        period = len(set(row))
        is_repeated = all(row) and 1 < period < len(row) and row == row[:period] * (len(row) // period)
        if is_repeated and not any(names_uncertainty(name, of=row[:1]) for name in row[1:2]):
            return [grid.columns(start, start + period) for start in range(0, len(row), period)]
    return [grid]


def stacked(grid: SourceGrid) -> list[SourceGrid]:
    """Cut where new headings or a new title start another table. An empty row alone starts nothing."""
    first, *later = _blocks(grid)
    blocks = [first]
    for block in later:
        if _starts_table(blocks[-1], block):
            blocks.append(block)
        elif len(blocks[-1].data) < 3:  # What is cached of it would change.
            blocks[-1] = replace(blocks[-1], values=blocks[-1].values + block.values)
        else:
            blocks[-1].values += block.values
    if len(blocks) == 1:
        return [grid]
    has_headings = any(block.headings for block in blocks if len(block.data) > 1)
    tables = []
    headed: _Block | None = None
    for block, edges in zip(blocks, pairwise([0, *(block.words[0] for block in blocks[1:]), len(grid.rows)])):
        is_labelled = not any(is_value(next(filter(None, grid.rows[k]))) for k in block.values[:_SAMPLE])
        # Runs that are titled one by one may share the headings at the top.
        shared = headed.headings if headed and not block.headings and block.columns == headed.columns else []
        are_settings = not (block.headings or shared) and (is_labelled or (block is first and len(block.data) < 3))
        if len(block.data) > 1 and not (has_headings and are_settings):
            table = grid.only([*shared, *range(*edges)])
            tables.append(replace(table, shared_lines=frozenset(grid.lines[k] for k in shared)))
            headed = block if block.headings else headed
    return tables or [grid]


def _blocks(grid: SourceGrid) -> list[_Block]:
    blocks = [_Block(grid)]
    leads: set[str] = set()
    for k, row in enumerate(grid.rows):
        # The common row is settled at once, since there may be a hundred thousand.
        is_plain = len(row) > 1 and row[0][:1].isdigit() and row[-1][-1:].isdigit()
        if is_plain or not _is_words(grid, k, leads):
            blocks[-1].values.append(k)
            continue
        if blocks[-1].values:
            blocks.append(_Block(grid))
        blocks[-1].words.append(k)
        leads.add(next(filter(None, row)))
    return blocks


def _is_words(grid: SourceGrid, k: int, leads: set[str]) -> bool:
    """Whether a row is a title, a note or headings. `leads` holds the first cells of such rows above."""
    row = grid.rows[k]
    column, lead = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
    if is_comment(row):
        return bool(_LETTER.search("".join(row)))  # Otherwise it is a point that was commented out.
    is_set_apart = k == 0 or grid.follows_gap(k) or lead in leads
    if not is_set_apart and is_value(row[-1]):
        return False
    if not any(map(is_value, row)):
        return not any(map(is_failed, row))
    if is_value(lead):  # A title such as "20 °C", above plain numbers.
        return grid.follows_gap(k) and not any(row[column + 1 :]) and bool(_LETTER.search(lead))
    # "Run, 2" is a title, and "oops, 9" a point with a slip in it.
    stands_on_values = any(is_value(cell) for below in grid.rows[k + 1 : k + 4] for cell in below[column : column + 1])
    return is_set_apart and stands_on_values and not is_failed(lead)


def _starts_table(above: _Block, block: _Block) -> bool:
    grid = block.grid
    headings, follows_gap = block.headings, any(map(grid.follows_gap, block.words))
    if headings and any(grid.rows[headings[0]] == grid.rows[k] for k in above.headings):
        # An instrument repeats its headings on every page.
        return block.words[0] != headings[0] or not _carries_on(above, block)
    if headings:
        # A remark in two cells looks like headings, and would cut off a first or last point.
        numbers = _first_numbers(grid, above.values[-3:] + block.values[:3])
        is_even = len(numbers) > 3 and len({after - before for before, after in pairwise(numbers)}) == 1
        cuts_off_point = bool(above.headings) and 1 in (len(above.data), len(block.data)) and is_even
        return (follows_gap or len(block.data) > 1) and not cuts_off_point
    if len(above.data) < 2 or len(block.data) < 2:
        return False
    labels = {k for row in above.data for k, cell in enumerate(row) if cell} - above.columns
    lack_figures = all(any(cell and j in labels for j, cell in enumerate(grid.rows[k])) for k in block.words)
    is_short = len(" ".join(grid.rows[block.words[-1]]).split()) < 3
    is_next_title = len(above.words) > len(above.headings) and (is_short or above.words[-1] not in above.headings)
    is_remark = _carries_on(above, block) and not is_next_title
    return follows_gap or not (lack_figures or is_remark)


def _carries_on(above: _Block, block: _Block) -> bool:
    """Whether the first numbers rise or fall steadily from one block into the next."""
    numbers = _first_numbers(above.grid, [*above.values[-_SAMPLE:], block.values[0]])
    return len(set(numbers)) > 1 and is_in_order(numbers)


def _first_numbers(grid: SourceGrid, rows: list[int]) -> list[Decimal]:
    firsts = (next((n for cell in grid.rows[k][:3] if (n := number_in(cell)) is not None), None) for k in rows)
    return [number for number in firsts if number is not None]

"""Within one table: which rows are data, which name the columns, and which are only notes."""

import re
from collections import Counter
from dataclasses import dataclass
from operator import itemgetter

from lsq.core.errors import DataError, excerpt
from lsq.tables.reading.choices import Choices, ReadingQuestion
from lsq.tables.reading.grid import SourceGrid, count_filled, spread
from lsq.tables.reading.headings import are_years, cells_of, names_from, with_units
from lsq.tables.reading.totals import labelled_totals
from lsq.tables.reading.values import is_comment, is_data, is_failed, is_value, value_columns
from lsq.units.headings import split_unit

_SAMPLE_CELLS = 20_000
_HEADING_ROWS = 4
_PLAIN_ROW = re.compile(r"-?[0-9]+(?:[.,][0-9]+)? [-0-9., ]+")


@dataclass(frozen=True)
class Layout:
    names: list[str]
    columns: list[tuple[str, ...]]
    numeric: list[int]
    """The columns that mostly hold values."""
    sources: list[int]
    """Where each column is in the source."""
    lines: list[int]
    heading_lines: list[int]
    skipped: list[tuple[int, DataError]]
    doubtful: dict[int, DataError]
    """The lines that were kept, although their labels may name results."""


def is_laid_along_rows(grid: SourceGrid) -> bool:
    """Whether each variable seems to have a row: a few long rows with no names above, or units down the side."""
    rows = [row[:50] for row in grid.rows[:40]]
    data = [row for row in rows if len(value_columns(row)) > 2]
    if len(data) < 2 or are_years(data[0], data[1:]):
        return False
    headings = [cell for row in rows[: rows.index(data[0])] if count_filled(row) > 2 for cell in row[1:]]
    if not any(headings):
        if not any(is_value(row[0]) for row in data):  # Each row starts with a label.
            return len(data) <= min(len(value_columns(data[0])), 19)
        return len(data) == 2 and not any(map(is_data, rows[rows.index(data[1]) + 1 :]))
    labels = [row[0] for row in data if split_unit(row[0])[1]]
    return len(labels) > len(data) / 2 and not any(split_unit(cell)[1] for cell in headings)


def lay_out(grid: SourceGrid, choices: Choices) -> Layout:
    if choices.heading_row:
        grid = grid.only(k for k, line in enumerate(grid.lines) if line >= choices.heading_row)
    rows, lines = grid.rows, grid.lines
    numeric, dense, width = _shape(grid)
    if choices.heading_row:
        has_units = len(rows) > 2 and not value_columns(rows[1])
        start = 2 if has_units else 1
        names = with_units(cells_of(rows[0], width, grid.separator), rows[1] if has_units else [])
    else:
        start = _first_row(rows, dense, set(numeric))
        if choices.header or are_years(rows[start], rows[start + 1 : start + 20]) or _is_named(rows[start], choices):
            names = cells_of(rows[start], width, grid.separator)
            start += 1
        else:
            names = names_from(rows[max(0, start - _HEADING_ROWS) : start], width, grid.separator)
    numeric = [k for k in numeric if k < max(width, len(names))]
    if 1 < len(names) <= max(numeric, default=0):
        names = _filled_out(names, grid.only(range(start, min(start + 20, len(rows)))), width, choices)
    heading_lines = _heading_lines(grid, start, names)

    skipped = [
        (line, DataError("outside_table"))
        for line, row in zip(lines[:start], rows)
        if is_data(row) and line not in heading_lines
    ]
    body, body_lines = [], []
    for line, row in zip(lines[start:], rows[start:]):
        if fault := _not_data(row, numeric, max(width, len(names)), grid.separator):
            skipped.append((line, fault))
        else:
            body.append(row)
            body_lines.append(line)
    totals, labels = labelled_totals(body, numeric)
    skipped += [(body_lines[k], DataError("summary_row")) for k in totals]
    doubtful = {
        body_lines[k]: DataError("restates_label", text=excerpt(label)) if label else DataError("restates_apart")
        for k, label in labels.items()
    }
    body = [row for k, row in enumerate(body) if k not in totals]

    columns = _columns(body)
    names += [""] * (len(columns) - len(names))
    kept = [k for k, column in enumerate(columns) if names[k] or any(column)]
    return Layout(
        names=[names[k] for k in kept],
        columns=[columns[k] for k in kept],
        numeric=[kept.index(k) for k in numeric if k in kept],
        sources=[grid.left + k for k in kept],
        lines=[line for k, line in enumerate(body_lines) if k not in totals],
        heading_lines=heading_lines,
        skipped=skipped,
        doubtful=doubtful,
    )


def _columns(rows: list[list[str]]) -> list[tuple[str, ...]]:
    """One at a time, since `zip_longest` would not pause for other students."""
    width = max(map(len, rows), default=0)
    full = [row if len(row) == width else row + [""] * (width - len(row)) for row in rows]
    return [tuple(map(itemgetter(k), full)) for k in range(width)]


def _shape(grid: SourceGrid) -> tuple[list[int], set[int], int]:
    """The columns that mostly hold values, those of them that nearly always do, and the usual length of a row."""
    sample = spread(grid.rows, max(10, min(500, _SAMPLE_CELLS // max(grid.width, 1))))
    data = [(row, found) for row in sample if len(found := value_columns(row)) > 1]
    if not data:
        if not grid.rows:
            raise DataError("no_table")
        last = excerpt((grid.separator or " ").join(grid.rows[-1][:9]))
        raise DataError("no_table_in", line=grid.lines[-1], text=last)
    counts = Counter(k for _, found in data for k in found)
    filled = Counter(k for row, _ in data for k, cell in enumerate(row) if cell)
    numeric = sorted(k for k in counts if counts[k] >= max(filled[k] / 2, len(data) / 5))
    dense = {k for k in numeric if counts[k] >= 0.8 * len(data)}
    return numeric, dense, Counter(len(row) for row, _ in data).most_common(1)[0][0]


def _is_named(row: list[str], choices: Choices) -> bool:
    """Whether a column was asked for by a number that is in this row, and is too large to be a position."""
    wanted = [name for name in (choices.x, choices.y) if isinstance(name, str) and is_value(name)]
    return any(name in row and not (name.isdecimal() and int(name) <= len(row)) for name in wanted)


def _heading_lines(grid: SourceGrid, start: int, names: list[str]) -> list[int]:
    """The lines above the data that gave the names."""

    def gave_names(row: list[str]) -> bool:
        text = " ".join(names)
        return sum(1 for cell in row if cell and cell.strip("#%,()[] ") in text) > 1

    return [grid.lines[k] for k in range(max(0, start - _HEADING_ROWS), start) if gave_names(grid.rows[k])]


def _filled_out(names: list[str], data: SourceGrid, width: int, choices: Choices) -> list[str]:
    """Names for a table that has more columns than names."""
    cells = [cell for row in data.rows for cell in row]
    has_decimal_commas = data.separator == "," and all(cell.lstrip("-").isdecimal() for cell in cells)
    if not data.rows:
        return names
    if len(names) == width - 1 and not has_decimal_commas:
        has_row_labels = not any(is_value(row[0]) for row in data.rows)
        if choices.unnamed is None and not has_row_labels and not choices.are_positions:
            raise ReadingQuestion("unnamed", ("first", "last"), names=len(names), cells=width)
        is_first = choices.unnamed == "first" or (choices.unnamed is None and has_row_labels)
        if is_first or choices.unnamed:
            return ["", *names] if is_first else names
        return []  # Any name might be on the wrong column.
    if has_decimal_commas or not choices.are_positions:
        raise DataError("short_header", names=len(names), line=data.lines[0], cells=width)
    return names


def _first_row(rows: list[list[str]], dense: set[int], numeric: set[int]) -> int:
    """The first complete row, and then any rows just above it that are partly spoilt, or have only a label."""

    def cells(row: list[str], columns: set[int]) -> list[str]:
        return [row[k] if k < len(row) else "" for k in columns]

    start = next((k for k, row in enumerate(rows[:2000]) if is_data(row) and dense <= value_columns(row)), 0)
    has_labels = min(numeric, default=0) > 0 and bool(rows[start][0])
    for k in reversed(range(start)):
        if has_labels and rows[k][0] and not any(cells(rows[k], numeric)):
            continue
        found = value_columns(rows[k]) & numeric
        are_names = len(dense) > 1 and not found & dense and all(cells(rows[k], dense))
        has_failed = k > 0 and all(map(is_failed, cells(rows[k], numeric)))
        is_partly_read = found and not are_names and (min(numeric) in found or not _is_label(rows, k + 1, numeric))
        if not (has_failed or is_partly_read):
            return k + 1 if all(cells(rows[k], dense)) else start
        start = k
    return start


def _is_label(rows: list[list[str]], start: int, numeric: set[int]) -> bool:
    """Whether the row above `start` is a caption such as "Gain, 2", as opposed to data under a row of names."""
    has_names_above = any(len(row) > 1 and not value_columns(row) for row in rows[: start - 1][-5:])
    return bool(rows[start - 1][min(numeric)]) and not has_names_above


def _not_data(row: list[str], numeric: list[int], width: int, separator: str) -> DataError | None:
    # The common row is settled at a glance, since there may be a hundred thousand.
    if len(row) == width and 0 in numeric and _PLAIN_ROW.fullmatch(" ".join(row)) and " " not in row[0]:
        return None
    # From the right, since dates come first and are slow to read.
    if is_comment(row) or not any(is_value(row[k]) for k in reversed(numeric) if k < len(row)):
        return DataError("note_row", text=excerpt(" ".join(filter(None, row))))
    # With cells missing or split, the rest would slide into the wrong columns.
    has_extra_cells = separator and len(row) > width and is_value(row[width])
    if has_extra_cells or (separator == " " and len(row) < width):
        return DataError("ragged_row", cells=len(row), width=width)
    return None

"""Find the table in a grid: which rows are data, which name the columns, and which are only notes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from lsq.core.errors import DataError, excerpt
from lsq.data.reading.grid import Grid, is_value
from lsq.data.table import split_unit
from lsq.data.units import UNIT

_SAMPLE_CELLS = 20_000
_COMMENT = re.compile(r"(?:#+|//|%)(?:\s|$)|#(?![0-9]|[A-Z/0]+[!?]?$)")
"""Not #1, nor a spreadsheet's #N/A."""
_SUMMARY = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|mean|average|avg|median|std\.?(?: ?dev\.?)?|stdev"
    r"|Σ|[合総小]?計|平均値?|標準偏差)\s*[:：]?",
    re.IGNORECASE,
)
_WORDS = re.compile(r"[^\W\d][^\d]+", re.IGNORECASE)
_MISSING = re.compile(r"nan|n/?a|null|none|err|inf|-+|[<>≤≥] ?[0-9.,]+|#[A-Z/0]{3,}[!?]?", re.IGNORECASE)
_BRACKETED = re.compile(r"[(（\[]\s*(.*?)\s*[)）\]]")
_BARE_UNIT = re.compile(rf"{UNIT}(?:/{UNIT}(?:\^?2)?)?|-")


@dataclass(frozen=True)
class Layout:
    names: list[str]
    columns: list[tuple[str, ...]]
    numeric: list[int]
    """The columns that mostly hold values."""
    lines: list[int]
    skipped: list[tuple[int, DataError]]


def _is_comment(row: list[str]) -> bool:
    return bool(_COMMENT.match(row[0]))


def _values(row: list[str]) -> set[int]:
    return set() if _is_comment(row) else {k for k, cell in enumerate(row) if is_value(cell)}


def _sample(rows: Sequence[list[str]], width: int) -> Sequence[list[str]]:
    """Rows from all along the grid. The stride is odd, since some loggers fill alternate rows."""
    return rows[:: len(rows) // max(10, min(500, _SAMPLE_CELLS // max(width, 1))) | 1]


def is_laid_along_rows(grid: Grid) -> bool:
    """Whether each variable seems to have a row: a few long rows with no names above, or units down the side."""
    rows = [row[:50] for row in grid.rows[:40]]
    data = [row for row in rows if len(_values(row)) > 2]
    if len(data) < 2:
        return False
    headings = [cell for row in rows[: rows.index(data[0])] if sum(map(bool, row)) > 2 for cell in row[1:]]
    if not any(headings):
        labelled = not any(is_value(row[0]) for row in data)
        return len(data) < min(len(_values(data[0])) + labelled, 20 if labelled else 3)
    labels = [row[0] for row in data if split_unit(row[0])[1]]
    return len(labels) > len(data) / 2 and not any(split_unit(cell)[1] for cell in headings)


def find_table(grid: Grid, first_is_header: bool) -> Layout:
    top, bottom = _largest_block(grid)
    rows, lines = grid.rows[top:bottom], grid.lines[top:bottom]
    data = [(row, found) for row in _sample(rows, grid.width) if len(found := _values(row)) > 1]
    if not data:
        if not grid.rows:
            raise DataError("no_table")
        raise DataError(
            "no_table_in", line=grid.lines[-1], text=excerpt((grid.separator or " ").join(grid.rows[-1][:9]))
        )
    counts = Counter(k for _, found in data for k in found)
    filled = Counter(k for row, _ in data for k, cell in enumerate(row) if cell)
    numeric = sorted(k for k in counts if counts[k] >= max(filled[k] / 2, len(data) / 5))
    width = Counter(len(row) for row, _ in data).most_common(1)[0][0]
    start = _first_row(rows, {k for k in numeric if counts[k] >= 0.8 * len(data)}, set(numeric)) + first_is_header
    names = _names(rows[max(0, start - 4) : start], width, grid.separator)
    numeric = [k for k in numeric if k < max(width, len(names))]
    if 1 < len(names) <= max(numeric, default=0):
        raise DataError("short_header", names=len(names), line=lines[start], cells=width)

    aside = [*range(top + start - first_is_header), *range(bottom, len(grid.rows))]
    skipped = [
        (grid.lines[k], DataError("outside_table")) for k in aside if k >= bottom or len(_values(grid.rows[k])) > 1
    ]
    body, body_lines = [], []
    width = max(width, len(names))
    end = _end_of_data(rows, numeric)
    for k, (line, row) in enumerate(zip(lines[start:], rows[start:]), start):
        if fault := _not_data(row, numeric, width, grid.separator) or (k >= end and DataError("summary_row")):
            skipped.append((line, fault))
        else:
            body.append(row)
            body_lines.append(line)

    columns = list(zip_longest(*body, fillvalue=""))
    names += [""] * (len(columns) - len(names))
    kept = [k for k, column in enumerate(columns) if names[k] or any(column)]
    positions = [kept.index(k) for k in numeric if k in kept]
    return Layout([names[k] for k in kept], [columns[k] for k in kept], positions, body_lines, skipped)


def _largest_block(grid: Grid) -> tuple[int, int]:
    """The rows of the longest table. Another table starts where a gap is followed by new headings."""
    starts, headings = [0], set()
    for k, row in enumerate(grid.rows[:-1]):
        after_gap = k and (grid.lines[k] > grid.lines[k - 1] + 1 or sum(map(bool, grid.rows[k - 1])) == 1)
        if (after_gap or k < 30) and len(set(filter(None, row))) > 1 and not _is_comment(row) and not _values(row):
            has_data = any(len(_values(above)) > 1 for above in grid.rows[max(starts[-1], k - 5) : k])
            # With no gap, the rows above must be too few to be a table: they are settings such as "10, 20".
            is_new = after_gap or (
                not starts[-1] and sum(len(_values(r)) > 1 for r in grid.rows[:k]) < 3 and not _is_spoilt(row)
            )
            if is_new and has_data and tuple(row) not in headings and _heads(row, grid.rows[k + 1 : k + 3]):
                starts.append(k)
            headings.add(tuple(row))
    blocks = list(pairwise([*starts, len(grid.rows)]))
    if len(blocks) == 1:
        return blocks[0]
    return max(blocks, key=lambda block: sum(len(_values(row[:10])) > 1 for row in grid.rows[slice(*block)]))


def _is_spoilt(row: list[str]) -> bool:
    """Whether a row without values is a failed reading, as opposed to names."""
    return any(_MISSING.fullmatch(cell) for cell in row)


def _heads(row: list[str], below: list[list[str]]) -> bool:
    return any(len(other) == len(row) and len(_values(other)) > 1 for other in below)


def _first_row(rows: list[list[str]], dense: set[int], numeric: set[int]) -> int:
    """The first complete row, and then any rows just above it that are only partly spoilt."""
    start = next((k for k, row in enumerate(rows[:2000]) if len(found := _values(row)) > 1 and dense <= found), 0)
    while start:
        above = rows[start - 1]
        found = _values(above) & numeric
        has_failed = start > 1 and all(_is_spoilt(above[k : k + 1]) for k in numeric)
        if not has_failed and not (found and (min(numeric) in found or not _is_label(rows, start, numeric))):
            break
        start -= 1
    return start


def _is_label(rows: list[list[str]], start: int, numeric: set[int]) -> bool:
    """Whether the row above `start` is a caption such as "Gain, 2", as opposed to data under a row of names."""
    return bool(rows[start - 1][min(numeric)]) and not any(
        len(row) > 1 and not _values(row) for row in rows[: start - 1][-5:]
    )


def _end_of_data(rows: list[list[str]], numeric: list[int]) -> int:
    """Where the statistics under a table start: at a total, or at words in place of the first column's numbers."""
    end = len(rows)
    for k in reversed(range(max(2, len(rows) - 8), len(rows))):
        label = rows[k][0]
        is_labelled = 0 in numeric and _WORDS.fullmatch(label) and not _is_spoilt([label]) and len(_values(rows[k])) > 1
        if (is_labelled and end == k + 1) or (
            _SUMMARY.fullmatch(label) and not any(is_value(r[0]) for r in rows[k:]) and k + 4 >= len(rows)
        ):
            end = k
    return end


def _not_data(row: list[str], numeric: list[int], width: int, separator: str) -> DataError | None:
    # From the right, since dates come first and are slow to read.
    if _is_comment(row) or not any(is_value(row[k]) for k in reversed(numeric) if k < len(row)):
        return DataError("note_row", text=excerpt(" ".join(filter(None, row))))
    if any(map(_SUMMARY.fullmatch, row[:2])):
        return DataError("summary_row")
    # With cells missing or split, the rest would slide into the wrong columns.
    if (len(row) > width and is_value(row[width])) or (separator == " " and len(row) < width):
        return DataError("ragged_row", cells=len(row), width=width)
    return None


def _names(above: list[list[str]], width: int, separator: str) -> list[str]:
    """The last of the fullest rows above the data gives the names. Rows under it add units or detail."""
    rows = [_heading_cells(row, width, separator) for row in above]
    units = rows.pop() if len(rows) > 1 and _is_units(rows[-1]) and sum(map(bool, rows[-2])) > 1 else []
    fullness = [len(row) > 1 and min(width, sum(map(bool, row))) for row in rows]
    if max(fullness, default=0) < min(2, width - 1):
        return []
    main = max(k for k in range(len(rows)) if fullness[k] == max(fullness))
    details = [row for row in rows[main + 1 :] if len(row) > 1]
    names = [" ".join(" ".join(parts).split()) for parts in zip_longest(rows[main], *details, fillvalue="")]
    for k, unit in enumerate(units[: len(names)]):
        bare = _BRACKETED.sub(r"\1", unit)
        names[k] += f" ({bare})" if bare not in ("", "-") else ""
    return names


def _heading_cells(row: list[str], width: int, separator: str) -> list[str]:
    comment = _is_comment(row)
    if (comment and row[0] != "#") or separator == " ":
        row = [row[0].lstrip("#/% ") if comment else row[0], *row[1:]]
    if separator != " ":
        return [cell.removeprefix("'") for cell in row] if len(row) >= width or not comment else []
    words = list(filter(None, row))
    # `Time (s)` is one name, though a space splits it. A row that is not even close to fitting is a title.
    joined = re.split(r" (?![(\[/])(?<!/ )", " ".join(words))
    return next(
        (cells for cells in (words, joined) if len(cells) == width),
        joined if len(joined) == width - 1 > 1 and not comment else [],
    )


def _is_units(row: list[str]) -> bool:
    cells = list(filter(None, row))
    return 2 * sum(bool(_BRACKETED.fullmatch(c) or _BARE_UNIT.fullmatch(c)) for c in cells) >= len(cells) > 0

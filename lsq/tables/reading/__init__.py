"""A paste or a file to a table: split it into cells, find the tables among them, then read the one that is meant."""

from dataclasses import dataclass
from itertools import pairwise

from msgspec import structs

from lsq.core.errors import DataError, excerpt
from lsq.locales import say
from lsq.tables.reading import cells, text, workbook
from lsq.tables.reading.choices import Choices
from lsq.tables.reading.cutting import MAX_UNCUT, rows_within
from lsq.tables.reading.grid import Area, Grid, Question
from lsq.tables.reading.layout import Layout
from lsq.tables.reading.missing import Mentions, evident_codes, mentions
from lsq.tables.reading.restated import restated
from lsq.tables.reading.roles import roles
from lsq.tables.reading.sheet import Sheet
from lsq.tables.reading.values import OFF_SCALE, is_value
from lsq.tables.table import MAX_ROWS, MAX_TABLE, Column, Table, blame

__all__ = ["MAX_FILE", "Choices", "Reading", "Sheet", "interpret", "read", "split"]

MAX_FILE = 20 * 2**20
Skipped = dict[int, DataError]


@dataclass(frozen=True)
class Reading:
    table: Table
    lines: list[int]
    """Where each row of the table was in the source."""
    skipped: list[tuple[int, DataError]]
    """Each line that gave no point, with the reason."""
    notes: list[str]
    """What else the student should know about how it was read."""
    area: Area
    """The cells that were read, headings included."""
    layout: Layout
    turned: bool
    sheet: str


def split(source: bytes | str, sheet: str | None = None) -> Sheet:
    if len(source) > MAX_FILE:
        raise DataError("too_large", limit=MAX_FILE // 2**20)
    if not source or source.isspace():
        raise DataError("empty_file")
    if isinstance(source, bytes) and workbook.is_workbook(source):
        return Sheet(workbook.split(source, sheet, MAX_UNCUT))
    return Sheet(text.split(source if isinstance(source, str) else text.decode(source), MAX_UNCUT))


def interpret(sheet: Sheet, choices: Choices, lang: str = "en", max_rows: int = MAX_ROWS) -> Reading:
    part, layout = sheet.chosen(choices)
    if not layout.lines:
        raise DataError("no_table")
    if len(layout.lines) > MAX_UNCUT:
        raise DataError("too_many_rows", limit=MAX_UNCUT)
    # Before the slow work; saving a cell takes three bytes more than its text.
    if sum(len("".join(column)) + 3 * len(column) for column in layout.columns) > MAX_TABLE:
        raise DataError("too_large", limit=MAX_FILE // 2**20)
    layout = cells.with_sigma_columns(cells.with_whole_dates(layout))
    turned = choices.variables == "rows"
    x, y, sigma, sigma_x, group = roles(layout, choices, () if turned else part.hidden_columns)
    read = cells.read_columns(layout, part.separator, (x, y, sigma, sigma_x), choices, lang)
    columns = tuple(Column(name, texts) for name, texts in read)
    lines = layout.lines
    if choices.x_range or len(lines) > max_rows:
        rows = rows_within(columns[x], choices.x_range, max_rows)
        columns, lines = _only(columns, rows), [lines[row] for row in rows]
    cut = {"count": len(lines), "total": len(layout.lines), "column": excerpt(columns[x].name)}
    table = Table(columns, tuple(range(len(lines))), x, y, sigma, sigma_x=sigma_x, group=group).checked(max_rows)

    mentioned = mentions(sheet.grid)
    table, missing = _without_codes(table, lines, mentioned)
    others = _merged_repeats(table, layout, part) | _restating(table, lines, layout, part, choices)
    table, lines = _without_lines(table, lines, others)
    faults = {lines[row]: _fault(table.column(role), row, cause) for row, (role, cause) in table.faults.items()}
    skipped = sheet.left_out(part, choices) | dict(layout.skipped) | faults | missing | others
    area = part.source or _area(layout, part)
    notes = [say(lang, "data.note_table", range=area)] if len(sheet.tables) > 1 else []
    notes += [say(lang, "columns.note_cut", **cut)] if choices.x_range else []
    kept = [number for number in sorted(mentioned.doubtful) if number in table.points.x or number in table.points.y]
    notes += [say(lang, "data.note_count", number=number) for number in kept]
    if sigma is None:
        spare = [k for k, source in enumerate(layout.sources) if source == layout.sources[y] and k != y]
        notes += [say(lang, "data.note_sigma", column=excerpt(columns[k].name)) for k in spare]
    return Reading(table, lines, sorted(skipped.items()), notes, area, layout, turned, part.sheet)


def read(source: bytes | str, choices: Choices | None = None, lang: str = "en", max_rows: int = MAX_ROWS) -> Reading:
    choices = choices or Choices()
    return interpret(split(source, choices.sheet), choices, lang, max_rows)


def _fault(column: Column, row: int, cause: DataError) -> DataError:
    cell = column.cells[row]
    if cell.endswith(OFF_SCALE) and is_value(number := cell.removesuffix(OFF_SCALE)):
        cause = DataError("off_scale", text=excerpt(number))
    return blame(column, cause)


def _without_codes(table: Table, lines: list[int], mentioned: Mentions) -> tuple[Table, Skipped]:
    """Empty every cell that holds a code for a missing value."""
    declared = mentioned.codes
    evident = {k: evident_codes(table.columns[k], mentioned.doubtful) for k in (table.x, table.y)}
    if not declared and not any(evident.values()):
        return table, {}
    columns = []
    skipped: Skipped = {}
    for k, column in enumerate(table.columns):
        codes = declared | evident.get(k, set())
        rows = {row for row, value in enumerate(column.values) if value in codes}
        columns.append(Column(column.name, tuple("" if row in rows else c for row, c in enumerate(column.cells))))
        if k in (table.x, table.y):
            for row in rows:
                key = "missing_code" if column.values[row] in declared | mentioned.doubtful else "evident_code"
                skipped[lines[row]] = DataError(key, code=column.cells[row])
    return structs.replace(table, columns=tuple(columns)), skipped


def _merged_repeats(table: Table, layout: Layout, part: Grid) -> Skipped:
    """A row whose x and y are both merged with those above is the same point again."""
    x, y = layout.sources[table.x], layout.sources[table.y]
    lines = {line for line, column in part.repeats if column == x and (line, y) in part.repeats}
    return {line: DataError("merged_row") for line in lines.intersection(layout.lines)}


def _restating(table: Table, every: list[int], layout: Layout, part: Grid, choices: Choices) -> Skipped:
    if choices.totals == "keep":
        return {}
    lines = [every[row] for row in table.points.rows]
    # In a double-spaced file, one empty row sets nothing apart.
    spacing = min((below - above for above, below in pairwise(lines)), default=1)
    gaps = (k for k in range(1, len(lines)) if lines[k] > lines[k - 1] + spacing)
    after_gap = {k for k in gaps if part.has_gap(lines[k - 1], lines[k])}
    is_labelled = all(cell and not is_value(cell) for cell in layout.columns[0][:5])
    skipped: Skipped = {}
    for found in restated(table.points, after_gap, is_labelled):
        cause = DataError(f"restates_{found.kind}")
        if not found.is_certain and choices.totals is None:
            raise Question("totals", ("omit", "keep"), line=lines[found.rows[0]], cause=cause)
        skipped |= {lines[k]: cause for k in found.rows}
    return skipped


def _without_lines(table: Table, lines: list[int], gone: Skipped) -> tuple[Table, list[int]]:
    if not gone:
        return table, lines
    rows = [row for row, line in enumerate(lines) if line not in gone]
    columns = _only(table.columns, rows)
    return structs.replace(table, columns=columns, ids=tuple(range(len(rows)))), [lines[row] for row in rows]


def _only(columns: tuple[Column, ...], rows: list[int]) -> tuple[Column, ...]:
    return tuple(Column(column.name, tuple(column.cells[row] for row in rows)) for column in columns)


def _area(layout: Layout, part: Grid) -> Area:
    lines = [*(line for line in layout.heading_lines if line not in part.shared_lines), *layout.lines]
    return Area(min(lines), max(lines), min(layout.sources), max(layout.sources))

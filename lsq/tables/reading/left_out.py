"""Rows of numbers that are not points: codes for missing values, unlabelled statistics, and x out of range."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from operator import sub

from lsq.core.errors import DataError, excerpt
from lsq.core.numbers import fold, parse_number
from lsq.core.sums import Sums
from lsq.tables.reading.choices import Choices, ReadingQuestion
from lsq.tables.reading.grid import SourceGrid
from lsq.tables.reading.values import is_comment, is_failed, is_in_order, is_value
from lsq.tables.table import Column, Points, Table, number_in

Skipped = dict[int, DataError]
"""Lines of the source, each with the reason that it gave no point."""

_MISSING = (
    r"missing|no[ _]?(?:data|reading|value)|not (?:available|measured)|fill[ _]?value|(?:null|bad) value|invalid"
    r"|(?<![a-z])(?:n/?a|nan)(?![a-z])|欠[測損]|manquante?s?|faltantes?|sin datos?"
    r"|fehl(?:wert|kennung|ende?r? werte?)|keine? (?:mess)?(?:wert|daten)"
)
_NUMBER = r"(?<![\w.])[-+]?[0-9]+(?:[.,][0-9]+)?(?:e[-+]?[0-9]+)?(?![0-9])"
_TIES = r"(?:\W|_|values?|data|code|flag|is|are|as|by|with|marked|coded|denoted|indicated|set to|値|は)*?"
_MEANS = r"\W*(?:[=:]|means|denotes|indicates|marks|represents|stands for|for|if|は)\W*(?:an? )?"
_AFTER_WORDS = re.compile(rf"(?:{_MISSING}){_TIES}({_NUMBER})(?![.,][0-9]| *[a-z%個件])", re.A)
_BEFORE_WORDS = re.compile(rf"({_NUMBER}){_MEANS}(?:{_MISSING})", re.A)
_NINES = re.compile(r"-?9{3,}(?:[.,][09]+)?|-9+[.,]9+0*|-99")
_CUSTOMARY = re.compile(r"^(?:-9{3,}(?:\.[09]+)?|\+?9\.91?0*[eE]\+?0?37)$", re.MULTILINE)
"""-999, and what a meter sends when it is overloaded."""
_NOTE_ROWS = 300
_LAST_ROWS = 8
_LINEST_ROWS = 5


class TooLong(DataError):
    """More rows than the limit, which a range of x would mend."""


def rows_within(x: Column, x_range: str | None, max_rows: int) -> list[int]:
    """`x_range` is LOW:HIGH, and either end may be blank. A row with no x goes with the one above it."""
    low, high = _ends(x_range or ":")
    rows, is_within = [], not x_range
    for row, value in enumerate(x.values):
        is_within = is_within if value is None else low <= value <= high
        if is_within:
            rows.append(row)
    if rows and len(rows) <= max_rows:
        return rows
    numbers = [value for value in x.values if value is not None] or [Decimal(0)]
    span = {"column": excerpt(x.name), "low": min(numbers), "high": max(numbers)}
    if not rows:
        raise DataError("x_range_empty", **span)
    raise TooLong("cut_to_range", count=len(rows), limit=max_rows, **span)


def _ends(x_range: str) -> list[Decimal]:
    low, colon, high = fold(x_range).partition(":")
    if not colon:
        raise DataError("x_range_form")
    try:
        return sorted(parse_number(end) if end.strip() else Decimal(far) for end, far in ((low, "-inf"), (high, "inf")))
    except DataError as error:
        raise DataError("x_range_end", cause=error) from None


def missing_codes(table: Table, lines: list[int], grid: SourceGrid, choices: Choices) -> set[Decimal]:
    """The numbers that stand for missing values. Any in x or y that the file does not declare are asked about."""
    codes, doubtful = _codes_in_notes(grid, set(lines))
    for column in (table.column("x"), table.column("y")):
        suspects = (doubtful | _customary_codes(column, codes)) - codes
        row = next((row for row, value in enumerate(column.values) if value in suspects), None) if suspects else None
        if row is not None and choices.codes is None:
            raise ReadingQuestion("codes", ("missing", "values"), line=lines[row], code=column.cells[row])
        if row is not None and choices.codes == "missing":
            codes |= suspects
    return codes


def _codes_in_notes(grid: SourceGrid, table_lines: set[int]) -> tuple[set[Decimal], set[Decimal]]:
    """Those declared, and those that may be a count or a setting, as in `Invalid: 3` or a lens's `NA = 0.25`."""
    codes: list[str] = []
    doubtful: list[str] = []
    every = range(len(grid.rows))
    for k in {*every[:_NOTE_ROWS], *every[-_NOTE_ROWS:]}:
        note = re.sub(r"\bNa\b", "", fold(" ".join(grid.rows[k][:40])[:400])).lower()  # Na is sodium.
        if not re.search(_MISSING, note) or _is_reading(grid.rows[k]):
            continue
        for code in _AFTER_WORDS.findall(note):
            is_declared = code.startswith("-") or re.search(r"value\b|code|flag|marked|値は", note)
            (codes if is_declared and grid.lines[k] not in table_lines else doubtful).append(code)
        codes += _BEFORE_WORDS.findall(note) + list(filter(_NINES.fullmatch, re.findall(_NUMBER, note, re.A)))
    return _numbers(codes), _numbers(doubtful)


def _is_reading(row: list[str]) -> bool:
    """In `NA, -7` and `Ann, 4, NA, -7`, the NA is a cell and declares nothing."""
    has_failed_cell = any(map(is_failed, row))
    return not is_comment(row) and (has_failed_cell or (is_value(row[0]) and any(map(is_value, row[1:3]))))


def _numbers(texts: Iterable[str]) -> set[Decimal]:
    return {number for text in texts if (number := number_in(text.replace(",", "."))) is not None}


def _customary_codes(column: Column, declared: set[Decimal]) -> set[Decimal]:
    """Those that lie far from all the column's other numbers."""
    codes = _numbers(set(_CUSTOMARY.findall("\n".join(column.cells))))
    others = set(column.values) - codes - declared if codes else set()
    numbers = [number for number in others if number is not None] or [Decimal(0)]
    least, most = min(numbers), max(numbers)
    return {code for code in codes if not 2 * least - most <= code <= 2 * most - least}


def doubtful_labels(doubtful: Skipped, lines: list[int], choices: Choices) -> Skipped:
    """`lines` has the line of each point. A row that gives no point needs no question."""
    asked = [line for line in lines if line in doubtful]
    if asked and choices.totals is None:
        key = "ask_totals_like" if asked[1:] else "ask_totals"
        raise ReadingQuestion(
            "totals", ("omit", "keep"), key, line=asked[0], cause=doubtful[asked[0]], count=len(asked)
        )
    return doubtful if asked and choices.totals == "omit" else {}


def unlabelled_statistics(
    points: Points, lines: list[int], notes: Skipped, grid: SourceGrid, choices: Choices
) -> Skipped:
    """`lines` has the line of each point. Only LINEST's block under an empty row is left out without a question."""
    if choices.totals == "keep":
        return {}
    found = next(_statistics(points), None) or _set_apart(points, lines, notes, grid)
    if found is None:
        return {}
    kind, first, last = found
    cause = DataError(f"restates_{kind}")
    is_set_apart = kind == "fit" and last - first < _LINEST_ROWS and grid.has_gap(lines[first - 1], lines[first])
    could_be_chance = all(len(column[first].as_tuple().digits) < 3 for column in (points.x, points.y))
    if choices.totals is None and (could_be_chance or not is_set_apart):
        key = "ask_totals" if first == last else "ask_totals_from"
        raise ReadingQuestion("totals", ("omit", "keep"), key, line=lines[first], cause=cause)
    return dict.fromkeys(lines[first + 1 : last + 1], DataError("under_statistics")) | {lines[first]: cause}


def _set_apart(points: Points, lines: list[int], notes: Skipped, grid: SourceGrid) -> tuple[str, int, int] | None:
    """A few last rows that stand under an empty one, a note or a total, and break the order of x."""
    x, n = list(points.x), len(lines)
    last_few = range(max(n - _LINEST_ROWS, n // 2 + 1, 4), n)
    first = next((k for k in last_few if lines[k] - 1 in notes or grid.has_gap(lines[k - 1], lines[k])), None)
    if first is None or not is_in_order(x[:first]) or is_in_order(x) or _starts_again(x, first):
        return None
    return "apart", first, n - 1


def _starts_again(x: list[Decimal], first: int) -> bool:
    """Whether the rows from `first` on are a second run through the same x."""
    return x[first:] == x[: len(x) - first]


def _statistics(points: Points) -> Iterator[tuple[str, int, int]]:
    """The kind, first point and last point of each run of rows that could be worked out from the others."""
    x, y, n = points.x, points.y, len(points.x)
    if n < 4:
        return
    largest, total = x.index(max(x)), points.sums
    is_sum = 2 * Fraction(x[largest]) == total.x and 2 * Fraction(y[largest]) == total.y
    if is_sum and all(len(list(filter(None, column))) > 3 for column in (x, y)):
        yield "sum", largest, largest
    for k in range(max(3, n - _LAST_ROWS), n):
        step, usual = x[k] - x[k - 1], x[k - 1] - x[k - 2]
        above = Sums(*map(sub, astuple(total), astuple(Sums.of(x[k:], y[k:]))))
        if abs(step - usual) > abs(usual) / 2 and above.sxx and above.syy:
            if k > 3 and (Fraction(x[k]), Fraction(y[k])) == (above.x, above.y):
                yield "sum", k, n - 1
            yield from ((kind, k, n - 1) for kind, a, b in _results(above) if _shows(x[k], a) and _shows(y[k], b))


def _results(sums: Sums) -> Iterator[tuple[str, Fraction | float, Fraction | float]]:
    """What a spreadsheet's user puts under the columns x and y."""
    line = sums.best_intercept(sums.sxy / sums.sxx)
    yield "fit", line.slope, line.intercept
    yield "fit", line.intercept, line.slope
    yield "fit", sums.xy / sums.xx, 0
    yield "mean", sums.mean_x, sums.mean_y
    yield "spread", sqrt(sums.sxx / (sums.n - 1)), sqrt(sums.syy / (sums.n - 1))


def _shows(cell: Decimal, value: Fraction | float) -> bool:
    """Whether a cell is this value: exactly, or rounded to three digits or more."""
    _, digits, exponent = cell.as_tuple()
    rounding = 0.51 * 10.0 ** int(exponent) if len(digits) > 2 else 0
    return abs(float(cell) - value) <= max(rounding, 1e-11 * abs(float(value)))

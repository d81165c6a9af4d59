"""Read each column as a whole, since one cell alone may not say what its comma or its 01/02 means."""

from collections import Counter
from collections.abc import Callable, Container
from datetime import timedelta
from fractions import Fraction

from lsq.core.numbers import Mark, fold, spell
from lsq.core.rounding import significant
from lsq.data.reading.dates import ORDERS, Order, is_date, moment
from lsq.data.reading.grid import MEASURE, Question, is_number
from lsq.data.reading.layout import Layout
from lsq.locales import say

Cells = tuple[str, ...]
_MARKS: tuple[Mark, Mark] = (".", ",")
_SAMPLE = 40


def read_columns(
    layout: Layout, separator: str, used: Container[int | None], decimal: Mark | None, dates: Order | None, lang: str
) -> list[tuple[str, Cells]]:
    """Columns with numbers spelt plainly. An unclear one is asked about if it is used, and otherwise left alone."""
    names = [name or say(lang, "data.column", number=k + 1) for k, name in enumerate(layout.names)]
    columns, numbers = list(layout.columns), []
    for k in layout.numeric:
        if _mostly(columns[k], is_date):
            order = dates or _date_order(columns[k], k in used)
            if order:
                columns[k], first = _days(columns[k], order)
                names[k] = say(lang, "data.days", name=names[k], first=first)
        else:
            columns[k], unit = _without_unit(columns[k])
            names[k] += f" ({unit})" if unit and unit not in names[k] else ""
            numbers.append(k)

    # Without a comma anywhere, only a semicolon hints that points might mark thousands.
    if decimal or separator == ";" or any("," in fold("".join(columns[k])) for k in numbers):
        shown = {k: _marks_shown(columns[k]) for k in numbers}
        anywhere = set().union(*shown.values())
        for k in numbers:
            marks = shown[k] or ({decimal} if decimal else anywhere)
            columns[k] = _plain(columns[k], marks, decimal, separator, k in used)
    return list(zip(_distinct(names), columns))


def _mostly(cells: Cells, test: Callable[[str], bool]) -> bool:
    sample = [cell for cell in cells[:: len(cells) // _SAMPLE | 1] if cell]
    return 2 * sum(map(test, sample)) > len(sample)


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return distinct


def _without_unit(cells: Cells) -> tuple[Cells, str]:
    """Move the unit that a column's cells share into its name. A cell in another unit stays, to be flagged."""
    if _mostly(cells, is_number):
        return cells, ""
    measures = [MEASURE.fullmatch(fold(cell[:200])) for cell in cells]
    units = [measure and measure["before"] + measure["after"] for measure in measures]
    unit = Counter(filter(None, units)).most_common(1)
    shared = unit[0][0] if unit else ""
    return tuple(m["number"] if m and u == shared else cell for cell, m, u in zip(cells, measures, units)), shared


def _marks_shown(cells: Cells) -> set[Mark]:
    """The decimal marks that these cells prove: 1.5 proves the point, and 1.500 nothing."""
    shown: set[Mark] = set()
    for shape in {cell.translate(_SHAPES) for cell in cells}:
        fitting = [mark for mark in _MARKS if spell(shape, mark)]
        shown.update(fitting if len(fitting) == 1 else ())
    return shown


_SHAPES = str.maketrans("23456789", "1" * 8)
"""Cells of one shape read alike, and a long column has few shapes."""


def _plain(cells: Cells, marks: set[Mark], answer: Mark | None, separator: str, used: bool) -> Cells:
    known = next(iter(marks)) if len(marks) == 1 else answer
    if known == "." and "," not in fold("".join(cells)):
        return cells

    def plain(cell: str) -> str:
        if known and separator and (number := spell(cell, known)):
            return number
        point, comma = spell(cell, "."), spell(cell, ",")
        if not point or not comma or point == comma:
            return point or comma or cell
        has_point = "." in fold(cell)
        # A workbook's own numbers are written with a point, whatever its text cells use.
        if has_point and not separator:
            return point
        if known:
            return point if known == "." else comma
        if has_point and separator != ";" and "," not in marks:
            return point
        if used:
            raise Question("decimal", _MARKS, text=cell, point=point, comma=comma)
        return cell

    return tuple(map(plain, cells))


def _date_order(cells: Cells, used: bool) -> Order | None:
    days = list(
        dict.fromkeys(
            cell.split(" ")[0] if cell[:1].isdigit() and is_date(cell.split(" ")[0]) else cell for cell in cells
        )
    )
    readings = [[moment(day, order) for order in ORDERS] for day in days]
    counts = [sum(map(bool, column)) for column in zip(*readings)]
    best = [k for k, count in enumerate(counts) if count == max(counts)]
    unclear = next((day for day, moments in zip(days, readings) if len({moments[k] for k in best}) > 1), None)
    if unclear and used:
        raise Question("dates", tuple(ORDERS[k] for k in best), text=unclear)
    return None if unclear else ORDERS[best[0]]


def _days(cells: Cells, order: Order) -> tuple[Cells, str]:
    """Days from the earliest date, and that date. A bare number among dates is no count of days, so it is marked."""
    moments = [moment(cell, order) for cell in cells]
    first = min(filter(None, moments), default=None)
    if first is None:
        return cells, "?"
    tick, day = timedelta(microseconds=1), 86_400_000_000
    texts = (
        f"{significant(Fraction((when - first) // tick, day), 15):f}"
        if when
        else f"{cell} ?"
        if is_number(cell)
        else cell
        for cell, when in zip(cells, moments)
    )
    return tuple(texts), str(first).removesuffix(" 00:00:00")

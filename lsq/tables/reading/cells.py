"""Read each column as a whole, since one cell alone may not say what its comma or its 01/02 means."""

import re
from collections import Counter
from collections.abc import Callable, Container
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction

from lsq.core.numbers import Mark, fold, spell
from lsq.core.rounding import significant
from lsq.locales import say
from lsq.tables.reading.choices import Choices
from lsq.tables.reading.clocks import Times, clock, in_one_unit, is_clock, unwound
from lsq.tables.reading.dates import COMPACT, ORDERS, Order, day_of, is_date, moment
from lsq.tables.reading.grid import Question
from lsq.tables.reading.layout import Layout
from lsq.tables.reading.values import MEASURE, PLUS_MINUS, is_number, value_and_sigma
from lsq.tables.table import split_unit

Cells = tuple[str, ...]
_MARKS: tuple[Mark, Mark] = (".", ",")
_SAMPLE = 40


def with_whole_dates(layout: Layout) -> Layout:
    """Spell out dates such as 20250130, and give a column of dates the times from the column after it."""
    columns, numeric = list(layout.columns), list(layout.numeric)
    for k in layout.numeric:
        if _mostly(columns[k], lambda cell: bool(COMPACT.fullmatch(cell))):
            columns[k] = tuple(m.expand(r"\1-\2-\3") if (m := COMPACT.fullmatch(c)) else c for c in columns[k])
        if (
            k + 1 in numeric
            and _mostly(columns[k], lambda c: is_date(c) and ":" not in c)
            and _mostly(columns[k + 1], is_clock)
        ):
            columns[k] = tuple(f"{day} {time}".strip() for day, time in zip(columns[k], columns[k + 1]))
            numeric.remove(k + 1)
    return replace(layout, columns=columns, numeric=numeric)


def with_sigma_columns(layout: Layout) -> Layout:
    """Split `2.2 ± 0.1` into two columns. The σ goes last, so that every other column keeps its position."""
    names, columns, sources = list(layout.names), list(layout.columns), list(layout.sources)
    numeric = list(layout.numeric)
    for k in layout.numeric:
        stands_after_sign = k > 1 and _mostly(columns[k - 1], lambda cell: bool(re.fullmatch(PLUS_MINUS, cell)))
        if stands_after_sign:
            names[k] = names[k] or f"σ {names[k - 2]}".strip()
        if not any(map(value_and_sigma, _some(columns[k]))):
            continue
        values, sigmas = zip(*(value_and_sigma(cell) or (cell, "") for cell in columns[k]))
        if any(values):
            columns[k] = values
            numeric.append(len(columns))
            names.append(f"σ {names[k]}".strip())
            columns.append(sigmas)
            sources.append(sources[k])
        else:  # Its cells are all "± 0.1".
            names[k], columns[k] = f"σ {names[k] or names[k - 1]}".strip(), sigmas
    return replace(layout, names=names, columns=columns, numeric=numeric, sources=sources)


def read_columns(
    layout: Layout, separator: str, used: Container[int | None], choices: Choices, lang: str
) -> list[tuple[str, Cells]]:
    """Columns with numbers spelt plainly. An unclear one is asked about if it is used, and otherwise left alone."""
    names = [name or say(lang, "data.column", number=k + 1) for k, name in enumerate(layout.names)]
    columns, numbers, decimal = list(layout.columns), [], choices.decimal
    for k in layout.numeric:
        if _mostly(columns[k], is_date):
            order = choices.dates or _date_order(columns[k], k in used)
            if order:
                columns[k], first = _days(columns[k], order)
                names[k] = say(lang, "data.days", name=names[k], first=first)
        elif _mostly(columns[k], is_clock):
            try:
                columns[k], key, first = _elapsed(columns[k], choices.times)
                names[k] = say(lang, key, name=names[k], first=first)
            except Question:
                if k in used:
                    raise
        else:
            columns[k], unit = _without_unit(columns[k])
            if unit:  # What the cells say outranks the heading.
                names[k] = f"{split_unit(names[k])[0]} ({unit})"
            numbers.append(k)

    # Without a comma anywhere, only a semicolon, or 950 above 1.900, hints that points might mark thousands.
    suspect = {k for k in numbers if separator == ";" or _mixes_whole_and_dotted(columns[k])}
    if decimal or suspect or any("," in fold("".join(columns[k])) for k in numbers):
        shown = {k: _marks_shown(columns[k]) for k in numbers}
        anywhere = set().union(*shown.values())
        for k in numbers:
            marks = shown[k] or ({decimal} if decimal else anywhere)
            columns[k] = _plain(columns[k], marks, decimal, separator, k in used, k in suspect)
    return list(zip(_distinct(names), columns))


def _some(cells: Cells) -> list[str]:
    return [cell for cell in cells[:: len(cells) // _SAMPLE | 1] if cell]


def _mostly(cells: Cells, test: Callable[[str], bool]) -> bool:
    sample = _some(cells)
    return 2 * len(list(filter(test, sample))) > len(sample)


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


def _mixes_whole_and_dotted(cells: Cells) -> bool:
    shapes = {cell.lstrip("-").translate(_SHAPES).replace("0", "1") for cell in cells[:: len(cells) // 500 | 1]}
    return ("111" in shapes and "1.111" in shapes) or any(shape.endswith(".111.111") for shape in shapes)


def _marks_shown(cells: Cells) -> set[Mark]:
    """The decimal marks that these cells prove: 1.5 proves the point, and 1.500 nothing."""
    shown: set[Mark] = set()
    for shape in {cell.translate(_SHAPES) for cell in cells}:
        fitting = [mark for mark in _MARKS if spell(shape, mark)]
        shown.update(fitting if len(fitting) == 1 else ())
    return shown


_SHAPES = str.maketrans("23456789", "1" * 8)
"""Cells of one shape read alike, and a long column has few shapes."""


def _plain(cells: Cells, marks: set[Mark], answer: Mark | None, separator: str, used: bool, suspect: bool) -> Cells:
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
        if has_point and not suspect and "," not in marks:
            return point
        if used:
            raise Question("decimal", _MARKS, text=cell, point=point, comma=comma)
        return cell

    return tuple(map(plain, cells))


def _date_order(cells: Cells, used: bool) -> Order | None:
    days = list(dict.fromkeys(map(day_of, cells)))
    readings = [[moment(day, order) for order in ORDERS] for day in days]
    counts = [sum(map(bool, column)) for column in zip(*readings)]
    best = [k for k, count in enumerate(counts) if count == max(counts)]
    unclear = next((day for day, moments in zip(days, readings) if len({moments[k] for k in best}) > 1), None)
    if unclear and used:
        raise Question("dates", tuple(ORDERS[k] for k in best), text=unclear)
    return None if unclear else ORDERS[best[0]]


def _days(cells: Cells, order: Order) -> tuple[Cells, str]:
    """Days from the earliest date, and that date."""
    moments = _past_noon([moment(cell, order) for cell in cells])
    first = min(filter(None, moments), default=None)
    if first is None:
        return cells, "?"
    tick, day = timedelta(microseconds=1), 86_400_000_000
    texts = (
        f"{significant(Fraction((when - first) // tick, day), 15):f}" if when else _unread(cell)
        for cell, when in zip(cells, moments)
    )
    return tuple(texts), str(first).removesuffix(" 00:00:00")


def _past_noon(moments: list[datetime | None]) -> list[datetime | None]:
    """On a 12-hour clock with no AM or PM, what follows noon on the same day is the afternoon."""
    if not all(1 <= when.hour <= 12 for when in moments if when):
        return moments
    carried: list[datetime | None] = []
    last = None
    for when in moments:
        if when and last and when.date() == last.date() and last - when >= timedelta(hours=9):
            when += timedelta(hours=12)
        carried.append(when)
        last = when or last
    return carried


def _elapsed(cells: Cells, answer: Times | None) -> tuple[Cells, str, str]:
    """Time since the first reading, the key of the column's name, and that reading."""
    read = {row: time for row, cell in enumerate(cells) if (time := clock(cell))}
    times = in_one_unit(list(read.values()))
    first_row, first = next(iter(read)), times[0]
    counts = dict(zip(read, unwound(times, [cells[row] for row in read], answer)))
    texts = (f"{counts[row] - first.reading:f}" if row in counts else _unread(cell) for row, cell in enumerate(cells))
    key = "data.seconds" if first.hour == 3600 else "data.minutes" if first.says_half else "data.clock"
    return tuple(texts), key, cells[first_row]


def _unread(cell: str) -> str:
    """A bare number among dates or times is not on their scale, so it is marked."""
    return f"{cell} ?" if is_number(cell) else cell

"""Times of day and durations."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import reduce
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from lsq.core.numbers import fold
from lsq.tables.reading.grid import Question

Times: TypeAlias = Literal["clock", "durations"]
"""Whether a time that drops has gone round the dial, or is simply shorter."""

_CLOCK = re.compile(
    r"""(?:(?P<days>[0-9]{1,4})\ ?(?:d|days?|日),?\ ?)? (?P<before>午前|午後)?\ ?
    (?P<time>[0-9]{1,6}(?::[0-5][0-9]){1,2}(?:\.[0-9]{1,9})?) \ ?(?:(?P<after>[ap])\.?m\.?|Uhr)?""",
    re.VERBOSE | re.IGNORECASE,
)
_IN_KANJI = re.compile(r"(午[前後])?(?:([0-9]{1,3})時間?)?([0-5]?[0-9])分(?:([0-5]?[0-9])(\.[0-9]{1,9})?秒)?")


class Time(NamedTuple):
    reading: Decimal
    """In units of its last part: 10:30 is 630, whether those are minutes or seconds."""
    hour: int
    """How many of those make one of its first part: 60, or 3600 for 10:30:05."""
    says_half: bool
    """Whether it says AM or PM."""


def clock(cell: str) -> Time | None:
    if "分" in cell:
        cell = _with_colons(fold(cell))
    found = _CLOCK.fullmatch(fold(cell)) if ":" in cell or "：" in cell else None
    if not found:
        return None
    hours, *rest = map(Decimal, found["time"].split(":"))
    half = (found["before"] or found["after"] or "").lower()
    if half and hours <= 12:
        hours = hours % 12 + (12 if half in ("p", "午後") else 0)
    hours += 24 * int(found["days"] or 0)
    return Time(reduce(lambda total, part: 60 * total + part, rest, hours), 60 ** len(rest), bool(half))


def _with_colons(cell: str) -> str:
    """1分30秒 is 0:01:30. 5分 alone is a number with its unit."""
    found = _IN_KANJI.fullmatch(cell)
    if not found or not (found[2] or found[4]):
        return cell
    half, hours, minutes, seconds, fraction = found.groups("")
    return f"{half}{hours or 0}:{minutes:0>2}:{seconds:0>2}{fraction}"


def in_one_unit(times: Sequence[Time]) -> list[Time]:
    """Among times with seconds, 59:30 is a stopwatch's and 9:58 may be a clock's: whichever runs on more smoothly."""
    if len({time.hour for time in times}) == 1:
        return list(times)

    def scaled(factor: int) -> list[Time]:
        return [time if time.hour == 3600 else Time(time.reading * factor, 3600, time.says_half) for time in times]

    def longest_step(candidate: list[Time]) -> Decimal:
        return max(abs(after.reading - before.reading) for before, after in pairwise(candidate))

    return scaled(60) if any(time.says_half for time in times) else min(scaled(60), scaled(1), key=longest_step)


def is_clock(cell: str) -> bool:
    return clock(cell) is not None


def unwound(times: Sequence[Time], texts: Sequence[str], answer: Times | None) -> list[Decimal]:
    """The counts, carried on past each turn of the dial: one o'clock, midnight, or a stopwatch's sixtieth minute."""
    counts, dial = [time.reading for time in times], _dial(times)
    if not dial or answer == "durations":
        return counts
    steps = [after - before for before, after in pairwise(counts)]
    turns = [k for k, step in enumerate(steps) if step < -dial / 2]
    small_drops = [step for step in steps if -dial / 2 <= step < 0]
    if answer is None:
        if 10 * len(small_drops) > len(steps):  # They are in no order, so they are not readings of one clock.
            return counts
        doubtful = [k for k in turns if steps[k] + dial > dial / 4]
        if doubtful and not times[0].says_half:
            raise Question("times", ("clock", "durations"), before=texts[doubtful[0]], after=texts[doubtful[0] + 1])
    carried = counts[:1]
    for step in steps:
        carried.append(carried[-1] + (step + dial if step < -dial / 2 else step))
    return carried


def _dial(times: Sequence[Time]) -> int | None:
    """How far the shortest dial that could show all these times goes before it starts again."""
    hour = times[0].hour
    least, most = (pick(time.reading for time in times) // hour for pick in (min, max))
    if least >= 1 and most <= 12 and not any(time.says_half for time in times):
        return 12 * hour
    if most < 24:
        return 24 * hour
    is_stopwatch = hour == 60 and most < 60
    return 60 * hour if is_stopwatch else None

"""Dates, with or without a time of day."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache, reduce
from typing import Literal, TypeAlias

from lsq.core.numbers import fold

Order: TypeAlias = Literal["day", "month", "year"]
"""Which comes first in 01/02/03."""

_DATE = re.compile(
    r"""(?P<date> [0-9]{1,4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,4}日? | [0-9]{4}[-/年][0-9]{1,2}月?
              | [0-9]{1,2}[-\ ][a-z]{3,9}[-\ ][0-9]{2,4} | [a-z]{3,9}\.?\ [0-9]{1,2},?\ [0-9]{4} )
    (?:[T\ ,]+ (?P<time>[0-9]{1,2}:[0-9]{2}.*) )?""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOCK = re.compile(r"[0-9]{1,3}(?::[0-5][0-9]){1,2}(?:\.[0-9]{1,9})?")
COMPACT = re.compile(r"((?:19|20)[0-9]{2})(0[1-9]|1[0-2])([0-2][0-9]|3[01])")
"""20250130, which is a date only if the whole column is."""
_HALF_DAY = re.compile(r"([0-9]+)(:[0-9:.]+) ?([ap])m", re.IGNORECASE)
_NAMED_FORMS = ("%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y")
_PLACES: dict[Order, tuple[int, int, int]] = {"day": (2, 1, 0), "month": (2, 0, 1), "year": (0, 1, 2)}
"""Where the year, month and day are."""
ORDERS = tuple(_PLACES)


def clock(cell: str) -> Decimal | None:
    """10:30:05 in seconds. 10:30 is 630, whether those are minutes or seconds."""
    if not _CLOCK.fullmatch(text := fold(cell)):
        return None
    return reduce(lambda total, part: 60 * total + Decimal(part), text.split(":"), Decimal(0))


def is_clock(cell: str) -> bool:
    return clock(cell) is not None


def is_date(cell: str) -> bool:
    return any(moment(cell, order) for order in ORDERS)


def day_of(cell: str) -> str:
    """A date without its time of day."""
    parts = _DATE.fullmatch(fold(cell))
    return parts["date"] if parts else ""


def moment(cell: str, order: Order) -> datetime | None:
    """The cell as a time, in UTC if it names a zone; None if it is no date in this order."""
    parts = _DATE.fullmatch(fold(cell))
    day = parts and _day(parts["date"], order)
    if not parts or not day or not parts["time"]:
        return day or None
    time = parts["time"].replace(" UTC", "Z").replace(" +", "+").replace(" -", "-")
    if half := _HALF_DAY.fullmatch(time):
        time = f"{int(half[1]) % 12 + 12 * (half[3].lower() == 'p')}{half[2]}"
    with suppress(ValueError, OverflowError):
        exact = datetime.fromisoformat(f"{day.date()}T{'0' * (time[1] == ':')}{time}")
        return exact.astimezone(UTC).replace(tzinfo=None) if exact.tzinfo else exact
    return None


@lru_cache(maxsize=64)
def _day(text: str, order: Order) -> datetime | None:
    parts = re.sub(r"[-/.,年月日 ]+", " ", text).split()
    if not all(map(str.isdecimal, parts)):
        for form in _NAMED_FORMS:
            with suppress(ValueError):
                found = datetime.strptime(" ".join(parts), form)
                return found.replace(year=_full_year(parts[-1]))
        return None
    if len(parts[0]) == 4:
        order = "year"
    # Nobody writes the month first with dots.
    elif order == "month" and "." in text:
        return None
    year, month, day = ([*parts, "1"][k] for k in _PLACES[order])
    with suppress(ValueError):
        return datetime(_full_year(year), int(month), int(day)) if len(year) in (2, 4) and len(day) < 3 else None
    return None


def _full_year(text: str) -> int:
    """Two digits are 1950 to 2049."""
    return int(text) if len(text) > 2 else 1950 + (int(text) + 50) % 100

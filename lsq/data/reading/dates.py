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
_PLAIN_FORMS = ("%Y %m %d", "%Y %m", "%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y")
_FORMS: dict[Order, tuple[str, ...]] = {
    "day": (*_PLAIN_FORMS, "%d %m %Y", "%d %m %y"),
    "month": (*_PLAIN_FORMS, "%m %d %Y", "%m %d %y"),
    "year": (*_PLAIN_FORMS, "%y %m %d"),
}
ORDERS = tuple(_FORMS)


def clock(cell: str) -> Decimal | None:
    """10:30:05 in seconds. 10:30 is 630, whether those are minutes or seconds."""
    if not _CLOCK.fullmatch(text := fold(cell)):
        return None
    return reduce(lambda total, part: 60 * total + Decimal(part), text.split(":"), Decimal(0))


def is_clock(cell: str) -> bool:
    return clock(cell) is not None


def is_date(cell: str) -> bool:
    return any(moment(cell, order) for order in ORDERS)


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
    # Nobody writes the month first with dots.
    if order == "month" and re.fullmatch(r"[0-9]{1,2}\.[0-9.]+", text):
        return None
    spaced = re.sub(r"[-/.,年月日 ]+", " ", text).strip()
    for form in _FORMS[order]:
        with suppress(ValueError):
            return datetime.strptime(spaced, form)
    return None

"""Cut a long table to a range of x."""

from decimal import Decimal

from lsq.core.errors import DataError, excerpt
from lsq.core.numbers import fold, parse_number
from lsq.tables.table import Column

MAX_UNCUT = 200_000
"""The most rows that are read in order to be cut."""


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


def _ends(x_range: str) -> tuple[Decimal, Decimal]:
    low, colon, high = fold(x_range).partition(":")
    if not colon:
        raise DataError("x_range_form")
    try:
        ends = [parse_number(text) if text.strip() else Decimal(far) for text, far in ((low, "-inf"), (high, "inf"))]
    except DataError as error:
        raise DataError("x_range_end", cause=error) from None
    return min(ends), max(ends)

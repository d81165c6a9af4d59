"""Rows that are labelled as totals. A label alone settles little, since a place may be called Slope, or a state SD."""

import re
from collections import Counter
from decimal import Decimal
from itertools import takewhile

from lsq.tables.reading.values import is_failed, is_total_label, is_value
from lsq.tables.table import number_in

_STATISTIC = re.compile(
    r"(?i)(?:s\.?[de]\.?|std\.?|sem|σ|n|count|min(?:imum)?|max(?:imum)?|var(?:iance)?|r[²2]?|最[大小]値?"
    r"|%?rsd|cv|uncertainty|不確かさ):?"
)
_MENTIONS_TOTAL = re.compile(r"(?i)total|sum|mean|average|avg|[計均]")
_MOST_RESULTS = 8


def labelled_totals(rows: list[list[str]], numeric: list[int]) -> tuple[set[int], dict[int, str]]:
    """The positions of the rows that plainly are totals, and of those that may be, each with its label.

    A total is plain where its numbers add up, and another result at the top or the foot of a table.
    """
    first = min(numeric, default=0)
    # Most are the one empty tuple. So many lists would set off long garbage collections.
    names = [tuple(filter(_may_be_name, row[: max(2, first + 1)])) for row in rows]
    labels = {k: cell for k, cells in enumerate(names) for cell in cells if is_total_label(cell)}
    if len(labels) == len(rows):  # A table of totals.
        return set(), {}
    leads = [next(filter(None, row[:2]), "") for row in rows]
    counts = Counter(leads)
    has_no_labels = first == 0 or is_value(leads[0])

    def may_be_result(k: int) -> bool:
        is_among_numbers = has_no_labels and not is_value(leads[k]) and not is_failed(leads[k])
        return k in labels or is_among_numbers or bool(_STATISTIC.fullmatch(leads[k]))

    foot = set(takewhile(may_be_result, reversed(range(len(rows)))))
    plain: set[int] = set()
    start = 0
    for k, row in enumerate(rows):
        is_statistic = bool(names[k] and _STATISTIC.fullmatch(leads[k]))
        takes_place_of_number = first == 0 and (labels.get(k) == row[0] or (is_statistic and bool(row[0])))
        is_mentioned = k in labels or any(map(_MENTIONS_TOTAL.search, names[k]))
        follows_total = k - 1 in plain and (k in labels or is_statistic)
        if (
            takes_place_of_number
            or follows_total
            or (is_mentioned and _columns_adding_up(row, rows[start:k], numeric) > 1)
        ):
            plain.add(k)
        if is_mentioned or k in plain:
            start = k + 1
    within = {label for k, label in labels.items() if k and k not in foot and k not in plain}
    others = [row for k, row in enumerate(rows) if k not in foot and k not in labels] if labels else []

    def is_unconfirmed_total(k: int) -> bool:
        """A firm may be called Total. At an end of the table, a total may have just one number."""
        needed = min(2, sum(map(is_value, rows[k])))
        adds_up = any(_columns_adding_up(rows[k], group, numeric) >= needed for group in (others, rows[:k]))
        return bool(_MENTIONS_TOTAL.search(labels[k])) and not adds_up

    for k in sorted((foot | {0}) - plain):
        follows_total = k - 1 in plain and bool(_STATISTIC.fullmatch(leads[k]))
        if follows_total or (k in labels and labels[k] not in within and not is_unconfirmed_total(k)):
            plain.add(k)
    # A name that several rows share, such as Std, is a kind of sample.
    named = {k: leads[k] for k in foot if counts[leads[k]] == 1}
    doubtful = _under_last_totals(leads, plain) | named | _labelled_on_right(rows, numeric) | labels
    return plain, {k: label for k, label in doubtful.items() if k not in plain}


def _under_last_totals(leads: list[str], plain: set[int]) -> dict[int, str]:
    """The few rows that follow the last total, such as an RSD under a mean, with any label."""
    last_few = range(max(len(leads) - _MOST_RESULTS, 2), len(leads))
    last = max(plain.intersection(last_few), default=len(leads))
    return {k: "" if is_value(leads[k]) else leads[k] for k in range(last + 1, len(leads))}


def _labelled_on_right(rows: list[list[str]], numeric: list[int]) -> dict[int, str]:
    """The last rows, as far as they have the name of a result after their numbers that the rows above lack."""
    after = max(numeric, default=0) + 1
    remarks = ["".join(row[after : after + 2]) for row in rows]
    counts = Counter(remarks)

    def names_a_result(k: int) -> bool:
        return counts[remarks[k]] == 1 and bool(is_total_label(remarks[k]) or _STATISTIC.fullmatch(remarks[k]))

    return {k: remarks[k] for k in takewhile(names_a_result, reversed(range(len(rows))))}


def _may_be_name(cell: str) -> bool:
    return not cell[-1:].isdigit() or not cell[0].isdigit()


def _columns_adding_up(row: list[str], group: list[list[str]], numeric: list[int]) -> int:
    """How many of a row's numbers are the sums or the means of the group's, to their last digits."""

    def number(cells: list[str], k: int) -> Decimal | None:
        cell = "".join(cells[k : k + 1])
        return number_in(cell) if "," not in cell else number_in(cell.replace(",", "." if cell[-4:-3] != "," else ""))

    def agrees(k: int) -> bool:
        total, parts = number(row, k), [part for cells in group if (part := number(cells, k)) is not None]
        if not total or len(parts) < 2:
            return False
        rounding = Decimal("0.51").scaleb(int(total.as_tuple().exponent))
        whole = sum(parts, Decimal(0))
        is_sum = abs(whole - total) <= (rounding if len(total.as_tuple().digits) > 2 else 0)
        return is_sum or abs(whole / len(parts) - total) <= rounding

    return sum(map(agrees, numeric[:20]))

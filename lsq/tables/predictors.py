"""The rows and columns of a table that a fit with more coefficients uses."""

from collections.abc import Sequence
from decimal import Decimal

from lsq.core.errors import DataError, excerpt
from lsq.core.linear import LinearFit, PolynomialFit, several
from lsq.core.numbers import Exact
from lsq.core.observations import Observations
from lsq.core.sums import scaled
from lsq.tables.table import MAX_ROWS, Table, number_in

_USUAL_BITS = 600
"""Ten powers of a 17-digit number."""


def candidates(table: Table) -> list[int]:
    """The columns, other than y, that start with numbers."""
    return [
        k
        for k, column in enumerate(table.columns)
        if k != table.y and any(number_in(c) is not None for c in column.cells[:20])
    ]


def chosen(table: Table, wanted: Sequence[int]) -> list[int]:
    """Those of the wanted columns that can be predictors, or else the first two that can."""
    possible = candidates(table)
    return [k for k in dict.fromkeys(wanted) if k in possible] or possible[:2]


def check_effort(columns: Sequence[Sequence[Exact]], degree: int) -> None:
    """Refuse what would take over a second or so. Exact sums slow down when a column spans very many digits."""
    bits = degree * max(max(map(abs, scaled(column)[0]), default=0).bit_length() for column in columns)
    if bits > 2 * _USUAL_BITS:
        raise DataError("too_many_places")
    if bits > _USUAL_BITS and len(columns[0]) > MAX_ROWS // 4:
        raise DataError("too_many_long_rows", limit=MAX_ROWS // 4)


def curve(table: Table, degree: int) -> LinearFit:
    points = table.points
    check_effort([points.x], degree)
    return PolynomialFit(Observations([points.x], points.y), degree)


def plane(table: Table, chosen: Sequence[int]) -> LinearFit:
    """Over the rows that have a number in y and in every chosen column."""
    rows = [row for row in zip(*(table.columns[k].values for k in (*chosen, table.y))) if None not in row]
    *xs, y = ([row[j] or Decimal(0) for row in rows] for j in range(len(chosen) + 1))
    check_effort([*xs, y], 1)
    return several(Observations(xs, y, labels=labels(table, chosen)))


def labels(table: Table, columns: Sequence[int]) -> list[str]:
    """What a message calls these columns."""
    return [excerpt(table.columns[k].name) or str(k + 1) for k in columns]

"""Rows that restate the others, and so are not points: their sum, their mean, or their own fit.

Floats will do, since a row is only compared with the digits that it shows.
"""

import statistics
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise, takewhile
from math import fsum, isclose, sqrt
from operator import mul

from lsq.tables.table import Points

_TAIL = 14
"""Statistics are looked for in so many last rows."""
_LINEST_ROWS = 5
_MANY = 8
"""The sum or mean of so many rows is not met by chance."""


@dataclass(frozen=True)
class Restated:
    rows: list[int]
    """Positions among the points."""
    kind: str
    """`sum`, `mean`, `fit`, or `spread` for any other statistic."""
    is_certain: bool


def _place(value: Decimal) -> float:
    """One unit of the last digit shown."""
    return float(10.0 ** int(value.as_tuple().exponent))


def _shows(shown: Decimal, value: float, least_digits: int = 3) -> bool:
    """Whether a cell is this value: exactly, or rounded to enough digits to mean something."""
    error = abs(float(shown) - value)
    is_rounded = len(shown.as_tuple().digits) >= least_digits and error <= 0.51 * _place(shown)
    return is_rounded or error <= 1e-11 * abs(value)


class _Rows:
    """Some points, as the rows that another row might restate."""

    def __init__(self, x: Sequence[float], y: Sequence[float]) -> None:
        self.columns, self.n = (x, y), len(x)
        self.sums = fsum(x), fsum(y)
        self.means = self.sums[0] / self.n, self.sums[1] / self.n

    @cached_property
    def fits(self) -> list[tuple[float, float]]:
        """The slope and intercept of y on x, and of x on y."""
        dx, dy = ([value - mean for value in column] for column, mean in zip(self.columns, self.means))
        sxy, spreads = sum(map(mul, dx, dy)), [sum(map(mul, d, d)) for d in (dx, dy)]
        slopes = [(sxy / spread, k) for k, spread in enumerate(spreads) if spread]
        return [(slope, self.means[1 - k] - slope * self.means[k]) for slope, k in slopes]

    def kind_of(self, row: tuple[Decimal, Decimal], digits: int) -> str | None:
        is_sum = [_shows(cell, total, digits) for cell, total in zip(row, self.sums)]
        is_mean = [_shows(cell, mean, digits) for cell, mean in zip(row, self.means)]
        if len(set(self.columns[0][:100])) == 1:  # Equal rows are each their own mean.
            return None
        if all(a or b for a, b in zip(is_sum, is_mean)):
            return "mean" if all(is_mean) else "sum"
        return None

    def is_fitted_by(self, row: tuple[Decimal, Decimal], digits: int) -> bool:
        """As LINEST writes it, or the other way round."""
        pairs = [pair for fit in self.fits for pair in (fit, fit[::-1])]
        if not row[1]:  # Through the origin.
            squares = (sum(map(mul, column, column)) for column in self.columns)
            pairs += [(sum(map(mul, *self.columns)) / square, 0) for square in squares if square]
        return any(all(_shows(cell, value, digits) for cell, value in zip(row, pair)) for pair in pairs)

    @cached_property
    def spreads(self) -> list[tuple[float, ...]]:
        """Each measure of spread, of x and of y: variances, standard deviations and the mean's standard error."""
        squares = [fsum((value - mean) ** 2 for value in column) for column, mean in zip(self.columns, self.means)]
        variances = [tuple(square / count for square in squares) for count in (self.n - 1, self.n)]
        of_mean = tuple(variance / self.n for variance in variances[0])
        return [*variances, *(tuple(map(sqrt, pair)) for pair in (*variances, of_mean))]

    def has_spread(self, row: tuple[Decimal, Decimal], digits: int) -> bool:
        return any(all(_shows(cell, value, digits) for cell, value in zip(row, pair)) for pair in self.spreads)

    def statistic_in(self, row: tuple[Decimal, Decimal]) -> str:
        """The kind of a row that stands under another statistic; empty if it is none."""
        if kind := self.kind_of(row, 2):
            return kind
        if self.is_fitted_by(row, 2):
            return "fit"
        measures: list[Callable[[Sequence[float]], float]] = [statistics.median, min, max, len]
        is_measure = any(all(_shows(c, measure(v), 2) for c, v in zip(row, self.columns)) for measure in measures)
        return "spread" if is_measure or self.has_spread(row, 2) else ""


def restated(points: Points, after_gap: Container[int], is_labelled: bool) -> list[Restated]:
    """`after_gap` holds the positions of the points under an empty row; `is_labelled` says that rows have names."""
    if len(points.x) < 3:
        return []
    search = _Search(points, after_gap, is_labelled)
    return [*search.subtotals()] or [*search.total_anywhere()] or [*search.tail()] or [*search.mean_on_top()]


def is_fit_of(block: list[list[Decimal]], rows: list[list[Decimal]]) -> bool:
    """Whether a block of LINEST's shape starts with the slope and intercept of two columns of these rows."""
    if not 0 < len(block) <= _LINEST_ROWS or len(block[0]) != 2 or len(rows) < 3:
        return False
    columns = [list(map(float, column)) for column in zip(*rows)]
    slope, intercept = block[0]
    is_precise = len(slope.as_tuple().digits) > 2  # A round pair may well be a point.
    return is_precise and any(_Rows(x, y).is_fitted_by((slope, intercept), 3) for x, y in combinations(columns, 2))


class _Search:
    def __init__(self, points: Points, after_gap: Container[int], is_labelled: bool) -> None:
        self.points, self.after_gap, self.is_labelled = points, after_gap, is_labelled
        self.x, self.y = list(map(float, points.x)), list(map(float, points.y))
        self.n = len(self.x)

    def _row(self, k: int) -> tuple[Decimal, Decimal]:
        return self.points.x[k], self.points.y[k]

    def _rows(self, start: int, stop: int) -> _Rows:
        return _Rows(self.x[start:stop], self.y[start:stop])

    def subtotals(self) -> Iterator[Restated]:
        """Each run between empty rows ends in its own sum or mean."""
        edges = [0, *(k for k in range(1, self.n) if k in self.after_gap), self.n]
        runs = [(start, stop - 1) for start, stop in pairwise(edges) if stop - start > 3]
        kinds = [(last, self._rows(start, last).kind_of(self._row(last), 3)) for start, last in runs]
        if len(runs) > 1 and all(kind for _, kind in kinds):
            yield from (Restated([last], kind, True) for last, kind in kinds if kind)

    def total_anywhere(self) -> Iterator[Restated]:
        """Above or among the rest, as a country stands among its regions. Published parts are rounded one by one."""

        def total_in(values: list[float], shown: Sequence[Decimal]) -> int | None:
            k = values.index(max(values))
            slack = min(_place(shown[k]) * sqrt(self.n) / 2, abs(values[k]) / 500)
            return k if values[k] and abs(fsum(values) - 2 * values[k]) <= slack else None

        in_x, in_y = total_in(self.x, self.points.x), total_in(self.y, self.points.y)
        row = in_y if in_x is None else in_x
        if row is None or self.n < 4 or self._is_one_series():
            return
        if in_x == in_y:
            is_set_apart = row in self.after_gap or row + 1 in self.after_gap
            yield Restated([row], "sum", is_set_apart or self.is_labelled or self.n > _MANY)
        elif self.is_labelled and self.n > 5:  # The other column may be a rate, or a code.
            yield Restated([row], "sum", False)

    def tail(self) -> Iterator[Restated]:
        """Statistics under the data."""
        if self._is_one_series():
            return
        long = self.n > 1000
        for k in range(max(2, self.n - _TAIL), self.n):
            is_set_apart = k in self.after_gap
            is_plainly_data = not is_set_apart and (k < 3 or (long and self._is_next_in_line(k)))
            if is_plainly_data:
                continue
            above, digits = self._rows(0, k), 2 if is_set_apart else 3
            row = self._row(k)
            could_be_fit = is_set_apart or not long or self.n - k <= _LINEST_ROWS
            kind = above.kind_of(row, digits)
            if not kind and could_be_fit and above.is_fitted_by(row, digits):
                kind = "fit"
            if not kind and is_set_apart and above.has_spread(row, 3):
                kind = "spread"
            if kind:
                later = list(self._statistics_from(k, kind, above))
                is_long_sum = kind == "sum" and k >= _MANY
                is_certain = k > 2 and (is_set_apart or self._has_more_digits(k))
                yield from (Restated(rows, its, is_certain or is_long_sum or len(later) > 1) for rows, its in later)
                return

    def _statistics_from(self, k: int, kind: str, above: _Rows) -> Iterator[tuple[list[int], str]]:
        """Row k, and each row under it that restates the same points. LINEST brings a block of its own."""
        while k < self.n:
            rows = [k]
            if kind == "fit":
                rows += takewhile(lambda j: j not in self.after_gap, range(k + 1, min(k + _LINEST_ROWS, self.n)))
            if kind:
                yield rows, kind
            k = rows[-1] + 1
            kind = above.statistic_in(self._row(k)) if k < self.n else ""

    def _has_more_digits(self, k: int) -> bool:
        """Than the measurements above it, as a spreadsheet's result has. Through the origin, only x shows it."""
        column = self.points.y if self.points.y[k] else self.points.x
        return _place(column[k]) < min(map(_place, column[max(0, k - 50) : k]))

    def _is_one_series(self) -> bool:
        """Whether x takes even steps to the end. In 0, 10, 20, 30 the last is the others' sum, and yet a point."""
        step = self.x[1] - self.x[0]
        is_even = all(isclose(after - before, step) for before, after in pairwise(self.x))
        return is_even and not self.is_labelled and self.n - 1 not in self.after_gap

    def _is_next_in_line(self, k: int) -> bool:
        """Whether x takes its usual step here. It saves a pass over a long table for each of its last rows."""
        step, usual = self.x[k] - self.x[k - 1], self.x[k - 1] - self.x[k - 2]
        return abs(step - usual) <= abs(usual) / 2

    def mean_on_top(self) -> Iterator[Restated]:
        is_set_apart = 1 in self.after_gap
        could_be_mean = self.n > 3 and (is_set_apart or self.is_labelled)
        if could_be_mean and (kind := self._rows(1, self.n).kind_of(self._row(0), 3)):
            yield Restated([0], kind, is_set_apart)

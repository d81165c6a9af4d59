"""Which points of a large table a figure draws."""

import numpy as np
from numpy.typing import NDArray

from lsq.core.rounding import as_float
from lsq.tables.table import DRAGGABLE, Points

_EVEN_SHARE, _OUTERMOST, _CELLS = 0.75, 25, 40
_GOLDEN_RATIO = (1 + 5**0.5) / 2
"""Its multiples spread evenly and never repeat. Every other row might be only one of two sensors."""


def thinned(x: NDArray[np.float64], *heights: NDArray[np.float64], most_whole: int = DRAGGABLE) -> NDArray[np.intp]:
    """An even sample, the outermost along each variable, and a point wherever a plot against x would be left empty."""
    every = np.arange(len(x))
    if len(x) <= most_whole:
        return every
    kept = every * _GOLDEN_RATIO % 1 < _EVEN_SHARE * most_whole / len(x)
    for values in (x, *heights):
        order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
        kept[order[:_OUTERMOST]] = kept[order[-_OUTERMOST:]] = True
    for values in heights:
        cells = _cell(x) * (_CELLS + 1) + _cell(values)
        occupied, first = np.unique(cells, return_index=True)
        kept[first[~np.isin(occupied, cells[kept])]] = True
    return np.flatnonzero(kept)


def drawn_points(points: Points) -> list[int]:
    """Of a table's own x and y, with the outliers from their straight line."""
    x, y, sums = np.array(points.x, dtype=float), np.array(points.y, dtype=float), points.sums
    residuals = y - as_float(sums.sxy / sums.sxx) * (x - x.mean()) if sums.n and sums.sxx else y
    return list(thinned(x, y, residuals).tolist())


def _cell(values: NDArray[np.float64]) -> NDArray[np.intp]:
    finite = values[np.isfinite(values)]
    edges = np.linspace(finite.min(), finite.max(), _CELLS + 1)[1:-1] if finite.size else finite
    return np.searchsorted(edges, values)

"""Points and curves for a walk's plot."""

from collections.abc import Iterable, Sequence
from math import isfinite

import numpy as np

from lsq.session.walk_views import Backdrop

_POINTS_DRAWN = 150
_PLACES = 200
_MARGIN = 0.04


def drawn_rows(count: int) -> list[int]:
    """All of a short table, and an even sample of a long one."""
    return [round(row) for row in np.linspace(0, count - 1, min(count, _POINTS_DRAWN))]


def backdrop(x_name: str, y_name: str, x: Sequence[float], y: Sequence[float]) -> Backdrop:
    low, high = min(x), max(x)
    margin = _MARGIN * (high - low or abs(high) or 1)
    across = np.linspace(low - margin, high + margin, _PLACES).tolist()
    return Backdrop(x_name, y_name, [(x[row], y[row]) for row in drawn_rows(len(x))], (across[0], across[-1]), across)


def heights(values: Iterable[float]) -> list[float | None]:
    return [float(value) if isfinite(value) else None for value in values]

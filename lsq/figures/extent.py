"""How far a figure's axes run, which Plotly itself only works out in a browser."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

_MARGIN = 0.04
"""As a share of the whole figure, so that a low panel has as much room as a tall one."""


def axis_of(plot: go.Figure, name: str) -> Any:
    """By the name that a trace gives it: x, y2."""
    key = f"{name[0]}axis{name[1:]}"
    return plot.layout[key] if key in plot.layout else plot.layout[f"{name[0]}axis"]


def scaled(axis: Any, values: Any) -> NDArray[np.float64]:
    """As Plotly states a range: on a log axis, the logarithms. NaN for a value that has no place there."""
    numbers = np.array(values, dtype=float)
    return np.log10(np.where(numbers > 0, numbers, np.nan)) if axis.type == "log" else numbers


def bar_ends(trace: Any, letter: str) -> list[NDArray[np.float64]]:
    """The two ends of each error bar along x or y, if the trace has them."""
    bars = trace[f"error_{letter}"]
    if bars.array is None or bars.visible is False:
        return []
    values, lengths = np.array(trace[letter], dtype=float), np.array(bars.array, dtype=float)
    return [values - lengths, values + lengths]


def extent(plot: go.Figure, name: str) -> tuple[float, float]:
    """The range that was set, or else one that holds all that is drawn."""
    axis = axis_of(plot, name)
    if axis.range:
        return axis.range[0], axis.range[1]
    places = scaled(axis, np.concatenate([[], *_drawn_along(plot, name)]))
    places = places[np.isfinite(places)]
    low, high = (float(places.min()), float(places.max())) if places.size else (0.0, 0.0)
    start, stop = axis.domain or (0, 1)
    margin = (high - low) * _MARGIN / (stop - start) or abs(high) or 1
    return low - margin, high + margin


def _drawn_along(plot: go.Figure, name: str) -> Iterator[NDArray[np.float64]]:
    letter = name[0]

    def leader(of: str) -> str:
        return axis_of(plot, of).matches or of

    for trace in plot.data:
        if leader(trace[f"{letter}axis"] or letter) == leader(name):
            yield np.array(trace[letter], dtype=float)
            yield from bar_ends(trace, letter)

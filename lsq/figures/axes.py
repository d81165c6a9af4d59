"""A figure's axes: their ranges, which Plotly works out only in a browser, and their places and ticks on paper."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, log10
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lsq.core.rounding import show

_MARGIN = 0.04
"""As a share of the whole figure, so that a low panel has as much room as a tall one."""
FAR = 2000
"""In millimetres. TeX refuses a length past 5.7 m."""
_TICK_SPACING = {"x": 18, "y": 9}
"""Numbers need less room above one another than side by side."""
_FEWEST_STEPS = 5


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
    return extent_of(axis_of(plot, name), np.concatenate([[], *_drawn_along(plot, name)]))


def extent_of(axis: Any, values: NDArray[np.float64], margin_share: float = _MARGIN) -> tuple[float, float]:
    if axis.range:
        return axis.range[0], axis.range[1]
    places = scaled(axis, values)
    places = places[np.isfinite(places)]
    low, high = (float(places.min()), float(places.max())) if places.size else (0.0, 0.0)
    start, stop = axis.domain or (0, 1)
    margin = (high - low) * margin_share / (stop - start) or abs(high) or 1
    return low - margin, high + margin


def _drawn_along(plot: go.Figure, name: str) -> Iterator[NDArray[np.float64]]:
    letter = name[0]

    def shared_axis(of: str) -> str:
        return axis_of(plot, of).matches or of

    for trace in plot.data:
        if shared_axis(trace[f"{letter}axis"] or letter) == shared_axis(name):
            yield np.array(trace[letter], dtype=float)
            yield from bar_ends(trace, letter)


class Scale:
    def __init__(self, plot: go.Figure, name: str, length: float) -> None:
        self.axis, self._spacing = axis_of(plot, name), _TICK_SPACING[name[0]]
        self.low, self.high = extent(plot, name)
        self.start, self.stop = (round(length * share, 2) for share in self.axis.domain or (0, 1))
        self.middle = (self.start + self.stop) / 2

    def at(self, values: Any) -> NDArray[np.float64]:
        return self.of_scaled(scaled(self.axis, values))

    def of_scaled(self, values: Any) -> NDArray[np.float64]:
        """On a log axis, Plotly places a note by its logarithm."""
        share = (np.asarray(values, dtype=np.float64) - self.low) / (self.high - self.low)
        return np.clip(self.start + share * (self.stop - self.start), -FAR, FAR).round(2)

    @property
    def shows_zero(self) -> bool:
        return bool(self.axis.zeroline) and self.axis.type != "log" and self.low < 0 < self.high

    def ticks(self) -> list[tuple[float, str]]:
        most = max(_FEWEST_STEPS, (self.stop - self.start) / self._spacing + 1)
        labelled = labelled_values(self.axis, self.low, self.high, most)
        places = self.at([value for value, _ in labelled]).tolist()
        return [(place, text) for place, (_, text) in zip(places, labelled) if self.start <= place <= self.stop]


def labelled_values(axis: Any, low: float, high: float, most: float) -> list[tuple[float, str]]:
    """The ticks that were set, or else round values at most so many steps apart. Some may be out of range."""
    if axis.tickvals is not None and axis.ticktext is not None:
        return list(zip(map(float, axis.tickvals), axis.ticktext))
    if axis.type == "log" and high - low >= 2:
        values = [10**power for power in _steps(low, high, most) if power == int(power)]
    elif axis.type == "log":
        values = _steps(10**low, 10**high, most)
    else:
        values = _steps(low, high, min(most, (high - low) / axis.dtick) if axis.dtick else most)
    return list(map(_labelled, values))


@lru_cache(maxsize=1024)
def _labelled(value: Decimal) -> tuple[float, str]:
    return float(value), show(Fraction(value), 17).text


def _steps(low: float, high: float, most: float) -> list[Decimal]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    least = (high - low) / most
    step = next(size for k in (1, 2, 5, 10) if (size := Decimal(k).scaleb(floor(log10(least)))) >= least)
    return [step * k for k in range(ceil(Decimal(low) / step), floor(Decimal(high) / step) + 1)]

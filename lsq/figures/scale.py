"""One axis of a Plotly figure, laid along a stretch of paper."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, log10
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lsq.core.rounding import show
from lsq.figures.extent import axis_of, extent, scaled

FAR = 2000
"""In millimetres. TeX refuses a length past 5.7 m."""
_TICK_SPACING = {"x": 18, "y": 9}
"""Numbers need less room above one another than side by side."""
_FEWEST_STEPS = 5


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
        if self.axis.tickvals is not None and self.axis.ticktext is not None:
            values, texts = self.axis.tickvals, self.axis.ticktext
        else:
            values = self._round_values()
            texts = [show(Fraction(value), 17).text for value in values]
        places = self.at(values).tolist()
        return [(place, text) for place, text in zip(places, texts) if self.start <= place <= self.stop]

    def _round_values(self) -> list[Decimal]:
        most = max(_FEWEST_STEPS, (self.stop - self.start) / self._spacing + 1)
        if self.axis.type != "log":
            return _steps(self.low, self.high, most)
        if self.high - self.low < 2:
            return _steps(10**self.low, 10**self.high, most)
        return [10**power for power in _steps(self.low, self.high, most) if power == int(power)]


def _steps(low: float, high: float, most: float) -> list[Decimal]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    least = (high - low) / most
    step = next(size for k in (1, 2, 5, 10) if (size := Decimal(k).scaleb(floor(log10(least)))) >= least)
    return [step * k for k in range(ceil(Decimal(low) / step), floor(Decimal(high) / step) + 1)]

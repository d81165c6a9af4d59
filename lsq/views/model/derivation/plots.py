"""Points and curves for a walk's plot."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil, isfinite, log10
from typing import Literal, TypeAlias

import numpy as np

from lsq.core.rounding import show, to_place
from lsq.figures.thinning import thinned
from lsq.json_types import JsonStruct
from lsq.report.blocks import AnyBlock
from lsq.views import View

_POINTS_DRAWN = 150
_PLACES = 200
_MARGIN = 0.04
_FAR = 10**5
"""An axis this many times its own length from 0 would need too many digits on its ticks."""


Pair: TypeAlias = tuple[float, float]
Style: TypeAlias = Literal["fit", "mine", "ghost", "rival"]


class FrameAxes(JsonStruct):
    """Axes and points, which several frames may share."""

    x_name: str
    y_name: str
    points: Sequence[Pair]
    x_span: Pair
    across: Sequence[float]
    """The x at which each curve is given."""


class Trace(JsonStruct):
    style: Style
    heights: Sequence[float | None]
    """None where the curve has no value."""
    label: str = ""


class Frame(JsonStruct):
    label: str
    backdrop: int
    traces: Sequence[Trace]
    """The last is the one that the frame is about."""
    at_points: Sequence[float | None]
    """That one's height at each point, for the residuals."""
    figure: str
    """What to read beside the plot, such as S."""
    lines: Sequence[AnyBlock]


class ContourData(JsonStruct):
    """The map of S over two parameters."""

    x_name: str
    y_name: str
    x_span: Pair
    y_span: Pair
    contours: Sequence[Sequence[tuple[Sequence[int], Sequence[int]]]]
    """From the lowest, each as closed loops. A loop is its x and its y, in thousandths of the spans."""
    bottom: Pair
    path: Sequence[Pair]
    """A place for each frame."""
    label: str


class Walk(View):
    """A few frames of mathematics, each beside a plot. The browser steps through them alone."""

    name: str
    subject: str
    """When it changes, the walk starts again."""
    backdrops: Sequence[FrameAxes]
    frames: Sequence[Frame]
    terrain: ContourData | None
    ticket: str = ""
    """If it has yet to be worked out: the choice with which `Unfold` asks for it, once it is nearly in sight."""

    @property
    def key(self) -> str:
        return f"walk-{self.name}"


def drawn_rows(x: Sequence[float], y: Sequence[float]) -> list[int]:
    """Fewer than a figure draws, since each frame has a residual for every one."""
    return list(thinned(np.array(x, float), np.array(y, float), most_whole=_POINTS_DRAWN).tolist())


def backdrop(x_name: str, y_name: str, x: Sequence[float], y: Sequence[float]) -> FrameAxes:
    low, high = min(x), max(x)
    margin = _MARGIN * (high - low or abs(high) or 1)
    across = np.linspace(low - margin, high + margin, _PLACES).tolist()
    return FrameAxes(x_name, y_name, [(x[row], y[row]) for row in drawn_rows(x, y)], (across[0], across[-1]), across)


def axis(name: str, span: Pair) -> tuple[str, float]:
    """Its name, and the round number that it is measured from."""
    low, high = span
    if abs(low) < _FAR * (high - low):
        return name, 0
    origin = Fraction(to_place(Fraction(low), ceil(log10(high - low)) + 1))
    return f"{name} {'−' if origin > 0 else '+'} {show(abs(origin), 12).text}", float(origin)


def recentred(plot: FrameAxes) -> FrameAxes:
    name, origin = axis(plot.x_name, plot.x_span)
    (low, high), points = plot.x_span, [(x - origin, y) for x, y in plot.points]
    return FrameAxes(name, plot.y_name, points, (low - origin, high - origin), [x - origin for x in plot.across])


def heights(values: Iterable[float]) -> list[float | None]:
    return [float(value) if isfinite(value) else None for value in values]

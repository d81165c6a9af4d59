"""A flat Plotly figure as web/views/chart draws it, at any width and without Plotly's own large script."""

from collections.abc import Iterator, Sequence
from html import unescape
from math import ceil, floor
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lsq.figures.axes import extent_of, labelled_values, scaled
from lsq.figures.primitives import CORNERS, DASHES
from lsq.figures.style import label_lines
from lsq.json_types import JsonStruct

Properties: TypeAlias = dict[str, Any]
"""Of a trace or a layout. Plotly's own objects are slow to read."""

_MOST_X_STEPS, _PIXELS_A_Y_STEP = (10, 5, 3), 36
_MARGIN_PIXELS, _USUAL_WIDTH = 20, 450
"""The room around the data, so that a low chart does not cut its outermost marks."""
_BAR_GAP = 0.2


class ChartStroke(JsonStruct):
    colour: str
    width: float
    dashes: Sequence[float]


class ChartMarker(JsonStruct):
    colour: str
    sizes: Sequence[float]
    """One for each point, or one for all."""
    corners: Sequence[tuple[float, float]]
    """In radii. A circle has none."""
    is_open: bool
    outline: ChartStroke


class ChartFill(JsonStruct):
    colour: str
    is_hatched: bool


class ChartSeries(JsonStruct):
    """Values are as measured, on a log axis too. NaN, which is sent as null, breaks a line."""

    name: str
    """Empty if it is not in the legend."""
    x: Sequence[float]
    y: Sequence[float]
    opacity: float = 1
    stroke: ChartStroke | None = None
    marker: ChartMarker | None = None
    fill: ChartFill | None = None
    x_errors: Sequence[float] = ()
    y_errors: Sequence[float] = ()
    bars: Sequence[tuple[float, float, float]] = ()
    """Each bar's left, right and bottom."""
    has_tooltips: bool = False
    row_word: str = ""
    rows: Sequence[int] = ()


class ChartAxis(JsonStruct):
    title: Sequence[str]
    span: tuple[float, float]
    """On a log axis, the logarithms."""
    is_log: bool
    shows_zero: bool
    ticks: Sequence[Sequence[tuple[float, str]]]
    """Sets of values with their labels, from which the browser takes the first that has room."""
    minor_ticks: Sequence[float]


class ChartPanel(JsonStruct):
    y: ChartAxis
    domain: tuple[float, float]
    series: Sequence[ChartSeries]
    notes: Sequence[tuple[float, float, str]]
    """Placed like a span."""


class ChartFigure(JsonStruct):
    """Panels above one another, which share their x axis."""

    x: ChartAxis
    panels: Sequence[ChartPanel]
    height: float
    is_for_print: bool
    title: Sequence[str]
    footer: Sequence[str]
    font: str
    ink: str
    soft: str
    grid: str


class _AxisSettings(NamedTuple):
    """What axes.py reads of an axis, under Plotly's names."""

    type: str | None
    range: Sequence[float] | None
    domain: Sequence[float] | None
    tickvals: Sequence[float] | None
    ticktext: Sequence[str] | None
    dtick: float | None
    zeroline: bool | None


def is_flat(plot: go.Figure) -> bool:
    return all(trace.type in ("scatter", "bar") for trace in plot.data)


def for_screen(plot: go.Figure) -> ChartFigure:
    """Of a figure in either of the styles in style.py."""
    layout, traces = plot.layout.to_plotly_json(), [trace.to_plotly_json() for trace in plot.data]
    notes, title = layout.get("annotations", []), _title(layout)
    is_for_print = layout.get("meta") == "print"
    beside_axes = [line for note in notes if note.get("yref") == "paper" for line in label_lines(note["text"])]
    panels: dict[str, list[ChartSeries]] = {"y": list(_bars(traces, layout))}
    for trace in traces:
        if trace["type"] == "scatter":
            panels.setdefault(trace.get("yaxis", "y"), []).append(_scatter(trace))

    def panel(name: str, series: list[ChartSeries]) -> ChartPanel:
        own = layout[f"yaxis{name[1:]}"]
        bottom, top = own.get("domain", (0, 1))
        steps = (top - bottom) * (layout["height"] - layout["margin"]["t"] - layout["margin"]["b"]) / _PIXELS_A_Y_STEP
        from_zero = own.get("rangemode") == "tozero" or any(one.bars for one in series)
        values = [values for one in series for values in _reach(one.y, one.y_errors)]
        y = _axis(layout, name, _title(own) if is_for_print else title, values, [max(5, steps)], from_zero)
        rules = [ChartSeries("", [rule["x0"]] * 2, y.span, stroke=_stroke(rule["line"])) for rule in uprights]
        placed = [(n["x"], n["y"], unescape(n["text"])) for n in notes if n.get("yref", "y") == name]
        return ChartPanel(y, (bottom, top), series + rules, placed)

    uprights = layout.get("shapes", [])
    every = [one for series in panels.values() for one in series]
    across = [values for one in every for values in _reach(one.x, one.x_errors)]
    across += [np.array([edge for one in every for bar in one.bars for edge in bar[:2]] + [u["x0"] for u in uprights])]
    x_title = _title(layout.get("xaxis2", layout["xaxis"])) if is_for_print else beside_axes
    return ChartFigure(
        x=_axis(layout, "x", x_title, across, _MOST_X_STEPS, from_zero=False),
        panels=[panel(name, series) for name, series in panels.items()],
        height=layout["height"],
        is_for_print=is_for_print,
        title=title if is_for_print else [],
        footer=beside_axes if is_for_print else [],
        font=layout["font"]["family"],
        ink=layout["legend"].get("font", layout["font"])["color"],
        soft=layout["font"]["color"],
        grid=layout["xaxis"].get("gridcolor", "none"),
    )


def _title(owner: Properties) -> list[str]:
    return label_lines(owner.get("title", {}).get("text"))


def _reach(values: Sequence[float], errors: Sequence[float]) -> list[NDArray[np.float64]]:
    middle = np.array(values, dtype=float)
    return [middle, middle - np.array(errors), middle + np.array(errors)] if errors else [middle]


def _axis(
    layout: Properties,
    name: str,
    title: list[str],
    values: list[NDArray[np.float64]],
    most_steps: Sequence[float],
    from_zero: bool,
) -> ChartAxis:
    axis = _AxisSettings._make(map(layout[f"{name[0]}axis{name[1:]}"].get, _AxisSettings._fields))
    drawn = np.concatenate([[0.0] if from_zero else [], *values])
    margin = _MARGIN_PIXELS / (layout["height"] if name[0] == "y" else _USUAL_WIDTH)
    low, high = map(float, extent_of(axis, drawn, margin))
    if from_zero and np.nanmin(drawn) == 0:
        low = 0
    is_log = axis.type == "log"

    def ticks(most: float) -> list[tuple[float, str]]:
        labelled = labelled_values(axis, low, high, most)
        places = scaled(axis, [value for value, _ in labelled])
        return [tick for tick, place in zip(labelled, places) if low <= place <= high]

    decades = range(floor(low), ceil(high)) if is_log and high - low < 12 else ()
    minor = [k * 10.0**power for power in decades for k in range(1, 10) if low < power + np.log10(k) < high]
    shows_zero = bool(axis.zeroline) and not is_log and low < 0 < high
    return ChartAxis(title, (low, high), is_log, shows_zero, list(map(ticks, most_steps)), minor)


def _numbers(values: Any) -> list[float]:
    return list(np.array(values, dtype=float).tolist())


def _name(trace: Properties) -> str:
    return unescape(trace.get("name", "")) if trace.get("showlegend", True) else ""


def _stroke(line: Properties, width: float = 2) -> ChartStroke:
    return ChartStroke(line["color"], line.get("width", width), DASHES.get(line.get("dash", ""), ()))


def _marker(trace: Properties) -> ChartMarker:
    marker = trace.get("marker") or {"color": trace["line"]["color"]}
    symbol, colour = marker.get("symbol", "circle"), marker["color"]
    is_open = symbol.endswith("-open") or symbol in ("cross", "x")
    line = marker.get("line", {})
    outline = _stroke(line | {"color": colour}, 1.2) if is_open else _stroke({"color": colour} | line, 0)
    sizes = _numbers(np.atleast_1d(marker.get("size", 6)))
    return ChartMarker(colour, sizes, CORNERS.get(symbol.removesuffix("-open"), ()), is_open, outline)


def _errors(bars: Properties) -> list[float]:
    return _numbers(bars.get("array", [])) if bars.get("visible", True) else []


def _scatter(trace: Properties) -> ChartSeries:
    return ChartSeries(
        name=_name(trace),
        x=_numbers(trace.get("x", range(len(trace["y"])))),
        y=_numbers(trace["y"]),
        opacity=trace.get("opacity", 1),
        stroke=_stroke(trace["line"]) if "lines" in trace["mode"] else None,
        marker=_marker(trace) if "markers" in trace["mode"] else None,
        fill=ChartFill(trace["fillcolor"], is_hatched=False) if "fill" in trace else None,
        x_errors=_errors(trace.get("error_x", {})),
        y_errors=_errors(trace.get("error_y", {})),
        has_tooltips=trace.get("hoverinfo") != "skip",
        row_word=trace.get("hovertemplate", "").partition(" %{customdata}")[0],
        rows=list(map(int, trace.get("customdata", ()))),
    )


def _bars(traces: list[Properties], layout: Properties) -> Iterator[ChartSeries]:
    """Side by side, or stacked. All traces have the same, evenly spaced x."""
    bars = [trace for trace in traces if trace["type"] == "bar"]
    is_stacked = layout.get("barmode") == "stack"
    for k, trace in enumerate(bars):
        x = np.array(trace["x"], dtype=float)
        room = (x[1] - x[0]) * (1 - layout.get("bargap", _BAR_GAP))
        width = room if is_stacked else room / len(bars)
        left = x - room / 2 + (0 if is_stacked else k * width)
        bottom = sum((np.array(below["y"]) for below in bars[:k] if is_stacked), np.zeros(len(x)))
        yield ChartSeries(
            name=_name(trace),
            x=_numbers(x),
            y=_numbers(bottom + trace["y"]),
            opacity=trace.get("opacity", 1),
            fill=ChartFill(trace["marker"]["color"], is_hatched="pattern" in trace["marker"]),
            bars=list(zip(_numbers(left), _numbers(left + width), _numbers(bottom))),
            has_tooltips=True,
        )

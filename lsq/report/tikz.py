"""A Plotly figure redrawn in TikZ, so that the LaTeX file needs no other file beside it.

Places are worked out here, in millimetres: TeX's own arithmetic has too few digits for years or timestamps.
"""

import textwrap
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from html import unescape
from itertools import groupby
from math import ceil, floor, log10
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lsq.core.rounding import show
from lsq.figures.extent import axis_of, bar_ends, extent, scaled

_WIDTH = 130
_MM_A_PIXEL = 0.22
_TICK = 1.5
_FAR = 2000
"""TeX refuses a length past 5.7 m."""
_CROWD = 300
"""More points than this are drawn to the nearest millimetre, each place once, or TeX would run out of memory."""
_MARKS = {"square": "square", "diamond": "diamond", "triangle": "triangle", "cross": "+", "x": "x"}


class _Scale:
    """One axis, laid along a stretch of the paper."""

    def __init__(self, plot: go.Figure, name: str, length: float) -> None:
        self.axis = axis_of(plot, name)
        self.low, self.high = extent(plot, name)
        self.start, self.stop = (round(length * share, 2) for share in self.axis.domain or (0, 1))

    def at(self, values: Any) -> NDArray[np.float64]:
        share = (scaled(self.axis, values) - self.low) / (self.high - self.low)
        return np.clip(self.start + share * (self.stop - self.start), -_FAR, _FAR).round(2)

    def ticks(self) -> list[tuple[float, str]]:
        if self.axis.tickvals is not None and self.axis.ticktext is not None:
            values, texts = self.axis.tickvals, self.axis.ticktext
        else:
            values = self._round_values()
            texts = [show(Fraction(value), 15).text for value in values]
        return [(place, text) for place, text in zip(self.at(values), texts) if self.start <= place <= self.stop]

    def _round_values(self) -> list[Decimal]:
        most = 6 if self.stop - self.start > 40 else 4
        if self.axis.type != "log":
            return _steps(self.low, self.high, most)
        if self.high - self.low < 2:
            return _steps(10**self.low, 10**self.high, most)
        return [10**power for power in _steps(self.low, self.high, most) if power == int(power)]


def _steps(low: float, high: float, most: int) -> list[Decimal]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    least = (high - low) / (most + 1)
    step = next(size for k in (1, 2, 5, 10) if (size := Decimal(k).scaleb(floor(log10(least)))) >= least)
    return [step * k for k in range(ceil(Decimal(low) / step), floor(Decimal(high) / step) + 1)]


def as_tikz(plot: go.Figure, escape: Callable[[str], str]) -> str:
    """`escape` turns plain text into LaTeX."""
    return "\n".join(_Drawing(plot, escape).commands())


class _Drawing:
    def __init__(self, plot: go.Figure, escape: Callable[[str], str]) -> None:
        self.plot, self.escape = plot, escape
        layout = plot.layout
        self.height = (layout.height - layout.margin.t - layout.margin.b) * _MM_A_PIXEL

    def commands(self) -> Iterator[str]:
        yield r"\begin{tikzpicture}[x=1mm, y=1mm, font=\small]"
        panels: dict[tuple[str, str], list[Any]] = {}
        for trace in self.plot.data:
            panels.setdefault((trace.xaxis or "x", trace.yaxis or "y"), []).append(trace)
        for names, traces in panels.items():
            x, y = _Scale(self.plot, names[0], _WIDTH), _Scale(self.plot, names[1], self.height)
            yield from self._axes(x, y)
            yield rf"\begin{{scope}}\clip ({x.start},{y.start}) rectangle ({x.stop},{y.stop});"
            for trace in traces:
                yield from _trace(trace, x, y)
            yield r"\end{scope}"
            for note in self.plot.layout.annotations:
                if (note.xref or "x", note.yref or "y") == names:
                    yield rf"\node[above right] at ({x.at(note.x)},{y.at(note.y)}) {{{self._words(note.text)}}};"
        yield from self._surroundings()
        yield r"\end{tikzpicture}"

    def _axes(self, x: _Scale, y: _Scale) -> Iterator[str]:
        yield rf"\draw ({x.start},{y.start}) rectangle ({x.stop},{y.stop});"
        for place, text in x.ticks():
            shown = "" if x.axis.showticklabels is False else self._words(text)
            yield rf"\draw ({place},{y.stop}) -- +(0,-{_TICK}) ({place},{y.start}) node[below] {{{shown}}} -- +(0,{_TICK});"
        for place, text in y.ticks():
            shown = self._words(text)
            yield rf"\draw ({x.stop},{place}) -- +(-{_TICK},0) ({x.start},{place}) node[left] {{{shown}}} -- +({_TICK},0);"
        if x.axis.zeroline and x.low < 0 < x.high:
            yield rf"\draw[very thin] ({x.at(0)},{y.start}) -- ({x.at(0)},{y.stop});"
        if y.axis.zeroline and y.low < 0 < y.high:
            yield rf"\draw[very thin] ({x.start},{y.at(0)}) -- ({x.stop},{y.at(0)});"
        labels_width = 3 + 1.7 * max((len(text) for _, text in y.ticks()), default=0)
        below, beside = (
            f"{(x.start + x.stop) / 2},{y.start - 5}",
            f"{x.start - labels_width},{(y.start + y.stop) / 2}",
        )
        yield rf"\node[below, align=center] at ({below}) {{{self._words(x.axis.title.text)}}};"
        yield rf"\node[rotate=90, above, align=center] at ({beside}) {{{self._words(y.axis.title.text)}}};"

    def _surroundings(self) -> Iterator[str]:
        """The legend and the title above the axes, and any note below them."""
        layout, middle = self.plot.layout, _WIDTH / 2
        named = [trace for trace in self.plot.data if trace.name and trace.showlegend is not False]
        if layout.showlegend is not False and named:
            legend = r"\quad ".join(rf"\tikz[baseline=-1mm]{{{_sample(t)}}}~{self._words(t.name)}" for t in named)
            yield rf"\node[above, text width={_WIDTH}mm] at ({middle},{self.height}) {{{legend}}};"
        if layout.title.text:
            title = self._words(layout.title.text)
            yield rf"\node[above, align=center, font=\bfseries] at ({middle},0 |- current bounding box.north) {{{title}}};"
        for note in layout.annotations:
            if note.yref == "paper":
                words = self._words(note.text)
                yield rf"\node[below, align=left] at ({middle},0 |- current bounding box.south) {{{words}}};"

    def _words(self, label: str | None) -> str:
        """The reverse of `style.label`."""
        return r"\\ ".join(self.escape(unescape(line)) for line in (label or "").split("<br>"))


def _trace(trace: Any, x: _Scale, y: _Scale) -> Iterator[str]:
    across, up = x.at(trace.x), y.at(trace.y)
    if "lines" in trace.mode:
        for is_drawn, run in groupby(zip(across, up), lambda point: bool(np.isfinite(point).all())):
            if is_drawn:
                yield rf"\draw[{_stroke(trace)}] plot coordinates {{{_coordinates(run)}}};"
    if "markers" not in trace.mode:
        return
    bars = []
    if ends := bar_ends(trace, "y"):
        bars += _once(across, np.nan_to_num(y.at(ends[0]), nan=-_FAR), across, y.at(ends[1]))
    if ends := bar_ends(trace, "x"):
        bars += _once(np.nan_to_num(x.at(ends[0]), nan=-_FAR), up, x.at(ends[1]), up)
    caps = "" if len(across) > _CROWD else "[|-|]"
    yield from (rf"\draw{caps} ({x0},{y0}) -- ({x1},{y1});" for x0, y0, x1, y1 in bars if (x0, y0) != (x1, y1))
    yield rf"\draw plot[{_mark(trace)}] coordinates {{{_coordinates(_once(across, up))}}};"


def _once(*columns: NDArray[np.float64]) -> list[list[float]]:
    rows = np.column_stack(columns)
    rows = rows[np.isfinite(rows).all(axis=1)]
    return list(np.unique(rows.round() if len(rows) > _CROWD else rows, axis=0).tolist())


def _coordinates(points: Any) -> str:
    return "\n".join(textwrap.wrap(" ".join(f"({x},{y})" for x, y in points), 120, break_on_hyphens=False))


def _stroke(trace: Any) -> str:
    dashes = {"dash": "dashed", "longdash": "loosely dashed", "dot": "dotted", "dashdot": "dashdotted"}
    return f"semithick, {dashes.get(trace.line.dash, 'solid')}"


def _mark(trace: Any) -> str:
    symbol = trace.marker.symbol or "circle"
    shape, is_open = _MARKS.get(symbol.partition("-")[0], ""), symbol.endswith("-open")
    mark = shape if shape in ("+", "x") else (shape or "o") if is_open else f"{shape}*"
    return f"only marks, mark={mark}, mark size={(trace.marker.size or 6) * _MM_A_PIXEL / 2:.2f}mm"


def _sample(trace: Any) -> str:
    """Its entry in the legend."""
    line = rf"\draw[{_stroke(trace)}] (-3,0) -- (3,0);" if "lines" in trace.mode else ""
    return line + (rf"\draw plot[{_mark(trace)}] coordinates {{(0,0)}};" if "markers" in trace.mode else "")

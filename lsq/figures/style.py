"""The two styles of chart: the board's, for the screen (see web/views/board/plot.css), and one for print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape, unescape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
"""An SVG file that holds one of these does not open."""


@dataclass(frozen=True)
class Palette:
    """The colours of web/host/page.css."""

    intercept: str
    slope: str
    residual: str
    mine: str
    ink: str
    soft: str
    grid: str
    paper: str

    def dots(self, count: int) -> dict[str, Any]:
        """Measured points, which shrink in a crowd as the board's do."""
        if count > 200:
            return {"color": self.ink, "size": 5}
        return {"color": self.ink, "size": 9 if count > 30 else 12, "line": {"color": self.paper, "width": 1.5}}

    @property
    def fit(self) -> dict[str, Any]:
        """The least-squares line or curve."""
        return {"color": self.ink, "width": 2.5}

    def residuals(self, count: int) -> dict[str, Any]:
        return {"color": self.residual, "width": 1.3 if count > 30 else 2.5}


LIGHT = Palette(
    intercept="#0063a6",
    slope="#b8430b",
    residual="#00775a",
    mine="#9b3a8a",
    ink="#1c2230",
    soft="#596174",
    grid="#eaecf0",
    paper="#ffffff",
)
DARK = Palette("#62b8f0", "#ffa066", "#4fd6ac", "#eaa3da", "#e9ecf2", "#a7afc0", "#252a36", "#12151c")
_FONT = "'Source Sans', 'Hiragino Sans', 'Yu Gothic UI', 'Noto Sans CJK JP', 'Noto Sans JP', sans-serif"
_CLEAR = "rgba(0,0,0,0)"
_LEGEND = {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False}
_STILL_AXIS = {"zeroline": False, "exponentformat": "power", "automargin": True, "fixedrange": True}

PRINT_FONT = "Arial, Helvetica, 'Hiragino Sans', 'Yu Gothic', 'Noto Sans CJK JP', sans-serif"
_PRINT_AXIS = {
    **_STILL_AXIS,
    **{"showline": True, "mirror": "ticks", "ticks": "inside", "linecolor": "black", "tickcolor": "black"},
    "showgrid": False,
}
PRINT_LAYOUT = {
    "meta": "print",
    **{"template": "none", "paper_bgcolor": "white", "plot_bgcolor": "white", "height": 480, "dragmode": False},
    "font": {"family": PRINT_FONT, "size": 14, "color": "black"},
    "margin": {"l": 70, "r": 20, "t": 36, "b": 55},
    "legend": _LEGEND,
}


GROUP_STYLES = (
    ("circle", "solid", "#000000"),
    ("square", "dash", "#0063a6"),
    ("triangle-up", "dot", "#b8430b"),
    ("diamond", "dashdot", "#00775a"),
    ("cross", "longdash", "#9b3a8a"),
    ("x", "solid", "#7a6000"),
    ("square-open", "dash", "#596174"),
    ("triangle-up-open", "dot", "#b01838"),
)
"""A marker, a dash and a colour for each group. The marker alone tells them apart."""


def label(text: str) -> str:
    """Plotly reads tags, $…$ and %{…} in a label; a student's text must stay text."""
    return escape(_NOT_IN_XML.sub(" ", text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def label_lines(label: str | None) -> list[str]:
    """The reverse of `label`."""
    return list(map(unescape, label.split("<br>"))) if label else []


def print_axis(**title: str) -> dict[str, Any]:
    """`title` may give its text."""
    return {**_PRINT_AXIS, "title": {"standoff": 8, **title}}


def blank(colours: Palette, x_title: str = "", y_title: str = "", height: int = 340) -> go.Figure:
    """Empty axes like the board's, with y's name above and x's at its end. Every chart on screen starts here."""
    axis = {**_axis(colours), **_STILL_AXIS, "ticklabelstandoff": 4}
    above = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "top", "pad": {"l": 2, "t": 5}}
    at_the_end = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xanchor": "right", "yanchor": "top", "yshift": -20}
    below = {"xref": "container", "yref": "container", "y": 0}
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "dragmode": False,  # So that a swipe scrolls the page.
            "paper_bgcolor": _CLEAR,
            "plot_bgcolor": _CLEAR,
            "font": {"family": _FONT, "size": 13, "color": colours.soft},
            "hoverlabel": {"bgcolor": colours.paper, "bordercolor": colours.soft, "font": {"color": colours.ink}},
            "margin": {"l": 10, "r": 10, "t": 26, "b": 42},
            "legend": {**_LEGEND, **below, "traceorder": "normal", "font": {"color": colours.ink}},
            "title": {**_name(colours, y_title), **above},
            "annotations": [{**_name(colours, x_title), **at_the_end, "showarrow": False}],
            "xaxis": axis,
            "yaxis": axis,
        }
    )


def blank_3d(colours: Palette, titles: Sequence[str], eye: tuple[float, float, float], height: int) -> go.Figure:
    """The same in three dimensions. It can be turned."""
    axes = {
        f"{name}axis": {
            **_axis(colours),
            "title": _name(colours, title),
            "nticks": 5,
            "zeroline": False,
            "tickfont": {"size": 12},
        }
        for name, title in zip("xyz", titles)
    }
    camera = {"eye": dict(zip("xyz", eye)), "center": {"z": -0.2}}
    scene = {**axes, "dragmode": "turntable", "aspectmode": "cube", "camera": camera}
    return blank(colours, height=height).update_layout(scene=scene, uirevision="turned")


def _axis(colours: Palette) -> dict[str, Any]:
    return {"showline": True, "linecolor": colours.soft, "showgrid": True, "gridcolor": colours.grid}


def _name(colours: Palette, title: str) -> dict[str, Any]:
    return {"text": label(title), "font": {"color": colours.ink, "size": 14, "weight": 600}}


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> dict[str, Any]:
    """Many separate segments as one trace."""
    x, y = (np.column_stack([a, b, np.full(np.shape(a), np.nan)]).ravel() for a, b in ((x0, x1), (y0, y1)))
    return {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip"}

"""What all figures share."""

from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Palette:
    """The colours of web/page.css."""

    intercept: str
    slope: str
    residual: str
    mine: str
    ink: str
    soft: str


LIGHT = Palette(intercept="#0063a6", slope="#b8430b", residual="#00775a", mine="#9b3a8a", ink="#1c2230", soft="#596174")
DARK = Palette("#62b8f0", "#ffa066", "#4fd6ac", "#eaa3da", "#e9ecf2", "#a7afc0")


def label(text: str) -> str:
    """Plotly reads tags, $…$ and %{…} in a label; a student's text must stay text."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def blank(x_title: str = "", y_title: str = "", height: int = 340) -> go.Figure:
    axis = {"zeroline": False, "exponentformat": "power", "fixedrange": True}
    return go.Figure(
        layout={
            "height": height,
            "dragmode": False,  # So that a swipe scrolls the page.
            "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
            "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.0, "x": 0, "traceorder": "normal"},
            "xaxis": {"title": {"text": label(x_title)}, **axis},
            "yaxis": {"title": {"text": label(y_title)}, **axis},
        }
    )


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> dict[str, Any]:
    """Many separate segments as one trace."""
    x, y = (np.column_stack([a, b, np.full(np.shape(a), np.nan)]).ravel() for a, b in ((x0, x1), (y0, y1)))
    return {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip"}

"""Pictures of repeated samples."""

import numpy as np
import plotly.graph_objects as go

from lsq.core.sampling import Samples
from lsq.figures.style import Palette, blank, segments
from lsq.locales import Say

_INTERVALS_SHOWN = 100
_T_BAR, _FARTHEST_T = 0.25, 15


def side_by_side(samples: Samples, say: Say, colours: Palette) -> go.Figure:
    figure, number = blank(colours, say("uncertainty.point"), "", 330), np.arange(1, samples.n + 1)
    hatched = {"color": colours.soft, "pattern": {"shape": "/"}}
    figure.add_bar(x=number, y=samples.errors[0], marker=hatched, name=say("uncertainty.errors"))
    return figure.add_bar(
        x=number, y=samples.residuals[0], marker_color=colours.residual, name=say("uncertainty.residuals")
    )


def tails(samples: Samples, say: Say, colours: Palette) -> go.Figure:
    """The t of a level line's samples. A bar's edge falls on the first sample's t; the end bars hold all beyond."""
    observed = abs(samples.first_t)
    width = observed / max(1, round(observed / _T_BAR)) if observed > _T_BAR / 2 else _T_BAR
    bars = int(np.ceil(min(max(5, 1.25 * observed), _FARTHEST_T) / width))
    edges = width * np.arange(-bars, bars + 1)
    figure = blank(colours, "t", say("uncertainty.samples"), 300).update_layout(bargap=0.05, barmode="stack")
    marks = {"nearer": {"color": colours.soft}, "as_far": {"color": colours.slope, "pattern": {"shape": "/"}}}
    for (name, marker), chosen in zip(marks.items(), (~samples.as_extreme, samples.as_extreme)):
        counts = np.histogram(samples.level_t[chosen].clip(edges[0], edges[-1]), edges)[0]
        figure.add_bar(x=edges[:-1] + width / 2, y=counts, marker=marker, name=say(f"uncertainty.{name}"))
    if observed < edges[-1]:
        for side in (-observed, observed):
            figure.add_vline(side, line={"color": colours.slope, "dash": "dash"})
    return figure


def intervals(samples: Samples, say: Say, colours: Palette) -> go.Figure:
    figure, number = (
        blank(colours, say("board.slope"), say("uncertainty.sample"), 330),
        np.arange(1.0, samples.count + 1),
    )
    for name, caught, colour, width in (("caught", True, colours.soft, 1), ("missed", False, colours.slope, 3)):
        own = (samples.caught == caught) & (number <= _INTERVALS_SHOWN)
        slope, margin = samples.slopes[own], samples.margins[own]
        lines = segments(slope - margin, number[own], slope + margin, number[own])
        figure.add_scatter(**lines, line={"color": colour, "width": width}, name=say(f"uncertainty.{name}"))
    return figure.add_vline(samples.slope, line={"color": colours.ink, "dash": "dash"})

"""A small plot of a table's points."""

import plotly.graph_objects as go

from lsq.figures.style import Palette, blank
from lsq.tables.table import Table


def scatter(table: Table, colours: Palette, height: int) -> go.Figure:
    return blank(colours, table.column("x").name, table.column("y").name, height).add_trace(dots(table, colours))


def dots(table: Table, colours: Palette) -> go.Scatter:
    points = table.points
    drawn = points.sample()
    return go.Scatter(
        showlegend=False,
        x=[float(points.x[k]) for k in drawn],
        y=[float(points.y[k]) for k in drawn],
        mode="markers",
        marker=colours.dots(len(drawn)),
        hoverinfo="x+y",
    )

"""A small plot of a table's points."""

import plotly.graph_objects as go

from lsq.figures.style import Palette, blank
from lsq.tables.table import Table


def scatter(table: Table, colours: Palette, height: int) -> go.Figure:
    points = table.points
    drawn = points.sample()
    figure = blank(colours, table.column("x").name, table.column("y").name, height)
    return figure.add_scatter(
        x=[float(points.x[k]) for k in drawn],
        y=[float(points.y[k]) for k in drawn],
        mode="markers",
        marker=colours.dots(len(drawn)),
        hoverinfo="x+y",
    )

"""S as a surface over the plane of lines."""

from fractions import Fraction

import numpy as np
import plotly.graph_objects as go

from lsq.core.line import LineFit
from lsq.core.rounding import as_float, root
from lsq.core.sums import Line
from lsq.figures.style import Palette, blank_3d
from lsq.locales import Say


def bowl(fit: LineFit, mine: Line, say: Say, colours: Palette) -> go.Figure:
    sums = fit.sums
    datum = sums.mean_x if sums.is_far_from_zero else Fraction(0)
    reach = root(max(sums.syy, (sums.squares(mine) - fit.rss) * 3 / 2) or Fraction(1))

    def place(line: Line) -> tuple[float, float, float]:
        return as_float(line.at(datum)), as_float(line.slope), as_float(sums.squares(line))

    # A polar grid, so that the rim is a contour: S − S_min = n·gap² + Sxx·tilt².
    radius, angle = np.meshgrid(np.linspace(0, min(as_float(reach), 1e150), 20), np.linspace(0, 2 * np.pi, 61))
    gap, tilt = radius * np.cos(angle) / sums.n**0.5, radius * np.sin(angle) / float(root(sums.sxx))
    height, slope, least = place(fit.line)
    titles = say("board.height_at_mean" if datum else "board.intercept"), say("board.slope"), say("minimum.height")
    figure = blank_3d(colours, titles, eye=(1.35, 1.55, 0.9), height=440)
    figure.add_surface(
        x=height + gap - tilt * float(sums.mean_x - datum),
        y=slope + tilt,
        z=least + radius**2,
        colorscale=[[0, "#596174"], [1, "#d9dce4"]],
        opacity=0.6,
        showscale=False,
        contours={"z": {"show": True, "color": colours.soft}},
        hoverinfo="x+y+z",
    )
    for line, key, colour, symbol, role in (
        (fit.line, "board.best_line", colours.ink, "diamond", "answer"),
        (mine, "board.my_line", colours.mine, "circle", "guess"),
    ):
        x, y, z = place(line)
        marker = {"color": colour, "symbol": symbol, "size": 6}
        figure.add_scatter3d(x=[x], y=[y], z=[z], mode="markers", name=say(key), marker=marker, meta=role, visible=True)
    return figure.update_layout(showlegend=True)

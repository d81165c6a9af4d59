"""The figure to hand in: black on white, with a residual panel."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isnan, nan
from typing import Any, SupportsFloat

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio
from numpy.typing import NDArray

from lsq.core.errors import DataError, excerpt
from lsq.core.fit import Fit, Point
from lsq.core.formula.evaluation import as_decimal
from lsq.core.numbers import Exact
from lsq.core.rounding import as_float, show
from lsq.core.sums import scaled
from lsq.core.transforms import TRANSFORMS, working_context
from lsq.figures.style import GROUP_STYLES, PRINT_LAYOUT, label, print_axis
from lsq.figures.thinning import thinned
from lsq.tables.table import Role
from lsq.workspace.analysis import Analysis, Measurement

_NO_TEMPLATE = pio.templates["none"].to_plotly_json()


def _floats(values: Iterable[SupportsFloat]) -> NDArray[np.float64]:
    return np.array(list(map(float, values)))


def log_ticks(low: Decimal, high: Decimal) -> dict[str, object]:
    """Decades; or, over a short range, 1, 2 and 5 of each, since Plotly's own labels there would collide."""
    if high / low > 300:
        return {"dtick": 1} if high / low < 10**9 else {}
    steps = (1, 2, 5) if high / low > 8 else (1, Fraction(3, 2), 2, 3, 4, 5, 7)
    values = [step * Fraction(10) ** k for k in range(low.adjusted() - 1, high.adjusted() + 2) for step in steps]
    return {"tickvals": _floats(values), "ticktext": [show(v).text for v in values]} if high / low > 3 else {}


class _Axis:
    """One axis: the fitted variable; or, for a logarithm, the measured one on a true log scale."""

    def __init__(self, analysis: Analysis, role: Role, log_axes: bool) -> None:
        self.transform = TRANSFORMS[analysis.transform(role)]
        self.is_log = log_axes and self.transform.power is None
        values = analysis.reading(role).values if self.is_log else []
        self.values = [None if value is None else analysis.absolute(role, value) for value in values]
        self.title = label(str(analysis.transformable(role) if self.is_log else analysis.fitted(role)))

    def of_rows(self, group: Iterable[Measurement], fitted: Iterable[Exact]) -> NDArray[np.float64]:
        return _floats((self.values[m.row] or 0 for m in group) if self.is_log else fitted)

    def spaced(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """As far apart as the axis shows them."""
        return np.log10(np.where(values > 0, values, np.nan)) if self.is_log else values

    def sigma_of_row(self, row: int, fitted: Decimal | None) -> Decimal | None:
        """On a log scale, the σ of the measured value."""
        return fitted / self.transform.rate(self.values[row] or Decimal(1)) if fitted and self.is_log else fitted

    def of_value(self, fitted: float) -> float:
        if not self.is_log or isnan(fitted):
            return fitted
        return float(self.transform.undo(working_context(), Decimal(max(-300.0, min(fitted, 300.0)))))

    def layout(self, **more: object) -> dict[str, Any]:
        scale: dict[str, object] = {"type": "linear"}
        if self.is_log:
            sizes = [value for value in self.values if value and value > 0]
            scale = {"type": "log", "minor": {"ticks": "inside", "dtick": "D1"}, **log_ticks(min(sizes), max(sizes))}
        return {**scale, **more}


class _PlainAxis(_Axis):
    """An axis with no transform: a lone predictor that is not x, or the fitted value."""

    def __init__(self, title: str) -> None:
        self.is_log, self.title = False, label(title)


def _span(values: Sequence[Fraction], from_origin: bool, steps: int) -> list[Fraction]:
    """Where the fit is drawn: a little past the points, but not past 0."""
    ends = [*values, Fraction(0)] if from_origin else values
    low, high = min(ends), max(ends)
    margin = (high - low) / 30
    start, stop = low - min(margin, abs(low) / 2), high + min(margin, abs(high) / 2)
    (first, last), scale = scaled([start, stop])
    return [Fraction(first * steps + (last - first) * k, scale * steps) for k in range(steps + 1)]


def _fitted_y(fit: Fit, point: Point) -> Decimal:
    """NaN for an excluded point that lies outside the formula's domain."""
    try:
        return fit.rounded_height(point)
    except DataError:
        return Decimal("NaN")


def figure(analysis: Analysis, log_axes: bool, words: dict[str, str], reach: Sequence[Fraction] = ()) -> go.Figure:
    """`words` names the measured and excluded points, the line, a residual, a row and a fitted value.

    The fit is drawn past the points, as far as each fitted x in `reach`.
    No picture holds several predictors, so y is then drawn against its fitted value.
    """
    fit, context = analysis.fit, working_context()
    has_several = analysis.has_several
    y = _Axis(analysis, "y", log_axes and not has_several)
    if analysis.is_of_x_alone or analysis.groups:
        x = _Axis(analysis, "x", log_axes)
    else:
        x = _PlainAxis(words["fitted"] if has_several else str(analysis.sources[0].fitted))
    fitted = {m.row: _fitted_y(fit, m.point) for m in analysis.used + analysis.excluded}

    def across(m: Measurement) -> Exact:
        return fitted[m.row] if has_several else m.point[0]

    def bars(values: Sequence[Decimal | None]) -> dict[str, object]:
        return {
            **({"array": _floats(v or 0 for v in values)} if fit.weights else {}),
            "visible": fit.weights is not None,
            "color": "black",
            "thickness": 1,
            "width": 3,
        }

    def sideways(group: list[Measurement]) -> dict[str, object]:
        return {"error_x": bars([x.sigma_of_row(m.row, m.sigma_x) for m in group])} if analysis.sigma_x else {}

    def points(group: list[Measurement], name: str, symbol: str, colour: str = "black") -> list[dict[str, Any]]:
        xs, ys = x.of_rows(group, map(across, group)), y.of_rows(group, (m.y for m in group))
        residuals = _floats(context.subtract(m.y, fitted[m.row]) for m in group)
        if not fit.rss and name == "measured":  # Rounding would otherwise be drawn as scatter.
            residuals[:] = 0
        # A precise point may be many σ from the fit, and yet nearer to it than the rest.
        in_sigmas = [residuals / _floats(m.sigma or nan for m in group)] if fit.weights else []
        drawn = thinned(x.spaced(xs), y.spaced(ys), residuals, *in_sigmas)
        group = [group[k] for k in drawn]
        style = {
            "x": xs[drawn],
            "mode": "markers",
            "marker": {"symbol": symbol, "color": colour, "size": 8 if fit.n <= 60 else 4},
            "customdata": np.array([m.row + 1 for m in group]),
            "hovertemplate": f"{words['row']} %{{customdata}}: %{{x}}, %{{y}}<extra></extra>",
        }
        sigma = [m.sigma for m in group]
        given = [y.sigma_of_row(m.row, m.sigma) for m in group]
        if fit.has_sigma_x:  # An error in x moves the residual too.
            slope = as_decimal(fit.parameters["slope"])
            sigma = [context.sqrt((m.sigma or 0) ** 2 + (slope * (m.sigma_x or 0)) ** 2) for m in group]
        return [
            {"y": ys[drawn], **sideways(group), "error_y": bars(given), "name": words[name], **style},
            {"y": residuals[drawn], "error_y": bars(sigma), "xaxis": "x2", "yaxis": "y2", "showlegend": False, **style},
        ]

    places = [across(m) for m in analysis.used + analysis.excluded if not has_several or fitted[m.row].is_finite()]
    is_proportional = analysis.model.definition.is_line and not fit.has_constant
    span = _span([Fraction(min(places)), Fraction(max(places)), *reach], is_proportional, fit.drawing_steps)

    def line(of: Fit, **stroke: str) -> dict[str, Any]:
        heights = list(map(as_float, span)) if has_several else of.heights_to_draw(span)
        return {
            "x": _floats(x.of_value(as_float(place)) for place in span),
            "y": _floats(map(y.of_value, heights)),
            "mode": "lines",
            "line": {"color": "black", "width": 1.5, **stroke},
            "name": words["line"],
            "hoverinfo": "skip",
        }

    if fit.lines:
        traces = []
        for k, ((group, own), (symbol, dash, colour)) in enumerate(zip(fit.lines.items(), GROUP_STYLES), 1):
            dots = points([m for m in analysis.used if m.point[k]], "measured", symbol, colour)
            traces += [trace | {"name": label(excerpt(group))} for trace in dots]
            traces.append(line(own, color=colour, dash=dash) | {"showlegend": False})
    else:
        traces = [*points(analysis.used, "measured", "circle"), line(fit)]
    traces += points(analysis.excluded, "excluded", "circle-open") if analysis.excluded else []
    fitted_y = analysis.fitted("y")
    residual = words["residual"] + (f"<br>({label(str(fitted_y.unit))})" if fitted_y.unit.powers else "")
    residual += f"<br>({y.transform.written.format('').strip()})" if y.is_log else ""
    layout = {
        **PRINT_LAYOUT,
        "template": _NO_TEMPLATE,
        "xaxis": print_axis() | x.layout(anchor="y", showticklabels=False),
        "xaxis2": print_axis(text=x.title) | x.layout(anchor="y2", matches="x"),
        "yaxis": print_axis(text=y.title) | y.layout(domain=[0.3, 1]),
        "yaxis2": {
            **print_axis(text=residual),
            "domain": [0, 0.25],
            "zeroline": True,
            "zerolinecolor": "black",
            "nticks": 5,
        },
    }
    return _unchecked(traces, layout)


def _unchecked(traces: list[dict[str, Any]], layout: dict[str, Any]) -> go.Figure:
    """Plotly's check of each property costs more than making the figure, so a test makes it.

    No shorthand, such as marker_color, is expanded.
    """
    plot = go.Figure([{} for _ in traces], {"template": {}, "xaxis2": {}, "yaxis2": {}}, _validate=False)
    for own, given in zip([*plot._data, plot._layout], [*traces, layout]):
        own.update(_copied(given))
    return plot


def _copied(properties: dict[str, Any]) -> dict[str, Any]:
    """Plotly changes a nested property in place. It replaces a list or an array whole."""
    return {name: _copied(value) if isinstance(value, dict) else value for name, value in properties.items()}

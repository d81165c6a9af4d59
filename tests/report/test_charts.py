"""Which points a figure draws, and what the browser is sent of it."""

import json
from functools import partial

import msgspec
import numpy as np
import plotly.graph_objects as go
import pytest

from lsq.core.sampling import Samples
from lsq.figures import sampling
from lsq.figures.drawing import redrawn
from lsq.figures.screen import for_screen
from lsq.figures.style import LIGHT
from lsq.figures.thinning import thinned
from lsq.locales import say
from lsq.report.figure import figure_of
from lsq.report.files.svg import as_svg
from lsq.session.visit import Visit
from lsq.tables.table import Table
from lsq.views.board.coordinates import table_for_board
from lsq.workspace.document import Document
from lsq.workspace.report_options import Unknown
from lsq.workspace.state import Workspace
from tests.report.support import BOTH, CALIBRATION, DECAY, HEAT, PENDULUM, SITES, results


@pytest.mark.parametrize("seed", range(5))
def test_thinning_keeps_the_outermost_and_a_neighbour_of_every_point(seed):
    draw = np.random.default_rng(seed)
    x, y = draw.normal(size=6000), draw.standard_t(2, size=6000)
    kept = thinned(x, y)
    assert len(kept) < 2500
    assert {*np.argsort(x)[:20], *np.argsort(x)[-20:], *np.argsort(y)[:20], *np.argsort(y)[-20:]} <= set(kept)
    for k in range(len(x)):
        assert ((abs(x[kept] - x[k]) <= np.ptp(x) / 40) & (abs(y[kept] - y[k]) <= np.ptp(y) / 40)).any()


@pytest.mark.parametrize(("count", "period"), [(2600, 2), (6000, 4), (9000, 3), (18_000, 12), (20_000, 7)])
def test_thinning_draws_an_equal_share_of_readings_that_were_taken_in_turn(count, period):
    rows = np.arange(count)
    shares = np.bincount(thinned(rows / 1, rows % period / 1) % period)
    assert shares.min() > 0.75 * np.median(shares) > 0.5 * 1500 / period


def test_a_large_figure_is_small_keeps_an_outlying_residual_and_says_that_all_are_fitted():
    y = [3 * k + k * k % 7 for k in range(20_000)]
    y[7778] += 40  # Far from the line, yet ordinary in both x and y.
    plot = figure_of(results({"x": range(20_000), "y": y, "σ": [2] * 20_000}))
    figure, svg = for_screen(plot), as_svg(redrawn(plot))
    assert all(7779 in panel.series[0].rows for panel in figure.panels)
    assert "All 20,000 points are fitted" in figure.footer[0] and "All 20,000 points are fitted" in svg
    assert len(msgspec.json.encode(figure)) < 200_000 and len(svg) < 300_000
    assert svg.count("<path") < 15


def test_a_large_figure_keeps_a_precise_point_that_is_many_sigmas_out():
    y, sigma = [3 * k + 10 * (k * 3 % 7) for k in range(5000)], [20] * 5000
    y[2777], sigma[2777] = 3 * 2777 + 40, 1  # 10σ above y = 3x + 30, and well inside the scatter of ±30.
    figure = for_screen(figure_of(results({"x": range(5000), "y": y, "σ": sigma})))
    assert all(2778 in panel.series[0].rows for panel in figure.panels)


def test_the_board_draws_an_outlier_of_a_large_table():
    y = [3 * k + k * k % 7 for k in range(5000)]
    y[2777] += 4000
    visit = Visit()
    visit.start_from(Workspace(Document(Table.of([("x", list(map(str, range(5000)))), ("y", list(map(str, y)))]))))
    drawn = msgspec.json.decode(table_for_board(visit).encoded)["points"]
    assert [2777, 2777, y[2777]] in drawn and len(drawn) < 2500


def test_a_small_figure_draws_every_point_on_its_log_axes():
    figure = for_screen(figure_of(results(PENDULUM, x="ln", y="ln")))
    lengths, periods = ([float(cell) for cell in cells] for cells in PENDULUM.values())
    points = figure.panels[0].series[0]
    assert (points.x, points.y, figure.footer) == (lengths, periods, [])
    assert figure.x.is_log and 10 ** figure.x.span[0] < min(lengths) < max(lengths) < 10 ** figure.x.span[1]


@pytest.mark.parametrize(
    "layout", [{}, {"figure_title": "A title", "figure_equation": True, "to_x_axis": True, "x_to": "30"}]
)
@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        (PENDULUM, {"x": "ln", "y": "ln"}),
        (SITES, {"roles": {"group": 2, "sigma": 3}}),
        (BOTH, {"roles": {"sigma": 2, "sigma_x": 3}}),
        (HEAT, {"kind": "predictors", "predictors": (0, 3)}),
        (DECAY, {"kind": "formula", "curve": "A*exp(-x/tau)", "excluded": {1: "a slip"}}),
        (CALIBRATION, {"unknowns": (Unknown("0.3"), Unknown("0.2"))}),
    ],
)
def test_plotly_accepts_the_reports_figure_and_changes_nothing(columns, chosen, layout):
    plot = figure_of(results(columns, **chosen, **layout))
    checked = go.Figure([trace.to_plotly_json() for trace in plot.data], plot.layout.to_plotly_json())
    assert json.loads(checked.to_json()) == json.loads(plot.to_json())


def test_stacked_bars_hold_every_sample():
    samples = Samples(2.0, slope=0.1, noise=1.0, n=8, spread=8.0, seed=1, count=1000)
    below, above, *_ = for_screen(sampling.tails(samples, partial(say, "en"), LIGHT)).panels[0].series
    assert [bottom for *_, bottom in above.bars] == below.y
    assert sum(above.y) == 1000


def test_a_smaller_sample_keeps_an_outlier_too():
    x = np.arange(1000.0)
    y = x.copy()
    y[501] = 100
    kept = thinned(x, y, most_whole=150)
    assert 501 in kept
    assert len(kept) < 300

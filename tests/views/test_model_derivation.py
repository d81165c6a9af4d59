import re
from urllib.parse import quote

import msgspec
import numpy as np
import pytest
from scipy.optimize import curve_fit

from lsq.core.formula.calculus import ONE
from lsq.derivation.problems.typed_model.calculus import Calculus
from lsq.report.blocks import Equation, Heading
from lsq.session import addresses
from lsq.session.commands import Unfold
from lsq.session.visit import Visit
from lsq.tables.computed.arranging import straightened
from lsq.tables.table import Table
from lsq.teaching.logarithms import DECAY, Comparison
from lsq.views.model.derivation.logarithms import lesson
from lsq.views.model.derivation.page import derivation
from lsq.workspace.document import Document, Model, worked_example
from lsq.workspace.state import Page, Preferences, Workspace
from tests.session.support import after, link

D = worked_example().table
WIDE = Table.of([("t (s)", "123456"), ("y", "245459"), ("u", "121212"), ("h", "314159")])
WEIGHTED = msgspec.structs.replace(WIDE, sigma=2)
MODELS = {
    "line": (D, Model()),
    "origin": (D, Model(through_origin=True)),
    "straightened": (straightened(straightened(D, "x", "reciprocal"), "y", "ln"), Model()),
    "straightened parabola": (straightened(D, "x", "ln"), Model("polynomial")),
    "weighted": (WEIGHTED, Model()),
    "parabola": (D, Model("polynomial")),
    "quintic": (WIDE, Model("polynomial", degree=4)),
    "predictors": (WIDE, Model("predictors", predictors=(0, 3))),
    "linear formula": (D, Model("formula", curve="a*sin(x) - b/x + x")),
    "saturation": (WEIGHTED, Model("formula", curve="V*t/(K + t)", letters={"t": "x"})),
    "two columns": (WIDE, Model("formula", curve="A*t^n + b*h", letters={"t": "x", "h": 3})),
}


def derived(table, model, guess=(), **preferences):
    visit = Visit()
    visit.start_from(Workspace(Document(table, model=model, guess=dict(guess)), Preferences(**preferences)))
    return in_sight(visit)


def sent(visit):
    return derivation(visit, visit.fitting.finished()).result()


def in_sight(visit):
    """The views, once the browser has asked for any that were deferred."""
    if ticket := getattr(sent(visit)[-1], "ticket", ""):
        Unfold("iterations", ticket).perform(visit)
    return sent(visit)


def plain(latex):
    """Without colour and spacing."""
    return re.sub(r"\\,|\\quad|\\allowbreak|\s", "", re.sub(r"\{?\\htmlClass\{\w+\}\{(.*?)\}\}", r"\1", latex))


def lines(blocks):
    return [block for block in blocks if isinstance(block, Equation)]


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", MODELS)
def test_every_condition_is_0_at_the_fit(name, lang):
    sheet, *walk = derived(*MODELS[name], lang=lang)
    balances = [
        re.fullmatch(r"-?2\((.+)-\1\)=0", plain(line.numbers)) for line in lines(sheet.blocks) if "(" in line.numbers
    ]
    assert len(balances) >= 1 and all(balances)
    assert bool(walk) == (name in ("saturation", "two columns"))


def test_the_line_gives_the_normal_equations_of_step_5():
    *_, normal, determinant, solved = lines(derived(D, Model(), notation="ab")[0].blocks)
    assert list(map(plain, normal.symbols)) == [r"na+b\sumx_i=\sumy_i", r"a\sumx_i+b\sumx_i^{2}=\sumx_iy_i"]
    assert plain(normal.numbers) == r"5a+15b=20\\[0.4em]15a+55b=66"
    assert plain(determinant.numbers) == r"\Delta=5\cdot55-15^{2}=50"
    assert plain(solved.symbols[0]).endswith(r"\hat{b}=\frac{n\sumx_iy_i-\sumx_i\cdot\sumy_i}{\Delta}")
    assert r"\frac{11}{5} = 2.2" in solved.numbers and r"\frac{3}{5} = 0.6" in solved.numbers


def test_a_part_with_no_unknown_goes_to_the_right_side():
    *_, normal, solved = lines(derived(D, Model("formula", curve="a*x + x^2"))[0].blocks)
    assert plain(normal.symbols[0]) == r"a\sumx_i^{2}=\sumx_i{(y_i-x_i^{2})}"
    assert plain(normal.numbers) == "55a=-159"  # Σxy − Σx³ = 66 − 225.
    assert r"-\frac{159}{55}" in solved.numbers


def test_rounded_data_give_no_exact_answer():
    solved = lines(derived(*MODELS["straightened"])[0].blocks)[-1]
    assert "=" not in solved.numbers


def test_only_the_unknown_that_is_stuck_is_marked():
    sheet, walk = derived(DECAY, Model("formula", curve="A*exp(-x/tau) + c"))
    marked = re.findall(
        r"\\boxed\{(\\?\w+)", " ".join(symbol for line in lines(sheet.blocks) for symbol in line.symbols)
    )
    assert set(marked) == {r"\tau"}
    assert walk.terrain is None


def test_the_iterations_are_sent_only_when_asked_for_since_the_last_edit():
    visit = after(link(f"x=1,2,3,4&y=8,4,2,1&model={quote('A*exp(-x/tau)')}"))
    assert sent(visit)[-1].frames == []
    assert in_sight(visit)[-1].terrain.bottom == pytest.approx((16, 1 / np.log(2)))
    tripling = Table.of([("x", "1234"), ("y", ["27", "9", "3", "1"])])
    visit.edit(lambda shown: msgspec.structs.replace(shown, table=tripling))
    assert sent(visit)[-1].frames == []
    assert in_sight(visit)[-1].terrain.bottom == pytest.approx((81, 1 / np.log(3)))


def test_the_walk_starts_from_the_students_values_and_ends_at_the_bottom_of_the_map():
    _, walk = derived(DECAY, Model("formula", curve="A*exp(-x/tau)"), {"A": "2", "tau": "3"}, mine=True)
    assert walk.terrain.path[0] == (2, 3)
    assert walk.terrain.path[-1] == pytest.approx(walk.terrain.bottom, abs=1e-3)
    assert any("the step is shortened" in line.rule for line in lines(walk.frames[1].lines))


@pytest.mark.parametrize("start", ["0", "-1", "1e100", "1e-100", "1.234567890123456789012345678901234567891"])
def test_the_walk_says_how_it_ends_from_any_values(start):
    _, walk = derived(DECAY, Model("formula", curve="A*exp(k*x)"), {"A": start, "k": "1"}, mine=True)
    assert any(isinstance(block, Heading) for block in walk.frames[-1].lines)


def test_axes_far_from_0_are_measured_from_a_round_number():
    table = Table.of([("x", [str(1_700_000_000 + k) for k in range(5)]), ("y", ["0.2", "3", "8.1", "2.9", "0.1"])])
    _, walk = derived(table, Model("formula", curve="A*exp(-(x - mu)^2)"))
    (plot,) = walk.backdrops
    assert (plot.x_name, [x for x, _ in plot.points]) == ("x − 1700000000", [0, 1, 2, 3, 4])
    assert (walk.terrain.y_name, walk.terrain.bottom[1]) == ("μ − 1700000000", pytest.approx(2, abs=0.05))


def test_a_contour_of_the_map_is_level():
    _, walk = derived(DECAY, Model("formula", curve="A*exp(-x/tau)"))
    terrain, (x, y) = walk.terrain, np.array(walk.backdrops[0].points).T
    (loop,) = terrain.contours[0]
    low, high = np.array([terrain.x_span, terrain.y_span]).T
    levels = [sum((y - a * np.exp(-x / tau)) ** 2) for a, tau in low + (high - low) * np.array(loop).T / 1000]
    assert max(levels) < 1.1 * min(levels)


def test_a_wrong_line_is_never_shown(monkeypatch):
    monkeypatch.setattr(Calculus, "derivative", lambda *_: ONE)
    (sheet,) = derived(D, Model("formula", curve="p*x^q"))
    assert lines(sheet.blocks) == [] and "could not be checked" in sheet.blocks[0].lead


def test_fitting_ln_y_differs_from_fitting_y_until_it_is_weighted():
    x, y = (np.array(values, float) for values in (DECAY.points.x, DECAY.points.y))
    fits = Comparison(DECAY.points.x, DECAY.points.y)
    direct, straightened, reweighted = (
        [float(fit.rate), np.log(float(fit.amplitude))] for fit in (fits.direct, fits.straightened, fits.reweighted)
    )
    assert direct == pytest.approx(curve_fit(lambda x, k, c: np.exp(c + k * x), x, y, (-1, 2))[0], rel=1e-5)
    assert straightened == pytest.approx(np.polyfit(x, np.log(y), 1))
    assert reweighted == pytest.approx(np.polyfit(x, np.log(y), 1, w=y))
    assert abs(reweighted[0] - direct[0]) < abs(straightened[0] - direct[0]) / 10


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_link_opens_the_lesson_and_leaves_the_document_alone(lang):
    visit = after(link(f"x=1,2,3&y=4,6,5&model={quote('a*x')}"), link(f"lesson=logarithms&lang={lang}"))
    assert visit.work.document.table.column("y").cells == ("4", "6", "5")
    assert visit.work.document.model.curve == "a*x"
    assert addresses.address(visit.work, Page.BEYOND) == {"lesson": "logarithms"}
    assert len(lesson(visit).frames) == 5


def test_the_lesson_names_a_y_that_has_no_logarithm():
    (heading,) = lesson(after(link("x=1,2,3&y=4,-6,5"))).blocks
    assert "6" in heading.lead and "logarithm" in heading.lead

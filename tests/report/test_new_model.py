"""The recipe for a new model in lsq/workspace/models.py, followed for y = c0 + c1/x."""

import io
from fractions import Fraction

import numpy as np
import openpyxl
import pytest

from lsq.core.caching import cached_property
from lsq.core.expressions import parse
from lsq.core.fit import Fit
from lsq.core.normal import solution
from lsq.locales import LANGUAGES, catalogue
from lsq.views.model.chooser import chooser
from lsq.workspace.models import MODELS, ModelDefinition
from tests.session.support import command
from tests.ui.support import opened, run

X, Y = [1, 2, 4, 5, 8], [7.1, 4.4, 3.3, 2.9, 2.7]
EXPECTED = np.polyfit(1 / np.array(X), Y, 1)[::-1]


class HyperbolaFit(Fit):
    names = ("c0", "c1")
    expression = parse("c0 + c1/x")

    def gradient(self, point):
        return [Fraction(1), 1 / Fraction(point[0])]

    @cached_property
    def coefficients(self):
        return solution(self.normal_equations)


@pytest.fixture(autouse=True)
def hyperbola(monkeypatch):
    definition = ModelDefinition(lambda given: HyperbolaFit(given.data), lambda *_: HyperbolaFit.expression)
    monkeypatch.setitem(MODELS, "hyperbola", definition)
    for lang in LANGUAGES:
        monkeypatch.setitem(catalogue(lang), "model.hyperbola", "Hyperbola")
        monkeypatch.setitem(catalogue(lang), "model.other_hyperbola", "a hyperbola")


def with_hyperbola(page):
    query = f"x={','.join(map(str, X))}&y={','.join(map(str, Y))}"
    return opened(page, query, [command("remodel", changes={"kind": "hyperbola"})])


@pytest.mark.parametrize("page", ["board", "beyond"])
def test_it_is_offered_and_fitted(page):
    visit = with_hyperbola(page).session_state["log"].visit
    shown = chooser(visit)
    assert "Hyperbola" in [choice.label for choice in shown.settings[0].choices]
    assert list(map(float, visit.fitting.analysis.fit.coefficients)) == pytest.approx(EXPECTED)


def test_it_is_drawn():
    assert "view-curveboard" in with_hyperbola("beyond").session_state


def test_it_has_a_report_and_all_three_files():
    app = with_hyperbola("report")
    for kind in ("html", "tex", "xlsx"):
        run(app.button(f"download-{kind}").click())
    files = dict(app.session_state["log"].visit.downloads.values())
    assert "y = c₀ + c₁/x" in files["report.html"].decode()
    assert r"c_{0} + \frac{c_{1}}{x}" in files["report.tex"].decode()
    for name in ("report.html", "report.tex"):
        assert all(f"{value:.5g}" in files[name].decode() for value in EXPECTED)
    formulas, values = (
        {
            row[0]: row[1]
            for row in openpyxl.load_workbook(io.BytesIO(files["report.xlsx"]), data_only=only).active.values
        }
        for only in (False, True)
    )
    assert "LINEST" in formulas["c₁"]
    assert [values["c₀"], values["c₁"]] == pytest.approx(EXPECTED)

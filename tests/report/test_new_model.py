"""The recipe "A model" in docs/architecture.md, followed for a curve that is not linear in its coefficients."""

import io
from fractions import Fraction
from functools import cached_property
from math import exp, log

import numpy as np
import openpyxl
import pytest
from scipy.optimize import curve_fit

from lsq import Fit
from lsq.figures.printed import figure
from lsq.report import document
from lsq.report.html import as_html
from lsq.report.tex import as_latex
from lsq.report.workbook import as_xlsx
from lsq.workspace.models import MODELS
from tests.report.support import WORDS, results, values

T, V = [0, 1, 2, 3, 4, 5], [9.9, 6.2, 3.6, 2.3, 1.3, 0.9]
(A, K), COVARIANCE = curve_fit(lambda x, a, k: a * np.exp(k * x), T, V, (10, -0.5))


class ExponentialFit(Fit):
    names = ("A", "k")
    formula = "A*exp(k*x)"

    @cached_property
    def coefficients(self):
        x, y = np.array(self.data.predictors[0], float), np.array(self.y, float)
        return list(map(Fraction, curve_fit(lambda x, a, k: a * np.exp(k * x), x, y, (y[0], -1))[0]))

    def height(self, coefficients, point):
        size, rate = coefficients
        return size * Fraction(exp(rate * Fraction(point[0])))

    def gradient(self, point):
        height = self.height(self.coefficients, point)
        return [height / self.coefficients[0], height * Fraction(point[0])]


def test_one_class_gets_the_whole_report(monkeypatch):
    monkeypatch.setitem(MODELS, "exponential", lambda data, model: ExponentialFit(data))
    found = results({"t (s)": T, "U (V)": V}, kind="exponential", formula="half = -ln(2)/k", unit="ms", predict="2")
    u_a, u_k = np.sqrt(np.diag(COVARIANCE))
    np.testing.assert_allclose(np.array(found.fit.covariance, float), COVARIANCE, rtol=1e-3)
    assert values(found.coefficients()) == [
        "y = A·exp(k·x)",
        f"{A:.3f} ± {u_a:.3f} V",
        f"−{-K:.4f} ± {u_k:.4f} s⁻¹",
    ]
    assert values(found.derived()) == [f"{-1000 * log(2) / K:.0f} ± {1000 * log(2) * u_k / K**2:.0f} ms"]

    summary, workings = list(document.summary(found)), list(document.workings(found, "en"))
    plot = figure(found.analysis, True, WORDS)
    assert plot.data[2].y == pytest.approx(A * np.exp(K * plot.data[2].x), rel=1e-5)
    assert "the fit at t = 2 s" in as_html("", "en", summary, plot, workings)
    assert "found numerically" in as_latex("", workings)
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx(found, "en"))).active
    assert "=$B$3*EXP($B$4*D13)" in [cell.value for cell in sheet[13]]

"""Every model answers the same questions, and as statsmodels does."""

import random
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm

import lsq
from tests.support import D, random_points

MODELS = {
    "line": (lambda x, z, y, **more: lsq.fit_line(x, y, **more), lambda x, z: [1, x]),
    "origin": (lambda x, z, y, **more: lsq.fit_line(x, y, through_origin=True, **more), lambda x, z: [x]),
    "cubic": (lambda x, z, y, **more: lsq.fit_polynomial(x, y, 3, **more), lambda x, z: [1, x, x**2, x**3]),
    "plane": (lambda x, z, y, **more: lsq.fit_linear([x, z], y, **more), lambda x, z: [1, x, z]),
    "plane through 0": (
        lambda x, z, y, **more: lsq.fit_linear([x, z], y, through_origin=True, **more),
        lambda x, z: [x, z],
    ),
}


@pytest.mark.parametrize("errors", ["scatter", "given", "scaled"])
@pytest.mark.parametrize("model", MODELS)
def test_against_statsmodels(model, errors):
    rng, (fitter, row) = random.Random(model + errors), MODELS[model]
    (x, y), (z, _) = random_points(rng, 9), random_points(rng, 9)
    sigma = None if errors == "scatter" else [f"{rng.uniform(5, 30):.1f}" for _ in x]
    fit = fitter(x, z, y, sigma=sigma, scaled=errors == "scaled")
    design = np.array([row(float(a), float(b)) for a, b in zip(x, z)])
    theirs = sm.WLS(np.array(y, float), design, np.array(sigma, float) ** -2 if sigma else 1).fit(
        cov_type="fixed scale" if errors == "given" else "nonrobust"
    )
    assert (len(fit.names), fit.n, fit.dof, fit.exact) == (design.shape[1], 9, theirs.df_resid, True)
    for ours, expected in [
        (fit.coefficients, theirs.params),
        (fit.standard_errors, theirs.bse),
        (fit.covariance, theirs.cov_params()),
        (fit.t_values, theirs.tvalues),
        (fit.p_values, theirs.pvalues),
        (fit.residuals, theirs.resid),
        ([fit.rss, fit.r_squared], [theirs.ssr, theirs.rsquared]),
        (fit.predict([7, "2.5"] if "plane" in model else 7), np.dot(row(7, 2.5), theirs.params)),
    ]:
        np.testing.assert_allclose(np.array(ours, float), expected, rtol=1e-7)


def test_what_the_data_cannot_tell_is_none():
    two_points, perfect = lsq.fit_line([1, 2], [1, 3]), lsq.fit_line([1, 2, 3], [1, 3, 5])
    assert (two_points.covariance, two_points.p_values, two_points.invert(2)) == (None, [None] * 2, (1.5, None))
    assert (perfect.standard_errors, perfect.t_values) == ([0, 0], [None, None])


def test_a_line_read_backwards():
    x, u = lsq.fit_line(*D).invert("4.6", readings=3)
    assert (x, u) == (4, pytest.approx(0.8**0.5 / 0.6 * (1 / 3 + 1 / 5 + (4 - 3) ** 2 / 10) ** 0.5))
    weighted = lsq.fit_line(*D, sigma=[2] * 5).invert("4.6", readings=3, sigma=2)
    assert weighted == (4, pytest.approx(u * 2 / 0.8**0.5))
    assert lsq.fit_line([1, 2], [2, 4], through_origin=True).invert(3) == (Fraction(3, 2), 0)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: lsq.fit_line([1, 2, 3], [1, 2, 1]).invert(1), "horizontal"),
        (lambda: lsq.fit_line(*D).invert(1, readings=0), "readings"),
        (lambda: lsq.fit_line(*D, sigma=[1] * 5).invert(1), "σ of a new reading"),
        (lambda: lsq.fit_linear([D[0], [1, 0, 0, 1, 1]], D[1]).predict(1), "2, not 1"),
        (lambda: lsq.fit_polynomial(*D, 2, sigma=[1, 1, 0, 1, 1]), "Value 3 of sigma"),
    ],
)
def test_what_has_no_answer_is_named(ask, cause):
    with pytest.raises(lsq.DataError, match=cause):
        ask()

"""Tests, intervals, groups and York's line, against statsmodels, SciPy and NIST."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.optimize import least_squares

import lsq
from lsq.core.sampling import Samples
from tests.support import NIST, D, needs_outside, nist_fit, to_last_digit

SEEDS = pytest.mark.parametrize("seed", range(6))


@needs_outside
@pytest.mark.parametrize("name", NIST)
def test_nists_analysis_of_variance(name):
    fit, certified = nist_fit(name)
    table, regression, residual = fit.anova, *certified["anova"].values()
    assert (table.explained_dof, table.residual_dof) == (int(regression["df"]), int(residual["df"]))
    assert to_last_digit(table.explained, regression["ss"]) and to_last_digit(table.residual, residual["ss"])
    assert table.f == (pytest.approx(float(regression["f"]), rel=1e-14, abs=0) if table.residual else None)


@SEEDS
@pytest.mark.parametrize("through_origin", [False, True])
def test_the_regression_table(seed, through_origin):
    rng = np.random.default_rng(seed)
    x, y, sigma = rng.normal(size=(2, 12)), rng.normal(size=12), rng.uniform(0.5, 2, 12)
    ours = lsq.fit_linear(x, y, sigma, through_origin, scaled=True)
    theirs = sm.WLS(y, x.T if through_origin else sm.add_constant(x.T), sigma**-2).fit()
    assert np.array(ours.intervals(0.9)) == pytest.approx(theirs.conf_int(0.1))
    assert (float(ours.anova.f), ours.anova.p) == pytest.approx((theirs.fvalue, theirs.f_pvalue))
    assert ours.adjusted_r_squared == pytest.approx(theirs.rsquared_adj)


def test_there_is_no_f_where_sums_of_squares_do_not_add_up():
    assert lsq.fit_curve("a*x^b", *D).anova is None
    assert lsq.fit_curve("a*x + 1", *D).anova is None
    assert lsq.fit_curve("a*x + b", *D).anova == lsq.fit_line(*D).anova


@SEEDS
def test_groups(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": rng.normal(size=15), "y": rng.normal(size=15), "g": list("abc" * 5)})
    fit = lsq.fit_groups(frame.x, frame.y, frame.g)
    parallel, separate = (smf.ols(formula, frame).fit() for formula in ("y ~ x + g", "y ~ x * g"))
    assert (float(fit.equal_slopes.f), fit.equal_slopes.p) == pytest.approx(separate.compare_f_test(parallel)[:2])
    for estimate, name in ((fit.common_slope, "x"), (fit.offsets["c"], "g[T.c]")):
        assert (float(estimate.value), estimate.variance**0.5) == pytest.approx(
            (parallel.params[name], parallel.bse[name])
        )
    alone = smf.ols("y ~ x", frame[frame.g == "b"]).fit()
    assert fit.standard_errors[2:4] == pytest.approx(list(alone.bse))
    assert fit.p_values[2:4] == pytest.approx(list(alone.pvalues))
    assert list(map(float, fit.residuals)) == pytest.approx(list(separate.resid))


def test_a_group_with_no_line_is_named():
    with pytest.raises(lsq.DataError, match="Group “b”"):
        lsq.fit_groups(*D, "aaaab")


def test_pearsons_points_with_yorks_weights():
    x = [0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4]
    y = [5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5]
    wx, wy = np.array([[1000, 1000, 500, 800, 200, 80, 60, 20, 1.8, 1], [1, 1.8, 4, 8, 20, 20, 70, 70, 100, 500]])
    fit = lsq.fit_line(x, y, wy**-0.5, sigma_x=wx**-0.5)
    found = [*map(float, fit.coefficients), *fit.standard_errors, float(fit.rss)]
    assert found == pytest.approx([5.47991, -0.4805334, 0.2949707, 0.05798501, 11.86635], rel=1e-6)


@SEEDS
@pytest.mark.parametrize("through_origin", [False, True])
def test_yorks_line_is_the_fit_in_which_every_true_x_is_a_parameter(seed, through_origin):
    rng = np.random.default_rng(seed)
    sx, sy = rng.uniform(0.1, 1, (2, 8))
    x, y = np.arange(8) + rng.normal(0, sx), -3 * np.arange(8) + rng.normal(0, sy)
    fit = lsq.fit_line(x, y, sy, through_origin, sigma_x=sx)

    def misses(p):
        return [*(p[:8] - x) / sx, *(np.polyval([p[-1], 0 if through_origin else p[8]], p[:8]) - y) / sy]

    best = least_squares(misses, [*x, *([] if through_origin else [0]), -3], "3-point", xtol=1e-15, ftol=1e-15)
    assert list(map(float, fit.coefficients)) == pytest.approx(best.x[8:], abs=1e-6)
    assert np.array(fit.covariance, float) == pytest.approx(np.linalg.inv(best.jac.T @ best.jac)[8:, 8:], rel=1e-4)


def test_yorks_line_is_the_same_with_the_axes_swapped_or_moved():
    x, y, sx, sy = [1, 2, 3, 5], [2, 3, 7, 8], [0.1, 0.5, 0.2, 1], [1, 0.3, 0.2, 0.4]
    slope = lsq.fit_line(x, y, sy, sigma_x=sx).slope
    assert abs(slope * lsq.fit_line(y, x, sx, sigma_x=sy).slope - 1) < 1e-25
    assert abs(slope - lsq.fit_line([v + 10**12 for v in x], y, sy, sigma_x=sx).slope) < 1e-20
    assert lsq.fit_line(x, y, sy, sigma_x=[0] * 4).exact
    assert lsq.fit_line(x, [1] * 4, sy, sigma_x=sx).coefficients == [1, 0]


def test_p_is_the_share_of_level_samples_that_are_as_extreme():
    samples = Samples(intercept=2, slope=0.2, noise=1, n=8, spread=8, seed=3, count=20_000)
    assert samples.first_p == pytest.approx(sm.OLS(samples.y[0], sm.add_constant(samples.x)).fit().pvalues[1])
    assert samples.as_extreme.mean() == pytest.approx(samples.first_p, abs=0.01)

import random
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm

import lsq
from lsq.core.inference import Estimate
from lsq.core.influence import leverage, margins, without
from lsq.core.sampling import Samples
from tests.support import random_points


def test_a_seed_repeats_and_each_sample_is_the_cores_fit():
    many, one = (Samples(2, 0.6, 1, 5, 8, 7, count) for count in (1000, 1))
    assert many.y[0].tolist() == one.y[0].tolist()
    fit = lsq.fit_line(many.x, many.y[9])
    assert (many.slopes[9], many.intercepts[9]) == pytest.approx((fit.slope, fit.intercept))
    assert many.margins[9] == pytest.approx(3.182 * fit.slope_se, rel=2e-4)


@pytest.mark.parametrize("n", [3, 30])
def test_simulation_agrees_with_theory(n):
    samples = Samples(2, 0.6, 1.5, n, 4, 0, 20_000)
    assert samples.caught.mean() == pytest.approx(0.95, abs=0.006)
    assert samples.observed_error(samples.count) == pytest.approx(samples.true_error, rel=0.02)
    assert np.sum(samples.residuals**2, axis=1).mean() == pytest.approx((n - 2) * 1.5**2, rel=0.03)


@pytest.mark.parametrize("seed", range(5))
def test_bands_and_leverage_against_statsmodels(seed):
    x, y = random_points(random.Random(seed), 7)
    fit, theirs = lsq.fit_line(x, y), sm.OLS(np.array(y, float), sm.add_constant(np.array(x, float))).fit()
    influence, band = theirs.get_influence(), theirs.get_prediction([1, 60]).summary_frame().iloc[0]
    assert [leverage(fit, v) for v in fit.x] == pytest.approx(influence.hat_matrix_diag)
    assert margins(fit, 60) == pytest.approx((band.mean_ci_upper - band["mean"], band.obs_ci_upper - band["mean"]))
    assert float(without(fit, 2).slope) == pytest.approx(influence.params_not_obsi[2][1])


@pytest.mark.parametrize(
    ("value", "error", "expected"),
    [
        ("3477123456.7", "43479100", ("3.477×10⁹", "0.043×10⁹", False)),
        ("2.2", "0.938", ("2.20", "0.94", True)),
        ("-2/3", "0.064111", ("−0.6667", "0.0641", False)),
        ("2000", "123", ("2000", "123", True)),
        ("1/3", "0.0000012", ("0.3333333", "0.0000012", False)),
        ("1e-40", "0.5", ("0.000000", "0.500000", False)),
        ("1.6021e-19", "3e-21", ("1.6021×10⁻¹⁹", "0.0300×10⁻¹⁹", True)),
    ],
)
def test_a_value_and_its_error_share_a_power_of_ten_and_a_last_place(value, error, expected):
    assert Estimate(Fraction(value), Fraction(error) ** 2).apart(4) == expected

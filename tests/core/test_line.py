import random
import statistics
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import lsq
from lsq.core.rounding import show
from tests.support import D, assert_fields, cases, certified, needs_outside, random_points, to_last_digit


@cases("fits")
def test_cases(case):
    options = {name: case[name] for name in ("sigma", "through_origin") if name in case}
    if "error" in case["expect"]:
        with pytest.raises(lsq.DataError, match="All x are equal"):
            lsq.fit_line(case["x"], case["y"], **options)
    else:
        assert_fields(lsq.fit_line(case["x"], case["y"], **options), case["expect"])


def test_the_worked_example():
    fit = lsq.fit_line(*D)
    assert_fields(fit.sums, {"x": "15", "y": "20", "xx": "55", "xy": "66", "sxx": "10", "sxy": "6", "syy": "6"})
    assert_fields(fit.sums, {"mean_x": "3", "mean_y": "4", "variance_x": "2", "variance_y": "1.2", "covariance": "1.2"})
    assert fit.residuals == [Fraction(e) for e in ("-.8", ".6", "1", "-.6", "-.2")]
    assert fit.r == pytest.approx(15**0.5 / 5)


@needs_outside
def test_norris():
    (x, y), about = certified("Norris")
    fit, values = lsq.fit_line(x, y), about["certified"]
    ours = [fit.intercept, fit.slope, fit.intercept_se, fit.slope_se, fit.r_squared, fit.rss]
    theirs = [
        *values["estimates"],
        *values["standard_deviations"],
        values["r_squared"],
        values["anova"]["residual"]["ss"],
    ]
    assert all(map(to_last_digit, ours, theirs))


def test_every_kind_of_number_means_its_decimal():
    fit = lsq.fit_line([0.1, "0.2", Decimal("0.3"), Fraction(2, 5), np.float64(0.5)], np.array([1, 2, 3, 4, 5]))
    assert (fit.slope, fit.rss) == (10, 0)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([], [], "no points"),
        ([1], [1], "single point"),
        ([1, 2], [1], "differ in length"),
        ([1, 2], [1, float("nan")], "Value 2 of y"),
        ([1, None], [1, 2], "Value 2 of x"),
        ("123", "456", "x must be a list"),
    ],
)
def test_bad_input_is_named(x, y, cause):
    with pytest.raises(lsq.DataError, match=cause):
        lsq.fit_line(x, y)


def test_the_displayed_equation_redraws_the_line():
    fit = lsq.fit_line([2020, 2021, 2023], [10, 11, 12])
    intercept, slope = (show(value, fit.digits).value for value in (fit.intercept, fit.slope))
    assert round(intercept + slope * 2024, 2) == Decimal("12.71")


@pytest.mark.parametrize("seed", range(30))
def test_random_data(seed):
    x, y = random_points(random.Random(seed))
    fit = lsq.fit_line(x, y)
    assert sum(fit.residuals) == 0 == sum(e * Fraction(v) for e, v in zip(fit.residuals, x))
    assert fit.rss == sum(e * e for e in fit.residuals)
    floats = [float(v) for v in x], [float(v) for v in y]
    assert (fit.slope, fit.intercept) == pytest.approx(statistics.linear_regression(*floats))
    assert fit.r == pytest.approx(statistics.correlation(*floats))

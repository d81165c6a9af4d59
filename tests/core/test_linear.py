import random
from fractions import Fraction

import numpy as np
import pytest

import lsq
from lsq.core.overfitting import errors_by_degree
from lsq.tables.examples import example
from tests.support import NIST, D, needs_outside, nist_fit, random_points, to_last_digit


@needs_outside
@pytest.mark.parametrize("name", NIST)
def test_nist(name):
    fit, published = nist_fit(name)
    theirs = published["estimates"] + published["standard_deviations"]
    assert [
        to_last_digit(ours, value) for ours, value in zip(fit.coefficients + fit.standard_errors, theirs, strict=True)
    ] == [True] * len(theirs)


@pytest.mark.parametrize("ratio", [1, Fraction(1, 10)], ids=["Wampler1", "Wampler2"])
def test_wampler_from_its_formula(ratio):
    """NIST defines y = Σ (ratio · x)^k for k to 5 and x to 20, and certifies those coefficients with no error."""
    y = [sum((ratio * x) ** k for k in range(6)) for x in range(21)]
    fit = lsq.fit_polynomial(range(21), y, 5)
    assert fit.coefficients == [ratio**k for k in range(6)]
    assert (fit.standard_errors, fit.rss, fit.r_squared, fit.dof) == ([0] * 6, 0, 1, 15)


def test_degree_one_is_the_line():
    for fit in (lsq.fit_polynomial(*D, 1), lsq.fit_linear([D[0]], D[1])):
        assert (fit.coefficients, fit.rss, fit.r_squared) == ([Fraction(11, 5), Fraction(3, 5)], Fraction(12, 5), 0.6)
        assert fit.standard_errors == pytest.approx([0.938083151964686, 0.282842712474619])


@pytest.mark.parametrize("seed", range(20))
def test_residuals_are_orthogonal_to_every_column(seed):
    rng = random.Random(seed)
    (x, y), degree = random_points(rng, 12), rng.randint(0, 10)
    fit, x = lsq.fit_polynomial(x, y, degree), list(map(Fraction, x))
    residuals = [Fraction(v) - sum(b * u**k for k, b in enumerate(fit.coefficients)) for u, v in zip(x, y)]
    assert {sum(e * u**k for e, u in zip(residuals, x)) for k in range(degree + 1)} == {0}
    assert fit.rss == sum(e * e for e in residuals)


@pytest.mark.parametrize(
    ("fit", "cause"),
    [
        (
            lambda: lsq.fit_linear([[1, 2, 3, 5], [1, 0, 0, 1], [".1", ".2", ".3", ".5"]], [1, 2, 3, 4]),
            "“x3” is an exact linear function of “x1”,",
        ),
        (lambda: lsq.fit_linear([[1, 2, 3], [7, 7, 7]], [1, 2, 4]), "“x2” is constant"),
        (lambda: lsq.fit_linear([[1, 2], [3, 5]], [1, 2]), "at least 3 points"),
        (lambda: lsq.fit_linear([1, 2, 3], [1, 2, 3]), "x1 must be a list"),
        (lambda: lsq.fit_polynomial([1, 1, 2, 2], [1, 2, 3, 4], 2), "3 different x"),
        (lambda: lsq.fit_polynomial([], [], 1), "at least 2 points"),
        (lambda: lsq.fit_linear(5, [1]), "predictors"),
        (lambda: lsq.fit_polynomial(*D, 11), "from 0 to 10"),
    ],
)
def test_what_has_no_answer_is_named(fit, cause):
    with pytest.raises(lsq.DataError, match=cause):
        fit()


def test_nearly_dependent_columns_are_not_dependent():
    fit = lsq.fit_linear([[1, 2, 3], [1, 2, "3.000000000000000000000000001"]], [1, 2, 4])
    assert (fit.coefficients[2], fit.standard_errors) == (10**27, [None] * 3)


def test_a_numpy_degree_and_errors_beyond_a_float():
    fit = lsq.fit_polynomial([f"{k}e-90" for k in range(1, 8)], [3, 1, 4, 1, 5, 9, 2], np.int64(4))
    assert fit.standard_errors[-1] == float("inf")


def test_overfitting():
    points = example("anscombe-1", "en").points
    errors = errors_by_degree(points.x, points.y)
    assert [e.fitted for e in errors] == sorted((e.fitted for e in errors), reverse=True)
    assert (errors[10].fitted, errors[10].left_out) == (0, None)
    assert min(errors[:10], key=lambda e: e.left_out).degree == 1
    x, y = np.array(points.x, float), np.array(points.y, float)
    misses = [np.polyval(np.polyfit(np.delete(x, k), np.delete(y, k), 3), x[k]) - y[k] for k in range(11)]
    assert float(errors[3].left_out) == pytest.approx(np.sqrt(np.mean(np.square(misses))))

import statistics
from fractions import Fraction

import pytest

import lsq
from lsq.algebra.step import ProofError, prove
from lsq.lesson.course import steps
from lsq.lesson.exercises import data
from lsq.lesson.exercises.checker import FIELDS, check, slips
from lsq.lesson.exercises.gaps import SITES, Gap
from lsq.locales import catalogue
from tests.support import D

RIGHT = dict(zip(FIELDS, ("15", "20", "55", "66", "3/5", "2.2")))


@pytest.mark.parametrize(
    ("field", "typed", "verdict"),
    [
        *(("slope", text, "right") for text in ("0.6", "0.60", "6/10", "６／１０", ",6")),
        ("slope", "2.2", "swapped"),
        ("intercept", "0.6", "swapped"),
        ("slope", "1", "x_on_y"),
        ("sum_xy", "300", "product_of_sums"),
        ("slope", "24", "product_of_sums"),
        ("sum_xx", "225", "square_of_sum"),
        ("slope", "0.033", "square_of_sum"),
        ("slope", "0.75", "mixed_divisors"),
        ("slope", "0.48", "mixed_divisors"),
        ("intercept", "5.8", "sign"),
        ("slope", "-0.6", "slope_sign"),
        ("intercept", "2", "coarse"),
        ("slope", "0.61", "wrong"),
        ("sum_xy", "70", "wrong"),
        ("slope", "1/0", "unreadable"),
        ("slope", " ", "blank"),
    ],
)
def test_verdicts_on_the_worked_example(field, typed, verdict):
    assert check(lsq.fit_line(*D), RIGHT | {field: typed}) == dict.fromkeys(FIELDS, "right") | {field: verdict}


def test_honest_rounding_carries_into_the_intercept():
    fit = lsq.fit_line([20, 21, 23], [10, 11, 12])  # 9/14 = 0.642857…, and 11 − 0.64 × 64/3 = −2.653…
    for intercept in ("-2.65", "-2.71", "-19/7"):
        verdicts = check(fit, RIGHT | {"slope": "0.64", "intercept": intercept})
        assert (verdicts["slope"], verdicts["intercept"]) == ("right", "right")


@pytest.mark.parametrize("seed", range(40))
def test_generated_numbers_work_by_hand_and_no_slip_passes(seed):
    points = data.by_hand(seed).points
    x, y = list(map(int, points.x)), list(map(int, points.y))
    slope, intercept = (f"{value:.2f}" for value in statistics.linear_regression(x, y))
    sums = sum(x), sum(y), sum(v * v for v in x), sum(u * v for u, v in zip(x, y))
    right = dict(zip(FIELDS, (*map(str, sums), slope, intercept)))
    assert (Fraction(slope), set(check(points.fit, right).values())) == (points.fit.slope, {"right"})
    for field, found in slips(points.fit).items():
        for _, value in found:
            verdict = check(points.fit, right | {field: str(value)})[field]
            assert verdict not in ("right", "wrong")
            assert f"practice.verdict_{verdict}" in catalogue("en")


def test_a_link_keeps_its_exercise():
    assert [column.cells for column in data.by_hand(3).columns] == [tuple("3678"), tuple("6679")]
    assert data.by_eye(1).column("y").cells[:2] == ("9.5", "10.2")
    assert (Gap.of(5).site.step, Gap.of(5).planted) == ("6", "n*Ybar")


@pytest.mark.parametrize("site", SITES, ids=lambda site: site.right)
def test_the_prover_rejects_every_wrong_option(site):
    for part in site.wrong:
        with pytest.raises(ProofError):
            prove((steps() | {site.step: site.with_part(part)}).values())


def test_the_planted_line_is_on_show_and_never_first():
    gaps = [Gap.of(seed) for seed in range(200)]
    assert all(gap.site.move in gap.lines[1:] and len(gap.lines) > 2 for gap in gaps)
    assert {gap.site for gap in gaps} == set(SITES)

import hashlib
import statistics
from fractions import Fraction

import pytest

import lsq
from lsq.derivation.latex.notation import NOTATIONS
from lsq.derivation.latex.typeset import symbols
from lsq.derivation.problems import LINE, PROBLEMS, problem_of
from lsq.derivation.prover import ProofError
from lsq.derivation.prover.proof import prove
from lsq.locales import catalogue
from lsq.teaching.exercises import KINDS, exercise_named, is_exercise
from lsq.teaching.exercises.gaps import asked_in, gap_locations
from lsq.teaching.exercises.on_data import FIELDS, by_eye_table, by_hand_table, check, slips
from tests.support import D

RIGHT = dict(zip(FIELDS, ("15", "20", "55", "66", "3/5", "2.2")))


@pytest.mark.parametrize(
    ("field", "typed", "verdict"),
    [
        *(("slope", text, "right") for text in ("0.6", "0.60", "6/10", "６／１０", ",6")),
        *(("intercept", text, "right") for text in ("2 1/5", "２　２／１０", "11 / 5")),
        ("intercept", "-2 1/5", "wrong"),
        ("intercept", "1 100/500", "wrong"),
        ("intercept", "1 6/5", "unreadable"),
        ("intercept", "2 1/0", "unreadable"),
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
    points = by_hand_table(seed).points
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
    assert [column.cells for column in by_hand_table(3).columns] == [tuple("3678"), tuple("6679")]
    assert by_eye_table(1).column("y").cells[:2] == ("9.5", "10.2")
    seventh = exercise_named("missing-7").draw
    assert (seventh.location.step.name, seventh.options) == ("5", ["n", "n*b1", "b1*sum(X)", "b1"])
    third = exercise_named("mistake-3")
    assert (third.draw.mistake, third.draw.lines, third.key()) == ("2*X", range(3, 7), {"line": "2"})


def test_two_thousand_links_draw_what_they_drew_when_released():
    draws = [exercise_named(f"mistake-{number}").draw for number in range(2000)]
    drawn = [(draw.location.step.name, draw.location.gap.right, draw.options, draw.mistake) for draw in draws]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest().startswith("a190ef5112f00450")
    differing = [k for k, draw in enumerate(draws) if exercise_named(f"missing-{k}").draw != draw]
    assert differing == [4]


@pytest.mark.parametrize("kind", ["missing", "mistake"])
def test_another_one_visits_every_gap_of_the_main_steps_before_it_repeats(kind):
    exercise, seen = exercise_named(f"{kind}-3"), []
    asked = [location.gap.name for step in LINE.main_path for location in asked_in(step)]
    for _ in asked:
        exercise = exercise_named(exercise.another().name)
        seen.append(exercise.draw.location.gap.name)
    assert sorted(seen) == sorted(asked)


@pytest.mark.parametrize("kind", ["missing", "mistake"])
def test_another_one_is_never_the_same_line(kind):
    for name in (*range(200), *(f"{gap}-1" for gap in gap_locations())):
        exercise = exercise_named(f"{kind}-{name}")
        assert exercise.another().draw.location.solution != exercise.draw.location.solution


@pytest.mark.parametrize("name", ["", "sums", "sums-", "sums-products-1", "missing-nothing-1", "eye-1234567890", "x-1"])
def test_other_names_are_no_exercise(name):
    assert not is_exercise(name)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_marked_from_text_alone(kind):
    exercise = exercise_named(f"{kind}-7")
    full, blank = exercise.mark(exercise.key()), exercise.mark({})
    assert (full.score, full.is_right, blank.score, blank.is_blank) == (1, True, 0, True)
    nonsense = exercise.mark(dict.fromkeys(exercise.parts, "__import__('os')" * 1000))
    assert (nonsense.score, set(nonsense.verdicts.values()), nonsense.slips) == (0, {"unreadable"}, set())


def test_a_mark_names_the_slip():
    assert exercise_named("missing-7").mark({"part": "b1"}).slips == {"lost_n"}
    # x = 3, 6, 7, 8, so Σx = 24 and (Σx)² = 576.
    mark = exercise_named("sums-3").mark({"sum_x": "24", "sum_xx": "576"})
    assert (mark.score, mark.slips) == (Fraction(1, 6), {"square_of_sum"})


ALL_GAPS = {name: site for problem in PROBLEMS for name, site in gap_locations(problem).items()}


@pytest.mark.parametrize("site", ALL_GAPS.values(), ids=ALL_GAPS)
def test_every_wrong_option_fails_the_proof_and_is_told_why(site):
    assert site.position > 0
    problem = problem_of(site.step.name)
    for part, slip in site.gap.wrong.items():
        assert f"practice.verdict_{slip}" in catalogue("en")
        with pytest.raises(ProofError, match=f"Step {site.step.name},"):
            changed = problem.steps | {site.step.name: site.with_part(part)}
            prove(changed.values(), problem.given, problem.setting.to_derive)
    assert symbols(site.solution, NOTATIONS["beta"], marks=True).count("boxed") == 1


def test_a_gap_for_several_terms_keeps_its_brackets():
    bracketed = {
        name for name, site in gap_locations().items() if r"\bigl(\boxed" in symbols(site.with_blank, NOTATIONS["ab"])
    }
    assert bracketed >= {"inner_intercept", "slope_inside", "times_x", "in_square"}
    assert not bracketed & {"eliminated", "minus_bracket", "products"}


def test_the_planted_line_is_on_show_and_never_first():
    draws = [exercise_named(f"mistake-{number}").draw for number in range(200)]
    assert all(draw.location.position in draw.lines[1:] and len(draw.lines) > 2 for draw in draws)


def test_links_keep_their_points():
    tables = [exercise_named(f"{kind}-{number}").table for kind in ("sums", "eye") for number in range(100)]
    cells = [tuple(column.cells) for table in tables for column in table.columns]
    assert hashlib.sha256(repr(cells).encode()).hexdigest().startswith("3ed36f071970ca13")

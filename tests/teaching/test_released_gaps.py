"""Links to exercises on gaps, and the hand-ins that draw them, keep the questions and marks of the first release."""

import hashlib

import pytest

from lsq.teaching.exercises import exercise_named

RELEASED_GAPS = """
added_gaps added_intercepts added_means added_squares centred chain_intercept chain_slope criterion curvature
denominator derivative_intercept derivative_slope determinant divisor each_term eliminated exam_first_normal
exam_intercept exam_intercept_derivative exam_minimum exam_second_normal exam_slope exam_slope_derivative explained
extra_slope fitted_line flat_intercept flat_slope from_mean gathered in_square in_standard_units inner_intercept
intercept left_over likelihood_constant mean_y minus_bracket mixed_derivative n_means normal_first normal_second
numerator outer_factors parabola parabola_tangent products put_intercept r_squared residual rule_constant rule_factor
rule_split scales second_condition slope_inside times_x total_x variance_x wrong_slope
"""


def question_and_marks(name):
    exercise = exercise_named(name)
    draw, location, (part,) = exercise.draw, exercise.draw.location, exercise.parts
    if exercise.kind == "missing":
        lines, choices = [location.step.equations[location.position - 1], location.with_blank], draw.options
    else:
        lines, choices = [location.with_part(draw.mistake).equations[k] for k in draw.lines], exercise.line_numbers
    marks = [exercise.mark({part: answer}) for answer in (*choices, "", "7*n")]
    return name, location.step.name, str(lines), choices, [(mark.score, mark.verdicts) for mark in marks]


def digest(kind):
    names = [f"{kind}-{number}" for number in range(100)]
    names += [f"{kind}-{gap}-{number}" for gap in RELEASED_GAPS.split() for number in range(6)]
    return hashlib.sha256(repr(list(map(question_and_marks, names))).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("kind", "released"), [("missing", "0084cb7e4f907e26"), ("mistake", "121b8e9506b65029")])
def test_a_link_keeps_its_lines_its_choices_and_its_marks(kind, released):
    """The digests were recorded at commit 54c5b66, where `density` had the name `p`."""
    assert digest(kind) == released

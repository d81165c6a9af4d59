import pytest

import lsq
from lsq.algebra.matrices import system
from lsq.algebra.notation import NOTATIONS
from lsq.algebra.symbols import X, Y
from lsq.algebra.typeset import symbols
from lsq.lesson.course import steps
from tests.support import D

BETA = NOTATIONS["beta"]


def test_degree_one_is_the_derivation_that_the_student_knows():
    model = system(BETA, 1, True)
    known = [steps()[name].claims[-2].shown[0][1] for name in "34"]
    assert [symbols(e, BETA) for e in model.derivatives] == [symbols(e, BETA) for e in known]
    numbers = model.in_numbers(lsq.fit_polynomial(*D, 1))
    assert r"5 & 15 \\ 15 & 55" in numbers and r"20 \\ 66" in numbers


@pytest.mark.parametrize("degree", [2, 4])
def test_sympys_matrix_holds_the_cores_sums(degree):
    sums = lsq.fit_polynomial(*D, degree).sums
    for row, expected in zip(system(BETA, degree, True).sums, sums):
        values = [5 if e.is_Symbol else sum(e.function.subs({X: x, Y: y}) for x, y in zip(*D)) for e in row]
        assert values == expected


def test_later_coefficients_follow_the_notation():
    assert [n.later_coefficient(2) for n in NOTATIONS.values()] == [r"\beta_{3}", "b_{2}", "a_{2}", r"\beta_{2}"]

"""The steps in matrices, in a student's numbers."""

import re

import pytest

from lsq.derivation.latex.notation import NOTATIONS
from lsq.locales import LANGUAGES
from lsq.session.commands import ChangePlace, ChangePreferences
from lsq.session.visit import Visit
from lsq.views.derivation.page import derivation


def lines(step, **preferences):
    visit = Visit()
    ChangePreferences(preferences).perform(visit)
    ChangePlace({"step": step}).perform(visit)
    return derivation(visit).screens[0].lines


def numbers(line):
    return re.findall(r"\{\{?(-?[\d.]+)\}\}", line.numbers)


def test_the_worked_example_in_matrices():
    _, _, normal, solution, perpendicular, nearest = map(numbers, lines("matrix"))
    assert normal == ["5", "15", "15", "55", "20", "66"]
    assert (solution, perpendicular, nearest) == (["2.2", "0.6"], ["0", "0"], ["9", "2.4", "6.6"])


def test_the_worked_example_has_its_limit_on_the_learning_rate():
    _, update, limit, ratio, centred, _ = (list(map(float, numbers(line))) for line in lines("descent"))
    assert (update, centred) == ([2, 1, 10, 38], [10, 20])
    assert limit + ratio == pytest.approx([118.31, 0.016905, 69.986], rel=1e-3)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_line_has_a_reason(lang, notation):
    for line in (*lines("matrix", lang=lang, notation=notation), *lines("descent", lang=lang, notation=notation)):
        assert line.rule
        assert line.why

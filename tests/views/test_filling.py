"""Gaps as a student meets them, in a step and in an exercise."""

import re

import pytest

from lsq.derivation.latex.notation import NOTATIONS
from lsq.derivation.problems import LINE, PROBLEMS, problem_of, steps
from lsq.locales import LANGUAGES
from lsq.session.commands import AnswerGap, ChangePlace, ChangePreferences, EraseWriting, TakeHint
from lsq.session.visit import Visit
from lsq.teaching.exercises import exercise_named
from lsq.teaching.exercises.gaps import asked_in, gap_locations, side_with
from lsq.views.derivation.filling import filling, one_gap
from lsq.views.derivation.page import derivation
from lsq.views.maths.palette import keys_for
from lsq.workspace import saved


def at(lang="en", **place):
    visit = Visit()
    ChangePreferences({"lang": lang}).perform(visit)
    ChangePlace(place).perform(visit)
    return visit


def in_keys(part, problem, notation="beta"):
    """Spelled as the palette and the sentences spell it."""

    def key(name):
        return "Σ" if name[0] == "sum" else keys_for((name[0],), problem, notation)[0]

    part = re.sub(r"(sum\([^()]*\))\^2", r"(\1)^2", part)
    text = re.sub(r"sum|(?!(?:sqrt|E|Var|Cov)\()\b[A-Za-z]\w*", key, part)
    return text.replace("sqrt", "√").replace("^2", "²").replace("-", "−").replace("*", "").replace(" ", "")


def prints(sentence, location):
    """Whether it has the answer, less any terms that are 0, as a whole expression."""
    answer = in_keys(re.sub(r"^(0 [-+] )*0 | [-+] 0$", "", location.gap.right), problem_of(location.gap.name))
    words = re.sub(r"^\d+\. |([Ss]teps?|ステップ) \d+|\d+ [つ乗]", "", sentence)
    spaced = " ?".join(map(re.escape, re.sub("[()ᵢ]", "", answer)))
    return re.search(rf"(?<![A-Za-z0-9]){spaced}(?![A-Za-z0-9²])", re.sub("[()ᵢ]", "", words))


def test_the_main_path_asks_for_few_gaps_and_no_step_for_more_than_three():
    counts = {step.name: len(asked_in(step)) for step in LINE.main_path}
    assert (counts.pop("why"), counts.pop("summary")) == (0, 0)
    assert 14 <= sum(counts.values()) <= 18 and min(counts.values()) == 1
    assert max(len(asked_in(step)) for step in steps().values()) == 3


def test_a_hint_may_print_the_answer():
    assert prints(filling(at(step="4")).question.hint, gap_locations()["slope_inside"])


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_nothing_beside_an_open_gap_prints_its_answer(problem, lang):
    told = []
    for step in problem.steps.values():
        visit = at(lang, step=step.name, way="fill")
        for location in asked_in(step):
            view = derivation(visit)
            screen, lines = view.screens[0], view.filling.lines
            assert view.filling.question.gap == location.gap.name
            assert not any(line.rule or line.why or line.glossary or line.numbers for line in lines)
            sentences = screen.title, screen.goal, screen.board.caption, screen.task.ask if screen.task else ""
            told += [(location.gap.name, sentence) for sentence in sentences if prints(sentence, location)]
            AnswerGap(location.gap.name).perform(visit)
        assert all(line.rule for line in filling(visit).lines if line.remark)
    assert told == []


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_every_answer_can_be_entered_with_its_gaps_keys(problem, notation):
    for gap in (location.gap for location in gap_locations(problem).values() if side_with(location.gap).can_be_typed):
        keys, typed = keys_for((gap.right, *gap.wrong), problem, notation), in_keys(gap.right, problem, notation)
        assert re.fullmatch(f"({'|'.join(map(re.escape, keys))})+", typed), gap.name
        assert side_with(gap).marked(typed, notation).verdict == "right", gap.name


@pytest.mark.parametrize(
    ("before", "is_unaided"),
    [
        ([], True),
        ([AnswerGap("slope_inside", "-(")], True),
        ([TakeHint("slope_inside")], False),
        ([AnswerGap("slope_inside", "x")], False),
        ([AnswerGap("slope_inside", "0 - 0 - X", chosen=True)], False),
        ([AnswerGap("slope_inside")], False),
        ([AnswerGap("slope_inside"), EraseWriting("4")], True),
    ],
)
def test_help_is_recorded_and_saved(before, is_unaided):
    visit = at(step="4")
    for command in (*before, AnswerGap("slope_inside", "-x")):
        command.perform(visit)
    assert saved.load(saved.save(visit.work)).notebook.is_unaided("slope_inside") == is_unaided
    assert filling(visit).progress.endswith(f"{int(is_unaided)} of 1.")


def test_a_notebook_keeps_gaps_that_are_no_longer_asked():
    visit = at(step="4")
    AnswerGap("chain_slope", "2").perform(visit)
    assert saved.load(saved.save(visit.work)).notebook.filled == ("chain_slope",)
    assert (filling(visit).question.gap, filling(visit).has_begun) == ("slope_inside", False)


def test_an_exercise_is_judged_like_a_step_and_leaves_the_notebook_alone():
    visit, exercise = at(exercise="missing-7", step="5"), exercise_named("missing-7")
    assert [part for part, _ in one_gap(visit, exercise).filling.question.choices] == ["n", "n*b1", "b1*sum(X)", "b1"]
    AnswerGap("added_intercepts", "β₁", exercise="missing-7").perform(visit)
    assert "once for each point" in one_gap(visit, exercise).filling.question.feedback[0]
    assert not filling(visit).question.feedback
    AnswerGap("added_intercepts", "b1 n", exercise="missing-7").perform(visit)
    assert one_gap(visit, exercise).filling.question is None
    assert visit.work.notebook == Visit().work.notebook

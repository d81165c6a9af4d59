"""Homework whose derivation is any of the chapter's problems, or a typed model."""

import html
import json
from fractions import Fraction
from pathlib import Path

import pytest

from lsq import check_derivation
from lsq.cli import main
from lsq.core.errors import DataError
from lsq.derivation.checker.reasons import Wording, in_letters
from lsq.derivation.checker.verdicts import MarkedSheet
from lsq.derivation.problem import Working
from lsq.derivation.problems import LINE, PROBLEMS
from lsq.report.files.homework import Printer
from lsq.teaching.exercises.gaps import GapExercise
from lsq.teaching.homework import files, gradebook, marking
from lsq.teaching.homework.derivation_task import problem_in
from lsq.teaching.homework.tasks import assignment_in, tasks, token
from lsq.workspace.homework import TYPED, Assignment, Paper
from tests.teaching.test_homework import WEEK, file, lines, marked, rows

RELEASED = Path(__file__).parent / "hand-in-1"
"""Written by commit 54c5b66, as was the link. Every task but the derivation has that release's right answer."""
RELEASED_LINK = "eNqrVirJLMlJVbJSer5mjenT2fOUdJRKEouzi5WsopVSK1OB3OLS3GIglZtZXJyZlw5hlSRmg6RSUosyy1KVYmsBtWwZbQ"
MODELS = ["k*x^2", "a*x + b*sin(x)", "p + q*x + r*x^2", "傾き*x + S"]
BROKEN_MODELS = [
    "",
    "<img src=x onerror=alert(1)>",
    "__import__('os').getcwd()",
    "A*exp(k*x)",
    "a + b*x + c*x^2 + d*x^3",
    "a*x + b*x",
    "a*x^9^9^9",
    "ax2",
    "S*x + Q + RSS*x^2",
    "a*x + {lang.__class__}$",
]


def set_on(model, kinds=("derive",)):
    return Assignment("Week 6", kinds, TYPED, model)


def every_assignment(kinds=("derive",)):
    named = [pytest.param(Assignment("Week 6", kinds, one.name), id=one.name) for one in PROBLEMS]
    return [*named, *(pytest.param(set_on(model, kinds), id=model) for model in MODELS)]


def paper(assignment, texts, student="A"):
    return Paper(assignment, student, "Mei", lines=lines(texts))


def score(assignment, texts):
    return marked({"a": file(paper(assignment, texts))}).rows[0].score


def test_released_links_and_hand_ins_keep_their_questions_and_get_the_corrected_marks():
    assignment = assignment_in(RELEASED_LINK)
    assert (assignment, assignment.code, token(assignment)) == (WEEK, "7512ffa1", RELEASED_LINK)
    book = marking.gradebook(marking.read_hand_ins(files.in_folder(RELEASED)), assignment)
    assert [row.hand_in.version for row in book.rows] == [1, 1, 1]
    assert [line.text for line in book.rows[1].hand_in.paper.lines[2:]] == ["Σe = 0", "Σxe = 0"]
    # That release gave 100, 33 and 83. The third has both derivatives, and then the results from memory.
    assert [row[3:8] for row in rows(book)] == [["100"] * 4 + [mark] for mark in ("100", "67", "33")]


def test_another_problem_is_another_homework():
    assignments = [one.values[0] for one in every_assignment()]
    assert len({assignment.code for assignment in assignments}) == len(assignments)
    assert set_on("a*x").deriving("line") == Assignment("Week 6", ("derive",))
    assert set_on("a*x", ("eye", "derive")).deriving("") == Assignment("Week 6", ("eye",))


@pytest.mark.parametrize("assignment", every_assignment())
def test_the_model_answer_earns_every_mark_and_its_result_alone_does_not(assignment):
    assert assignment_in(token(assignment)) == assignment
    answer = problem_in(assignment).model_answer
    assert score(assignment, answer) == 1
    first, *_, last = answer[-1].split("=")
    assert score(assignment, [f"{first} = {last}"]) == 0


def test_marks_are_out_of_the_problems_own_goals():
    origin, derivative = Assignment("t", ("derive",), "origin"), "dS/db2 = -2 sum(X (Y - b2 X))"
    assert score(origin, [derivative]) == Fraction(1, 3)
    assert score(origin, [derivative, "ΣXe = 0"]) == Fraction(2, 3)
    assert score(origin, [derivative, "ΣXe = 0", "Σe = 0"]) == Fraction(2, 4)


@pytest.mark.parametrize(
    ("assignment", "intercept", "slope"), [(Assignment("t", ("derive",)), "b1", "b2"), (set_on("m*x + c"), "c", "m")]
)
def test_normal_equations_in_the_residuals_earn_their_marks(assignment, intercept, slope):
    derivatives = [f"dS/d{intercept} = -2Σe", f"dS/d{slope} = -2Σxe"]
    assert score(assignment, derivatives) == Fraction(2, 6)
    assert score(assignment, [*derivatives, "Σe = 0", "Σxe = 0"]) == Fraction(4, 6)


@pytest.mark.parametrize(("notation", "lang"), [("beta", "en"), ("lab", "ja")])
@pytest.mark.parametrize("assignment", every_assignment())
def test_the_sheet_has_the_question_and_the_scheme_and_the_key_earns_each_goal_once(assignment, notation, lang):
    printer, words = Printer(assignment, notation, lang), Wording(problem_in(assignment), notation, lang)
    sheet, key = html.unescape(printer.sheets(["A"])), html.unescape(printer.key(["A"]))
    goals = [words.quoted_goal(goal) for goal in words.problem.goals]
    answer = key.partition(words.say("homework.key_derive") + "</h2>")[2]
    assert words.question() in sheet and sheet.count('class="equation"') == 1
    assert answer.count('class="equation"') == len(words.problem.model_answer)
    assert all(sheet.count(goal) == answer.count(goal) == goals.count(goal) for goal in goals)
    assert "\\" not in sheet + key


@pytest.mark.parametrize("assignment", every_assignment(("sums", "missing", "mistake", "derive")))
def test_the_task_by_hand_does_not_print_the_normal_equations(assignment):
    say, printed = in_letters("beta", "en"), html.unescape(Printer(assignment, "beta", "en").sheets(["A"]))
    by_hand = printed.split("<h2>")[1]
    assert say("practice.sums_task") in by_hand
    assert "<math" not in by_hand


@pytest.mark.parametrize("problem", [one for one in PROBLEMS if one is not LINE], ids=lambda one: one.name)
def test_no_line_that_a_gap_task_can_print_is_a_result_of_another_problem(problem):
    assignment = Assignment("t", ("missing", "missing", "mistake", "mistake", "derive"), problem.name)
    drawn = (task for student in range(30) for task in tasks(assignment, str(student)).values())
    steps = {task.draw.location.step.name for task in drawn if isinstance(task, GapExercise)}
    assert steps >= set("3478")
    for step in steps:
        sheet = MarkedSheet(problem, ())
        for move in LINE.steps[step].moves:
            sheet = sheet.with_line(move.as_typed)
        assert sheet.reached <= {goal.name for goal in problem.goals if isinstance(goal, Working)}, step


def test_the_gradebook_names_the_problem_and_words_slips_in_its_letters(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes(file(paper(set_on("y = c + m x"), ["dS/dm = -2 sum(y - c - m x)"])))
    main(["mark", str(tmp_path)])
    out, err = capsys.readouterr()
    assert '"1. Derive: y = c + m*x"' in out and "Derivation: y = c + m*x." in err
    assert "A factor xᵢ is missing" in err and "β" not in err
    book = marked({"a": file(paper(Assignment("t", ("derive",), "origin"), []))})
    assert gradebook.marks(book, in_letters("beta", "en"))[0][-1] == "1. Derive: A line through the origin"


@pytest.mark.parametrize("assignment", [*map(set_on, BROKEN_MODELS), Assignment("t", ("derive",), "../line")])
def test_a_problem_that_cannot_be_set_is_refused_in_a_link_and_in_a_hand_in(assignment):
    with pytest.raises(DataError, match="derivation cannot be set"):
        assignment_in(token(assignment))
    book = marked({"bad": file(paper(assignment, [], "B")), "good": file(paper(set_on("a*x"), []))})
    assert [row.file for row in book.rows] == ["good"]
    ((name, why),) = gradebook.reasons(book.set_aside, "ja")
    assert name == "bad" and "出題できません" in why


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    ("model", "line"),
    [("a*x", "dS/da = -2Σe"), ("a*x + c*x^2", "dS/da = -2Σx²e"), ("a*x + c*x^2", "dS/da = -2Σe"), ("a*x", "y = a x")],
)
def test_a_slip_in_a_typed_model_says_nothing_of_the_line(model, line, lang):
    book = marked({"a": file(paper(set_on(model), [line]))})
    ((_, sentence),) = gradebook.commonest_slips(book, "beta", lang)
    assert not any(of_the_line in sentence for of_the_line in ("β", "X", "Y", "Ŷ", "−1", "−x"))
    assert check_derivation([line], lang=lang, model=model)[0].reason.startswith(sentence)


def test_a_hand_in_names_its_problem_in_version_2():
    written = json.loads(file(paper(set_on("a*x"), ["a = 1"])))
    assert written["version"] == 2
    assert written["paper"]["assignment"] == {"title": "Week 6", "tasks": ["derive"], "problem": TYPED, "model": "a*x"}

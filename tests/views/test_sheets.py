"""Each problem has a sheet of its own."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from msgspec.structs import replace

from lsq.core.curve import Curve
from lsq.core.errors import DataError
from lsq.core.formula import MAX_LINES
from lsq.derivation.problem import Problem
from lsq.derivation.problems import LINE, PROBLEMS, problem_named, problem_of, step_named
from lsq.derivation.problems.typed import typed_problem
from lsq.session.commands import ChangePreferences, EraseWriting, WriteLine
from lsq.session.visit import Visit
from lsq.teaching.exercises.gaps import gap_locations, gap_named
from lsq.views.derivation.writing import sheet
from lsq.workspace import saved, tabs
from lsq.workspace.notebook import Notebook, WrittenLine
from lsq.workspace.state import Workspace

ORIGIN = problem_named("origin")
TYPED = typed_problem(Curve.read("a*x + b*x^2"))


def written(problem, texts, visit=None, first=0):
    visit = visit or Visit()
    for k, text in enumerate(texts, first):
        WriteLine(WrittenLine(k, text, "beta", problem.name)).perform(visit)
    return visit


def texts(work, problem):
    return [line.text for line in work.notebook.sheet(problem.name)]


@pytest.mark.parametrize("problem", [*PROBLEMS, TYPED], ids=lambda problem: problem.name)
def test_a_sheet_is_set_and_finished_beside_another(problem):
    other = ORIGIN if problem is LINE else LINE
    visit = written(problem, problem.model_answer, written(other, ["n = 0"]))
    visit.work = saved.load(saved.save(visit.work))
    for lang, notation in zip(("en", "ja", "en", "ja"), ("beta", "ab", "lab", "beta0")):
        ChangePreferences({"lang": lang, "notation": notation}).perform(visit)
        shown = sheet(visit, problem)
        assert shown.is_finished and shown.title and shown.question and len(shown.given) == len(problem.given)
    assert [line.verdict for line in sheet(visit, other).lines] == ["wrong"]


def test_the_limit_and_starting_again_are_for_one_sheet():
    visit = written(ORIGIN, ["X = X"], written(LINE, ["n = n"] * (MAX_LINES + 1)))
    assert (len(texts(visit.work, LINE)), texts(visit.work, ORIGIN)) == (MAX_LINES, ["X = X"])
    opened = written(ORIGIN, ["Y = Y"], written(LINE, ["1 = 1"], first=900), first=901).work
    joined = visit.work.joined(opened)
    assert (texts(joined, LINE), texts(joined, ORIGIN)) == (texts(visit.work, LINE), ["X = X", "Y = Y"])
    EraseWriting(problem="origin").perform(visit)
    assert (len(texts(visit.work, LINE)), texts(visit.work, ORIGIN)) == (MAX_LINES, [])


def test_a_stored_line_with_no_problem_is_the_lines_and_a_sheet_cannot_be_overfull():
    form = json.loads(saved.save(Workspace())) | {"version": 2}
    lines = [{"id": k, "text": "n = n", "notation": "beta"} for k in range(MAX_LINES + 1)]
    work = saved.load(json.dumps(form | {"notebook": {"lines": lines[:-1]}}).encode())
    assert len(texts(work, LINE)) == MAX_LINES
    with pytest.raises(DataError) as refused:
        saved.load(json.dumps(form | {"notebook": {"lines": lines}}).encode())
    assert refused.value.key == "saved_damaged"


def test_tabs_that_began_different_sheets_keep_both():
    mine, theirs = written(ORIGIN, ["X = X"]).work, written(LINE, ["n = n"], first=1).work
    both, lost = tabs.merged(mine, theirs, Workspace())
    assert (texts(both, ORIGIN), texts(both, LINE), lost) == (["X = X"], ["n = n"], [])
    assert tabs.merged(theirs, mine, Workspace())[0].notebook == both.notebook
    rival = replace(theirs, notebook=theirs.notebook.with_line(WrittenLine(2, "Y = Y", "beta", "origin")))
    assert [work.notebook for work in tabs.merged(mine, rival, Workspace())[1]] == [
        Notebook(rival.notebook.sheet("origin"))
    ]


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_every_step_is_proved_and_found_by_its_name(problem):
    assert all(problem_of(name) is problem and step_named(name) is step for name, step in problem.steps.items())
    assert all(gap_named(name) == location for name, location in gap_locations(problem).items())


def test_the_lines_page_proves_no_other_problem():
    script = """
from lsq.derivation.problem import Problem
from lsq.derivation.problems import PROBLEMS
from lsq.session.commands import FollowAddress
from lsq.session.visit import Visit
from lsq.teaching.own_lesson import ready_items
from lsq.views.board.preview import preview_module
from lsq.views.derivation.page import derivation
visit = Visit()
FollowAddress("step=3&way=fill", True).perform(visit)
derivation(visit), preview_module(), ready_items()
print(*(problem.name for problem in PROBLEMS if "steps" in vars(problem)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "line\n"


def test_a_problem_that_is_being_proved_holds_up_no_other():
    has_begun, may_end, calls = Event(), Event(), []

    def slowly():
        calls.append(has_begun.set())
        assert may_end.wait(60)
        return ORIGIN.solution()

    slow, other = (Problem("origin", ORIGIN.setting, ORIGIN.given, [], one) for one in (slowly, ORIGIN.solution))
    with ThreadPoolExecutor() as pool:
        visitors = [pool.submit(lambda: slow.steps) for _ in range(2)]
        assert has_begun.wait(60) and other.steps
        may_end.set()
    assert visitors[0].result() is visitors[1].result() and len(calls) == 1

from fractions import Fraction

from msgspec.structs import replace

from lsq.locales import catalogue
from lsq.teaching.experiments import EXPERIMENTS, at_stage
from lsq.teaching.slides import advance
from lsq.workspace import saved
from lsq.workspace.document import Model, worked_example
from lsq.workspace.edits import PutPoints
from lsq.workspace.state import Page, Preferences, Workspace


def fit(name, stage="explain"):
    return at_stage(None, name, stage).scratch.table.points.fit


def test_each_experiments_right_answer_is_right():
    answers = {name: catalogue("en")[f"experiment.{name}_{'abc'[e.right]}"] for name, e in EXPERIMENTS.items()}
    assert (answers["origin"], fit("origin").intercept) == ("Well above the origin", Fraction("3.9"))
    assert "higher and flatter" in answers["ends"] and fit("ends").slope < 0.75 and fit("ends").intercept > 1.25
    assert (answers["hits"], fit("hits").residuals.count(0)) == ("None", 0)
    assert (answers["count"], sum(e < 0 for e in fit("count").residuals)) == ("Four", 4)
    assert (answers["middle"], fit("middle").slope) == ("It stays the same", fit("middle", "ask").slope)
    assert (answers["end"], fit("end").slope) == ("It more than doubles", Fraction("1.6"))
    assert (answers["zero"], fit("zero").r) == ("Exactly 0", 0)


def test_the_lesson_runs_to_its_end_and_back():
    def walk(state, by):
        visited = [state]
        while (state := advance(*state, by)) != visited[-1]:
            visited.append(state)
        return visited

    there = walk((Workspace(), Page.BOARD), 1)
    back = walk(there[-1], -1)
    assert [page for _, page in there] == ["board"] * 22 + ["derivation"] * 12 + ["minimum"] * 6
    assert [page for _, page in back] == [page for _, page in there][::-1]
    assert there[22][0].shown == back[-1][0].shown == worked_example()
    assert not any(work.preferences.hidden for work, _ in there)


def test_own_work_outlasts_the_experiments_and_a_reload():
    own = replace(PutPoints([(0, {"y": "3"})]).apply(worked_example()), model=Model(excluded={2: "wet"}))
    work, page = Workspace(own), Page.BOARD
    for _ in range(22):
        work, page = advance(saved.load(saved.save(work)), page, 1)
        assert work.document == own
    assert (work.shown, page) == (own, Page.DERIVATION)


def test_a_hidden_answer_stays_hidden_on_the_next_step():
    assert advance(Workspace(preferences=Preferences(hidden=True)), Page.DERIVATION, 1)[0].preferences.hidden

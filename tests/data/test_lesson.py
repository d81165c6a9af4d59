from fractions import Fraction

from lsq.data.edits import Put
from lsq.data.experiments import EXPERIMENTS, at_stage
from lsq.data.lesson import advance
from lsq.data.workspace import worked_example
from lsq.locales import catalogue


def fit(name, stage="explain"):
    return at_stage(worked_example(), name, stage).table.points.fit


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

    there = walk((worked_example(), "board"), 1)
    back = walk(there[-1], -1)
    assert [page for _, page in there] == ["board"] * 22 + ["derivation"] * 12 + ["minimum"] * 6
    assert [page for _, page in back] == [page for _, page in there][::-1]
    assert there[22][0].table == back[-1][0].table == worked_example().table
    assert not any(work.settings.hidden for work, _ in there[22:])


def test_a_teachers_own_data_go_straight_to_the_derivation():
    work = Put([(0, {"y": "3"})]).apply(worked_example())
    after, page = advance(work, "board", 1)
    assert (after.table, page) == (work.table, "derivation")

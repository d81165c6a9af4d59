import re
from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from lsq.derivation.problems import LINE, problem_named
from lsq.locales import catalogue
from lsq.session.addresses import address, open_saved
from lsq.session.visit import Visit
from lsq.teaching import own_lesson
from lsq.teaching.experiments import EXPERIMENTS, at_stage
from lsq.teaching.slides import advance, lesson_parts, minutes
from lsq.views.teach import outline
from lsq.views.teach.recap import recap
from lsq.workspace import saved
from lsq.workspace.document import Model, worked_example
from lsq.workspace.edits import PutPoints
from lsq.workspace.lesson_plan import Plan
from lsq.workspace.state import Page, Preferences, Workspace
from tests.session.support import after, command, link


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
        while (state := advance(*state, by, "en")) != visited[-1]:
            visited.append(state)
        return visited

    there = walk((Workspace(), Page.BOARD), 1)
    back = walk(there[-1], -1)
    assert [page for _, page in there] == ["board"] * 22 + ["derivation"] * 12 + ["teach"]
    assert [page for _, page in back] == [page for _, page in there][::-1]
    assert there[22][0].shown == back[-1][0].shown == worked_example()
    assert not any(work.preferences.hidden for work, _ in there)


def test_own_work_outlasts_the_experiments_and_a_reload():
    own = replace(PutPoints([(0, {"y": "3"})]).apply(worked_example()), model=Model(excluded={2: "wet"}))
    work, page = Workspace(own), Page.BOARD
    for _ in range(22):
        work, page = advance(saved.load(saved.save(work)), page, 1, "en")
        assert work.document == own
    assert (work.shown, page) == (own, Page.DERIVATION)


def test_a_hidden_answer_stays_hidden_on_the_next_step():
    assert advance(Workspace(preferences=Preferences(hidden=True)), Page.DERIVATION, 1, "en")[0].preferences.hidden


@pytest.mark.parametrize("name", ["hits", "count"])
def test_where_points_are_counted_each_is_plainly_off_the_line(name):
    """A tenth of a phone's plot is more than a point's width."""
    y = np.array(EXPERIMENTS[name].y, float)
    x = np.arange(1, len(y) + 1)
    assert min(abs(y - np.polyval(np.polyfit(x, y, 1), x))) > 0.1 * max(y)


def test_an_experiment_that_was_saved_with_other_points_asks_about_todays():
    earlier = replace(at_stage(None, "hits", "ask"), scratch=worked_example())
    assert open_saved(saved.save(Workspace(activity=earlier))).experiment == at_stage(None, "hits", "ask")


def test_each_row_of_the_outline_starts_at_its_part():
    started = [after(command("begin", own=False, start=row.start)) for row in outline.of_lesson(Visit()).rows]
    assert [visit.page for visit in started] == ["board"] * 2 + ["derivation"] * 4 + ["teach"]
    assert started[1].work.experiment.name == "origin"
    assert [visit.work.place.step for visit in started[2:6]] == ["why", "3", "6", "summary"]


def test_no_part_gives_a_revealed_line_less_than_half_a_minute():
    for part in lesson_parts().values():
        lines = sum(len(LINE.steps[slide.name].lines) for slide in part if slide.page == Page.DERIVATION)
        assert minutes(part) >= max(lines, len(part)) / 2


@pytest.mark.parametrize(
    ("start", "last"),
    [
        ("topic:minimum", {"view": "perpendicular"}),
        ("topic:uncertainty", {"view": "own"}),
        ("topic:beyond", {"lesson": "logarithms"}),
        ("problem:mean", {"step": problem_named("mean").main_path[-1].name}),
    ],
)
def test_a_topic_stops_at_its_own_end(start, last):
    visit = after(command("begin", own=False, start=start), *[command("turn", by=1)] * 9)
    assert address(visit.work, visit.page) == last
    assert visit.work.document == worked_example()


def test_the_recap_has_the_class_numbers_and_the_front_pages_link():
    shown = recap(after(link("x=0,1,2&y=7,10,13&notation=ab")), "http://school.test/lsq/teach?view=recap&present=1")
    _, slope, intercept, _ = (re.findall(r"\d+(?=\D*$)", line.numbers) for line in shown.results)
    assert (slope, intercept) == (["3"], ["7"])
    assert shown.link.url == "http://school.test/lsq/?notation=ab" and shown.link.qr


def test_ones_own_lesson_takes_another_problems_step():
    plan = Plan(items=("step:ridge_2",))
    begun = own_lesson.begun(Workspace(), plan, "en")
    assert open_saved(saved.save(own_lesson.advance(begun, begun.progress, 1, "en"))).place.step == "ridge_2"

import csv
import json
from random import Random

import pytest
from msgspec.structs import replace

from lsq.cli import main
from lsq.core.errors import DataError
from lsq.session import addresses
from lsq.session.visit import Visit
from lsq.teaching import course
from lsq.teaching.exercises import exercise_named
from lsq.teaching.exercises.gaps import asked_in, gap_locations
from lsq.teaching.homework import course_work, hand_in, marking
from lsq.teaching.homework.tasks import assignment_in, token
from lsq.workspace import saved, tabs
from lsq.workspace.homework import Assignment, Paper
from lsq.workspace.notebook import Notebook, Solving, Studied, WrittenLine
from lsq.workspace.state import Page, Workspace
from tests.teaching.test_homework import DERIVATION, file, solved

LAST_FOUR = Assignment("Week 7", (), course="write..numbers")
STEPS = Assignment("Week 6", (), course="3..5")
KEY = exercise_named(course.EXERCISE).key()


def sheet(name, texts=DERIVATION):
    return tuple(WrittenLine(k, text, "beta", name) for k, text in enumerate(texts))


def gaps(step):
    return tuple(location.gap.name for location in asked_in(course.reading(step).problem.steps[step]))


def handed_in(assignment, notebook, student="A", name="Mei"):
    return file(course_work.with_work(Paper(assignment, student, name), notebook))


def test_lsq_mark_says_unaided_or_helped_among_other_files(tmp_path, capsys):
    worked = Notebook(
        sheet("line") + sheet("line-unaided", DERIVATION[:2]), helped=("line",), solving=Solving(KEY, (KEY,), True)
    )
    files = {
        "a.txt": handed_in(LAST_FOUR, worked),
        "b.txt": handed_in(LAST_FOUR, Notebook(sheet("line-unaided")), "B", "=1+1"),
        "cut.txt": handed_in(LAST_FOUR, worked, "C")[:200],
        "questions.txt": file(solved("D")),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    main(["mark", str(tmp_path)])
    output = capsys.readouterr()
    headings, first, second = csv.reader(output.out.splitlines())
    assert headings[3:7] == ["Write it, with hints", "Write it, without hints", "A new problem", "A numerical question"]
    # (1 + 0 + 0 + ½) / 4, and 1 / 4.
    assert first[2:7] == ["38", "helped (took a hint)", "unfinished", "not begun", "helped (took a hint)"]
    assert second[1:5] == ["'=1+1", "25", "not begun", "unaided"]
    assert "cut.txt" in output.err and "questions.txt" in output.err


def test_the_file_holds_only_the_assigned_tasks():
    notebook = Notebook(sheet("line"), gaps("3") + gaps("7"), helped=("line", *gaps("7")), solving=Solving(KEY))
    paper = json.loads(handed_in(STEPS, notebook))["paper"]
    assert paper.keys() == {"assignment", "student", "name", "notebook"}
    assert paper["notebook"] == {"filled": sorted(gaps("3"))}


@pytest.mark.parametrize("seed", range(15))
def test_the_marks_agree_with_the_ending(seed):
    rng, names = Random(seed), [*gap_locations(), "line", "origin"]
    lines = (*sheet("line", DERIVATION[: rng.choice((0, 3, 6))]), *sheet("line-unaided"))
    lines += sheet("origin", course.VARIANT.problem.model_answer)
    lists = [tuple(name for name in names if rng.random() < share) for share in (0.8, 0.1, 0.2)]
    notebook = Notebook(lines, *lists, Solving(KEY, rng.choice(((), (KEY,))), rng.random() < 0.5))
    part = f"{rng.choice(('drag', '3', '5'))}..{rng.choice(('5', 'write', 'numbers'))}"
    paper = hand_in.read(handed_in(Assignment("T", (), course=part), notebook)).paper
    at_ending = [one for one in course.outcomes(course.part(part), notebook, Studied()) if one.stop.way != "read"]
    assert [result.outcome for result in marking.results(paper)] == at_ending


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"assignment": {"title": "T", "tasks": [], "course": "<b>..9"}}, "homework_course"),
        ({"assignment": {"title": "T", "tasks": [], "course": "why"}}, "homework_only_reading"),
        ({"assignment": {"title": "T", "tasks": ["eye"], "course": "all"}}, "hand_in_damaged"),
        ({"notebook": {"solving": {"checks": [{}] * 21}}}, "hand_in_damaged"),
        ({"notebook": {"solving": {"checks": [{"slope": "9" * 999}]}}}, "hand_in_damaged"),
        ({"notebook": {"lines": [{"id": k, "text": "x", "notation": "ab"} for k in range(81)]}}, "hand_in_damaged"),
        ({"notebook": {"score": 100}}, "hand_in_damaged"),
    ],
)
def test_an_edited_file_is_refused(changes, cause):
    contents = json.loads(handed_in(LAST_FOUR, Notebook()))
    contents["paper"] |= changes
    with pytest.raises(DataError) as refusal:
        hand_in.read(json.dumps(contents).encode())
    assert refusal.value.key == cause


def test_nonsense_earns_nothing():
    junk = ["__import__('os')", "9^9^9^9", "<script>", "1e999999", "1/0"]
    notebook = Notebook(
        sheet("line", junk), solving=Solving({}, tuple(dict.fromkeys([*KEY, "?"], one) for one in junk))
    )
    paper = hand_in.read(handed_in(LAST_FOUR, notebook)).paper
    assert [result.score for result in marking.results(paper)] == [0, 0, 0, 0]


def test_each_part_has_its_own_code_and_link():
    assert assignment_in(token(STEPS)) == STEPS
    assert replace(STEPS, course="3..6").code != STEPS.code


def test_homework_outlasts_a_look_at_another_step_but_not_a_link_to_another_part():
    visit = Visit()
    visit.start_from(course_work.begun(Workspace(), STEPS))
    for step, part in (("7", "all"), ("4", "3..5")):
        visit.work = saved.load(saved.save(addresses.follow({"step": step}, visit.work, "en")))
        visit.open(Page.DERIVATION)
        assert (visit.work.course.part, visit.work.course.homework) == (part, STEPS)
    assert addresses.follow({"course": "7"}, visit.work, "en").course.homework is None
    other_tab, _ = tabs.merged(Workspace(), visit.work, Workspace())
    assert [paper.assignment for paper in other_tab.homework.begun] == [STEPS]


@pytest.mark.parametrize(
    ("solving", "score"),
    [
        (Solving(KEY), 1),
        (Solving(KEY, ({"slope": "999"},)), 0.5),
        (Solving(KEY | {"slope": "999"}), 0),
        (Solving(shown=True), 0),
        (Solving(KEY, (KEY,), shown=True), 0),
    ],
)
def test_what_is_typed_is_marked_and_what_was_shown_earns_nothing(solving, score):
    paper = hand_in.read(handed_in(LAST_FOUR, Notebook(solving=solving))).paper
    assert marking.results(paper)[-1].score == score


def test_gaps_that_were_shown_earn_nothing():
    first, *rest = gaps("3")
    for notebook, score in (
        (Notebook(shown=(first, *rest)), 0),
        (Notebook(filled=tuple(rest), shown=(first,)), 0.5 * len(rest) / (len(rest) + 1)),
    ):
        assert float(marking.results(hand_in.read(handed_in(STEPS, notebook)).paper)[0].score) == pytest.approx(score)

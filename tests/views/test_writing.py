import pytest

from lsq.derivation.checker.letters import letters
from lsq.derivation.latex.notation import NOTATIONS
from lsq.derivation.problems import LINE, problem_of, steps
from lsq.session.commands import AnswerGap, ChangePlace, ChangePreferences, Draft, FollowAddress, OpenStored, WriteLine
from lsq.session.visit import Visit
from lsq.teaching.exercises.gaps import asked_in, gap_locations, side_with
from lsq.views.derivation.filling import filling
from lsq.views.derivation.writing import sheet
from lsq.views.shell.sharing import share
from lsq.workspace import saved
from lsq.workspace.notebook import WrittenLine


def having_written(*lines, notation="beta", first_id=0):
    visit = Visit()
    ChangePreferences({"notation": notation}).perform(visit)
    for k, text in enumerate(lines, first_id):
        WriteLine(WrittenLine(k, text, notation)).perform(visit)
    return visit


def test_the_hints_lead_to_a_finished_sheet():
    assert sheet(having_written(*LINE.model_answer), LINE).is_finished


def test_a_wrong_line_fails_in_the_students_own_numbers():
    (line,) = sheet(having_written("ΣXY = ΣXΣY"), LINE).lines
    assert line.notes[-1] == "With your data, the left is 66 and the right is 300."


def test_a_line_that_holds_by_chance_is_told_so():
    (line,) = sheet(having_written("Σb1 = 5b1"), LINE).lines
    assert "happens to hold" in line.notes[1]
    assert line.notes[2].endswith("the left is 9 and the right is 15.")


def test_a_change_of_notation_keeps_lines_right_and_ready_to_edit():
    visit = having_written("dQ/da = 0", "a = ybar - b xbar", notation="ab")
    ChangePreferences({"notation": "lab"}).perform(visit)
    assert [(line.verdict, line.reading.text) for line in sheet(visit, LINE).lines] == [
        ("right", "dS/db = 0"),
        ("right", "b = y\u0304 - a x\u0304"),
    ]


def test_the_preview_marks_a_slip():
    visit = Visit()
    Draft("b2 = banana + 1").perform(visit)
    assert sheet(visit, LINE).pen.preview.slip == ("b2 = ", "banana", " + 1")


def test_a_sheet_is_saved_but_not_shared_and_outlives_other_work():
    mine, theirs = having_written("n = n"), having_written("X = X", first_id=1)
    assert saved.load(saved.save(mine.work)).notebook == mine.work.notebook
    shared = share(theirs, "http://localhost/")
    assert "X = X" not in repr(shared)
    reader = Visit()
    for visit in (reader, mine):
        FollowAddress(shared.url.partition("?")[2], afresh=True).perform(visit)
    assert (len(reader.work.notebook.lines), len(mine.work.notebook.lines)) == (0, 1)
    OpenStored(saved.save(theirs.work).decode()).perform(mine)
    assert [line.text for line in mine.work.notebook.lines] == ["n = n", "X = X"]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_gap_knows_its_answer_and_its_slips(notation):
    for site in gap_locations().values():
        side, setting = side_with(site.gap), problem_of(site.step.name).setting
        for part, verdict in {site.gap.right: "right", **site.gap.wrong}.items() if side.can_be_typed else ():
            typed = letters(setting).translated(part, letters(setting, notation))
            assert side.marked(typed, notation).verdict == verdict, (site.gap.name, part)


@pytest.mark.parametrize(
    ("gap", "typed", "verdict"),
    [
        ("slope_inside", "−xᵢ", "right"),
        ("slope_inside", "x", "lost_minus"),
        ("slope_inside", "de/db2", "unworked"),
        ("centred", "sum(x-xbar)^2", "sum_closed"),
        ("eliminated", "n xbar (ybar - b2 xbar)", "right"),
        ("eliminated", "3", "wrong"),
        ("wrong_slope", "b2hat - b2", "right"),
        ("wrong_slope", "b2 - Sxy/Sxx", "right"),
        ("extra_slope", "b2 - b2hat", "right"),
        ("extra_slope", "b2hat - b2", "wrong"),
        ("exam_intercept", "ybar - Sxy/Sxx xbar", "right"),
        ("exam_intercept", "ybar - b2 xbar", "right"),
        ("exam_intercept", "b1hat", "copied"),
        ("exam_first_normal", "n b1hat", "right"),
        ("explained", "Sxy^2/Sxx", "right"),
        ("in_square", "b1 + b2 x - y", "right"),
        ("rule_constant", "Σb1", "copied"),
        ("normal_first", "ΣY", "wrong"),
    ],
)
def test_a_part_is_judged_by_its_value(gap, typed, verdict):
    assert side_with(gap_locations()[gap].gap).marked(typed, "beta").verdict == verdict


@pytest.mark.parametrize("step", steps())
def test_every_step_can_be_filled_in_to_its_end(step):
    visit = Visit()
    ChangePlace({"step": step}).perform(visit)
    for site in asked_in(steps()[step]):
        for wrong in site.gap.wrong:
            AnswerGap(site.gap.name, wrong, chosen=True).perform(visit)
            assert filling(visit).question.feedback
        assert "?" in filling(visit).lines[-1].symbols[0]
        AnswerGap(site.gap.name, site.gap.right).perform(visit)
    assert filling(visit).question is None

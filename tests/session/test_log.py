import random
from fractions import Fraction

import msgspec
import pytest

from lsq.session import addresses
from lsq.session.commands import TurnSlide
from lsq.session.log import Log
from lsq.session.visit import Visit
from lsq.views.shell.payload import payload
from lsq.workspace import links, saved
from lsq.workspace.edits import ChangeReport
from lsq.workspace.homework import Assignment, Homework
from lsq.workspace.lesson_plan import Plan
from lsq.workspace.notebook import Notebook, WrittenLine
from lsq.workspace.state import Page, Preferences, Workspace
from tests.session.support import after, command, link, put, send, y_cells

UNDO = command("undo")


def test_a_resent_gesture_is_applied_once():
    log = Log(Visit())
    send(log, put(0, y="7"), UNDO)
    send(log, put(0, y="7"), UNDO, put(99, x="6", y="1.20"))
    assert log.visit.work.document.table.column("y").cells == (*"24545", "1.20")
    assert log.acknowledged == {"a": 3}


def test_a_message_for_another_session_is_ignored():
    log = Log(Visit())
    log.receive({"token": "old", "client": "a", "gestures": [[1, [{"type": "clear"}]]]})
    assert log.visit.work == Workspace()


def test_a_malformed_gesture_is_refused_and_acknowledged():
    log = Log(Visit())
    send(log, command("prefer", changes={"notation": "runic"}), command("fly"), put(0, y=7), put(1, y="9"))
    assert (y_cells(log.visit.work.document), log.visit.work.preferences.notation) == ("29545", "beta")
    assert log.acknowledged == {"a": 4}
    assert log.visit.refusal


def test_undo_goes_back_a_hundred_gestures_and_leaves_the_place_alone():
    work = after(*(put(0, y=str(k)) for k in range(120)), command("go", changes={"step": "7"}), *[UNDO] * 200).work
    assert (work.document.table.column("y").cells[0], work.place.step) == ("19", "7")


def test_each_button_zeroes_its_own_derivative():
    def line(*directions):
        return after(*([command("flatten", along=along)] for along in directions)).work.document.line

    assert (line("slope").intercept, line("slope").slope) == (2, Fraction(66 - 2 * 15, 55))
    assert line("slope", "intercept").at(3) == 4
    assert (line("both").intercept, line("both").slope) == (Fraction(11, 5), Fraction(3, 5))


def test_a_link_applies_once_and_a_return_gives_only_its_place():
    log = Log(Visit())
    send(log, link("x=1,2e+1&y=3,4&lang=ja"), put(0, y="9"))
    send(log, link("x=1,2e+1&y=3,4&lang=ja"), put(0, y="9"), link("x=1&y=1&lang=en&step=4", afresh=False))
    work = log.visit.work
    assert (work.document.table.points.x, work.document.table.points.y) == ([1, 20], [9, 4])
    assert (work.preferences.lang, work.place.step) == ("ja", "4")


@pytest.mark.parametrize("query", ["x=1,2", "x=1,a&y=1,2", "x=1&y=1&step=99"])
def test_a_damaged_link_changes_nothing(query):
    visit = after(link(query))
    assert saved.save(visit.work) == saved.save(Workspace())
    assert "could not be opened" in str(visit.refusal)


@pytest.mark.parametrize(
    "action",
    [
        [command("clear")],
        link("example=cars"),
        [command("put", rows=[[0, {"y": "1"}], [1, {"y": "1"}]])],
        command("restart"),
    ],
)
def test_whatever_replaces_own_work_hands_it_to_the_browser(action):
    assert [y_cells(work.document) for work in after(put(0, y="7"), put(1, y="8"), action).replaced] == ["78545"]


def test_an_untouched_example_and_added_rows_replace_nothing():
    added = [command("put", rows=[[90, {"y": "1"}], [91, {"y": "1"}]])]
    assert after(link("example=cars"), put(0, y="7"), added).replaced == []


def test_a_refusal_is_not_lost_behind_a_later_gesture():
    assert "2,000 characters" in str(after(put(0, y="9" * 3000), put(1, y="9")).refusal)


def test_starting_an_experiment_over_keeps_the_students_data():
    work = after(put(0, y="7"), command("predict"), command("predict", guess=1), put(0, y="1"), command("restart")).work
    assert (y_cells(work.document), y_cells(work.shown), work.experiment.stage) == ("74545", "45465", "ask")


def test_leaving_an_experiment_by_a_page_link_leaves_its_points():
    visit = after(put(0, y="7"), command("predict"))
    visit.open(Page.DERIVATION)
    assert (y_cells(visit.work.shown), visit.work.activity) == ("74545", None)


def test_an_activity_has_its_own_undo_and_switches():
    experiment = link("experiment=middle"), command("predict", guess=1), put(2, y="9")
    visit = after(put(0, y="7"), *experiment, command("prefer", changes={"hidden": True}), UNDO, UNDO)
    assert (y_cells(visit.work.document), y_cells(visit.work.shown)) == ("74545", "24545")
    assert (visit.work.experiment.hidden, visit.work.preferences.hidden) == (True, False)


def test_a_late_edit_lands_only_on_the_board_that_it_was_made_on():
    log = Log(Visit())
    send(log, command("predict"))
    send(log, put(0, y="7"), first=2, board="")
    send(log, command("finish"), first=3)
    send(log, put(1, y="9"), first=4, board="experiment:origin")
    assert y_cells(log.visit.work.document) == "74545"


@pytest.mark.parametrize("seed", range(10))
def test_no_activity_touches_the_document_and_every_state_reopens(seed):
    draw, log = random.Random(seed), Log(Visit())
    visit = log.visit
    send(log, put(0, y="7"))
    for number in range(2, 60):
        before = visit.work
        in_activity = [put(draw.randrange(5), y=str(number)), [command("clear")], UNDO, command("restart")]
        anywhere = [
            command("turn", by=draw.choice([1, 1, -1])),
            command("predict", guess=draw.randrange(3)),
            command("finish"),
            link(f"exercise=eye-{number}"),
        ]
        send(log, draw.choice(anywhere + in_activity if before.activity else anywhere), first=number)
        visit.open(draw.choice([visit.page, visit.page, *Page]))
        assert y_cells(visit.work.document) == "74545"
        assert saved.save(addresses.open_saved(saved.save(visit.work))) == saved.save(visit.work)
        assert msgspec.json.encode(payload(log))


def test_a_rerun_for_the_page_being_left_does_not_turn_back():
    log = Log(Visit())
    send(log, link("view=recap"))
    log.open(Page.TEACH)
    send(log, command("turn", by=-1), first=2)
    assert log.open(Page.TEACH) == Page.DERIVATION
    log.receive({"token": log.token, "client": "a", "gestures": [], "turns": log.visit.turns})
    assert log.open(Page.TEACH) == Page.DERIVATION
    assert log.open(Page.DERIVATION) == Page.DERIVATION
    assert log.open(Page.REPORT) == Page.REPORT


def on_screen(log):
    """How the browser names the table that it shows."""
    shown = payload(log)
    return {"board": shown.board, "table": shown.table_id, "axes": shown.axes}


@pytest.mark.parametrize(
    "unanswered",
    [command("example", name="cars"), link("x=1,2&y=3,4"), command("restart"), [command("choose", x=1, y=0)]],
)
def test_an_edit_lands_in_the_table_that_was_on_screen(unanswered):
    log = Log(Visit())
    send(log, put(0, y="7"))
    seen = on_screen(log)
    send(log, unanswered, first=2)
    send(log, put(1, y="8"), put(2, y="9"), first=3, **seen)
    assert (y_cells(log.visit.work.document), on_screen(log)) == ("78945", seen)


def test_an_edit_outlasts_an_undo_that_would_bring_back_another_table():
    log = Log(Visit())
    send(log, put(0, y="7"), link("x=1,2&y=3,4"))
    seen = on_screen(log)
    send(log, UNDO, first=3)
    send(log, put(1, y="8"), first=4, **seen)
    assert y_cells(log.visit.work.document) == "38"
    assert "74545" in [y_cells(work.document) for work in log.visit.replaced]


def test_an_edit_for_a_table_that_is_gone_is_refused():
    log = Log(Visit())
    send(log, put(0, y="7"), table="gone")
    assert (y_cells(log.visit.work.document), log.visit.refusal.key) == ("24545", "table_closed")


def test_a_links_language_and_notation_last_until_the_next_address():
    chosen = command("prefer", changes={"lang": "ja", "notation": "ab"})
    friend = saved.save(Workspace(preferences=Preferences("en", "lab", hidden=True)))
    for query, lang in [("lang=en&notation=lab", "en"), (f"w={links.packed(friend)}", "ja")]:
        following = after(chosen, link(query), link("", afresh=False)).work.preferences
        assert (following.lang, following.notation) == (lang, "lab")
        assert after(chosen, link(query), link("")).work.preferences == Preferences("ja", "ab")
    choosing = link("lang=ja&notation=lab"), command("prefer", changes={"notation": "ab"}), link("")
    assert after(*choosing).work.preferences == Preferences(None, "ab")


def test_a_lesson_and_a_classs_points_start_at_the_first_step_to_read():
    elsewhere = link("step=7&way=write"), command("prefer", changes={"whole": True})
    gathered = after(*elsewhere, command("gather", names=["x", "y"], points=[["1", "2"], ["2", "5"]]))
    presented = after(*elsewhere, command("begin", own=False))
    while presented.page != Page.DERIVATION:
        TurnSlide(1).perform(presented)
    for work in (gathered.work, presented.work):
        assert (work.place.step, work.place.way, work.preferences.whole) == ("why", "read", False)


@pytest.mark.parametrize(
    "action", [command("restart"), link("example=cars"), link(f"w={links.packed(saved.save(Workspace()))}")]
)
def test_a_name_outlasts_its_table_and_does_not_make_an_example_the_students_own(action):
    log = Log(Visit())
    send(log, link("example=stars"))
    log.visit.edit(ChangeReport({"author": "Aoi"}).apply)
    send(log, action, first=2)
    assert (log.visit.work.document.report.author, log.visit.replaced) == ("Aoi", [])


def test_what_loses_a_conflict_between_tabs_is_kept_and_can_be_brought_back():
    def version(text, line):
        homework = Homework().signed(Assignment("Week 5", ("sums",)), "1", "A")
        answered = homework.keeping(homework.paper.answering(1, {"slope": text}))
        return Workspace(notebook=Notebook((WrittenLine(line, text, "beta"),)), homework=answered, plan=Plan(text))

    def written(work):
        return [work.plan.title, *work.homework.papers[0].answers.values(), *(one.text for one in work.notebook.lines)]

    log = Log(Visit())
    log.receive({"token": log.token, "client": "a", "gestures": [], "stored": saved.save(version("1.5", 1)).decode()})
    send(log, command("merge", theirs=saved.save(version("2.5", 2)).decode(), base=None, columns={}))
    (lost,) = log.visit.replaced
    assert (written(log.visit.work), written(lost)) == (["2.5"] * 3, ["1.5"] * 3)
    send(log, put(0, y="7"), command("open", saved=saved.save(lost).decode(), wasReplaced=True), first=2)
    assert y_cells(log.visit.work.document) == "74545"
    assert (written(log.visit.work), written(log.visit.replaced[-1])) == (["1.5"] * 3, ["2.5"] * 3)

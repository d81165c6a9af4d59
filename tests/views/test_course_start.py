from lsq.session.commands import AnswerPrediction, ChangePlace, EndActivity, FollowAddress, TurnSlide
from lsq.session.visit import Visit
from lsq.teaching.experiments import EXPERIMENTS
from lsq.views.shell import sharing
from lsq.views.shell.course_start import course_start
from lsq.views.shell.sharing import share
from lsq.workspace import saved
from lsq.workspace.notebook import Studied
from lsq.workspace.state import Page, Place, Workspace


def having_read(*steps):
    visit = Visit()
    for step in steps:
        ChangePlace({"step": step}).perform(visit)
        visit.open(Page.DERIVATION)
    return visit


def test_a_newcomer_has_none():
    visit = Visit()
    visit.open(Page.BOARD)
    assert (course_start(visit).title, course_start(visit).progress) == ("Learn it", "")


def test_work_from_before_the_course_carries_on_at_its_step():
    visit = Visit()
    visit.start_from(Workspace(place=Place(step="why"), studied=Studied(steps=("why",))))
    assert course_start(visit).title == "Carry on: Why a line?"
    assert course_start(visit).progress.startswith("Screen 2 of ")


def test_the_experiments_resume_after_the_last_that_was_explained():
    visit = Visit()
    for command in (AnswerPrediction(), AnswerPrediction(0), TurnSlide(1), EndActivity(), AnswerPrediction()):
        command.perform(visit)
        visit.open(Page.BOARD)
    assert visit.work.experiment.name == list(EXPERIMENTS)[1]


def test_it_is_saved_and_neither_shared_nor_replaced_by_a_link():
    sender, receiver = having_read("3", "4"), having_read("5")
    assert saved.load(saved.save(sender.work)).studied.steps == ("3", "4")
    shared = share(sender, "http://127.0.0.1/derivation")
    assert saved.load(shared.file.encode()).studied.steps == ()
    FollowAddress(shared.url.partition("?")[2], afresh=True).perform(receiver)
    assert receiver.work.studied.steps == ("5",)


def test_opening_other_work_keeps_what_was_studied_in_both():
    mine, opened = (Workspace(studied=Studied(steps=(step,))) for step in "35")
    assert mine.joined(opened).studied.steps == ("3", "5")


def test_a_link_with_no_file_does_not_suggest_sending_one(monkeypatch):
    monkeypatch.delenv("LSQ_ADDRESS", raising=False)
    here = "http://127.0.0.1:8501/"
    note = sharing.course_link(Visit(), here).note
    assert "--classroom" in note and "file" not in note
    assert "file" in sharing.share(Visit(), here).note

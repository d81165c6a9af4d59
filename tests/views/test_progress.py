from lsq.derivation.problems import LINE
from lsq.session.commands import AnswerPrediction, ChangePlace, EndActivity, FollowAddress, TurnSlide, WriteLine
from lsq.session.visit import Visit
from lsq.teaching.experiments import EXPERIMENTS
from lsq.views.shell.progress import progress
from lsq.views.shell.sharing import share
from lsq.workspace import saved
from lsq.workspace.notebook import Studied, WrittenLine
from lsq.workspace.state import Page, Workspace


def having_read(*steps):
    visit = Visit()
    for step in steps:
        ChangePlace({"step": step}).perform(visit)
        visit.open(Page.DERIVATION)
    return visit


def test_a_newcomer_has_none():
    visit = Visit()
    visit.open(Page.BOARD)
    assert progress(visit) == {}


def test_a_step_counts_once_and_so_does_a_written_result():
    visit = having_read("3", "4", "3")
    WriteLine(WrittenLine(1, LINE.model_answer[0], "beta")).perform(visit)
    assert progress(visit) == {"derivation": "2 of 12 steps read · 1 of 6 results written"}


def test_the_experiments_resume_after_the_last_that_was_explained():
    visit = Visit()
    for command in (AnswerPrediction(), AnswerPrediction(0), TurnSlide(1), EndActivity(), AnswerPrediction()):
        command.perform(visit)
        visit.open(Page.BOARD)
    assert progress(visit) == {"board": "1 of 7 experiments done"}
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

from fractions import Fraction

import msgspec
import pytest

from lsq.session import addresses
from lsq.session.log import Log
from lsq.session.visit import Visit
from lsq.teaching.experiments import at_stage
from lsq.teaching.homework.marking import results
from lsq.teaching.homework.tasks import token
from lsq.teaching.own_lesson import between_questions
from lsq.views.derivation.writing import unmarked_sheet
from lsq.views.shell.payload import payload
from lsq.views.shell.sharing import share
from lsq.workspace import links, saved
from lsq.workspace.lesson_plan import Plan, Progress
from lsq.workspace.report_options import ReportOptions
from lsq.workspace.state import Page, Workspace
from tests.session.support import after, command, link, send
from tests.teaching.test_homework import WEEK
from tests.teaching.test_homework_problems import BROKEN_MODELS, set_on

LINE = {"id": 1, "text": "dS/db1 = 2 sum(Y - b1 - b2 X)", "notation": "beta"}


def sign(log, number, assignment=WEEK):
    homework = log.visit.work.homework.signed(assignment, number, "Mei")
    log.visit.change(lambda work: msgspec.structs.replace(work, homework=homework))
    log.open(Page.PRACTICE)
    return log.visit.work.homework.paper


def begun():
    log = Log(Visit())
    send(log, link(f"homework={token(WEEK)}"))
    key = sign(log, "007").key
    aim = [command("aim", x="2", y="3", slope="0.5")]
    answer = command("pencil", paper=key, question="2", part="slope", text="3/5")
    send(log, aim, answer, command("inscribe", line=LINE, paper=key), first=2)
    log.open(Page.PRACTICE)
    return log


def test_answers_are_saved_apart_from_the_students_own_work():
    work = saved.load(saved.save(begun().visit.work))
    assert work.homework.paper.answers == {"1.intercept": "2", "1.slope": "0.5", "2.slope": "3/5"}
    assert [line.text for line in work.homework.paper.lines] == [LINE["text"]]
    assert saved.save(Workspace(work.document, notebook=work.notebook)) == saved.save(Workspace())


def test_nothing_that_is_sent_tells_an_answer():
    log = begun()
    sent = msgspec.json.decode(msgspec.json.encode(payload(log)))
    assert (sent["numbers"], sent["table"]["sums"], sent["fitted"]) == ({}, None, None)
    sheet = unmarked_sheet(log.visit, log.visit.work.homework.paper)
    assert [(line.verdict, line.notes) for line in sheet.lines] == [("written", [])]
    assert [goal.is_reached for goal in sheet.goals] == [False] * 6
    assert not (sheet.hint or sheet.hinted_line)


def test_the_sheet_has_the_problem_and_its_scheme_and_ticks_nothing():
    assignment, log = set_on("a*x + b*x^2"), Log(Visit())
    send(log, link(f"homework={token(assignment)}"))
    key = sign(log, "007", assignment).key
    line = {"id": 1, "text": "dS/da = -2 sum(x (y - a x - b x^2))", "notation": "beta", "problem": "y = a*x + b*x^2"}
    send(log, command("inscribe", line=line, paper=key), first=2)
    paper = saved.load(saved.save(log.visit.work)).homework.paper
    sheet = unmarked_sheet(log.visit, paper)
    assert "a and b" in sheet.question and len(sheet.given) == 1
    assert [goal.label for goal in sheet.goals[:2]] == ["∂S/∂a", "∂S/∂b"]
    assert not any(goal.is_reached for goal in sheet.goals)
    assert [(line.verdict, line.notes) for line in sheet.lines] == [("written", [])]
    assert results(paper)[-1].score == Fraction(1, 6)


@pytest.mark.parametrize("model", BROKEN_MODELS)
def test_a_link_with_a_broken_model_is_refused_and_changes_nothing(model):
    visit = after(link(f"homework={token(set_on(model))}"))
    assert "derivation cannot be set" in visit.refusal.message("en")
    assert visit.work.homework.opened is None


def test_another_number_has_another_paper_and_the_first_comes_back():
    log = begun()
    first = log.visit.work.homework.paper
    assert not sign(log, "7").is_begun
    assert log.visit.work.shown.line is None
    assert sign(log, "００７") == first
    assert log.visit.work.shown.line.slope == 0.5


def test_links_neither_carry_a_paper_nor_lose_one():
    log = begun()
    papers = log.visit.work.homework.papers
    log.open(Page.BOARD)
    dialog = share(log.visit, "http://lsq.test/")
    assert "Mei" not in dialog.file
    work = addresses.follow({"w": dialog.url.partition("w=")[2], "exercise": "sums-1"}, log.visit.work, "en")
    assert (work.homework.papers, work.homework.opened) == (papers, None)


@pytest.mark.parametrize("page", [page for page in Page if page != Page.PRACTICE])
def test_no_page_shares_the_line_that_was_placed_for_homework(page):
    log, without_homework = begun(), Visit()
    log.open(page)
    without_homework.open(page)
    sent = saved.load(links.unpacked(share(log.visit, "http://lsq.test/").url.partition("w=")[2]))
    assert (sent.shown.line, sent.homework.papers) == (without_homework.work.shown.line, ())


@pytest.mark.parametrize("activity", [None, at_stage(None, "end", "try"), between_questions(Progress(Plan()), "en")])
def test_a_link_is_unsigned_whatever_is_on_the_board(activity):
    visit = Visit()
    visit.start_from(Workspace(activity=activity))
    signed = ReportOptions(title="Spring", author="Mei", student_number="S007")
    visit.edit(lambda document: msgspec.structs.replace(document, report=signed))
    sent = links.unpacked(share(visit, "http://lsq.test/").url.partition("w=")[2])
    assert b"Spring" in sent and b"Mei" not in sent and b"S007" not in sent

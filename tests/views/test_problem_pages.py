"""The derivation's page, for the problems beyond the line."""

import pytest
from msgspec.structs import replace

from lsq.derivation.problems import LINE, PROBLEMS, first_step
from lsq.session.addresses import address
from lsq.session.commands import FollowAddress, TurnSlide
from lsq.views.board.problems.view import problem_picture
from lsq.views.derivation.page import derivation
from lsq.workspace.state import Page
from tests.session.support import after, command, link

WHOLE = command("prefer", changes={"whole": True})


def arriving(visit, query, afresh=True):
    visit.open(Page.DERIVATION)
    FollowAddress(query, afresh).perform(visit)
    return visit.work.place.step, visit.work.place.way, visit.work.preferences.whole


def test_a_link_opens_a_problem_and_no_query_is_the_line():
    visit = after(link("step=7"), WHOLE)
    assert arriving(visit, "problem=origin&way=write") == ("origin_1", "write", False)
    assert arriving(visit, "problem=origin&step=origin_2") == ("origin_2", "read", False)
    assert arriving(visit, "way=fill") == ("why", "fill", False)
    assert arriving(visit, "step=7") == arriving(visit, "") == ("7", "read", False)


def test_the_address_of_a_whole_sheet_brings_its_problem_back():
    visit = after(link("step=origin_2"), WHOLE)
    assert address(visit.work, Page.DERIVATION) == {"problem": "origin"}
    assert arriving(visit, "problem=origin", afresh=False) == ("origin_2", "read", True)
    assert arriving(visit, "problem=line", afresh=False) == ("why", "read", True)


@pytest.mark.parametrize(
    ("query", "named"),
    [("problem=lasso", "“lasso”"), ("step=origin_99", "“origin_99”"), ("problem=origin&step=3", "“3”")],
)
def test_a_bad_link_is_named(query, named):
    visit = after(link(query))
    assert named in visit.refusal.message("en") and visit.work.place.step == "why"


def test_the_clicker_stays_within_another_problem():
    def turned(*turns):
        visit = after(link("problem=origin"))
        visit.open(Page.DERIVATION)
        for by in turns:
            TurnSlide(by).perform(visit)
        return visit.work.place.step

    assert (turned(-1), turned(1), turned(1, 1, 1, 1, -1)) == ("origin_1", "origin_2", "origin_2")


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_each_problem_is_shown_in_each_way_and_leads_to_the_next(problem):
    assert first_step(problem) == problem.main_path[0].name
    for way, lang in (("read", "en"), ("fill", "ja"), ("write", "en")):
        page = derivation(after(link(f"step={problem.main_path[-1].name}&way={way}&lang={lang}")))
        assert bool(page.screens[0].problem) == (problem is not LINE)
    listed = [one.name for group in page.route.branches for one in group.entries]
    assert {first_step(one) for one in PROBLEMS if one not in (LINE, problem)} <= set(listed)
    if problem is not LINE:
        assert page.route.after.name == first_step((*PROBLEMS, LINE)[PROBLEMS.index(problem) + 1])
    (whole,) = derivation(after(link(f"problem={problem.name}"), WHOLE)).screens
    assert whole.board is None and len(whole.lines) > len(problem.steps)


@pytest.mark.parametrize(("name", "source"), [("weighted", "1, 2, 3"), ("ridge", "λ = 10"), ("variance", "true line")])
def test_a_whole_sheet_says_where_its_other_numbers_come_from(name, source):
    assert source in derivation(after(link(f"problem={name}"), WHOLE)).screens[0].lead


@pytest.mark.parametrize("name", ["mean", "origin", "weighted", "ridge"])
def test_another_fit_says_that_it_counts_excluded_rows(name):
    def says_so(visit):
        visit.open(Page.DERIVATION)
        return ["leaves out" in words for words in (problem_picture(visit).note, derivation(visit).screens[0].lead)]

    visit = after(link(f"problem={name}"), WHOLE)
    assert says_so(visit) == [False, False]
    document = visit.work.document
    model = replace(document.model, excluded={document.table.ids[0]: "A slip"})
    visit.work = replace(visit.work, document=replace(document, model=model))
    assert says_so(visit) == [True, True]

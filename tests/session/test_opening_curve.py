"""The curve that /beyond opens on."""

from urllib.parse import urlencode

import numpy as np
import pytest

from lsq.session.addresses import open_saved
from lsq.session.log import Log
from lsq.session.visit import Visit
from lsq.teaching import opening_curve
from lsq.workspace import links, saved, tabs
from lsq.workspace.document import worked_example
from lsq.workspace.state import Page, Workspace
from tests.session.support import command, link, put, send, y_cells

ARCH, DRAGGED = "2688963", "2188963"


class Browser:
    def __init__(self, query=""):
        self.log, self.sent = Log(Visit()), 0
        self.visit = self.log.visit
        self.go(Page.BEYOND).do(link(query))

    def go(self, page):
        self.visit.open(page)
        return self

    def do(self, action, **target):
        self.sent += 1
        send(self.log, action, first=self.sent, **target)
        return self.go(self.visit.page)

    @property
    def y(self):
        return y_cells(self.visit.work.shown)


def test_a_newcomer_sees_a_parabola_there_and_nowhere_else():
    browser = Browser("lang=ja")
    expected = np.polyfit(range(1, 8), list(map(int, ARCH)), 2)[::-1]
    assert list(map(float, browser.visit.fitting.analysis.fit.coefficients)) == pytest.approx(expected)
    browser.do(put(1, y="1"))
    for page in set(Page) - {Page.BEYOND, Page.PRACTICE}:
        assert browser.go(page).visit.work.shown == worked_example()
        assert browser.go(Page.BEYOND).y == DRAGGED
    assert browser.visit.replaced == []


def test_a_drag_outlasts_a_lesson_a_reload_and_another_tab():
    browser = Browser().do(put(1, y="1")).do(link("lesson=cars")).do(command("finish")).go(Page.BOARD)
    work = browser.visit.work
    for later in (open_saved(saved.save(work)), tabs.merged(Workspace(), work, Workspace())[0]):
        browser.visit.start_from(later)
        assert browser.go(Page.BEYOND).y == DRAGGED


def test_a_drag_that_arrives_after_the_page_was_left_is_kept():
    browser = Browser().go(Page.BOARD).do(put(1, y="1"), board=opening_curve.ID)
    assert (browser.y, browser.go(Page.BEYOND).y) == ("24545", DRAGGED)


def test_own_data_come_first_and_the_changed_curve_is_offered_back():
    browser = Browser().do(put(1, y="1")).go(Page.BOARD).do(put(0, y="3")).go(Page.BEYOND)
    assert browser.y == "34545"
    assert [y_cells(work.document) for work in browser.visit.replaced] == [DRAGGED]
    assert browser.do(command("undo")).y == "24545"


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        ("model=a*x", "formula"),
        ("view=curve", "polynomial"),
        ("x=1,2,3,4,5&y=2,4,5,4,5", "line"),
        (urlencode({"w": links.packed(saved.save(Workspace()))}), "line"),
    ],
)
def test_a_link_acts_on_the_document(query, kind):
    browser = Browser().do(link(query))
    work = browser.visit.work
    assert (work.activity, browser.y, work.document.model.kind) == (None, "24545", kind)


def test_it_can_be_started_again_or_made_the_document():
    browser = Browser().do(put(1, y="1")).do(command("restart"))
    assert (browser.y, browser.do(command("undo")).y) == (ARCH, DRAGGED)
    browser.visit.change(opening_curve.adopted)
    assert browser.go(Page.REPORT).y == DRAGGED

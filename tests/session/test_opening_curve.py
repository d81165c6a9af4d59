"""The curve that /beyond opens on."""

from urllib.parse import urlencode

import msgspec
import numpy as np
import pytest

from lsq.session.addresses import open_saved
from lsq.session.commands import Merge
from lsq.session.log import Log
from lsq.session.visit import Visit
from lsq.teaching import opening_curve
from lsq.workspace import browser_records, links, saved
from lsq.workspace.document import worked_example
from lsq.workspace.state import Page, Workspace
from tests.session.support import command, link, put, send, y_cells

ARCH, DRAGGED = "2688963", "2188963"


def drag(row, **cells):
    return [put(row, **cells)[0] | {"dragged": True}]


def as_stored(work):
    columns = {name: msgspec.json.encode(one).decode() for name, one in browser_records.columns(work).items()}
    return open_saved(browser_records.assembled(browser_records.outline(work), columns))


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
    assert browser.do(drag(1, y="1")).y == DRAGGED
    for page in set(Page) - {Page.BEYOND, Page.PRACTICE}:
        assert browser.go(page).visit.work.shown == worked_example()
    assert browser.visit.replaced == []


@pytest.mark.parametrize(
    ("edit", "y", "kind"),
    [
        (put(0, y="7"), "7188963", "polynomial"),
        ([command("remodel", changes={"kind": "formula", "curve": "a*x"})], DRAGGED, "formula"),
    ],
)
def test_what_is_typed_or_chosen_there_is_the_document(edit, y, kind):
    browser = Browser().do(drag(1, y="1")).do(edit).go(Page.REPORT)
    assert (browser.y, browser.visit.work.document.model.kind) == (y, kind)
    assert browser.go(Page.BEYOND).y == y
    assert [browser.do(command("undo")).y for _ in range(2)] == [DRAGGED, "24545"]


@pytest.mark.parametrize("page", [Page.BEYOND, Page.BOARD])
def test_edits_that_were_sent_before_the_browser_heard_of_a_change_are_kept(page):
    browser = Browser().go(page)
    for edit in (put(0, y="7"), put(1, y="1"), drag(2, y="5")):
        browser.do(edit, board=opening_curve.ID)
    assert browser.go(Page.REPORT).y == "7158963"


def test_dragged_points_still_get_the_curve_and_are_never_lost():
    browser = Browser().go(Page.BOARD).do(drag(0, y="3")).do(drag(1, y="9")).do(command("undo"))
    browser.visit.start_from(as_stored(browser.visit.work))
    assert (browser.go(Page.BEYOND).y, browser.go(Page.DERIVATION).y) == (ARCH, "34545")
    browser.go(Page.BEYOND).do(put(1, y="1"))
    assert [y_cells(work.document) for work in browser.visit.replaced] == ["34545"]


def test_typed_points_come_first_even_if_they_are_then_dragged():
    browser = Browser().go(Page.BOARD).do(drag(2, y="6")).do(put(0, y="3")).do(drag(1, y="9"))
    assert browser.go(Page.BEYOND).y == "39645"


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


def test_it_can_be_started_again():
    browser = Browser().do(drag(1, y="1")).do(command("restart"))
    assert (browser.y, browser.do(command("undo")).y) == (ARCH, DRAGGED)


def test_the_curve_gives_way_to_what_another_tab_has_typed():
    first, second = Browser(), Browser()
    base = first.visit.work
    typed = second.do(put(0, y="3")).visit.work
    columns = browser_records.columns(base) | browser_records.columns(typed)
    encoded = {name: msgspec.json.encode(one).decode() for name, one in columns.items()}
    Merge(browser_records.outline(typed), browser_records.outline(base), encoded).perform(first.visit)
    assert first.y == "3" + ARCH[1:]

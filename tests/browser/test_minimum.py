import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE


@pytest.mark.parametrize("query", ["", "?x=2020,2021,2023&y=10,11,12"])
def test_board_and_map_move_each_other_before_release(visit, query):
    student = visit(f"/minimum{query}")
    assert ("too thin" in student.text()) == bool(query)
    for grip, follower in [("handle", "[data-lsq=bowl-dot]"), ("bowl-dot", ".mine[d]"), ("point", ".contour")]:
        before = student.page.locator(f".lsq-canvas {follower}").first.bounding_box()
        student.drag(0, 20, 25, grip, release=False)
        assert student.page.locator(f".lsq-canvas {follower}").first.bounding_box() != before
        student.page.mouse.up()
        student.settle()
    (x, y), bottom = student.centre("bowl-dot"), student.page.locator(".lsq-map path.bottom").bounding_box()
    student.drag(0, bottom["x"] + 6 - x, bottom["y"] + 6 - y, "bowl-dot")
    assert student.settle().value("my-rss") == pytest.approx(student.value("rss"), rel=0.01)


def test_the_surface_and_the_rivals(visit):
    student = visit("/minimum?x=1,1,2,2&y=1,2,2,3")
    student.page.get_by_text("3D bowl").click()
    expect(student.part("surface")).to_be_visible()
    student.page.get_by_text("Other meanings").click()
    expect(student.page.get_by_text("The answer is not unique")).to_be_visible()
    expect(student.page.locator("path.rival")).to_be_visible()
    assert all(url.removeprefix("blob:").startswith(student.url) for url in student.requests)


@pytest.mark.parametrize("view", ["horizontal", "perpendicular"])
def test_a_vertical_winner_is_drawn_and_scored(visit, view):
    student = visit(f"/minimum?view={view}&x=1,3,1,3,2&y=0,0,10,10,5")
    line = student.page.locator("path.rival").evaluate("path => path.getBoundingClientRect().toJSON()")
    assert line["width"] < 5 and line["height"] > 200
    assert line["x"] == pytest.approx(student.centre("point", 4)[0], abs=3)
    assert student.page.locator("tr", has_text="Perpendicular").inner_text().split()[-4:] == ["X", "=", "2", "4"]


def test_the_bowl_follows_a_drag_and_keeps_its_angle(visit):
    student = visit("/minimum?view=surface")
    floor, rim = (student.part("surface").locator(mark).first for mark in (".frame", ".contour"))
    first = floor.get_attribute("d")
    student.drag(0, 80, 10, "surface")
    turned, before = floor.get_attribute("d"), rim.get_attribute("d")
    assert turned != first
    student.drag(0, 0, -40, release=False)
    expect(rim).not_to_have_attribute("d", before)
    student.page.mouse.up()
    student.settle()
    assert floor.get_attribute("d") == turned


def test_the_presented_bowl_fills_the_screen_and_hides_its_answer(visit):
    student = visit("/minimum?view=surface&present=1", viewport={"width": 1920, "height": 1080})
    assert student.part("surface").bounding_box()["height"] > 700
    answer = student.part("surface").locator(".bottom:not(.guide)")
    expect(answer).to_be_visible()
    student.page.keyboard.press("b")
    expect(answer).to_be_hidden()


def test_on_a_phone_the_board_and_the_map_are_on_screen_together(visit):
    student = visit("/minimum", viewport=PHONE, has_touch=True, is_mobile=True)
    for picture in (".lsq-plot", ".lsq-map .lsq-contours"):
        expect(student.page.locator(picture)).to_be_in_viewport(ratio=1)


def test_arriving_from_an_experiment_shows_the_students_own_points(visit):
    student = visit("/?x=1,2,3&y=10,30,50&experiment=origin").go("Minimum")
    expect(student.part("point")).to_have_count(3)
    assert student.value("slope") == 20

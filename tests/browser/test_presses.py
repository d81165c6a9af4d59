"""A press, or a key, does only what the student meant."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, SHOWN_LINES
from tests.browser.server import SLOWED, Server

HANDS = {"mouse": {}, "touch": {"viewport": PHONE, "has_touch": True, "is_mobile": True}}
by_either_hand = pytest.mark.parametrize("hand", HANDS)


def press_at(student, hand, *spots):
    """A tenth of a second apart. The events carry their own times, so a busy machine cannot part them."""
    screen, start = student.page.context.new_cdp_session(student.page), time.time()
    for k, (x, y) in enumerate(spots):
        when = {"timestamp": start + k / 10}
        if hand == "touch":
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points} | when)
        else:
            click = {"x": x, "y": y, "button": "left", "clickCount": spots[: k + 1].count((x, y))}
            for kind in ("mousePressed", "mouseReleased"):
                screen.send("Input.dispatchMouseEvent", {"type": kind} | click | when)
        student.settle()
    return student


def press_twice(student, hand, control):
    student.reach(control).scroll_into_view_if_needed()
    box = control.bounding_box()
    return press_at(student, hand, *[(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)] * 2)


def blank_spot(student):
    """Above the first point, which no menu covers."""
    student.page.locator(".lsq-plot").scroll_into_view_if_needed()
    return student.centre("point", 0)[0] - 12, student.centre("point", 2)[1]


@by_either_hand
def test_a_press_that_closes_a_menu_or_ends_typing_adds_no_point(visit, hand):
    student = visit(**HANDS[hand])
    for begin in (student.part("tools").click, lambda: student.cell(4, "y").fill("4.9")):
        begin()
        assert press_at(student, hand, *[blank_spot(student)] * 2).part("point").count() == 5
    assert student.column("y")[4] == "4.9"
    expect(student.part("redo")).to_be_hidden()
    x, y = blank_spot(student)
    assert press_at(student, hand, (x, y + 30)).part("point").count() == 6


@pytest.mark.parametrize(
    ("path", "opener"), [("/", "[data-lsq=notation]"), ("/derivation?step=2", "[data-lsq=options]")]
)
def test_nor_does_one_that_closes_a_select_or_the_options(visit, path, opener):
    student = visit(path)
    student.page.locator(opener).click()
    assert press_at(student, "mouse", blank_spot(student)).part("point").count() == 5


@by_either_hand
def test_quick_presses_that_are_meant_all_count(visit, hand):
    student = visit(**HANDS[hand])
    x, y = blank_spot(student)
    assert press_at(student, hand, (x, y), (x, y + 30), (x + 30, y)).part("point").count() == 8
    assert press_twice(student, hand, student.part("undo")).part("point").count() == 6
    assert press_twice(student, hand, student.part("redo")).part("point").count() == 8
    press_twice(student.open("/derivation?step=2&way=fill"), hand, student.part("next-step"))
    expect(student.part("steps")).to_have_value("3")
    expect(student.page.locator(SHOWN_LINES)).to_have_count(2)


@by_either_hand
def test_the_second_half_of_a_double_press_leaves_alone_what_was_beneath(visit, hand):
    student = visit("/?x=1,2,3&y=2,4,3", **HANDS[hand])
    assert press_twice(student, hand, student.part("refit")).part("point").count() == 3
    assert press_twice(student, hand, student.part("clear")).part("point").count() == 0
    close = student.press("undo").press("share").page.get_by_role("button", name="Close")
    assert press_twice(student, hand, close).column("y") == ["2", "4", "3"]


def test_a_double_click_drops_one_column_on_a_slow_link(visit):
    with Server(SLOWED) as slow:
        student = visit("/data?x=1,2,3&y=2,4,3", on=slow)
        for formula in ("2*x", "3*x"):
            student.press("column-open").part("column-formula").fill(formula)
            student.press("column-add")
        crosses = student.part("columns").locator("li button")
        expect(crosses).to_have_count(2)
        crosses.first.dblclick()
        assert student.settle() and crosses.count() == 1


def test_delete_is_for_the_point_only_until_something_else_is_pressed(visit):
    student = visit()
    student.drag(1, 0, 40)
    student.settle().page.locator("h1").click()
    student.page.keyboard.press("Backspace")
    assert student.settle().part("point").count() == 5
    student.drag(1, 0, -20)
    student.settle().cell(4, "y").fill("4.9")
    press_at(student, "mouse", blank_spot(student)).page.keyboard.press("Backspace")
    assert student.settle().part("point").count() == 5


def test_a_drag_in_a_frame_brings_the_keys_with_it(visit, server):
    page = visit().page
    page.set_content(f'<input autofocus><iframe src="{server.url}/?embed=true" width="1100" height="650"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.locator("[data-lsq=board]")).to_have_attribute("data-synced", "true")
    page.locator("input").click()
    points = frame.locator("[data-lsq=point]")
    box = points.first.bounding_box()
    page.mouse.move(box["x"] + 7, box["y"] + 7)
    page.mouse.down()
    page.mouse.move(box["x"] + 7, box["y"] - 40, steps=3)
    page.mouse.up()
    page.keyboard.press("Delete")
    expect(points).to_have_count(4)
    page.keyboard.press("Control+z")
    expect(points).to_have_count(5)


def test_a_long_drag_may_drift_only_a_little(visit):
    student = visit()
    student.drag(0, 200, -14)
    assert student.settle().column("y")[0] == "2"
    before = student.press("undo").centre("point", 0)
    student.drag(0, 500, -55)
    assert student.settle().centre("point", 0) == pytest.approx((before[0] + 500, before[1] - 55), abs=2)


def test_no_key_reaches_the_page_behind_a_dialog(visit):
    student = visit("/derivation?step=2")
    student.drag(1, 0, 40)
    slope = student.settle().value("slope")
    student.press("share")
    for key in ("ArrowRight", "Control+z", "Delete", "Escape"):
        student.page.keyboard.press(key)
    assert (student.settle().value("slope"), student.part("steps").input_value()) == (slope, "2")
    student.press("present").page.keyboard.press("q")
    expect(student.page.locator(".lsq-share")).to_be_visible()
    for key in ("b", "PageDown"):
        student.page.keyboard.press(key)
    expect(student.page.locator(".lsq-share")).to_be_hidden()
    expect(student.settle().part("fit-line")).to_be_visible()
    assert "step=2" in student.page.url


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_click_removes_one_slide_and_it_can_be_put_back(visit, is_slow):
    with Server(SLOWED) if is_slow else Server() as server:
        teacher = visit("/teach?view=lesson", on=server)
        for number, words in enumerate("ABC"):
            teacher.click("lesson-add").enter(f"lesson-text-{number}", words)
        fields = teacher.page.locator("[class*=st-key-lesson-text] input")
        teacher.changing(lambda: teacher.page.locator(".st-key-lesson-remove-0 button").dblclick(delay=100))
        assert [field.input_value() for field in fields.all()] == ["B", "C"]
        assert "Removed: A" in teacher.text()
        teacher.click("lesson-put-back-0")
        assert [field.input_value() for field in fields.all()] == ["A", "B", "C"]

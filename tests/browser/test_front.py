"""The first page and the ways on from it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.test_writing import SAFARI


def axes(student):
    return student.page.locator(".lsq-plot .name").all_text_contents()


def test_the_opening_points_invite_a_drag_and_keep_their_story_until_data_are_typed(visit):
    student = visit()
    for name in ("invitation", "door-learn", "door-own", "door-teach", "experiments"):
        expect(student.part(name)).to_be_in_viewport(ratio=1)
    student.drag(3, 0, 50)
    expect(student.settle().part("invitation")).to_be_hidden()
    story = ["X: hours of practice", "Y: quiz score (made-up data)"]
    assert axes(student) == story
    student.page.reload()
    assert axes(student.settle()) == story
    student.cell(0, "y").fill("9.81")
    student.page.keyboard.press("Enter")
    assert axes(student.settle()) == ["X", "Y"]
    assert axes(student.choose("notation", "ab")) == ["x", "y"]


def test_the_menus_hold_real_links_that_a_keyboard_and_back_can_use(visit):
    student = visit()
    page, link = student.page, student.page.locator("a[data-page=report]")
    expect(link).to_have_attribute("href", student.url + "/report")
    student.part("own").focus()
    for key in ("Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    expect(student.part("own")).to_be_focused()
    expect(link).to_be_hidden()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_title("Lab report · lsq")
    student.settle().page.go_back()
    expect(page).to_have_title("Explore · lsq")


def test_a_returning_student_continues_where_they_were(visit):
    student = visit("/derivation?step=3").next_step().open("/")
    expect(student.part("door-learn")).to_contain_text("Carry on: 3. Vary the intercept: fill in")
    student.part("door-learn").click()
    expect(student.page).to_have_url(student.url + "/derivation?step=3&way=fill")


def test_the_tools_take_one_row_on_a_phone(visit):
    student = visit(viewport=PHONE, locale="ja-JP", has_touch=True, is_mobile=True).press("try-mine")
    student.part("point").first.focus()
    expect(student.part("delete-point")).to_be_visible()
    assert student.page.locator(".lsq-toolbar").bounding_box()["height"] < 50


def test_the_focus_follows_a_keyboard_into_an_experiment_and_out_of_presenting(visit):
    student = visit()
    student.part("experiments").press("Enter")
    expect(student.part("prediction").first).to_be_focused()
    student.page.get_by_role("button", name="Stop").press("Enter")
    expect(student.part("experiments")).to_be_focused()
    student.part("present").press("Enter")
    student.settle().page.keyboard.press("Escape")
    expect(student.part("present")).to_be_focused()


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_way_into_the_course_is_on_a_phones_first_screen(visit, lang):
    student = visit(f"/?lang={lang}", viewport=SAFARI)
    expect(student.part("door-learn")).to_be_in_viewport(ratio=1)
    student.open("/derivation?step=3&way=fill").open(f"/?lang={lang}")
    expect(student.part("door-learn")).to_be_in_viewport(ratio=1)


def test_large_values_leave_a_gap_between_the_two_figures(visit):
    student = visit("/?x=1,2,3,4&y=1100000000,2900000000,2300000000,4700000000", viewport={"width": 768, "height": 900})
    words, r = student.page.locator(".best .rss .term").last, student.page.locator(".best .figure.r")
    words, r = words.bounding_box(), r.bounding_box()
    assert r["x"] - words["x"] - words["width"] > 10 or r["y"] >= words["y"] + words["height"]

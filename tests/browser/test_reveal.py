"""One line at a time, in Read and on the projector."""

import pytest
from playwright.sync_api import expect

from lsq.teaching import own_lesson
from lsq.workspace import links, saved
from lsq.workspace.lesson_plan import Plan
from lsq.workspace.state import Workspace
from tests.browser.driver import COMING_LINES, PHONE, SHOWN_LINES
from tests.browser.server import Server

SIZE = "path => [path.getBBox().width, path.getBBox().height]"


def place(student):
    """The step, and how many of its lines can be seen."""
    step = student.settle().page.locator("[aria-current=step]").get_attribute("data-step")
    return step, student.page.locator(f"{SHOWN_LINES}:visible").count()


def keys(student, *pressed):
    for key in pressed:
        student.page.keyboard.press(key)
    return place(student)


def test_next_reveals_a_line_with_its_marks_and_back_takes_it_away(visit):
    student = visit("/derivation?step=1")
    squares, task = student.page.locator(".lsq-plot .square"), student.part("task")
    assert place(student) == ("1", 3)
    assert place(student.press("next-step").press("next-step")) == ("2", 1)
    assert not squares.is_visible() and not task.is_visible()
    reruns = student.reruns
    assert place(student.press("next-step")) == ("2", 2)
    assert squares.is_visible() and not task.is_visible()
    expect(student.part("new-line")).to_contain_text("Line 2 of 3.")
    assert keys(student, "PageDown") == ("2", 3)
    assert task.is_visible()
    assert keys(student, "ArrowLeft", "ArrowLeft") == ("2", 1)
    assert student.reruns == reruns
    assert place(student.press("previous-step").press("previous-step")) == ("1", 3)


def test_the_whole_step_is_shown_by_its_button_the_menu_a_reload_and_in_print(visit):
    student = visit("/derivation?step=1&way=fill").press("next-step")
    assert place(student.press("whole-step")) == ("2", 3)
    assert place(student.choose("steps", "6-fill").press("next-step")) == ("7", 1)
    student.page.emulate_media(media="print")
    assert student.page.locator(f"{COMING_LINES}:visible").count() == 3
    student.page.emulate_media(media="screen")
    student.page.reload()
    assert place(student) == ("7", 4)
    assert place(student.choose("steps", "5")) == ("5", 3)


def test_lines_are_revealed_with_no_server(visit):
    with Server() as own:
        student = visit("/derivation?step=6&present=1", on=own)
        assert keys(student, "PageDown") == ("7", 1)
    student.page.keyboard.press("PageDown")
    expect(student.page.locator(SHOWN_LINES)).to_have_count(2)


@pytest.mark.parametrize(("query", "stops_for_gaps"), [("", 3), ("&present=1", 0)])
def test_quick_presses_all_count_across_steps(visit, query, stops_for_gaps):
    """The steps have 3, 2, 3 and 3 lines. All the presses are made before any answer can come."""
    student = visit(f"/derivation?step=unbiased_1{query}")
    burst = (
        "keys => keys.forEach(key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})))"
    )
    student.page.evaluate(burst, ["PageDown"] * (7 + stops_for_gaps))
    assert place(student) == ("unbiased_4", 2)
    student.page.evaluate(burst, ["PageUp"] * (9 + stops_for_gaps) + ["PageDown"])
    assert place(student) == ("unbiased_1", 2)


def test_b_shows_the_coming_lines_caption_and_then_the_line(visit):
    student = visit("/derivation?step=6&present=1")
    keys(student, "PageDown")
    assert keys(student, "b") == ("7", 1)
    coming = student.page.locator(COMING_LINES).first
    expect(coming.locator("> .lsq-rule")).to_be_visible()
    expect(coming.locator("> .lsq-symbols")).to_be_hidden()
    expect(coming.locator("> .lsq-numbers")).to_be_hidden()
    assert keys(student, "b") == ("7", 2)
    assert keys(student, "b", "PageDown") == ("7", 3)
    assert keys(student, "End") == ("7", 4)
    assert keys(student, "b") == ("7", 3)


def test_a_teachers_own_lesson_reveals_its_last_step_before_it_ends(visit):
    link = links.packed(saved.save(own_lesson.begun(Workspace(), Plan("Week 3", items=("step:7",)), "en")))
    student = visit(f"/?w={link}").press("lesson-next")
    expect(student.page.locator(SHOWN_LINES)).to_have_count(1)
    for _ in range(3):
        student.press("lesson-next")
    expect(student.page.locator(SHOWN_LINES)).to_have_count(4)
    expect(student.part("lesson-next")).to_be_disabled()


@pytest.mark.parametrize(("step", "picture"), [("3", ".lsq-inset .tangent"), ("5", "[data-lsq=inset-dot]")])
def test_on_a_short_phone_each_new_line_is_in_sight_below_the_picture(visit, step, picture):
    student = visit(f"/derivation?step={step}", viewport={"width": 390, "height": 664}, reduced_motion="reduce")
    for _ in range(2):
        student.page.keyboard.press("ArrowLeft")
    for _ in range(2):
        student.page.keyboard.press("ArrowRight")
    student.settle()
    line, task = student.page.locator(SHOWN_LINES).last, student.part("task")
    for part in (line, task, student.page.locator(picture)):
        expect(part).to_be_in_viewport(ratio=0.4)
    assert line.bounding_box()["y"] >= task.bounding_box()["y"] + task.bounding_box()["height"]


def test_a_printed_plot_has_all_its_points(visit):
    student = visit("/derivation?step=7")
    # A page is printed without the redraw that follows a change of size on screen.
    fits = """() => {
        const plot = document.querySelector('.lsq-plot');
        plot.style.cssText = 'flex: none; height: 200px';
        const { bottom } = plot.getBoundingClientRect();
        const parts = [...plot.querySelectorAll('[data-lsq=point], .name')];
        return parts.map(part => part.getBoundingClientRect().bottom <= bottom + 1);
    }"""
    assert student.page.evaluate(fits) == [True] * 7


def test_with_years_an_opened_sigma_fits_a_phone_and_the_maps_lines_cross(visit):
    years = "x=1990,2000,2010,2020&y=5327231061,6143493823,6956823603,7794798739"
    student = visit(f"/derivation?step=5&{years}", viewport=PHONE).press("show-me")
    first, second = (student.page.locator(f".flat.{name}").evaluate(SIZE) for name in ("intercept", "slope"))
    assert first[0] < 1 < first[1] and second[1] < 1 < second[0]
    fold = student.page.locator(".lsq-maths:not([data-unseen]) .lsq-fold")
    fold.locator("summary").click()
    for choice in fold.locator("[data-choice]").all():
        choice.click()
        assert student.settle().clipped() == []


@pytest.mark.parametrize("problem", ["variance", "gauss-markov"])
def test_the_picture_does_not_print_what_is_to_be_written(visit, problem):
    student = visit(f"/derivation?problem={problem}")
    assert "σ²/Sxx" in student.part("board").inner_text()
    assert "σ²" not in student.open(f"/derivation?problem={problem}&way=write").part("board").inner_text()


def test_all_steps_on_one_page_keep_nothing_back(visit):
    student = visit("/derivation?step=7").press("previous-step").press("options").toggle("whole")
    expect(student.page.locator(COMING_LINES)).to_have_count(0)
    expect(student.part("whole-step")).to_be_hidden()

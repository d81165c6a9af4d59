"""The derivation's Read way: its tasks, and what is on screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

SLIP = 4
"""How many pixels the finger misses by."""
BOTTOM = """() => Math.max(...[...document.querySelectorAll('.lsq-board, .lines > :not([data-unseen])')]
    .map(part => part.getBoundingClientRect().bottom))"""


def put_line(student, intercept, slope):
    """By its handles, roughly. Points 1 and 5 of the worked example, (1, 2) and (5, 5), give the scale."""
    (left, low), (right, high) = student.centre("point", 0), student.centre("point", 4)
    for handle in (0, 1, 0):
        x, _ = student.centre("handle", handle)
        height = intercept + slope * (1 + 4 * (x - left) / (right - left))
        student.drag(handle, 0, 30, "handle", release=False)
        student.page.mouse.move(x, low + (height - 2) * (high - low) / 3 + SLIP)
        student.page.mouse.up()
        if student.settle().part("task").get_attribute("data-done") == "true":
            return


def put_dot_at_bottom(student):
    bottom, (x, y) = student.page.locator(".lsq-inset .bottom").bounding_box(), student.centre("inset-dot")
    student.drag(0, bottom["x"] + bottom["width"] / 2 - x + 1, bottom["y"] + bottom["height"] / 2 - y, "inset-dot")


def tap(student, point):
    x, y = student.centre("point", point)
    student.page.mouse.click(x + SLIP, y + SLIP)


def test_every_task_starts_undone_and_can_be_done_roughly_on_a_phone(visit):
    actions = [
        (put_line, 1.25, 0.75),
        (tap, 2),
        (put_line, 0.6, 0.4),
        (put_line, 2.2, 0.6),
        (put_line, 1, 1),
        (put_line, 3, 0.38),
        (put_dot_at_bottom,),
        (put_line, 4, 0),
        (put_line, 2.2, 0.6),
        (tap, 0),
        (lambda student: student.drag(2, 0, 20),),
        (lambda student: student.drag(2, 0, -20),),
    ]
    student = visit("/derivation", viewport=PHONE)
    for action, *arguments in actions:
        if student.settle().part("pen").is_visible():  # The last task is that of an optional step.
            student.choose("steps", "10")
        expect(student.part("task")).to_have_attribute("data-done", "false")
        action(student, *arguments)
        expect(student.settle().part("task")).to_have_attribute("data-done", "true")
        student.next_reading().whole_step()
    put_line(student.choose("steps", "10"), 0.8, 0.6)
    expect(student.part("task")).to_have_attribute("data-done", "true")


def test_a_near_miss_becomes_exact(visit):
    student = visit("/derivation?step=3")
    put_line(student, 1, 1)
    assert student.value("d-intercept") == 0


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_board_and_the_main_lines_fit_a_laptop(visit, lang):
    student = visit(f"/derivation?lang={lang}")
    bottoms = []
    for _ in range(12):
        bottoms.append(student.page.evaluate(BOTTOM))
        student.next_reading().whole_step()
    assert max(bottoms) <= 720, bottoms


def test_on_a_phone_the_plot_stays_while_the_lines_scroll(visit):
    student = visit("/derivation?step=8", viewport=PHONE)
    student.page.locator(".lines > :not([data-unseen]) .lsq-line").last.scroll_into_view_if_needed()
    expect(student.page.locator(".lsq-plot")).to_be_in_viewport(ratio=1)


def test_the_symbols_slide_keeps_its_size(visit):
    student = visit("/derivation?step=symbols&present=1")
    expect(student.page.locator(".lsq-words")).to_have_css("zoom", "1")


def test_the_summary_leads_to_writing(visit):
    assert "way=write" in visit("/derivation?step=summary").press("next-step").page.url


def test_a_hidden_answer_is_not_announced(visit):
    student = visit().press("try-mine").press("hide-answer")
    student.part("point").first.focus()
    student.page.keyboard.press("ArrowUp")
    announcer = student.page.locator(".lsq-plot [aria-live]")
    expect(announcer).to_contain_text("Point 1")
    expect(announcer).not_to_contain_text("Slope")


def test_stored_points_that_come_back_do_not_count_as_a_drag(visit):
    student = visit("/derivation?step=9")
    student.drag(0, 0, -40)
    expect(student.settle().part("task")).to_have_attribute("data-done", "true")
    student.page.reload()
    expect(student.settle().part("task")).to_have_attribute("data-done", "false")

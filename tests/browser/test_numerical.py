import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.test_homework import at_fifth_task
from tests.browser.test_writing import SAFARI


def answer(student, **texts):
    for part, text in texts.items():
        student.part(f"answer-{part}").locator("input").fill(text)


def test_a_slip_is_named_and_the_method_after_it_earns_its_mark(visit):
    # n = 10, Σx = 53, Σy = 250, Σx² = 431 and Σxy = 1825.
    student = visit("/practice?exercise=totals-12", viewport=PHONE)
    answer(student, mean_x="5.3", mean_y="25", sxx="431", sxy="500", slope="1.16", intercept="18.9")
    student.part("answer-intercept").locator("input").press("Enter")
    expect(student.part("answer-sxx")).to_contain_text("That sum is about 0")
    expect(student.part("answer-intercept")).to_contain_text("Right method")
    answer(student, sxx="150.1", slope="3.33", intercept="7.35")
    student.click("check")
    expect(student.page.get_by_text("✓ Right.")).to_have_count(6)
    expect(student.page.locator(".lsq-numbers").last).to_contain_text("7.345")
    assert student.clipped() == []
    expect(student.click("another").page).to_have_url(re.compile("totals-13"))


def test_a_teacher_sets_a_question_on_their_own_table(visit, server):
    teacher = visit("/?x=2001,2002,2004&y=-7,9,8.5").open("/teach?view=homework").enter("homework-title", "Week 7")
    teacher.page.locator("[class*=st-key-homework-numerical] input").click()
    teacher.changing(teacher.page.get_by_role("option", name="Residuals").click)
    teacher.page.keyboard.press("Escape")
    teacher.changing(teacher.page.get_by_text("Set these on my table").click)
    teacher.page.reload()
    link = teacher.settle().page.locator(".st-key-homework-link code").inner_text()

    student = at_fifth_task(visit(link.removeprefix(server.url), viewport=PHONE))
    assert student.page.locator(".lsq-frame td").all_inner_texts()[:3] == ["1", "2001", "−7"]
    answer(student, fitted="1.5")
    student.page.reload()
    expect(student.settle().part("answer-fitted").locator("input")).to_have_value("1.5")


def test_a_long_fraction_fits_a_printed_sheet(visit):
    student = visit("/derivation?way=write", viewport={"width": 700, "height": 900})
    student.part("pen").fill(f"S = ({' + '.join(['n sum(X Y) sum(X^2) - sum(X) sum(Y)'] * 4)})/n")
    formula = student.press("pen-enter").settle().page.locator(".lsq-written .formula")
    is_cut_off = "one => one.scrollWidth > one.clientWidth"
    assert formula.evaluate(is_cut_off)
    student.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    student.page.emulate_media(media="print")
    assert not formula.evaluate(is_cut_off)


@pytest.mark.parametrize("path", ["/derivation?way=numbers", "/practice?exercise=totals-12", "/practice"])
def test_a_hint_appears_in_sight(visit, path):
    student = visit(path, viewport=SAFARI)
    student.page.locator(".st-key-hint button").evaluate("button => button.scrollIntoView({ block: 'end' })")
    hint = student.click("hint").page.locator(".st-key-help .notice")
    expect(hint).to_be_in_viewport(ratio=1)
    hint.click(trial=True)


def test_practice_leads_on_only_once_the_question_is_over(visit):
    student = visit("/practice")
    expect(student.page.locator(".stPageLink")).to_have_count(0)
    expect(student.click("hint").click("reveal").page.locator(".stPageLink")).to_be_visible()

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from lsq.session.addresses import follow
from lsq.workspace.state import Workspace

BOTTOM = """() => Math.max(...[...document.querySelectorAll('.lsq-stage, .stMain :is(.lsq-line, p, .lsq-chart)')]
    .filter(element => !element.closest('[data-unseen]')).map(element => element.getBoundingClientRect().bottom))"""


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_clicker_runs_the_whole_lesson_without_scrolling(visit, lang):
    student = visit(f"/?present=1&lang={lang}")
    for _ in range(35):
        student.next_step("PageDown").page.wait_for_function(f"({BOTTOM})() <= 700")
        assert student.clipped() == []
    assert student.page.url.endswith("/teach?view=recap&present=1")
    student.page.reload()
    student.settle()
    expect(student.page.locator(".lsq-header nav")).to_be_hidden()
    student.page.keyboard.press("Escape")
    expect(student.page.locator(".lsq-header nav")).to_be_visible()
    expect(student.part("present-lesson")).to_be_visible()


def test_quick_presses_each_move_one_slide(visit):
    student = visit("/derivation?step=summary&present=1")
    for pause in (10, 30, 60, 100):
        for key in ["PageDown", "PageUp"] * 5:
            student.page.keyboard.press(key, delay=pause)
        assert student.settle().page.url.endswith("/derivation?step=summary&present=1")
        expect(student.part("fit-line")).to_be_attached()


def test_keys_hide_the_answer_and_show_the_code(visit):
    student = visit().press("present")
    student.page.keyboard.press("h")
    expect(student.part("fit-line")).to_be_hidden()
    student.page.keyboard.press("h")
    expect(student.part("fit-line")).to_be_visible()
    student.page.keyboard.press("q")
    expect(student.page.locator(".lsq-share img")).to_be_visible()
    student.page.keyboard.press("q")
    expect(student.page.locator(".lsq-share img")).to_be_hidden()


def test_an_experiment_waits_for_a_prediction(visit):
    student = visit("/?experiment=end")
    student.drag(4, 0, -60)
    assert student.settle().value("slope") == 0.6
    student.part("prediction").nth(1).click()
    student.settle().drag(4, 0, -60)
    assert student.settle().value("slope") > 0.8
    assert "The farther a point is" in student.press("next-stage").text()


def test_uncertainty(visit):
    student = visit("/uncertainty")
    student.changing(student.page.get_by_text("What does 95% confidence mean?").click)
    expect(student.page.locator("[data-lsq=figure]")).to_have_count(1)
    assert "of the 1,000 95% confidence intervals contain" in student.text()
    student.changing(student.page.get_by_text("The formula", exact=True).click)
    assert "0.2828" in student.text()
    student.changing(student.page.get_by_text("Your data").click)
    assert "Its leverage is 0.6" in student.text()


def test_the_standard_error_leads_to_its_proofs(visit):
    student = visit("/uncertainty?view=derived").click("proof-gauss-markov")
    expect(student.page).to_have_url(re.compile(r"/derivation\?.*step=gauss-markov_1"))
    expect(student.page.get_by_text("Any linear unbiased estimator").first).to_be_visible()


def test_placing_a_line_by_eye_leaves_the_students_work_alone(visit):
    student = visit("/practice?exercise=eye-1")
    expect(student.part("fit-line")).to_be_hidden()
    student.drag(0, 0, -100, "handle")
    student.drag(2, 0, 50)
    assert "out of 100" in student.settle().click("check").text()
    student.drag(0, 0, 30, "handle")
    assert "out of 100" not in student.settle().text()
    student.click("check").click("hint").click("reveal")
    score = int(100 * student.value("rss") / student.value("my-rss"))
    assert f"{score} out of 100" in student.text()
    assert student.go("Board").column("y") == list("24545")


def test_a_slip_is_named_and_the_solution_opens_in_the_derivation(visit):
    student = visit("/practice?exercise=sums-3&x=1,2,3&y=7,9,8.5")
    student.part("answer-sum_xx").locator("input").fill("576")
    student.part("answer-intercept").locator("input").press("Enter")
    expect(student.part("answer-sum_xx")).to_contain_text("(Σx)² for Σx²")
    assert "Show the answer" not in student.text()
    student.click("hint").click("reveal").click("worked")
    expect(student.page.locator("h1")).to_have_text("5. The normal equations")
    assert student.settle().value("slope") == 0.5
    assert "8.5" not in str(
        follow(
            dict(parse_qsl(urlsplit(student.press("share").part("link").input_value()).query)), Workspace(), "en"
        ).shown
    )
    student.page.reload()
    assert student.settle().press("give-back").go("Board").column("y") == ["7", "9", "8.5"]


def test_finding_the_mistake(visit):
    student = visit("/practice?exercise=mistake-5")
    student.page.get_by_text("Line (3)").click()
    assert "✓ Right." in student.click("check").text()
    assert "exercise=mistake-5" in student.press("share").part("link").input_value()


def test_filling_a_gap(visit):
    student = visit("/practice?exercise=missing-1")
    student.press("fill-help").press("fill-help").part("fill-choice").first.click()
    assert "has been lost" in student.settle().text()
    student.press("fill-help")
    assert "Open the worked solution" in student.text()
    student.click("another")
    assert "exercise=missing-times_x-2" in student.press("share").part("link").input_value()

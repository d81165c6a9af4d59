import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.server import Server

SEEN = ".lsq-maths:not([data-unseen])"
SLOTS = f"[...document.querySelectorAll('{SEEN} [data-slot]')].map(slot => slot.dataset.live ?? slot.textContent)"


def current(student):
    return student.settle().page.locator("[aria-current=step]").get_attribute("data-step")


def test_a_fresh_streamlit_run_can_start_here_and_stays_on_this_machine(visit):
    def command(port):
        return [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true", f"--server.port={port}"]

    with Server(command=command) as fresh:
        student = visit("/derivation?step=3", on=fresh)
        assert current(student) == "3"
        assert all(url.removeprefix("blob:").startswith(fresh.url) for url in student.requests)


def test_stepping_by_button_and_key(visit):
    student = visit("/derivation?step=1")
    assert current(student.press("next-step")) == "1-fill"
    student.next_step("ArrowRight").next_step("ArrowRight").next_step("PageDown").previous_step("ArrowLeft")
    assert current(student) == "2-fill"
    student.part("point").first.focus()
    student.page.keyboard.press("ArrowRight")
    assert current(student) == "2-fill"
    assert student.value("slope") != 0.6


@pytest.mark.parametrize("step", ["symbols", "4", "5", "7", "8", "9", "10"])
def test_a_steps_numbers_follow_a_drag_and_agree_with_python(visit, step):
    def numbers():
        texts = student.page.evaluate(SLOTS)
        return [float("".join(c for c in text.replace("−", "-") if c in "-.0123456789")) for text in texts]

    student = visit(f"/derivation?step={step}")
    expect(student.page.locator(".katex").first).to_be_visible()
    before = numbers()
    student.drag(2, 23, 120, release=False)
    live = numbers()
    student.page.mouse.up()
    assert current(student) == step
    assert before != live == pytest.approx(numbers(), rel=1e-3, abs=1e-9)
    expect(student.page.locator("[data-live]")).to_have_count(0)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_move_renders_and_fits_a_phone_in_every_notation(visit, lang):
    student = visit(f"/derivation?lang={lang}&x=1.25,2.07,3.3,4.81,5.5&y=2.13,4.4,5.02,4.6,5.75", viewport=PHONE)
    student.press("options").toggle("whole").press("every-why")
    for notation in ("beta", "ab", "lab", "beta0"):
        student.reach(student.part("notation")).select_option(notation)
        student.settle()
        assert student.page.locator(".lsq-line .katex").count() > 140
        assert student.clipped() == []


def test_the_language_comes_from_the_browser_and_can_be_switched(visit):
    student = visit("/derivation?step=5", locale="ja-JP")
    expect(student.page.locator("h1")).to_have_text("5. 正規方程式")
    expect(student.page.locator("html")).to_have_attribute("lang", "ja")
    student.reach(student.part("language")).select_option("en")
    expect(student.page.locator("h1")).to_have_text("5. The normal equations")


def test_only_the_fit_makes_both_derivatives_zero(visit):
    student = visit("/derivation?step=4")
    assert (student.value("d-intercept"), student.value("d-slope")) == (10, 38)
    assert student.press("show-me").value("d-slope") == 0 != student.value("d-intercept")
    student.choose("steps", "5").press("show-me")
    assert [student.value(name) for name in ("d-intercept", "d-slope", "my-slope")] == [0, 0, 0.6]


def test_points_and_rows_light_each_other_and_a_sigma_opens(visit):
    student = visit("/derivation?step=5")
    rows = student.page.locator(f"{SEEN} .lsq-grid tbody tr")
    rows.nth(3).hover()
    expect(student.part("point").nth(3)).to_have_class("lit")
    student.page.mouse.move(*student.centre("point", 1))
    expect(rows.nth(1)).to_have_class("lit")
    student.page.locator(f"{SEEN} .lsq-fold summary").click()
    student.page.locator(f"{SEEN} [data-choice='X[i]*Y[i]']").click()
    expect(student.page.locator(f"{SEEN} .lsq-fold .lsq-line .katex-html").last).to_contain_text("2+8+15+16+25=66")
    student.page.locator(f"{SEEN} .lsq-fold [aria-pressed=true]").click()
    expect(student.page.locator(f"{SEEN} .lsq-fold .lsq-line")).to_have_count(0)


def test_equal_x_is_a_lesson(visit):
    student = visit("/derivation?step=7&x=2,2,2&y=1,2,4")
    assert "divide by zero" in student.text()
    expect(student.page.locator(".fan")).to_be_visible()
    student.press("options").toggle("whole")


def test_next_and_back_need_no_answer_from_the_server(visit):
    with Server() as own:
        student = visit("/derivation?step=4", on=own)
    for _ in range(2):  # Past the step's gaps, which only Python can send.
        student.part("next-step").click()
    expect(student.page.locator("h1")).to_have_text("5. The normal equations")
    expect(student.page.locator(f"{SEEN} .lsq-numbers .katex-html").first).to_contain_text("20=5")
    student.part("whole-step").click()
    student.page.locator(f"{SEEN} [data-lsq=why]").last.click()
    expect(student.page.locator(f"{SEEN} .lsq-why").last).to_contain_text("Adding the same number n times")
    for _ in range(3):
        student.part("previous-step").click()
    expect(student.page.locator("h1")).to_contain_text("4. ")


def test_streamlits_style_sheet_fits_its_katex(visit):
    """The two are of different releases, which name their classes differently."""
    line = visit("/derivation?step=7").page.locator(f"{SEEN} .lsq-symbols").last
    letter, subscript = (
        line.locator(selector).first.evaluate("part => parseFloat(getComputedStyle(part).fontSize)")
        for selector in (".katex-html", ".msupsub .mtight")
    )
    assert subscript == pytest.approx(0.7 * letter, rel=0.01)
    assert line.locator(".overline-line").first.bounding_box()["width"] > 8
    expect(line.locator(".katex-html .slope").first).to_have_css("color", "rgb(184, 67, 11)")


def test_the_board_does_not_fetch_katex(visit):
    assert [url for url in visit("/").requests if "/static/js/" in url and "katex" in url] == []


@pytest.mark.parametrize("step", ["origin_3", "mean_2", "squares_4", "rescale_3", "reverse_1"])
def test_another_problems_numbers_follow_a_drag_to_what_python_then_says(visit, step):
    student = visit(f"/derivation?step={step}")

    def numbers():
        texts = student.page.evaluate(SLOTS)
        return [float(re.sub(r"[^\d.-]", "", text.replace("−", "-"))) for text in texts]

    before = numbers()
    student.drag(0, 30, -70, release=False)
    student.page.wait_for_selector(f"{SEEN} [data-live]", state="attached")
    student.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    during = numbers()
    student.page.mouse.up()
    student.settle()
    assert before != during == pytest.approx(numbers(), rel=2e-3, abs=1e-9)

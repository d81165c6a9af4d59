import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server

SLOTS = """() => [...document.querySelectorAll('.katex-html [style*="rgb(1, "]:not([style*="rgb(1, "] *)')]
    .filter(span => !span.style.color.startsWith('rgb(1, 9,')).map(span => span.dataset.live ?? span.textContent)"""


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
    student = visit("/derivation")
    assert current(student.press("next-step")) == "2"
    for key in ("ArrowRight", "ArrowRight", "PageDown", "ArrowLeft"):
        student.page.keyboard.press(key)
    assert current(student) == "4"
    student.part("point").first.focus()
    student.page.keyboard.press("ArrowRight")
    assert current(student) == "4"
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
    assert not student.page.locator("[data-live]").count()

"""Whatever Teach offers can be presented, and ends above the keys."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lsq.teaching import own_lesson, slides
from lsq.workspace import links, saved
from lsq.workspace.lesson_plan import MAX_OPTIONS, MAX_PHRASE, MAX_TEXT, Plan, Question
from lsq.workspace.state import Workspace
from tests.browser.driver import SHOWN_LINES

PROJECTORS = [("en", {"width": 1280, "height": 720}), ("ja", {"width": 1024, "height": 768})]
FITS = """() => {
    const parts = '.stMain :is(.lsq-stage, .lsq-line, p, .lsq-chart, .lsq-canvas, .lsq-key, [data-lsq=prediction])';
    const keys = document.querySelector('.lsq-keys').getBoundingClientRect().top;
    return [...document.querySelectorAll(parts)]
        .filter(part => part.checkVisibility() && !part.closest('[data-unseen]'))
        .every(part => part.getBoundingClientRect().bottom <= keys + 2);
}"""
LEAST_ZOOM = "Math.min(1, ...[...document.querySelectorAll('.stMain [style*=zoom]')].map(part => part.style.zoom))"


def assert_fits(student, least_zoom=0.6):
    student.page.wait_for_function(FITS, timeout=5000)
    assert student.clipped() == []
    assert student.page.evaluate(LEAST_ZOOM) >= least_zoom, student.page.url


def start(student, name):
    student.page.locator(f'[data-lsq=present-from][value="{name}"]').click()
    expect(student.page.locator(".lsq-keys")).to_be_visible()
    return student.settle()


def test_the_outline_starts_from_a_part(visit):
    student = start(visit("/teach"), "part:solving")
    assert urlsplit(student.page.url).query == "step=6&present=1"
    expect(student.page.locator(SHOWN_LINES)).to_have_count(1)


@pytest.mark.parametrize(("lang", "viewport"), PROJECTORS)
@pytest.mark.parametrize("topic", ["minimum", "uncertainty"])
def test_each_view_has_its_own_title(visit, topic, lang, viewport):
    student, titles = start(visit(f"/teach?lang={lang}", viewport=viewport), f"topic:{topic}"), set()
    for _ in slides.TOPICS[topic]:
        assert_fits(student)
        titles.add(student.page.locator("h1").inner_text())
        student.next_step("PageDown")
    assert len(titles) == len(slides.TOPICS[topic])


@pytest.mark.parametrize(("lang", "viewport"), PROJECTORS)
def test_a_clicker_goes_through_the_models_to_the_last_iteration(visit, lang, viewport):
    student = start(visit(f"/teach?lang={lang}", viewport=viewport), "topic:beyond")
    for _ in range(20):
        assert_fits(student)
        student.next_step("PageDown")
    expect(student.part("iterations")).to_be_visible()
    expect(student.part("iterations").locator("[data-lsq=walk-next]")).to_have_attribute("aria-disabled", "true")
    student.page.keyboard.press("Escape")
    expect(student.part("board")).to_be_visible()


@pytest.mark.parametrize(("lang", "viewport"), PROJECTORS)
def test_every_problem_fits(visit, lang, viewport):
    student = visit(viewport=viewport)
    for problem in slides.other_problems():
        student.open(f"/derivation?problem={problem.name}&present=1&lang={lang}")
        for _ in problem.main_path:
            assert_fits(student)
            student.next_step("PageDown")
        assert f"step={problem.main_path[-1].name}" in student.page.url


@pytest.mark.parametrize(("lang", "viewport"), PROJECTORS)
def test_the_longest_question_ends_above_the_keys(visit, lang, viewport):
    words = {"en": "Which of them ", "ja": "最小二乗法"}[lang] * MAX_TEXT
    question = Question(words[:MAX_TEXT], (words[:MAX_PHRASE],) * MAX_OPTIONS, 0, words[:MAX_TEXT])
    begun = own_lesson.begun(Workspace(), Plan(words[:MAX_PHRASE], (question,)), lang)
    student = visit(f"/?present=1&w={links.packed(saved.save(begun, activity_alone=True))}", viewport=viewport)
    for _ in range(2):
        assert_fits(student.next_step("PageDown"), least_zoom=0.5)
    expect(student.page.locator(".lsq-experiment p")).to_have_text(question.explanation)


def test_the_progress_strip_is_clear_of_the_step_and_the_keys(visit):
    for width, height in ((1280, 720), (390, 664)):
        page = visit("/derivation?step=3&present=1", viewport={"width": width, "height": height}).page
        strip = page.locator(".lsq-stepper .strip").bounding_box()
        for part in (".lsq-derivation h1", ".lsq-readout.best", ".lsq-keys"):
            assert page.locator(part).bounding_box()["y"] >= strip["y"] + strip["height"], (width, part)


@pytest.mark.parametrize("presses", [4, 9])
def test_quick_presses_in_curve_fitting_end_where_slow_ones_do(visit, presses):
    place = """() => [location.search, document.querySelector('[data-presented]')?.className,
        document.querySelector('.stMain').innerText]"""
    slow = start(visit("/teach"), "topic:beyond")
    for _ in range(presses):
        slow.next_step("PageDown")
    quick = start(visit("/teach"), "topic:beyond")
    for _ in range(presses):
        quick.page.keyboard.press("PageDown")
    assert quick.settle().page.evaluate(place) == slow.settle().page.evaluate(place)

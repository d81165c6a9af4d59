"""The whole course, by Next alone."""

from playwright.sync_api import expect

from lsq.derivation.problems import LINE
from lsq.teaching import course
from lsq.teaching.exercises import exercise_named
from lsq.teaching.exercises.gaps import asked_in
from tests.browser.test_writing import SAFARI, enter


def listed(student, group):
    return student.part(f"ending-{group}").locator("button").evaluate_all("all => all.map(one => one.dataset.stop)")


def do_the_task(student, stop):
    if stop.name == "3-fill":
        student.press("fill-help")
    if stop.name == "write":
        student.press("hint")
    if stop.name in ("3-fill", "5-fill"):
        for location in asked_in(stop.problem.steps[stop.step]):
            enter(student, location.gap.right)
    if stop == course.UNAIDED:
        expect(student.part("written")).to_have_count(0)
        expect(student.part("hint")).to_be_hidden()
    if stop.sheet:
        enter(student, *stop.problem.model_answer)
    if stop == course.NUMBERS:
        fields = student.page.locator(".lsq-blanks input")
        for k, answer in enumerate(exercise_named(course.EXERCISE).key().values()):
            fields.nth(k).fill(answer)
        expect(student.click("check").part("next-step")).to_have_class("primary")


def test_a_student_walks_it_on_a_phone_and_is_told_how_they_did(visit):
    student = visit(viewport=SAFARI, has_touch=True, is_mobile=True)
    student.part("door-learn").tap()
    for stop in course.stops()[1:]:
        expect(student.part("steps")).to_have_value(stop.name)
        do_the_task(student.settle(), stop)
        expect(student.part("next-step")).to_be_in_viewport(ratio=1)
        assert student.page.locator("button:is(.primary, [kind=primary]):visible").count() <= 1, stop.name
        assert student.clipped() == [], stop.name
        student.next_step()
    student.open("/").part("door-learn").tap()
    expect(student.page.locator("h1")).to_have_text("How you did")
    assert listed(student, "unaided") == ["5-fill", "unaided", "variant", "numbers"]
    assert listed(student, "helped") == ["3-fill", "write"]
    assert "4-fill" in listed(student, "left")
    first_left = listed(student, "left")[0]
    expect(student.press("suggestion").part("steps")).to_have_value(first_left)
    student.choose("steps", "end")
    student.page.get_by_role("button", name="More exam questions").tap()
    expect(student.page).to_have_url(student.url + "/practice?exercise=totals-1001")


def test_a_link_assigns_a_part_and_back_from_the_first_step_is_the_drag(visit):
    student = visit("/?course=5")
    expect(student.part("steps")).to_have_value("5")
    student.settle().next_step().next_step()
    assert listed(student, "left") == ["5-fill"]
    student.open("/derivation?step=why").previous_step()
    expect(student.page).to_have_title("Explore · lsq")


def test_gaps_that_needed_help_open_empty_to_be_done_again(visit):
    student = visit("/?course=3", viewport=SAFARI).settle().next_step().press("fill-help")
    answers = [location.gap.right for location in asked_in(LINE.steps["3"])]
    enter(student, *answers)
    enter(student.next_step().press("suggestion"), *answers)
    assert listed(student.next_step(), "unaided") == ["3-fill"]

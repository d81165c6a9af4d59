from playwright.sync_api import expect

from lsq.workspace import saved
from lsq.workspace.lesson_plan import Plan
from lsq.workspace.state import Workspace

ASKED = "<b>Steeper?</b> $x$ *now*"


def test_a_teacher_makes_a_lesson_and_a_student_goes_through_it(visit):
    teacher = visit("/teach?view=lesson").enter("lesson-title", "Week 3").click("lesson-add")
    teacher.enter("lesson-text-0", ASKED).page.get_by_text("Choices and answer").click()
    teacher.enter("lesson-option-0-0", "Yes").enter("lesson-option-0-1", "No")
    teacher.changing(teacher.page.locator("[class*=st-key-lesson-right-0]").get_by_text("B", exact=True).click)
    teacher.page.reload()
    link = teacher.settle().click("lesson-share").part("link").input_value()

    student = visit("/?x=1,2,3&y=7,9,8").open(link.removeprefix(teacher.url)).press("lesson-next")
    expect(student.page.locator(".lsq-experiment h2")).to_have_text(ASKED)
    student.part("prediction").first.click()
    student.settle().page.reload()
    expect(student.part("prediction")).to_have_text(["A. Yes", "B. No ✓"])
    assert student.press("lesson-leave").column("y") == ["7", "9", "8"]

    with teacher.page.expect_download() as download:
        teacher.page.get_by_role("button", name="Save as a file").click()
    student.open("/teach?view=lesson").page.locator("input[type=file]").set_input_files(
        {"name": "week3.json", "mimeType": "application/json", "buffer": download.value.path().read_bytes()}
    )
    expect(student.click("lesson-edit").page.locator(".st-key-lesson-text-0 input")).to_have_value(ASKED)


def test_presses_made_while_the_first_slide_is_on_its_way_all_count(visit):
    teacher = visit("/teach")
    teacher.part("present-lesson").click()
    for _ in range(27):
        teacher.page.keyboard.press("PageDown", delay=20)
    teacher.page.wait_for_url("**/derivation?step=1&present=1")


def test_an_answer_draws_the_best_lines_residuals_over_a_locked_board(visit):
    student = visit("/?experiment=count")
    expect(student.part("add-point")).to_be_disabled()
    student.press("next-stage").drag(0, 9, -40)
    student.settle().press("next-stage").drag(0, 9, -40)
    assert student.settle().value("slope") == 1
    path = student.page.locator(".lsq-plot .residual").get_attribute("d")
    feet = [float(residual.split()[1].partition("V")[0]) for residual in path.split("M")[1:]]
    assert feet == sorted(set(feet), reverse=True)  # The dashed line is level, and the best one rises.


def test_a_lesson_that_another_replaces_can_be_brought_back(visit):
    teacher = visit("/teach?view=lesson").enter("lesson-title", "Mine")
    file = {"name": "a.json", "mimeType": "", "buffer": saved.save(Workspace(plan=Plan("Theirs")))}
    teacher.changing(lambda: teacher.page.locator("input[type=file]").set_input_files(file))
    title = teacher.click("lesson-edit").page.locator(".st-key-lesson-title input")
    expect(title).to_have_value("Theirs")
    teacher.press("open-replaced")
    expect(title).to_have_value("Mine")

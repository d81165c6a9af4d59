import csv

from playwright.sync_api import expect

from lsq.teaching import course
from lsq.teaching.exercises.gaps import asked_in
from lsq.teaching.homework.course_work import task_stops
from lsq.teaching.homework.tasks import token
from lsq.workspace.homework import Assignment
from tests.browser.driver import PHONE, Student
from tests.browser.test_homework import downloaded
from tests.browser.test_writing import enter


def fill_in(student, stop):
    enter(student, *(location.gap.right for location in asked_in(stop.problem.steps[stop.step])))


def test_a_part_of_the_course_is_set_done_on_a_phone_handed_in_and_marked(visit, server):
    third, _, fifth = task_stops(Assignment("", (), course="3..5"))
    teacher = visit("/teach?view=homework").enter("homework-title", "<b>Week</b> 6")
    teacher.changing(teacher.page.locator("[class*=st-key-homework-what]").get_by_text("The course").click)
    for end, step in (("from", "3. "), ("to", "5. ")):
        teacher.page.locator(f"[class*=st-key-homework-{end}] input").click()
        teacher.changing(teacher.page.get_by_role("option", name=step).click)
    expect(teacher.page.get_by_text("Print sheets and a key")).to_have_count(0)
    link = teacher.page.locator(".st-key-homework-link code").inner_text().removeprefix(server.url)

    student = visit("/derivation?step=5&way=fill", viewport=PHONE, has_touch=True, is_mobile=True)
    fill_in(student, fifth)
    expect(student.open(link).page.locator("h1")).to_have_text("<b>Week</b> 6")
    expect(student.click("start").part("steps")).to_have_value("3")
    student.page.go_back()
    expect(student.page.locator(".st-key-start")).to_contain_text("Carry on")
    expect(student.settle().click("start").part("steps")).to_have_value("3")
    student.settle().choose("steps", "end").click("hand-in")
    expect(student.page.locator("p.fault")).to_contain_text("number")
    student.page.get_by_label("Student number").fill("ｂ７")
    student.page.get_by_label("Name").fill("山田 花")
    unfinished = downloaded(student, "hand-in")

    student.settle().choose("steps", "3-fill").press("fill-help")
    fill_in(student, third)
    student.page.reload()
    student.settle().open("/derivation?step=7")
    student = Student(student.page.context, server.url).open("/derivation?step=5")
    student.next_step().next_step()
    expect(student.page.get_by_label("Student number")).to_have_value("B7")
    expect(student.page.locator("button:is(.primary, [kind^=primary]):visible")).to_have_count(1)
    assert student.clipped() == []
    finished = downloaded(student, "hand-in")
    expect(student.settle().click("leave").part("suggestion")).to_be_visible()
    expect(student.click("resume").page.locator("h1")).to_have_text("<b>Week</b> 6")

    files = [{"name": name, "mimeType": "", "buffer": data} for name, data in (("1", unfinished), ("2", finished))]
    teacher.page.locator("input[type=file]").set_input_files(files)
    expect(teacher.page.get_by_text("Students marked: 1")).to_be_visible()
    _, row = csv.reader(downloaded(teacher.settle(), "gradebook").decode("utf-8-sig").splitlines())
    assert row == ["B7", "山田 花", "50", "helped (a hint or a second try)", "not begun", "unaided", "2"]


def test_the_whole_course_starts_at_its_first_step(visit):
    student = visit(f"/practice?homework={token(Assignment('Week 6', (), course='all'))}").click("start")
    expect(student.part("steps")).to_have_value(course.stops()[1].name)

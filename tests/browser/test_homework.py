import csv
from pathlib import Path

from playwright.sync_api import expect

from lsq.report.files.homework import Printer
from lsq.workspace.homework import Assignment
from tests.browser.driver import PHONE
from tests.teaching.test_homework import by_hand, zipped


def at_fifth_task(student):
    student.page.get_by_label("Student number").fill("7")
    student.page.get_by_label("Name").fill("Mei")
    student.click("start")
    for _ in range(4):
        student.click("next-task")
    return student


def downloaded(person, key):
    with person.page.expect_download() as download:
        person.page.locator(f".st-key-{key} button:visible").click()
    return Path(download.value.path()).read_bytes()


def test_from_a_link_to_the_gradebook(visit, server):
    teacher = visit("/teach?view=homework").enter("homework-title", "第5回")
    link = teacher.page.locator(".st-key-homework-link code").inner_text()

    student = visit(link.removeprefix(server.url), viewport=PHONE)
    assert "not an examination" in student.text()
    student.page.get_by_label("Student number").fill("００ １２３")
    student.page.get_by_label("Name").fill("山田 太郎")
    student.click("start").drag(0, 0, -40, "handle")
    expect(student.part("fit-line")).to_be_hidden()
    student.settle().click("next-task")
    cells = [float(cell) for cell in student.page.locator(".lsq-frame td").all_inner_texts()]
    answers = by_hand(cells[::2], cells[1::2]) | {"sum_xx": f"{sum(cells[::2]) ** 2:g}"}
    for part, text in answers.items():
        student.part(f"answer-{part}").locator("input").fill(text)
    student.page.reload()
    expect(student.settle().part("answer-intercept").locator("input")).to_have_value(answers["intercept"])
    student.click("next-task").click("next-task")
    expect(student.page.locator("h1")).to_be_in_viewport()
    student.click("next-task")
    student.part("pen").fill("dS/db1 = -2 sum(Y - b1 - b2 X)")
    assert "✓" not in student.press("pen-enter").text()
    student.part("pen").fill("sum(Y) = n b1 + b2 sum(X)")  # Typed, and never added.
    student.click("next-task")
    expect(student.page.get_by_text("Lines written: 2")).to_be_visible()
    assert student.clipped() == []
    hand_in = downloaded(student, "hand-in")

    pile = zipped({"yamada/a.txt": hand_in, "cut.txt": hand_in[:99]})
    teacher.page.locator("input[type=file]").set_input_files({"name": "all.zip", "mimeType": "", "buffer": pile})
    expect(teacher.page.get_by_text("all.zip/cut.txt")).to_be_visible()
    assert "(Σx)² for Σx²" in teacher.settle().text()
    _, row = csv.reader(downloaded(teacher, "gradebook").decode("utf-8-sig").splitlines())
    assert row[:2] + row[4:8] == ["'00123", "山田 太郎", "83", "0", "0", "33"]
    assert int(row[3]) > 0


def test_a_teachers_own_model_is_asked_about_set_and_marked_by_its_goals(visit, server):
    teacher = visit("/teach?view=homework").enter("homework-title", "Week 6")
    teacher.page.locator("[class*=st-key-homework-problem] input").fill("A model")
    teacher.changing(teacher.page.get_by_role("option", name="A model that I type").click)
    teacher.enter("homework-model", "<b>a</b>*x")
    expect(teacher.page.locator("p.fault")).to_contain_text("<")
    teacher.enter("homework-model", "kx2")
    expect(teacher.page.locator(".st-key-homework-link")).to_have_count(0)
    link = teacher.click("homework-offer-0").page.locator(".st-key-homework-link code").inner_text()

    student = at_fifth_task(visit(link.removeprefix(server.url), viewport=PHONE))
    for text in ("dS/dk = -2 sum(x^2 (y - k x^2))", "Σx²e = 0"):
        student.part("pen").fill(text)
        student.press("pen-enter")
    expect(student.part("milestone")).to_have_count(3)
    expect(student.part("milestone").last).to_be_visible()
    expect(student.part("hint")).to_be_hidden()
    assert "Find the k" in student.text() and "✓" not in student.text()
    assert student.clipped() == []
    hand_in = downloaded(student.click("next-task"), "hand-in")

    teacher.page.locator("input[type=file]").set_input_files({"name": "7.txt", "mimeType": "", "buffer": hand_in})
    expect(teacher.page.get_by_text("Students marked: 1")).to_be_visible()
    headings, row = csv.reader(downloaded(teacher.settle(), "gradebook").decode("utf-8-sig").splitlines())
    assert (headings[7], row[7]) == ("5. Derive: y = k*x^2", "67")


def test_a_printed_gap_has_its_box(visit):
    page = visit().page
    page.set_content(Printer(Assignment("Week 7", ("missing",)), "beta", "en").sheets(["A1"]))
    expect(page.locator("menclose").first).to_have_css("border-top-style", "solid")


def test_own_data_are_promised_only_while_each_student_gets_them(visit):
    teacher = visit("/teach?view=homework")
    promise = teacher.page.get_by_text("Each student gets their own data.")
    expect(promise).to_be_visible()
    teacher.page.locator("[class*=st-key-homework-numerical] input").click()
    teacher.changing(teacher.page.get_by_role("option", name="given sums").click)
    teacher.page.keyboard.press("Escape")
    teacher.changing(teacher.page.get_by_text("Set these on my table").click)
    expect(promise).to_have_count(0)

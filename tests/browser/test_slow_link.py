"""Whatever the student does before a reply has come is kept."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.stalling import resume, stall, stallable
from tests.browser.test_storage import edited, reloaded, type_y
from tests.browser.test_writing import enter


def choose_cars(student):
    student.reach(student.part("examples")).select_option("cars")
    return student


def test_edits_made_while_an_example_is_on_its_way_stay_in_the_students_table(visit):
    student = choose_cars(stall(edited(stallable(visit()))))
    type_y(student, "8", row=1)
    assert resume(student).column("y") == list("78545")
    assert "stayed" in student.text()
    assert reloaded(student).column("y") == list("78545")


def test_a_reply_does_not_change_the_table_under_a_cell_that_is_being_typed_in(visit):
    student = choose_cars(stall(edited(stallable(visit()))))
    student.cell(1, "y").fill("8")
    student.page.evaluate("resume()")
    student.page.wait_for_timeout(800)
    student.page.keyboard.type(".5\n")
    student.settle()
    assert student.column("y") == ["7", "8.5", *"545"]


def test_every_file_that_was_asked_for_arrives_once_and_whole(visit):
    student, files = stall(stallable(visit("/report"))), []
    student.page.on("download", lambda download: files.append(download))
    for kind in ("xlsx", "html", "tex"):
        student.page.locator(f".st-key-download-{kind} button").click()
    resume(student).enter("model-formula", "2*slope")
    assert sorted(file.suggested_filename for file in files) == ["report.html", "report.tex", "report.xlsx"]
    texts = [file.path().read_text("utf-8") for file in files if not file.suggested_filename.endswith("xlsx")]
    assert all("0.28" in text for text in texts)  # The slope's standard error is √0.08.


def test_a_saved_file_holds_the_cell_that_was_typed_last(visit):
    student = stall(stallable(visit("/data?x=1,2,3&y=2,4,5")))
    student.page.locator("tbody input[data-column='1']").first.fill("9")
    with student.page.expect_download() as download:
        student.page.get_by_role("button", name="Save as a file").click()
        resume(student)
    assert json.loads(download.value.path().read_bytes())["document"]["columns"][1]["cells"] == list("945")


def test_gaps_can_be_answered_ahead_of_their_verdicts(visit):
    student = stall(stallable(visit("/derivation?step=5&way=fill")))
    student.part("pen").focus()
    student.page.keyboard.type("n b1\nxy - b1 x - b2 x^2\n-")
    resume(student).page.keyboard.type("2x")
    expect(student.part("fill-progress")).to_contain_text("Gap 3 of")
    expect(student.part("pen")).to_have_value("-2x")


def test_a_wrong_answer_comes_back_to_be_mended(visit):
    expect(enter(visit("/derivation?step=4&way=fill"), "7n").part("pen")).to_have_value("7n")


@pytest.mark.parametrize("way", ["fill", "write"])
def test_half_a_line_survives_a_reload(visit, way):
    student = visit(f"/derivation?step=4&way={way}")
    student.part("pen").fill("dS/db1 = -2 sum(")
    expect(reloaded(student).part("pen")).to_have_value("dS/db1 = -2 sum(")


def test_a_failed_upload_names_its_cause_until_the_next(visit):
    student = visit("/data")

    def message_after(name):
        file = {"name": name, "mimeType": "", "buffer": b"x,y\n1,2\n2,5\n"}
        student.page.locator("input[type=file]").set_input_files(file)
        student.page.wait_for_selector(f".stFileChip[aria-invalid][aria-label^='{name}']")
        return message()

    def message():
        return student.page.locator(".stFileUploader").evaluate("box => getComputedStyle(box, '::after').content")

    assert "of a kind that is not read" in message_after("a.pdf")
    student.page.route("**/upload_file/**", lambda route: route.abort())
    assert "did not reach the server" in message_after("b.csv")
    student.page.unroute("**/upload_file/**")
    student.upload("c.csv", b"x,y\n1,2\n2,5\n")
    assert message() == "none"


def test_a_discussion_is_kept_as_it_is_written(visit):
    student = stallable(visit("/report")).toggle("layout")
    field = student.page.locator(".st-key-model-discussion textarea")
    stall(student)
    field.press_sequentially("The slope")
    student.page.wait_for_timeout(1500)
    field.press_sequentially(" is")
    student.page.evaluate("resume()")
    student.changing(lambda: field.press_sequentially(" small.", delay=60))
    student.page.wait_for_timeout(1500)
    reloaded(student.settle()).toggle("layout")
    expect(field).to_have_value("The slope is small.")


def test_a_file_that_was_not_made_before_the_page_was_left_is_reported(visit):
    student = stallable(visit("/report"))
    stall(student).page.locator(".st-key-download-xlsx button").click()
    student.reach(student.page.locator("a[data-page=board]")).click()
    assert "ask again" in resume(student).text()

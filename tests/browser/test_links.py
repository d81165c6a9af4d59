"""A link opened afresh gives what it names; a reload or Back never applies it again."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from lsq.session.addresses import follow
from lsq.workspace.state import Workspace


def query(student):
    return urlsplit(student.settle().page.url).query


def back(student):
    return student.changing(student.page.go_back)


def test_rows_added_to_a_shared_link_outlive_a_reload_and_back(visit):
    link = visit("/?x=1,2,3&y=2,4,5").press("share").part("link").input_value()
    student = visit("/?" + urlsplit(link).query)
    assert query(student) == ""
    for row, (x, y) in enumerate(["47", "59"], 3):
        student.cell(row, "x").fill(x)
        student.cell(row, "y").fill(y)
        student.page.keyboard.press("Enter")
    student.settle().go("Derivation").page.reload()
    student.settle().page.go_back()
    expect(student.part("table")).to_be_visible()
    assert student.settle().column("y") == list("24579")
    student.page.reload()
    assert student.settle().column("y") == list("24579")


def test_a_link_opened_again_gives_what_it_names(visit):
    student = visit("/practice?exercise=sums-12").click("another")
    assert query(student) == "exercise=sums-13"
    student.page.reload()
    thirteenth = student.settle().page.locator(".lsq-frame").inner_text()
    assert query(student) == "exercise=sums-13"
    student.page.goto("about:blank")
    assert student.open("/practice?exercise=sums-12").page.locator(".lsq-frame").inner_text() != thirteenth
    assert query(student) == "exercise=sums-12"

    student.open("/?x=1,2,3&y=2,4,5").cell(0, "y").fill("7")
    student.page.keyboard.press("Enter")
    assert student.settle().open("/?x=1,2,3&y=2,4,5").column("y") == list("245")
    student.page.reload()
    assert "kept on the Data page" in student.settle().text()
    assert student.press("open-replaced").column("y") == list("745")


def test_a_step_link_shows_its_step_to_a_student_who_had_the_whole_sheet(visit):
    student = visit("/derivation").press("options").toggle("whole")
    assert query(student) == ""
    expect(student.open("/derivation?step=5").page.locator("h1")).to_have_text("5. The normal equations")


@pytest.mark.parametrize(
    ("path", "label", "named"),
    [
        ("/derivation?lang=en&notation=ab", "Next →", "step=symbols"),
        ("/minimum", "3D bowl", "view=surface"),
        ("/uncertainty", "The formula", "view=derived"),
        ("/?example=cars", "Experiments", "experiment=origin"),
    ],
)
def test_the_address_names_what_is_on_screen(visit, path, label, named):
    student = visit(path)
    entries = student.page.evaluate("history.length")
    student.changing(student.page.get_by_text(label, exact=True).click)
    assert (query(student), student.page.evaluate("history.length")) == (named, entries)
    student.page.reload()
    assert query(student) == named == query(visit(student.page.url.removeprefix(student.url)))


def test_back_returns_to_the_step_that_was_left(visit):
    student = visit("/derivation?step=3").go("Board").go("Derivation").next_step()
    back(back(student))
    expect(student.page.locator("[aria-current=step]")).to_have_attribute("data-step", "3")
    assert query(student) == "step=3"


def test_sharing_sends_only_the_columns_in_use_and_names_them(visit):
    table = b"name,hours,score,email\nAiko,1,52,aiko@example.org\nBen,3,61,ben@example.org\nChen,4,75,c@example.org"
    student = visit("/data").upload("class.csv", table).use_data().press("share")
    expect(student.part("shared")).to_contain_text("the columns “hours”, “score”. Your other columns are not")
    shared = follow(dict(parse_qsl(urlsplit(student.part("link").input_value()).query)), Workspace(), "en").shown
    assert [(c.name, c.cells) for c in shared.table.columns] == [("hours", tuple("134")), ("score", ("52", "61", "75"))]
    with student.page.expect_download() as download:
        student.page.get_by_role("dialog").get_by_text("Save as a file").click()
    assert b"Aiko" not in download.value.path().read_bytes()

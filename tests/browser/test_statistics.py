import pytest
from playwright.sync_api import expect

from tests.browser.test_report import download
from tests.report.support import BOTH, SITES


def pasted(visit, columns):
    rows = ["\t".join(map(str, row)) for row in (columns, *zip(*columns.values()))]
    return visit("/data").paste("\n".join(rows)).use_data().go("Report")


def test_groups_and_a_test_from_paste_to_download(visit):
    student = pasted(visit, SITES)
    assert "“site” holds labels" in student.text()
    student.choose("groups", "2").changing(student.page.get_by_text("a test", exact=True).click)
    student.enter("model-level", "90")
    expect(student.page.locator(".lsq-results").first).to_contain_text("1.970 ± 0.079 mm/kg")
    report = download(student, ".st-key-download-html button").decode()
    assert all(words in report for words in ("equal slopes?", "90% interval", "Normal quantile plot"))
    assert "Comparing the groups" in student.go("Beyond").text()


def test_a_dragged_line_with_sigma_in_x_is_already_where_python_puts_it(visit):
    student = pasted(visit, BOTH).choose("weights", "2").choose("sigma_x", "3").go("Beyond")

    def ends():
        corners = student.part("fit-line").get_attribute("d")[1:].split("L")
        return [float(corner.split()[1]) for corner in (corners[0], corners[-1])]

    student.drag(3, 10, -90, release=False)
    student.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    previewed = ends()
    student.page.mouse.up()
    assert "when x is uncertain too" in student.settle().text()
    assert ends() == pytest.approx(previewed, abs=0.3)

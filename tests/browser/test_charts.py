"""The charts that are not dragged."""

import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.test_report import download

OUTSIDE = """chart => {
    const box = chart.getBoundingClientRect();
    const sticksOut = ({ left, right, top, bottom }) =>
        left < box.left - 1 || right > box.right + 1 || top < box.top - 2 || bottom > box.bottom + 2;
    return [...chart.querySelectorAll('text')].filter(text => sticksOut(text.getBoundingClientRect()))
        .map(text => text.textContent);
}"""


def test_a_point_names_its_row(visit):
    student = visit("/report?x=1,2,3&y=2,4,9")
    chart = student.part("figure")
    dots = chart.locator("svg svg .markers").first.bounding_box()
    student.page.mouse.move(dots["x"] + dots["width"] - 4, dots["y"] + 4)
    expect(chart.locator(".tooltip")).to_contain_text("3: 3, 9")
    student.page.mouse.move(0, 0)
    expect(chart.locator(".tooltip")).to_be_hidden()


@pytest.mark.parametrize(("path", "count"), [("/report", 1), ("/uncertainty?view=own", 3)])
def test_a_chart_is_described_fits_a_phone_and_needs_no_plotly(visit, path, count):
    student = visit(path, viewport={"width": 320, "height": 700}, locale="ja-JP")
    expect(student.part("figure")).to_have_count(count)
    for chart in student.part("figure").all():
        assert chart.get_by_role("img").first.get_attribute("aria-label")
        assert chart.evaluate(OUTSIDE) == []
    assert [url for url in student.requests if "plotly" in url.lower()] == []


def test_a_large_table_is_saved_in_few_elements(visit):
    rows = "\n".join(f"{k},{3 * k + k * k % 7}" for k in range(3000))
    student = visit("/data").upload("large.csv", f"x,y\n{rows}".encode()).click("use-in-report")
    expect(student.part("figure")).to_contain_text("All 3,000 points are fitted")
    svg = ElementTree.fromstring(download(student, "[data-lsq=download-svg]"))
    assert len(list(svg.iter())) < 100 and "All 3,000 points are fitted" in "".join(svg.itertext())
    assert struct.unpack(">II", download(student, "[data-lsq=download-png]")[16:24]) == (2400, 1800)

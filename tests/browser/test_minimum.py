import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("query", ["", "?x=2020,2021,2023&y=10,11,12"])
def test_board_and_map_move_each_other_before_release(visit, query):
    student = visit(f"/minimum{query}")
    assert ("too thin" in student.text()) == bool(query)
    for grip, follower in [("handle", "[data-lsq=bowl-dot]"), ("bowl-dot", ".mine[d]"), ("point", ".contour")]:
        before = student.page.locator(f".lsq-canvas {follower}").first.bounding_box()
        student.drag(0, 20, 25, grip, release=False)
        assert student.page.locator(f".lsq-canvas {follower}").first.bounding_box() != before
        student.page.mouse.up()
        student.settle()
    (x, y), bottom = student.centre("bowl-dot"), student.page.locator(".lsq-map path.bottom").bounding_box()
    student.drag(0, bottom["x"] + 6 - x, bottom["y"] + 6 - y, "bowl-dot")
    assert student.settle().value("my-rss") == pytest.approx(student.value("rss"), rel=0.01)


def test_the_surface_and_the_rivals(visit):
    student = visit("/minimum?x=1,1,2,2&y=1,2,2,3")
    student.page.get_by_text("3D bowl").click()
    expect(student.page.locator(".stPlotlyChart canvas").first).to_be_visible()
    student.page.get_by_text("Other meanings").click()
    expect(student.page.get_by_text("The answer is not unique")).to_be_visible()
    expect(student.page.locator("path.rival")).to_be_visible()
    assert all(url.removeprefix("blob:").startswith(student.url) for url in student.requests)

from playwright.sync_api import expect

from tests.browser.driver import PHONE


def test_on_a_phone_the_iterations_step_without_the_server_and_stay_in_view(visit):
    student = visit("/beyond?lesson=logarithms", viewport=PHONE, has_touch=True, is_mobile=True)
    walk, reruns = student.part("iterations"), student.reruns
    onward, squares = walk.locator("[data-lsq=walk-next]"), []
    while onward.get_attribute("aria-disabled") == "false":
        onward.tap()
        squares.append(float(walk.locator("[data-lsq=walk-figure]").inner_text().split()[-1]))
        assert student.settle().clipped() == []
    assert squares == sorted(squares, reverse=True) and squares[-1] == 0.1374
    assert student.reruns == reruns
    walk.locator(".lsq-line").last.scroll_into_view_if_needed()
    for mark in ("path.mine", "path.trail"):
        expect(walk.locator(f"{mark}:visible")).to_be_in_viewport()
    expect(student.part("logarithms")).to_contain_text("Fit y itself")

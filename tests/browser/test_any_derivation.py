from playwright.sync_api import expect

from tests.browser.driver import PHONE

WAITING = ".lsq-walk[data-waiting]"


def read_iterations(student):
    walk = student.part("iterations")
    walk.scroll_into_view_if_needed()
    expect(student.page.locator(WAITING)).to_have_count(0)
    student.settle()
    return walk


def test_the_iterations_wait_until_they_are_near_and_then_follow_an_edit(visit):
    student = visit("/beyond?x=1,2,3,4&y=8,4,2,1&model=A*exp(-x/tau)")
    walk = read_iterations(student)
    walk.locator("[data-lsq=walk-next]").click()
    before = walk.locator("[data-lsq=walk-figure]").inner_text()

    student.cell(1, "y").click()
    student.cell(1, "y").fill("5")
    student.page.keyboard.press("Enter")
    expect(student.page.locator(WAITING)).to_have_count(1)
    expect(read_iterations(student).locator("[data-lsq=walk-figure]")).not_to_have_text(before)
    expect(walk.locator("nav b")).to_contain_text("Iteration 1")

    student.page.keyboard.press("Control+z")
    expect(walk.locator("[data-lsq=walk-figure]")).to_have_text(before)


def test_on_a_phone_the_iterations_step_without_the_server_and_stay_in_view(visit):
    student = visit("/beyond?lesson=logarithms", viewport=PHONE, has_touch=True, is_mobile=True)
    walk = read_iterations(student)
    reruns = student.reruns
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


def test_on_a_phone_a_linear_model_ends_in_formulas_and_keeps_a_sheet_of_its_own(visit):
    student = visit("/beyond?view=curve", viewport=PHONE)
    expect(student.page.get_by_text("Give each sum a letter")).to_be_visible()
    assert student.clipped() == []
    expect(student.click("write-model").part("pen")).to_be_in_viewport()
    expect(student.part("question")).to_contain_text("c₀, c₁ and c₂")
    student.part("pen").fill("dS/dc0 = -2 sum(y - c0 - c1 x - c2 x^2)")
    expect(student.press("pen-enter").part("written")).to_have_attribute("data-verdict", "right")
    expect(student.page.get_by_text("Give each sum a letter")).to_have_count(0)

    student.open("/beyond?model=a*x%2Bb*x^2")
    assert student.clipped() == []
    expect(student.click("write-model").part("milestone")).to_have_count(6)
    expect(student.part("written")).to_have_count(0)
    student.open("/beyond?view=curve").click("write-model")
    expect(student.part("written")).to_have_count(1)


def test_a_print_has_the_iterations_or_says_how_to_include_them(visit):
    student = visit("/beyond?x=1,2,3,4&y=8,4,2,1&model=A*exp(-x/tau)", viewport={"width": 1280, "height": 400})
    note = student.page.get_by_text("are not in this print")
    expect(note).to_be_hidden()
    student.page.emulate_media(media="print")
    expect(note).to_be_visible()
    student.page.emulate_media(media="screen")
    walk = read_iterations(student)
    student.page.emulate_media(media="print")
    expect(note).to_be_hidden()
    expect(walk.locator("nav b")).to_be_visible()

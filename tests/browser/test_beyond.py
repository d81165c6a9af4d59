from playwright.sync_api import expect

from tests.browser.driver import PHONE


def test_the_lessons(visit):
    student = visit("/beyond").click("lesson-cars")
    assert "≈ 0.09996" in student.text()
    student.click("lesson-japan")
    expect(student.page.locator(".st-key-plane canvas").first).to_be_visible()
    assert "altitude (m)" in student.page.locator(".lsq-grid").inner_text()
    student.click("lesson-anscombe-1").page.locator(".st-key-degree input").focus()
    student.changing(lambda: student.page.keyboard.press("End"))
    assert "S = 0 over 11 points" in student.text()
    assert student.clipped() == []


def test_dependent_columns_are_named(visit):
    student = visit("/data").paste("C,y,F\n0,1,32\n10,3,50\n20,4,68\n30,8,86").use_data().go("Beyond")
    student.changing(student.page.get_by_text("Multiple regression").click)
    assert "“F” is an exact linear function of “C”" in student.text()


def test_a_long_table_keeps_its_outlier_and_says_what_is_drawn(visit):
    rows = "\n".join(f"{k},{999 if k == 77 else k % 3}" for k in range(2500))
    student = visit("/data").paste(rows).use_data().go("Report").click("group-model").toggle("model-through_origin")
    text = student.go("Beyond").text()
    assert "a sample of them is drawn" in text
    assert "your report uses another model" in text
    expect(student.page.locator(".st-key-curve .ytick").last).to_contain_text("00")


def test_on_a_phone_a_lesson_keeps_own_data_fits_and_scrolls(visit):
    student = visit("/?x=1,2,3,4&y=7,9,8.5,9", viewport=PHONE, has_touch=True, is_mobile=True)
    student.page.get_by_test_id("stExpandSidebarButton").click()
    student.go("Beyond")
    expect(student.page.get_by_role("link", name="Practice")).not_to_be_in_viewport()
    assert student.click("lesson-anscombe-1").clipped() == []
    expect(student.page.locator(".st-key-curve .point")).to_have_count(11)
    student.swipe(200, 500, 200)
    student.page.wait_for_function("document.querySelector('.stMain').scrollTop > 100")
    student.page.reload()
    assert "over 4 points" in student.settle().press("give-back").text()

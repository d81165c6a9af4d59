from playwright.sync_api import expect

from tests.browser.driver import PHONE


def enter(student, *lines):
    for line in lines:
        student.part("pen").fill(line)
        student.part("pen").press("Enter")
    return student.settle()


def verdicts(student):
    return student.settle().part("written").evaluate_all("rows => rows.map(row => row.dataset.verdict)")


def test_a_derivation_is_written_corrected_kept_and_printed(visit):
    student = visit("/derivation").press("way-write")
    enter(student, "dS/db1 = -2 sum(y - b1 - b2 x)", "ΣY = nβ₁ + β₂ΣX", "ΣXΣY = ΣXY", "b2 = Sxy/Sxx")
    assert verdicts(student) == ["right", "right", "wrong", "early"]
    expect(student.part("written").nth(2)).to_contain_text("the left is 300 and the right is 66")
    student.part("edit-line").nth(2).click()
    expect(student.part("pen")).to_have_value("ΣXΣY = ΣXY")
    enter(student, "ΣXY = b1ΣX + b2ΣX²")
    student.part("edit-line").nth(2).click()
    enter(student.press("sheet-insert"), "dS/db2 = -2ΣXe")
    expect(student.press("hint").page.locator(".lsq-hint")).to_contain_text("Divide the first normal equation")
    enter(student, "b1 = ybar - b2 xbar", "<b>oops")
    student.part("edit-line").last.click()
    student.press("sheet-remove").page.reload()
    expect(student.part("ending")).to_have_text("You have derived the least-squares line.")
    assert verdicts(student) == ["right"] * 6
    student.page.emulate_media(media="print")
    expect(student.part("pen")).to_be_hidden()
    expect(student.part("written").last).to_be_visible()


def test_a_line_is_tapped_out_on_a_phone(visit):
    student = visit("/derivation", viewport=PHONE, has_touch=True, is_mobile=True).press("way-write")
    for key in ["Σ", "Xᵢ", "=", "n", "β₁", "⌫", "X̄"]:
        student.page.locator(".palette button", has_text=key).tap()
    expect(student.part("pen")).to_have_value("ΣXᵢ=nX̄")
    expect(student.part("pen-preview").locator(".katex")).to_be_visible()
    student.part("pen-enter").tap()
    assert verdicts(student) == ["right"]
    student.part("sheet-previous").tap()
    expect(student.part("pen")).to_have_value("ΣXᵢ=nX̄")
    assert student.clipped() == []


def test_a_step_is_filled_in_and_its_progress_is_kept(visit):
    student = visit("/derivation?step=4").press("way-fill")
    expect(student.part("fill-progress")).to_contain_text("Gap 1 of")
    expect(enter(student, "7n").part("fill-feedback")).to_contain_text("yours is 35")
    expect(student.press("fill-choices").part("fill-choice").first).to_be_visible()
    student.press("fill-show").page.reload()
    expect(student.part("fill-progress")).to_contain_text("Gap 2 of")
    expect(student.press("fill-again").part("fill-progress")).to_contain_text("Gap 1 of")

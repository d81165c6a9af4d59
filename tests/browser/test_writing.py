from playwright.sync_api import expect

from tests.browser.driver import PHONE

SAFARI = {"width": 390, "height": 664}
"""What an iPhone leaves for the page between its browser's bars."""
IS_UNCOVERED = """element => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 20, top + 8));
}"""


def enter(student, *lines):
    for line in lines:
        student.part("pen").fill(line)
        student.part("pen").press("Enter")
    return student.settle()


def verdicts(student):
    return student.settle().part("written").evaluate_all("rows => rows.map(row => row.dataset.verdict)")


def test_a_derivation_is_written_corrected_kept_and_printed(visit):
    student = visit("/derivation").choose("steps", "write")
    enter(student, "dS/db1 = -2 sum(y - b1 - b2 x)", "ΣY = nβ₁ + β₂ΣX", "ΣXΣY = ΣXY", "b2 = Sxy/Sxx")
    assert verdicts(student) == ["right", "right", "wrong", "early"]
    expect(student.part("written").nth(2)).to_contain_text("the left is 300 and the right is 66")
    student.part("edit-line").nth(2).click()
    expect(student.part("pen")).to_have_value("ΣXΣY = ΣXY")
    enter(student, "ΣXY = b1ΣX + b2ΣX²")
    student.part("edit-line").nth(2).click()
    enter(student.press("sheet-insert"), "dS/db2 = -2ΣXe")
    expect(student.press("hint").page.locator(".lsq-hint")).to_contain_text("Solve that normal equation for β₁")
    enter(student, "b1 = ybar - b2 xbar", "<b>oops")
    student.part("edit-line").last.click()
    student.press("sheet-remove").page.reload()
    expect(student.part("ending")).to_have_text("You have derived the least-squares line.")
    assert verdicts(student) == ["right"] * 6
    student.page.emulate_media(media="print")
    expect(student.part("pen")).to_be_hidden()
    expect(student.part("written").last).to_be_visible()


def test_a_line_is_tapped_out_on_a_phone(visit):
    student = visit("/derivation", viewport=PHONE, has_touch=True, is_mobile=True).choose("steps", "write")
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
    student = visit("/derivation?step=3").next_step()
    expect(student.part("fill-progress")).to_contain_text("Gap 1 of")
    expect(enter(student, "7n").part("fill-feedback")).to_contain_text("175 with your answer, and should be 10")
    assert "Chain rule" not in student.text()
    expect(student.press("fill-help").part("fill-hint")).to_contain_text("Chain rule")
    expect(student.press("fill-help").part("fill-choice").first).to_be_visible()
    student.press("fill-help").page.reload()
    expect(student.part("fill-progress")).to_contain_text("Gap 2 of")
    expect(student.press("fill-again").part("fill-progress")).to_contain_text("Gap 1 of")


def test_on_a_phone_the_gap_and_its_field_stay_in_view_and_the_step_leads_on(visit):
    student = visit("/derivation?step=5&way=fill", viewport=SAFARI)
    for answer in ["7n", "n b1", "xy - b1 x - b2 x^2", "1"]:
        enter(student, answer)
        assert student.page.locator(".lsq-fill .lsq-line").last.evaluate(IS_UNCOVERED), answer
        expect(student.part("fill-help")).to_be_in_viewport(ratio=1)
    expect(student.part("next-step")).not_to_have_class("primary")
    expect(enter(student, "b1 Σx + b2 Σx²").part("next-step")).to_have_class("primary")
    assert "step=6" in student.press("next-step").page.url


def test_on_a_phone_the_sheet_opens_in_view_and_each_verdict_is_seen(visit):
    student = visit("/derivation", viewport=SAFARI).choose("steps", "write")
    expect(student.part("pen")).to_be_in_viewport(ratio=1)
    enter(student, *["ΣXΣY = ΣXY"] * 6)
    expect(student.part("hint")).to_be_in_viewport(ratio=1)
    student.part("edit-line").first.click()
    enter(student, "ΣX = xbar")
    assert student.part("written").first.evaluate(IS_UNCOVERED)


def test_options_offer_only_what_works_and_close_on_a_click_elsewhere(visit):
    student = visit("/derivation?step=3&way=fill").press("options")
    expect(student.part("fractions")).to_be_visible()
    expect(student.part("every-why")).to_be_hidden()
    expect(student.press("previous-step").part("fractions")).to_be_hidden()


def test_each_problem_has_its_own_sheet_and_leads_to_the_next(visit):
    student = enter(visit("/derivation?way=write"), "n = n").choose("steps", "origin_1").choose("steps", "origin-write")
    expect(student.part("question")).to_contain_text("must pass through the origin")
    expect(student.part("given").locator(".katex")).to_have_count(1)
    assert verdicts(student) == []
    expect(student.press("hint").page.locator(".lsq-hint .katex")).to_have_count(0)
    expect(student.press("hint").page.locator(".lsq-hint .katex")).to_have_count(1)
    enter(student, "dS/db2 = -2Σx(y - b2 x)", "Σxy = b2 Σx²", "b2 = Σxy/Σx²").page.reload()
    expect(student.part("ending")).to_have_text("You have derived the least-squares solution.")
    expect(student.press("next-step").part("steps")).to_have_value("weighted_1")
    student.choose("steps", "origin_1").choose("steps", "origin-write").press("sheet-clear").press("sheet-clear")
    assert verdicts(student) == []
    assert verdicts(student.choose("steps", "write")) == ["right"]


def test_a_problem_is_read_to_its_end_and_comes_back_after_another_page(visit):
    student = visit("/derivation?problem=origin").choose("steps", "origin_3").go("Minimum")
    student.page.go_back()
    expect(student.page.locator("h1")).to_contain_text("3. ")
    expect(student.choose("steps", "origin-write").page.locator("h1")).to_have_text("A line through the origin")
    expect(student.open("/derivation").part("steps")).to_have_value("why")


def test_the_palette_edits_whole_symbols_and_fits_the_smallest_phone(visit):
    student = visit("/derivation?way=write", viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
    for key in ["β₂", "Xᵢ", "←", "□", "→", "="]:
        student.page.locator(".palette button", has_text=key).tap()
    expect(student.part("pen")).to_have_value("β\u0302₂Xᵢ=")
    for key in ["cursor-left", "cursor-left", "erase"]:
        student.part(f"palette-{key}").tap()
    expect(student.part("pen")).to_have_value("Xᵢ=")
    boxes = [key.bounding_box() for key in student.page.locator(".palette button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert len({box["y"] for box in boxes}) == 5
    assert student.clipped() == []

import random

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
OPENING = (["x", "y"], list("12345"), list("24545"))


def keys(student, *presses):
    for press in presses:
        student.page.keyboard.press(press)
    return student.settle()


def heading(student, role):
    return student.page.locator(f".lsq-table thead input[data-role={role}]")


def contents(student):
    return [heading(student, role).input_value() for role in "xy"], student.column("x"), student.column("y")


def paste(student, target, text):
    student.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    student.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    target.focus()
    return keys(student, "ControlOrMeta+v")


def notice(student):
    return student.page.locator(".lsq-table .notice").inner_text()


def test_typing_replaces_and_the_arrows_move_on(visit):
    student = visit()
    student.cell(0, "x").click()
    keys(student, *"10", "ArrowRight", *"21", "ArrowDown", "7", "ArrowLeft", "8", "ArrowUp", "ArrowUp", "t", "Enter")
    assert contents(student) == (["t", "y"], ["10", "8", *"345"], ["21", "7", *"545"])


def test_a_second_click_or_f2_edits_the_text(visit):
    student = visit()
    student.cell(0, "y").click()
    keys(student, "F2", "0", "ArrowLeft", "ArrowLeft", "1", "Enter")
    student.cell(1, "y").click(position={"x": 5, "y": 10})
    keys(student, "3", "ArrowRight", "5", "Enter", "9", "Enter")
    assert student.column("y") == ["120", "345", "9", "4", "5"]


def test_undo_redo_escape_and_paste_leave_the_cell_selected(visit):
    student = visit()
    student.cell(1, "y").click()
    for steps in (["9", "Enter", "ArrowUp", "Control+z"], ["Control+z", "Control+y"], ["F2", "9", "Escape"]):
        keys(keys(student, *steps), "6", "Enter", "ArrowUp")
        assert student.column("y") == list("26545")
    assert keys(student, "9", "Control+z").column("y") == list("26545")
    assert paste(student, student.cell(1, "y"), "12\r\n").column("y")[1] == "12"
    assert keys(student, "7", "Enter").column("y") == list("27545")


@pytest.mark.parametrize("key", ["Enter", "Escape", "ArrowDown"])
def test_a_key_that_ends_japanese_input_in_safari_is_not_ours(visit, key):
    student = visit()
    for field in (heading(student, "x"), student.cell(1, "y")):
        field.click()
        student.page.keyboard.insert_text("長さ")
        field.dispatch_event("keydown", {"key": key, "keyCode": 229, "isComposing": False})
        keys(student, "m", "Tab")
        expect(field).to_have_value("長さm")
    assert student.column("x") == list("12345")


def test_a_double_click_or_tap_deletes_one_row(visit):
    student = visit()
    student.page.get_by_label("Delete row 2").dblclick()
    assert student.settle().column("x") == list("1345")
    student = visit(**TOUCH)
    cross = student.page.get_by_label("Delete row 2")
    cross.scroll_into_view_if_needed()
    box = cross.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    for _ in range(2):
        student.page.touchscreen.tap(box["x"] + 22, box["y"] + 22)
    assert student.settle().column("x") == list("1345")


def test_delete_removes_a_point_just_dragged_or_added(visit):
    student = visit()
    student.drag(1, 0, 40)
    assert keys(student, "Delete").column("x") == list("1345")
    x, y = student.centre("point", 0)
    student.page.mouse.click(x + 200, y + 40)
    assert student.settle().part("point").count() == 5
    assert keys(student, "Delete", "Delete").column("x") == list("1345")
    student.drag(0, 0, 40)
    student.cell(2, "y").click()
    assert keys(student, "Delete", "7", "Enter").column("x") == list("1345")


def test_a_slip_is_a_tap_and_a_lingering_press_is_a_drag(visit):
    student = visit(**TOUCH)
    screen = student.page.context.new_cdp_session(student.page)

    def touch(x, y, seconds):
        """The events carry their own times, so a busy machine cannot make a tap linger."""
        start = student.page.evaluate("Date.now()") / 1000
        for kind, points, delay in [
            ("touchStart", [{"x": x, "y": y}], 0),
            ("touchMove", [{"x": x + 3, "y": y + 4}], seconds),
            ("touchEnd", [], seconds),
        ]:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + delay})
        return student.settle()

    x, y = student.centre("point", 0)
    assert contents(touch(x, y, 0.1)) == OPENING
    assert touch(x + 100, y + 40, 0.1).part("point").count() == 6
    assert 1.8 < float(touch(x, y, 0.7).column("y")[0]) < 2


def test_the_number_pad_gains_a_minus_an_exponent_and_next(visit):
    student = visit(**TOUCH, locale="de-DE")
    student.cell(4, "y").tap()
    expect(student.cell(4, "y")).to_have_attribute("inputmode", "decimal")
    for key in ["minus", "1", "point", "5", "exponent", "minus", "2", "next", "6", "next", "minus", "7", "next"]:
        if key.isdigit():
            student.page.keyboard.press(key)
        else:
            student.part(f"pad-{key}").tap()
    assert student.settle().column("y")[4:] == ["-1.5e-2", "-7"]
    assert student.part("point").count() == 6
    expect(student.cell(6, "x")).to_be_focused()


def test_a_block_with_headings_is_a_new_table_in_one_undo_step(visit):
    student = visit()
    for text in (
        "L (m)\tT (s)\r\n0.5\t1.4\r\n1.0\t2.0\r\n",
        "L\tT\nm\t[s]\n0.5\t1.4\n1.0\t2.0",
        '"L\n(m)"\t\tT (s)\t\n0.5\t\t1.4\t\n1.0\t\t2.0\t\n\t\t\t\n',
    ):
        for target in (heading(student, "x"), student.cell(0, "x")):
            assert contents(paste(student, target, text)) == (["L (m)", "T (s)"], ["0.5", "1.0"], ["1.4", "2.0"])
            assert "replaced" in notice(student)
            assert contents(keys(student, "Control+z")) == OPENING
            assert not notice(student)


def test_bare_rows_replace_an_example_but_only_correct_ones_own(visit):
    student = visit("/?example=cars")
    paste(student, student.cell(0, "x"), "1\t7\n2\t8\n3\t9")
    assert contents(student) == (["x", "y"], list("123"), list("789"))
    assert paste(student, student.cell(0, "x"), "1\t5\n2\t6").column("y") == list("569")
    assert "From row 3 on" in notice(student)
    paste(student, heading(student, "y"), "T (s)\n\n4\n3\n2")
    assert contents(student) == (["x", "T (s)"], [*"123", ""], ["", *"432"])
    assert contents(paste(student, heading(student, "x"), "1\t5\n2\t6")) == (["x", "T (s)"], list("12"), list("56"))


def test_a_word_a_gap_and_a_decimal_comma_stay_in_their_rows(visit):
    student = visit()
    for row, role, text, x, y in [
        (0, "y", "n/a\n23.4\n25.9", list("12345"), ["n/a", "23.4", "25.9", "4", "5"]),
        (2, "y", "n/a\n\n7", list("12345"), ["2", "4", "n/a", "", "7"]),
        (0, "x", "\t7\n\t8", list("12345"), list("78545")),
        (0, "y", "\t7\n\t8", list("12345"), list("78545")),
        (0, "x", "1,5\n2,5", ["1,5", "2,5", *"345"], list("24545")),
    ]:
        assert contents(paste(student, student.cell(row, role), text)) == (["x", "y"], x, y)
        keys(student, "Control+z")


def test_a_block_that_would_lose_something_is_refused(visit):
    student = visit()
    for role, text, reason in [
        ("x", "1\t2\t3\n4\t5\t6", "3 columns"),
        ("y", "1\t2\n4\t5", "first column"),
        ("x", "Pendulum\t\nL\tT\n1\t2", "headings"),
        ("x", "L,T\n1,2\n3,4", "tabs"),
    ]:
        assert contents(paste(student, heading(student, role), text)) == OPENING
        assert reason in notice(student)


def test_every_pasted_number_lands_in_its_cell(visit):
    student, draw = visit(), random.Random(10)
    forms = ["{}", "-{}.50", "{},5", "{}e-3", "−{}", "{}×10⁻³", "１{}"]
    for _ in range(8):
        x, y = ([draw.choice(forms).format(draw.randrange(99)) for _ in range(4)] for _ in "xy")
        names = draw.choice([["1/T (1/K)", "ln k"], ["2θ", "強度"], []])
        lines = ["\t".join(line) + draw.choice(["", "\t"]) for line in [names, *zip(x, y)] if line]
        before = contents(student)[0]
        paste(student, heading(student, "x"), draw.choice(["\n", "\r\n"]).join(lines))
        assert contents(student) == (names or before, x, y)


def test_a_changed_example_loses_its_caption_and_credit_and_the_axes_hold_still(visit):
    student = visit("/?example=anscombe-3")
    axes = student.page.locator(".lsq-plot .axes").inner_html()
    student.drag(2, 0, 150)
    assert "outlier tilts" not in student.settle().text()
    assert "1973" not in student.text()
    assert student.page.locator(".lsq-plot .axes").inner_html() == axes
    assert "outlier tilts" in student.press("undo").text()
    assert "1973" in student.text()


def assert_my_line_is_on_the_plot(student):
    line, frame = student.part("my-line"), student.page.locator(".lsq-plot .frame")
    line, frame = (
        part.evaluate("path => { const b = path.getBBox(); return [b.y, b.y + b.height] }") for part in (line, frame)
    )
    assert line[0] <= frame[1]
    assert line[1] >= frame[0]


def test_my_line_follows_years_typed_over_the_opening_points(visit):
    student = visit()
    student.cell(0, "x").click()
    for year in range(2020, 2025):
        keys(student, *str(year), "Enter")
    assert_my_line_is_on_the_plot(student.open("/derivation"))
    assert student.value("my-slope") == 0


def test_my_line_cannot_be_slid_off_the_plot(visit):
    student = visit("/?x=1,2,3,4&y=1,2,8,9").press("try-mine")
    (left, y), (right, _) = student.centre("handle", 0), student.centre("handle", 1)
    student.page.mouse.move((left + right) / 2, y)
    student.page.mouse.down()
    student.page.mouse.move((left + right) / 2, 2, steps=3)
    student.page.mouse.up()
    assert student.settle().value("my-intercept") > 9
    assert_my_line_is_on_the_plot(student)
    assert_my_line_is_on_the_plot(student.press("refit"))


def test_a_narrow_cell_shows_the_whole_of_a_number_whose_end_gives_its_size(visit):
    student = visit("/?x=1,2,3&y=1.23456789e-19,123456789012345,0.000000000012", viewport={"width": 768, "height": 900})
    shown = """input => getComputedStyle(input.parentElement, '::after').content.replace(/["\\u200b]/g, '')"""
    texts = [student.cell(row, "y").evaluate(shown) for row in range(3)]
    assert texts == ["1.23456789e−19", "123456789012345", "0.000000000012"]
    assert student.page.locator("td[data-whole]").evaluate_all(
        "all => all.every(td => td.scrollWidth <= td.offsetWidth)"
    )


def test_the_page_after_a_full_one_is_named_for_its_blank_row(visit):
    pager = visit("/?example=cars").page.locator(".lsq-table .pager")
    expect(pager.locator("span")).to_have_text("Rows 1–50 of 50")
    pager.locator("button").last.click()
    expect(pager.locator("span")).to_have_text("new row")


def test_the_keypad_covers_no_cell_and_the_tapped_cell_holds_still(visit):
    student = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    student.cell(4, "y").scroll_into_view_if_needed()
    for row in (2, 3, 1, 0):
        cell = student.cell(row, "y")
        before = cell.bounding_box()["y"]
        cell.tap()
        expect(cell).to_be_focused()
        above = student.cell(row - 1, "y") if row else student.page.locator(".lsq-table thead input").last
        upper, keys, own = (one.bounding_box() for one in (above, student.part("pad-minus"), cell))
        assert upper["y"] + upper["height"] - 1 <= keys["y"] <= own["y"] - keys["height"] + 1
        assert abs(own["y"] - before) <= 2

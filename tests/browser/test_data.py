import json

from playwright.sync_api import expect

HOSTILE = ["<b>x</b> $a_1$", "**y** =1+1"]


def test_a_paste_is_previewed_questioned_and_undone_in_one_step(visit):
    student = visit("/data").paste("\t".join(HOSTILE) + "\n1\t1,234\n2\t?\n3\t3,456\n")
    assert "Does “1,234” mean 1234" in student.text()
    student.click("answer-comma")
    assert f"3\t{HOSTILE[1]}: “?” is not a number" in student.text()
    expect(student.page.locator("[data-lsq=figure] .name.x")).to_have_text(HOSTILE[0])
    student.use_data()
    assert student.column("y") == ["1.234", "?", "3.456"]
    assert student.page.locator(".lsq-plot .name").all_text_contents() == [f"X: {HOSTILE[0]}", f"Y: {HOSTILE[1]}"]
    assert student.press("undo").value("slope") == 0.6


def test_a_failed_import_changes_nothing(visit):
    student = visit("/data").paste("no numbers here")
    assert "Nothing was changed. No table" in student.text()
    assert student.go("Board").value("slope") == 0.6


def test_a_share_link_and_a_file_reproduce_the_work(visit):
    sender = visit("/").choose("examples", "forbes")
    sender.open("/derivation?step=7&notation=lab&lang=ja").press("share")
    expect(sender.page.locator(".lsq-share img")).to_be_visible()
    receiver = visit(sender.part("link").input_value().removeprefix(sender.url))
    assert receiver.page.locator("h1").inner_text() == sender.page.locator("h1").inner_text()
    assert receiver.value("slope") == sender.value("slope") != 0.6
    with sender.page.expect_download() as download:
        sender.page.locator(".lsq-share button").nth(1).click()
    data = download.value.path().read_bytes()
    assert json.loads(data)["version"] == 3
    opener = visit("/data").upload("work.lsq.json", data).use_data()
    assert opener.value("slope") == sender.value("slope")


def test_a_second_paste_and_another_language_replace_the_menus(visit):
    student = visit("/data").paste("a,b\n1,2\n2,4\n3,7").paste("c,d\n1,2\n2,4\n3,7")
    student.reach(student.part("language")).select_option("ja")
    assert student.settle().use_data().page.locator(".lsq-plot .name").all_text_contents() == ["X：c", "Y：d"]


def test_the_student_picks_a_table_a_range_and_a_heading_row_on_the_grid(visit):
    student = visit("/data").paste("Steel\nt,d\n1,2\n2,4\n3,7\n\nBrass\nt,d,s\n1,5,1\n2,8,0\n3,11,1\n4,<b>,1")
    assert "There are 2 tables" in student.text()
    student.changing(student.page.get_by_text("2. Brass").click)
    used = student.page.locator(".lsq-sheet .used")
    assert used.all_text_contents() == ["1", "5", "2", "8", "3", "11"]
    assert "“<b>” is not a number. It stays in your table as row 4" in student.text()
    student.page.locator("[class*=st-key-preview-sigma] input").click()
    assert "Rows left out: 2" in student.changing(student.page.get_by_role("option", name="3. s").click).text()
    assert "not a range" in student.enter("range", "B").text()
    student.enter("range", "A3:B5").enter("heading-row", "3")
    assert used.all_text_contents() == ["2", "4", "3", "7"]
    assert student.use_data().value("slope") == 3


def test_an_encoding_is_offered_only_for_a_file_that_is_not_utf_8(visit):
    student = visit("/data").upload("a.csv", "t (秒),x\n1,2\n2,4\n3,7".encode("cp932"))
    assert "t (秒)" in student.text()
    for encoding, is_legible in (("Windows-1252", False), ("Shift-JIS", True)):
        student.page.locator("[class*=st-key-encoding] input").click()
        text = student.changing(student.page.get_by_role("option", name=encoding).click).text()
        assert ("t (秒)" in text) == is_legible
    assert "Text encoding" not in student.paste("t (秒),x\n1,2\n2,4\n3,7").text()


def test_an_empty_file_is_named(visit):
    student = visit("/data")
    student.page.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b""})
    expect(student.page.get_by_text("The file is empty")).to_be_visible()


def test_a_menu_that_loads_late_does_not_change_the_columns(visit):
    student, held = visit("/"), []
    student.page.route("**/static/js/Selectbox*", lambda request: held.append(request))
    student.page.goto(f"{student.url}/data")
    student.page.wait_for_selector("[data-lsq=shell][data-synced=true]", state="attached")
    (menu,) = held
    menu.continue_()
    assert student.settle().paste("no numbers here").go("Board").value("slope") == 0.6

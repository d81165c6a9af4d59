import json

from playwright.sync_api import expect

HOSTILE = ["<b>x</b> $a_1$", "**y** =1+1"]


def test_a_paste_is_previewed_questioned_and_undone_in_one_step(visit):
    student = visit("/data").paste("\t".join(HOSTILE) + "\n1\t1,234\n2\t?\n3\t3,456\n")
    assert "Does “1,234” mean 1234" in student.text()
    student.click("answer-comma")
    assert f"3\t{HOSTILE[1]}: “?” is not a number" in student.text()
    expect(student.page.locator(".stPlotlyChart .xtitle")).to_have_text(HOSTILE[0])
    student.use_data()
    assert student.column("y") == ["1.234", "?", "3.456"]
    assert student.page.locator(".lsq-plot .name").all_text_contents() == HOSTILE
    assert student.press("undo").value("slope") == 0.6


def test_a_failed_import_changes_nothing(visit):
    student = visit("/data").paste("no numbers here")
    assert "Nothing was changed. No table" in student.text()
    assert student.go("Board").value("slope") == 0.6


def test_a_share_link_and_a_file_reproduce_the_work(visit):
    sender = visit("/derivation?step=7&notation=lab&lang=ja")
    sender.part("examples").select_option("forbes")
    sender.settle().press("share")
    expect(sender.page.locator(".lsq-share img")).to_be_visible()
    receiver = visit(sender.part("link").input_value().removeprefix(sender.url))
    assert receiver.page.locator("h1").inner_text() == "7. 切片 b を消去する"
    assert receiver.value("slope") == sender.value("slope") != 0.6
    with sender.page.expect_download() as download:
        sender.page.locator(".lsq-share button").nth(1).click()
    data = download.value.path().read_bytes()
    assert json.loads(data)["version"] == 1
    opener = visit("/data").upload("work.lsq.json", data).use_data()
    assert opener.value("slope") == sender.value("slope")


def test_a_second_paste_and_another_language_replace_the_menus(visit):
    student = visit("/data").paste("a,b\n1,2\n2,4\n3,7").paste("c,d\n1,2\n2,4\n3,7")
    student.part("language").select_option("ja")
    assert student.settle().use_data().page.locator(".lsq-plot .name").all_text_contents() == ["c", "d"]

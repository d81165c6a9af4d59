import json

from playwright.sync_api import expect

from tests.browser.driver import Student
from tests.browser.server import Server

HOSTILE = ["<b>x</b> $a_1$", "**y** =1+1"]


def edited(student, text="7"):
    student.cell(0, "y").fill(text)
    student.page.keyboard.press("Enter")
    return student.settle()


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


def test_work_survives_a_reload_a_page_switch_and_a_killed_server(visit):
    with Server() as server:
        student = edited(visit("/?x=1,2,3&y=2,4,5", on=server))
        student.page.reload()
        assert student.settle().column("y") == ["7", "4", "5"]
        assert student.go("Derivation").go("Board").column("y") == ["7", "4", "5"]
        server.__exit__()
        student.cell(1, "y").fill("8")
        student.page.keyboard.press("Enter")
        server.__enter__()
        assert student.settle().column("y") == ["7", "8", "5"]
        assert student.value("slope") == -1


def test_an_edit_that_python_never_saw_survives_a_reload(visit):
    student = visit()
    student.cell(0, "y").fill("9")
    student.page.reload()
    assert student.settle().column("y")[0] == "9"


def test_tabs_keep_their_own_work_and_a_closed_browser_keeps_both(visit, server):
    first = edited(visit(), "7")
    second = Student(first.page.context, server.url).open()
    assert second.column("y")[0] == "7"
    edited(second, "8")
    first.page.reload()
    assert first.settle().column("y")[0] == "7"
    edited(first, "9")
    assert visit().column("y")[0] == "2"
    later = visit(storage_state=first.page.context.storage_state())
    assert later.column("y")[0] == "9"
    later.go("Data").page.locator(".lsq-stored li button").first.click()
    assert later.settle().go("Board").column("y")[0] == "8"


def test_a_link_goes_on_top_of_stored_work(visit):
    student = edited(visit()).open("/?example=cars&lang=ja")
    assert student.part("point").count() == 50
    assert "Ezekiel" in student.text()
    assert student.press("undo").column("y")[0] == "7"
    assert "途中で切れて" in student.open("/?w=eNqrVkrLL8pN").text()
    assert student.column("y")[0] == "7"


def test_forgetting_clears_every_tab(visit, server):
    student = edited(visit())
    other = Student(student.page.context, server.url).open("/data")
    other.page.on("dialog", lambda dialog: dialog.accept())
    with student.page.expect_navigation():
        other.part("forget").click()
    assert student.settle().column("y")[0] == "2"
    assert student.page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('lsq:'))") == []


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


def test_large_data_stay_usable_and_say_what_they_cannot_do(visit):
    rows = "".join(f"{k},{2 * k + k % 7},{'note ' * 25}\n" for k in range(20_000))
    student = visit("/data").upload("big.csv", rows.encode()).use_data()
    assert "All 20,000 points are fitted" in student.text()
    assert "could not store" in student.text()
    assert edited(student).column("y")[0] == "7"
    assert "too large for a link" in student.press("share").text()


def test_a_second_paste_and_another_language_replace_the_menus(visit):
    student = visit("/data").paste("a,b\n1,2\n2,4\n3,7").paste("c,d\n1,2\n2,4\n3,7")
    student.part("language").select_option("ja")
    assert student.settle().use_data().page.locator(".lsq-plot .name").all_text_contents() == ["c", "d"]


def test_work_that_an_example_replaced_outlives_a_reload(visit):
    student = edited(visit())
    student.part("examples").select_option("cars")
    student.settle().page.reload()
    student.settle().go("Data").page.locator(".lsq-stored li button").first.click()
    assert student.settle().go("Board").column("y")[0] == "7"

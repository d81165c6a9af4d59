import random

import pytest

from tests.browser.driver import DESKTOP, PHONE
from tests.support import ROOT

PAGES = ["/", "/derivation?step=4", "/minimum", "/uncertainty", "/beyond?lesson=logarithms", "/data", "/report"]
PAGES += [f"/practice?exercise={kind}-3" for kind in ("eye", "sums", "missing", "mistake")]
PAGES += ["/teach", "/teach?view=lesson", "/teach?view=homework"]
TITLES = ["Board", "Derivation", "Minimum", "Uncertainty", "Beyond", "Data", "Report", "Practice"]
AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
OURS = "[class*=st-key-view-], .stHtml"


@pytest.mark.parametrize(
    ("viewport", "locale", "theme"),
    [(DESKTOP, "en-US", "light"), (PHONE, "ja-JP", "dark")],
    ids=["desktop-en-light", "phone-ja-dark"],
)
def test_every_page_fits_is_accessible_and_stays_on_this_machine(visit, viewport, locale, theme):
    student, found = visit(viewport=viewport, locale=locale, color_scheme=theme), {}
    for path in PAGES:
        found[path] = student.open(path).clipped()
        if AXE.exists():
            student.page.evaluate(AXE.read_text(encoding="utf-8"))
            violations = student.page.evaluate("ours => axe.run(ours).then(result => result.violations)", OURS)
            found[path] += [
                (v["id"], v["nodes"][0]["html"][:150]) for v in violations if v["impact"] in ("serious", "critical")
            ]
    assert {path: faults for path, faults in found.items() if faults} == {}
    assert all(url.removeprefix("blob:").startswith((student.url, "data:")) for url in student.requests)
    if not AXE.exists():
        pytest.skip("All but axe-core passed; `make lint` installs it")


@pytest.mark.parametrize(
    "data",
    ["x=&y=", "x=1&y=2", "x=1,3&y=2,5", "x=2,2,2&y=1,2,4", "x=1,2,4&y=0,0,0", "x=1e-100,2e-100,4e-100&y=1e100,-3e99,0"],
)
def test_no_page_fails_on_awkward_data(visit, data):
    student = visit(f"/?{data}")
    for title in TITLES[1:-1]:
        texts = [student.go(title).text()]
        for view in student.page.locator(".stButtonGroup:has([data-variant=segmented_control]) button").all()[1:]:
            texts.append(student.changing(view.click).text())
        if title == "Derivation":
            texts.append(student.press("options").toggle("whole").text())
        assert not {"NaN", "nan", "None", "undefined", "Infinity"} & set(
            " ".join(texts).replace("is undefined", "").replace("are undefined", "").split()
        )


def test_reduced_motion_is_respected(visit):
    swing = visit("/derivation?step=7", reduced_motion="reduce").page.locator(".swing")
    assert swing.evaluate("line => getComputedStyle(line).animationName") == "none"


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_never_loses_a_point(visit, seed):
    rng, student = random.Random(seed), visit()
    past, future = [[tuple(pair) for pair in zip("12345", "24545")]], []

    def did(rows):
        past.append(rows)
        future.clear()

    for turn in range(30):
        rows, row = past[-1], rng.randrange(len(past[-1]))
        match rng.choice(["type", "type", "add", "drag", "delete", "undo", "undo", "redo", "paste", "page", "reload"]):
            case "type":
                student.cell(row, "y").fill(text := f"{turn}.50")
                student.page.keyboard.press("Enter")
                did([*rows[:row], (rows[row][0], text), *rows[row + 1 :]])
            case "add":
                for role, text in (("x", f"{turn + 9}"), ("y", "3")):
                    student.cell(len(rows), role).fill(text)
                    student.page.keyboard.press("Tab")
                    did([*rows, (f"{turn + 9}", "3" if role == "y" else "")])
            case "drag" if all(y for _, y in rows):
                student.drag(row, 0, 9)
                moved = list(zip(student.column("x"), student.column("y")))
                assert sum(a != b for a, b in zip(rows, moved, strict=True)) == 1
                did(moved)
            case "delete" if len(rows) > 2:
                student.page.locator(".lsq-table tbody .remove").nth(row).click()
                did(rows[:row] + rows[row + 1 :])
            case "undo" if len(past) > 1:
                student.part("undo").click()
                future.append(past.pop())
            case "redo" if future:
                student.reach(student.part("redo")).click()
                past.append(future.pop())
            case "paste":
                did([(str(x), str(turn + rng.randrange(9))) for x in range(4)])
                student.go("Data").paste("\n".join(map("\t".join, past[-1]))).use_data()
            case "page":
                student.go(rng.choice(TITLES[1:])).go("Board")
            case "reload":
                student.page.reload()
                past[:], future[:] = [rows], []
        assert list(zip(student.settle().column("x"), student.column("y"))) == past[-1]

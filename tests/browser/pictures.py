"""Take the manual's pictures: `python -m tests.browser.pictures`."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.driver import Student
from tests.browser.server import Server
from tests.report.support import PENDULUM, G
from tests.support import ROOT

DOCS = ROOT / "docs"


@contextmanager
def newcomer(height: int) -> Iterator[Student]:
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        yield Student(browser.new_context(viewport={"width": 1180, "height": height}), server.url)


def screen(student: Student) -> Image.Image:
    return Image.open(io.BytesIO(student.page.screenshot())).convert("RGB")


def save(student: Student, name: str) -> None:
    student.page.evaluate("document.activeElement.blur()")
    student.page.mouse.move(0, 0)
    student.page.wait_for_timeout(1000)
    screen(student).quantize().save(DOCS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    with newcomer(height=750) as student:
        save(student.open("/derivation?step=5"), "derivation")
        save(student.open("/?present=1&experiment=middle"), "presenting")
        student.open("/beyond?x=0,1,2,3,4,5,6,7&y=9.8,6.9,4.3,3.6,2.2,2.1,1.3,1.4&model=A*exp(-x/tau)%2Bc")
        student.page.wait_for_selector("[data-lsq=point]")
        save(student, "curve")
        rows = ("\t".join(row) for row in (PENDULUM, *zip(*PENDULUM.values())))
        student.open("/data").paste("\n".join(rows)).click("use-in-report").choose("model", "straightened")
        save(student.enter("model-formula", G), "report")

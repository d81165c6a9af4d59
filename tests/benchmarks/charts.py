"""The report's figure on a large table, and a first visit until a chart shows."""

import random
import time

from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import print_head, print_row
from tests.benchmarks.first_visit import USABLE, Line
from tests.browser import chromium
from tests.browser.driver import DESKTOP, Student
from tests.browser.server import Server

CHART = "[data-lsq=figure] svg .markers"
WATCH_FREEZES = """() => {
    window.longestTask = 0;
    const note = list => { longestTask = Math.max(longestTask, ...list.getEntries().map(task => task.duration)); };
    new PerformanceObserver(note).observe({ type: 'longtask' });
}"""


def measurements(rows):
    draw = random.Random(1)
    lines = (f"{k / 100},{2 + k / 200 + draw.gauss(0, 3):.3f},{draw.uniform(2, 4):.2f}" for k in range(rows))
    return "\n".join(["x,y,σ", *lines]).encode()


def saved(student, kind):
    """Seconds until the file arrives, and the file."""
    start = time.monotonic()
    with student.page.expect_download() as download:
        student.part(f"download-{kind}").click()
    return time.monotonic() - start, download.value.path().read_bytes()


def report(browser, server, rows):
    with browser.new_context(viewport=DESKTOP, locale="en-US") as context:
        student = Student(context, server.url)
        student.page.set_default_timeout(90_000)
        student.open("/data").upload("table.csv", measurements(rows))
        student.page.locator("[class*=st-key-preview-sigma] input").click()
        student.changing(student.page.get_by_role("option", name="3. σ").click).use_data()
        student.page.evaluate(WATCH_FREEZES)
        start = time.monotonic()
        student.go("Report").page.wait_for_selector(CHART)
        opening, freeze = time.monotonic() - start, student.page.evaluate("longestTask")
        (png_seconds, _), (_, svg) = saved(student, "png"), saved(student, "svg")
        frozen = f"{freeze:.0f} ms" if freeze else "under 50 ms"
        return f"{opening:.1f} s", frozen, f"{png_seconds:.1f} s", f"{len(svg) / 1e3:.0f} kB"


def until_shown(browser, server, path, selector):
    with Line(server.port) as line, browser.new_context(viewport=DESKTOP) as context:
        page, start = context.new_page(), time.monotonic()
        page.goto(line.url + path, wait_until="commit")
        page.wait_for_selector(selector, timeout=90_000)
        size, seconds, before = line.downloaded, time.monotonic() - start, None
        while before != line.downloaded:  # The relay complains if it is cut off in mid-file.
            before = line.downloaded
            page.wait_for_timeout(500)
        return f"{size / 1e6:.2f} MB", f"{seconds:.1f} s"


def main():
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        report(browser, server, 20)  # So that the server has loaded its modules.
        print_head("Rows, with σ", "Opening `/report`", "Longest freeze", "PNG", "SVG")
        for rows in (20, 20_000):
            print_row(f"{rows:,}", *report(browser, server, rows))
        print()
        print_head("First visit at 1.6 Mbit/s", "Downloaded", "Board or chart shown after")
        for path, selector in (("/", USABLE), ("/report", CHART), ("/uncertainty", ".lsq-sample .measured")):
            print_row(f"`{path}`", *until_shown(browser, server, path, selector))

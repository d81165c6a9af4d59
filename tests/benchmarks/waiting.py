"""How long a student waits for Next, and for a release to be acknowledged."""

from statistics import median

from playwright.sync_api import sync_playwright

from lsq.derivation.problems import LINE
from tests.benchmarks.drag import link
from tests.benchmarks.figures import print_head, print_row
from tests.browser import chromium
from tests.browser.driver import DESKTOP, Student
from tests.browser.server import Server

RELEASES = 9
PAUSE_MS = 400
WITH_A_BOARD = [
    "/?",
    "/derivation?step=4&",
    "/derivation?step=9&",
    *(f"/minimum?view={view}&" for view in ("map", "surface", "absolute", "perpendicular")),
]
WATCH_RELEASES = """() => {
    window.waits = [];
    const board = document.querySelector('[data-lsq=board]');
    let released = 0;
    document.addEventListener('pointerup', (event) => { released = event.timeStamp; }, true);
    const note = () => board.dataset.synced === 'true' && waits.push(performance.now() - released);
    new MutationObserver(note).observe(board, { attributeFilter: ['data-synced'] });
}"""
# A message posted from an animation frame arrives once that frame has been laid out and painted.
WATCH_NEXT = """() => {
    window.waits = [];
    const title = () => document.querySelector('h1').textContent;
    document.addEventListener('click', (event) => {
        if (event.target.dataset.lsq !== 'next-step') return;
        const [before, painted] = [title(), new MessageChannel()];
        painted.port1.onmessage = () => waits.push(performance.now() - event.timeStamp);
        const look = () => (title() === before ? requestAnimationFrame(look) : painted.port2.postMessage(0));
        requestAnimationFrame(look);
    }, true);
}"""


def turning(student):
    student.page.evaluate(WATCH_NEXT)
    for _ in range(len(LINE.main_path) - 1):
        student.whole_step().page.wait_for_timeout(PAUSE_MS)
        student.next_reading()
    return student.page.evaluate("waits")


def releasing(student):
    student.page.evaluate(WATCH_RELEASES)
    for k in range(RELEASES):
        student.page.wait_for_timeout(PAUSE_MS)
        student.drag(0, 0, 12 if k % 2 else -12)
        student.settle()
    return student.page.evaluate("waits")


def main():
    start = f"/derivation?step={LINE.main_path[0].name}&"
    cases = [("Next", turning, start, 5), ("Next", turning, start, 2000)]
    cases += [("Release", releasing, "/?", 5), ("Release", releasing, "/derivation?step=4&", 5)]
    cases += [("Release", releasing, path, 2000) for path in WITH_A_BOARD]
    print_head("Wait after", "Page", "Points", "Median", "Longest")
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        for action, measure, path, count in cases:
            with browser.new_context(viewport=DESKTOP) as context:
                waits = measure(Student(context, server.url).open(path + link(count)))
            page = "/derivation" if path == start else path[:-1]
            print_row(action, f"`{page}`", f"{count:,}", f"{median(waits):.0f} ms", f"{max(waits):.0f} ms")

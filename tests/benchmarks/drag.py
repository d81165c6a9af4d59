"""Dragging, in headless Chromium at 1280×720."""

import math
import random

from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import percentile, print_head, print_row
from tests.browser import chromium
from tests.browser.driver import DESKTOP, Student
from tests.browser.server import Server

MOVES = 240
CASES = [
    ("/?", "point", 5),
    ("/?", "point", 11),
    ("/?", "point", 2000),
    ("/derivation?step=4&", "point", 5),
    ("/derivation?step=4&", "point", 2000),
    ("/derivation?step=matrix&", "point", 2000),
    ("/derivation?step=descent&", "point", 2000),
    ("/derivation?step=weighted_1&", "point", 2000),
    ("/derivation?step=gauss-markov_1&", "point", 5),
    ("/derivation?step=gauss-markov_1&", "point", 2000),
    ("/minimum?", "point", 5),
    ("/minimum?", "bowl-dot", 5),
    ("/minimum?", "bowl-dot", 2000),
    ("/beyond?model=A*x^n%2Bc&", "point", 200),
    ("/beyond?model=A*x^n%2Bc&", "point", 2000),
]
WATCH = """() => {
    window.frames_ = [];
    let last = 0;
    const tick = (now) => { if (last) frames_.push(now - last); last = now; requestAnimationFrame(tick); };
    requestAnimationFrame(tick);
}"""


def link(count):
    rng = random.Random(count)
    x = [round(rng.uniform(1, 9), 2) for _ in range(count)]
    return f"x={','.join(map(str, x))}&y={','.join(f'{2 + 0.6 * v + rng.gauss(0, 0.8):.2f}' for v in x)}"


def measure(student, grip):
    page = student.page
    metrics = page.context.new_cdp_session(page)
    metrics.send("Performance.enable")

    def script_seconds():
        return next(
            m["value"] for m in metrics.send("Performance.getMetrics")["metrics"] if m["name"] == "ScriptDuration"
        )

    page.evaluate(WATCH)
    page.wait_for_timeout(2000)
    idle = page.evaluate("frames_.splice(0)")
    x, y = student.centre(grip)
    student.drag(0, 10, 0, grip, release=False)
    page.evaluate("frames_.splice(0)")
    start = script_seconds()
    for k in range(MOVES):
        page.mouse.move(x + 30 * math.cos(k / 9), y + 60 * math.sin(k / 9))
    script = (script_seconds() - start) / MOVES
    dragging = page.evaluate("frames_.splice(0)")
    page.mouse.up()
    return percentile(idle, 0.95), percentile(dragging, 0.95), script * 1000


def main():
    print_head("Page", "Dragged", "Points", "Idle frame, p95", "Dragging, p95", "Script a move")
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        for path, grip, count in CASES:
            with browser.new_context(viewport=DESKTOP) as context:
                idle, dragging, script = measure(Student(context, server.url).open(path + link(count)), grip)
            frames = f"{idle:.1f} ms", f"{dragging:.1f} ms ({dragging / idle:.2f}×)"
            print_row(f"`{path[:-1]}`", grip, f"{count:,}", *frames, f"{script:.2f} ms")

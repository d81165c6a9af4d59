"""A live room of 300, with its projector in headless Chromium at 1280×720."""

import asyncio
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
from playwright.sync_api import expect, sync_playwright
from websockets.asyncio.client import connect

from tests.benchmarks.drag import WATCH
from tests.benchmarks.figures import percentile, print_head, print_row
from tests.browser import chromium
from tests.browser.driver import DESKTOP, Student
from tests.browser.server import Server

STUDENTS, SECONDS = 300, 10
REPEATERS = 30
"""These hang up after answering, come back and say it again."""
ANSWERS = {
    "line": lambda rng: {"type": "aim", "x": 3, "y": rng.gauss(4, 0.3), "slope": rng.gauss(0.6, 0.2)},
    "poll": lambda rng: {"type": "choice", "option": rng.choice([0, 1, 1, 2])},
    "point": lambda rng: {"type": "reading", "x": f"{(x := rng.gauss(168, 8)):.1f}", "y": f"{rng.gauss(x, 4):.1f}"},
    "sample": lambda _: {"type": "slope"},
}
# The time just after the frame that first shows each count.
NOTE_ARRIVALS = """() => {
    window.arrivals = [];
    const answers = document.querySelector('[data-lsq=answers]');
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
        const count = Number(answers.dataset.value);
        setTimeout(() => arrivals.push([count, Date.now() / 1000]));
    });
    watcher.observe(answers, { attributeFilter: ['data-value'] });
}"""


async def _student(address, number, kind, seconds):
    """When the answer was sent."""
    rng, greeting = random.Random(number), {"type": "join", "token": f"student {number}"}
    async with connect(address, proxy=None) as socket:
        await socket.send(json.dumps(greeting))
        asked = json.loads(await socket.recv())["round"]["id"]
        await asyncio.sleep(rng.uniform(0, seconds))
        answer = json.dumps(greeting | {"round": asked, "answer": ANSWERS[kind](rng)})
        sent = time.time()
        await socket.send(answer)
        assert json.loads(await socket.recv())["mark"]
        if number >= REPEATERS:
            await asyncio.sleep(seconds)
    if number < REPEATERS:
        async with connect(address, proxy=None) as socket:
            await socket.send(answer)
            await socket.recv()
    return sent


def answer(url, code, kind, students=STUDENTS, seconds=SECONDS):
    """The whole class joins at once, and each answers at a random moment."""
    address = f"{url.replace('http', 'ws')}/live?room={code}"

    async def everyone():
        return await asyncio.gather(*(_student(address, number, kind, seconds) for number in range(students)))

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        return sorted(pool.submit(asyncio.run, everyone()).result())


def _frames_a_second(page, start):
    """Over the seconds in which the class answers."""
    return (
        page.evaluate(
            "([start, ms]) => frames_.slice(start).filter(frame => (ms -= frame) > 0).length", [start, SECONDS * 1000]
        )
        / SECONDS
    )


def _measure(teacher, server, kind):
    page, process = teacher.page, psutil.Process(server.process.pid)
    teacher.part(f"ask-{kind}").click()
    page.wait_for_selector(".results:not([aria-busy])")
    page.evaluate(NOTE_ARRIVALS)
    start, before = page.evaluate("frames_.length"), sum(process.cpu_times()[:2])
    sent = answer(server.url, teacher.part("room-code").inner_text(), kind)
    cpu, arrivals = sum(process.cpu_times()[:2]) - before, page.evaluate("arrivals")
    counted = int(teacher.value("answers"))
    waits = [next(at for count, at in arrivals if count > k) - when for k, when in enumerate(sent[:counted])]
    times = (f"{1000 * percentile(waits, share):.0f} ms" for share in (0.5, 0.95))
    print_row(kind, len(sent), counted, *times, f"{_frames_a_second(page, start):.0f}", f"{cpu:.1f} s")
    teacher.part("room-lobby").click()


def main():
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        teacher = Student(browser.new_context(viewport=DESKTOP, locale="en-US"), server.url).open("/teach")
        teacher.part("start-room").click()
        expect(teacher.part("joined")).to_have_text("0 here")
        teacher.page.evaluate(WATCH)
        teacher.page.wait_for_timeout(SECONDS * 1000)
        print_head("Question", "Sent", "Counted", "Median", "p95", "Frames a second", "Server's CPU")
        print_row("none", *["—"] * 4, f"{_frames_a_second(teacher.page, 0):.0f}", "—")
        for kind in ANSWERS:
            _measure(teacher, server, kind)

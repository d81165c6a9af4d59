"""A first visit over a slow line."""

import asyncio
import threading
import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import print_head, print_row
from tests.browser import chromium
from tests.browser.driver import DESKTOP, PHONE, Student
from tests.browser.server import Server

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.15
PAGES = ["/derivation", "/minimum", "/uncertainty", "/beyond", "/data", "/report", "/practice"]
USABLE = "[data-lsq=board][data-synced=true] [data-lsq=point]"


class Line:
    """A relay to a server on loopback, which counts and paces every byte, the websocket's included."""

    def __init__(self, port, rate=BYTES_A_SECOND, round_trip=ROUND_TRIP):
        self.port, self.rate, self.round_trip = port, rate, round_trip
        self.downloaded = self.free_at = 0

    def __enter__(self):
        listening = threading.Event()
        self.thread = threading.Thread(target=asyncio.run, args=[self._listen(listening)])
        self.thread.start()
        listening.wait()
        return self

    def __exit__(self, *_):
        self.loop.call_soon_threadsafe(self.closed.set)
        self.thread.join()

    async def _listen(self, listening):
        self.loop, self.closed = asyncio.get_running_loop(), asyncio.Event()
        relay = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        listening.set()
        await self.closed.wait()
        relay.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _connect(self, from_browser, to_browser):
        await asyncio.sleep(self.round_trip)  # TCP's handshake.
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        both_ways = self._carry(from_browser, to_server), self._carry(from_server, to_browser, paced=True)
        await asyncio.gather(*both_ways, return_exceptions=True)

    async def _carry(self, reader, writer, paced=False):
        try:
            while packet := await reader.read(4096):
                if paced:
                    self.downloaded += len(packet)
                    # The 2 ms forgive the sleep's own overshoot, which would otherwise slow the line.
                    self.free_at = max(self.free_at, self.loop.time() - 0.002) + len(packet) / self.rate
                    await asyncio.sleep(self.free_at - self.loop.time())
                self.loop.call_later(self.round_trip / 2, writer.write, packet)
            await asyncio.sleep(self.round_trip)
        finally:
            writer.close()


def first_visit(browser, server, path, viewport=DESKTOP, **line_options):
    """Seconds until the page can be used, and bytes downloaded once it is at rest."""
    with Line(server.port, **line_options) as line, browser.new_context(viewport=viewport) as context:
        student = Student(context, line.url)
        student.page.set_default_timeout(90_000)
        start = time.monotonic()
        student.page.goto(line.url + path, wait_until="commit")
        student.page.wait_for_selector(USABLE) if path == "/" else student.settle()
        seconds = time.monotonic() - start
        before = None
        while before != line.downloaded:
            before = line.downloaded
            student.page.wait_for_timeout(1000)
        return seconds, line.downloaded


def main():
    print_head("Page", "Width", "Downloaded", "Usable after")
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        for path, viewport, runs in [("/", PHONE, 3), ("/", DESKTOP, 3), *((path, DESKTOP, 1) for path in PAGES)]:
            seconds, sizes = zip(*(first_visit(browser, server, path, viewport) for _ in range(runs)))
            print_row(f"`{path}`", viewport["width"], f"{max(sizes) / 1e6:.2f} MB", f"{median(seconds):.1f} s")

"""Record the README's picture: `python -m tests.browser.animation`."""

import io
import math

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.driver import Student
from tests.browser.server import Server
from tests.support import ROOT

if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        student = Student(browser.new_context(viewport={"width": 1180, "height": 620}), server.url)
        page = student.open("/derivation?step=8").page
        page.wait_for_timeout(1000)
        shots, (x, y) = [page.screenshot()], student.centre("point", 4)
        student.drag(4, 0, 5, release=False)
        for k in range(1, 30):
            page.mouse.move(x + 25 * math.sin(k * math.pi / 15), y + 150 * math.sin(k * math.pi / 30) ** 2)
            shots.append(page.screenshot())
    frames = [Image.open(io.BytesIO(shot)).convert("RGB").crop((0, 56, 1180, 576)) for shot in shots]
    palette = frames[10].quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs/drag.gif", save_all=True, append_images=rest, duration=[1200] + [110] * len(rest), loop=0)

"""Record the README's picture: `python -m tests.browser.animation`."""

import math

from PIL import Image

from tests.browser.pictures import DOCS, newcomer, screen

if __name__ == "__main__":
    with newcomer(height=630) as student:
        page = student.open("/").page
        page.wait_for_timeout(1000)
        frames, (x, y) = [screen(student)], student.centre("point", 3)
        student.drag(3, 0, 5, release=False)
        for k in range(1, 30):
            page.mouse.move(x + 25 * math.sin(k * math.pi / 15), y + 110 * math.sin(k * math.pi / 30) ** 2)
            frames.append(screen(student))
    palette = frames[10].quantize()  # Shared, so that a frame stores only what has moved.
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "drag.gif", save_all=True, append_images=rest, duration=[1200] + [110] * len(rest), loop=0)

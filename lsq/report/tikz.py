"""A figure in TikZ. Its places come worked out, since TeX's own arithmetic has too few digits for timestamps."""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle

from lsq.figures.shapes import Clipped, Drawing, Lines, Marks, Place, Shape, Words

_ANCHORS = {"start": "mid west", "middle": "mid", "end": "mid east"}


def as_tikz(drawing: Drawing, escape: Callable[[str], str]) -> str:
    """`escape` turns plain text into LaTeX."""
    opening = r"\begin{tikzpicture}[x=1mm, y=1mm, font=\small, inner sep=0pt]"
    return "\n".join([opening, *_commands(drawing.shapes, escape), r"\end{tikzpicture}"])


def _commands(shapes: Iterable[Shape], escape: Callable[[str], str]) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Lines(runs, width, dashes, colour):
                pattern = " ".join(f"{word} {length}mm" for word, length in zip(cycle(("on", "off")), dashes))
                style = f"ink, line width={width:.2f}mm" + (f", dash pattern={pattern}" if dashes else "")
                yield _ink(colour)
                yield from (rf"\draw[{style}] {_path(run)};" for run in runs)
            case Marks(places, radius, corners, is_open, colour):
                command = r"\draw[ink]" if is_open else r"\filldraw[ink]"
                yield _ink(colour)
                for x, y in places:
                    polygon = _path([(x + dx, y + dy) for dx, dy in corners]) + " -- cycle"
                    yield f"{command} {polygon if corners else f'{_at((x, y))} circle ({radius:.2f})'};"
            case Words(text, place, anchor, is_upright, is_bold):
                style = f"anchor={_ANCHORS[anchor]}" + ("" if is_upright else ", rotate=90")
                words = rf"\textbf{{{escape(text)}}}" if is_bold else escape(text)
                yield rf"\node[{style}] at {_at(place)} {{{words}}};"
            case Clipped(box, inside):
                yield rf"\begin{{scope}}\clip {_at(box[:2])} rectangle {_at(box[2:])};"
                yield from _commands(inside, escape)
                yield r"\end{scope}"


def _ink(colour: str) -> str:
    return rf"\definecolor{{ink}}{{HTML}}{{{colour[1:].upper()}}}"


def _at(place: Place) -> str:
    return f"({place[0]:.2f},{place[1]:.2f})"


def _path(places: Iterable[Place]) -> str:
    return " -- ".join(map(_at, places))

"""The report as one HTML file that needs no network and no script."""

from collections.abc import Iterable
from html import escape

import pandas as pd
from latex2mathml.converter import convert

from lsq.figures.drawing import redrawn
from lsq.report.blocks import SHORT_TABLE, Block, Equation, Figure, Heading, Listing, NumberTable, Paragraph
from lsq.report.files.svg import as_svg

_VIEWPORT = '<meta name="viewport" content="width=700">'
"""A phone shows the sheet whole, as it would a PDF."""
_STYLE = """
@page { size: A4; margin: 18mm; }
body { max-width: 174mm; margin: 1em auto; font: 10.5pt/1.5 Georgia, "Hiragino Mincho ProN", "Yu Mincho", serif;
       font-variant-numeric: lining-nums; color: black; background: white; overflow-wrap: anywhere; }
@media screen { body { padding: 0 1em; } }
h1 { font-size: 17pt; } h2 { font-size: 13pt; margin: 1.1em 0 0.3em; break-after: avoid; }
p { margin: 0.4em 0; } figcaption { font-size: 9.5pt; }
h2 + p:has(+ table, + .equation) { break-after: avoid; }
table { border-collapse: collapse; margin: 0.6em 0; font-size: 9.5pt; }
th, td { border: 1px solid #777; padding: 1pt 6pt; text-align: left; }
.numbers th, .numbers td { text-align: right; } .numbers td { white-space: nowrap; }
.totals tbody tr:last-child { font-weight: bold; }
tr, figure, .equation, .short { break-inside: avoid; }
figure { margin: 0.8em 0; text-align: center; } figure > svg { max-width: 100%; }
.equation { margin: 0.6em 0; } .equation p { margin: 0; }
.equation div { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.4em 0.3em; margin: 0.2em 0 0 1.5em; }
section + section { break-before: page; margin-top: 3em; }
math { math-style: normal; font-size: 1.05em; }
menclose[notation="box"] { border: 1px solid; padding: 0.2em; }
"""


def as_html(title: str, lang: str, blocks: Iterable[Block]) -> str:
    return _file(title, lang, _titled(title, blocks))


def as_html_sheets(title: str, lang: str, sheets: Iterable[Iterable[Block]]) -> str:
    """Each starts a page, under the title."""
    return _file(title, lang, "\n".join(f"<section>{_titled(title, blocks)}</section>" for blocks in sheets))


def _titled(title: str, blocks: Iterable[Block]) -> str:
    return "\n".join([f"<h1>{escape(title)}</h1>", *map(_block, blocks)])


def _file(title: str, lang: str, body: str) -> str:
    head = f'<meta charset="utf-8">{_VIEWPORT}<title>{escape(title)}</title><style>{_STYLE}</style>'
    page = f"<head>{head}</head>\n<body>{body}</body>"
    return f'<!doctype html>\n<html lang="{lang}">{page}</html>'


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case Paragraph(text):
            return f"<p>{escape(text)}</p>"
        case Equation(str(caption), [formula], numbers):
            members = "".join(map(convert, [formula, *numbers.splitlines()]))
            return f'<div class="equation"><p>{escape(caption)}</p><div>{members}</div></div>'
        case Figure(plot, caption):
            return f"<figure>{as_svg(redrawn(plot))}<figcaption>{escape(caption)}</figcaption></figure>"
        case Listing(frame, prose):
            return frame.to_html(index=False, classes=[_length(frame), "prose" if prose else "numbers"])
        case NumberTable(frame=frame):
            # Its cells are our own numbers.
            return frame.rename(columns=convert).to_html(
                index=False, escape=False, classes=[_length(frame), "numbers", "totals"]
            )
    raise TypeError(block)


def _length(frame: pd.DataFrame) -> str:
    return "short" if len(frame) <= SHORT_TABLE else "long"

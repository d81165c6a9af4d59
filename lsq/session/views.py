"""What a page can ask the browser to draw. web/main.js has a view of each name."""

from typing import TypeAlias

from lsq.session.messages import Line, Payload, Wire


class View(Wire, tag=str.lower):
    pass


class Shell(View):
    """On every page. The edit log travels through it."""

    payload: Payload


class Board(View):
    picture: str
    """What is drawn with the points: a name in web/views/pictures.js."""
    explore: bool = False
    """With the table, the experiments and the choice of one's own line."""
    gauges: bool = False
    caption: str = ""
    rival: Line | None = None
    blind: bool = False
    """No numbers and no fit, for guessing by eye."""


class Bowl(View):
    """The map of S."""


class Stepper(View):
    steps: list[tuple[str, str, str]]
    """The name, label and title of each."""


class Printer(View):
    pass


class Stored(View):
    """The work that the browser holds."""


class Exporter(View):
    files: list[tuple[str, str, bytes]]
    """The id, name and contents of each file to hand over. The contents travel as base64."""


AnyView: TypeAlias = Shell | Board | Bowl | Stepper | Printer | Stored | Exporter

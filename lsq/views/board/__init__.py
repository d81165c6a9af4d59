"""The board."""

from lsq.json_types import BoardLine
from lsq.views import View


class Board(View):
    picture: str
    """What is drawn with the points: a name in web/views/board/pictures.js, or in problems/pictures.py."""
    explore: bool = False
    """With the table, the experiments and the choice of one's own line."""
    gauges: bool = False
    caption: str = ""
    words: dict[str, str] | None = None
    """For a picture in web/views/board/matrices."""
    rival: BoardLine | None = None
    upright: bool = False
    """The rival is the vertical line through the mean point, which a `BoardLine` cannot hold."""
    blind: bool = False
    """No numbers and no fit, for guessing by eye."""


class ContourMap(View):
    """The map of S."""


class Surface(View):
    """S as a bowl that can be turned."""

"""Generated exercises, and their marking."""

import re

from lsq.lesson.exercises.data import by_eye
from lsq.tables.table import Table


def is_exercise(name: str) -> bool:
    return bool(re.fullmatch(r"(eye|sums|missing|mistake)-[0-9]{1,9}", name))


def table_on_board(name: str) -> Table | None:
    """The points of an exercise that is done on the board."""
    kind, _, number = name.partition("-")
    return by_eye(int(number)) if kind == "eye" else None

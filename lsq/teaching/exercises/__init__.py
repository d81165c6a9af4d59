"""Exercises by name, such as `sums-3` or `missing-products-3`."""

import re

from lsq.core.errors import DataError, excerpt
from lsq.tables.table import Table
from lsq.teaching.exercises.exercise import Exercise
from lsq.teaching.exercises.gaps import FillTheGap, FindTheMistake
from lsq.teaching.exercises.numerical import NUMERICAL
from lsq.teaching.exercises.on_data import ByEye, ByHand

KINDS: dict[str, type[Exercise]] = {
    ByEye.kind: ByEye,
    ByHand.kind: ByHand,
    FillTheGap.kind: FillTheGap,
    FindTheMistake.kind: FindTheMistake,
    **{one.kind: one for one in NUMERICAL},
}
_NAME = re.compile(r"(?P<kind>[a-z]+)(?:-(?P<topic>[a-z_]+))?-(?P<number>[0-9]{1,9})")


def exercise_named(name: str) -> Exercise:
    if (found := _find(name)) is None:
        raise DataError("link_setting", name="exercise", value=excerpt(name))
    return found


def is_exercise(name: str) -> bool:
    return _find(name) is not None


def table_on_board(name: str) -> Table | None:
    """The points of an exercise that is done on the board."""
    exercise = _find(name)
    return exercise.table if isinstance(exercise, ByEye) else None


def _find(name: str) -> Exercise | None:
    match = _NAME.fullmatch(name)
    if not match or match["kind"] not in KINDS:
        return None
    kind, topic = KINDS[match["kind"]], match["topic"] or ""
    if topic and topic not in kind.topics():
        return None
    return kind(int(match["number"]), topic)

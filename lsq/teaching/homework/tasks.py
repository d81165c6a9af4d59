"""An assignment's link, and the exercises that it gives each student."""

from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import TypeAlias
from urllib.parse import parse_qs

import msgspec

from lsq.core.errors import DataError
from lsq.teaching.exercises import KINDS
from lsq.teaching.exercises.exercise import Exercise
from lsq.teaching.exercises.gaps import GapExercise
from lsq.teaching.exercises.numerical import NUMERICAL, Numerical
from lsq.teaching.homework.course_work import task_stops
from lsq.teaching.homework.derivation_task import problem_in
from lsq.workspace import links
from lsq.workspace.homework import Assignment

Task: TypeAlias = Exercise | None
"""None is writing the derivation, which is the same for everyone."""
_LOWEST_SEED = 10**9
"""No practice link has such a number, so none shows a homework's answer."""
_STEPS_WITH_THE_ANSWER = {"residuals": ("5", "6")}
"""The line's steps that state what another problem asks for. Four must be left, for the most gaps that can be set."""


def token(assignment: Assignment) -> str:
    """What follows `homework=` in its link."""
    return links.packed(msgspec.json.encode(assignment)) or ""


def assignment_in(text: str) -> Assignment:
    """From a token, or from a whole link. Raises DataError if it is damaged, or its problem cannot be set."""
    packed, *_ = parse_qs(text.strip().partition("?")[2]).get("homework", [text])
    try:
        assignment = msgspec.json.decode(links.unpacked(packed), type=Assignment)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise DataError("link_damaged") from None
    check_can_be_done(assignment)
    return assignment


def check_can_be_done(assignment: Assignment) -> None:
    """Raises DataError for a link or a file that was edited, or made by a later lsq."""
    problem_in(assignment)
    if assignment.course:
        task_stops(assignment)
        if assignment.tasks:
            raise DataError("link_damaged")
    if faults := faults_in_data(assignment):
        raise DataError("homework_data", cause=next(iter(faults.values())))


def faults_in_data(assignment: Assignment) -> dict[str, DataError]:
    """Why the teacher's data cannot carry a kind of question, for each such kind."""
    faults: dict[str, DataError] = {}
    for kind in NUMERICAL:
        if assignment.data and kind.kind in assignment.tasks:
            try:
                kind(0, own_data=assignment.data).key()
            except DataError as error:
                faults[kind.kind] = error.with_traceback(None)
    return faults


@lru_cache(maxsize=512)
def tasks(assignment: Assignment, student: str) -> dict[int, Task]:
    """By number, from 1. Marking draws them again, so a change here would mismark files already handed in."""
    drawn: dict[int, Task] = {}
    for number, kind in enumerate(assignment.tasks, 1):
        if kind == "derive":
            drawn[number] = None
            continue
        seeds = (_seed(f"{assignment.code} {student} {number} {attempt}") for attempt in count())
        tries = (_on_its_data(KINDS[kind](seed), assignment) for seed in seeds)
        # Two gaps in one step could each show the other's line.
        barred = {*map(_step_shown, drawn.values()), *_STEPS_WITH_THE_ANSWER.get(assignment.problem, ())} - {None}
        drawn[number] = next(one for one in tries if _step_shown(one) not in barred)
    return drawn


def _on_its_data(exercise: Exercise, assignment: Assignment) -> Exercise:
    return replace(exercise, own_data=assignment.data) if isinstance(exercise, Numerical) else exercise


def _seed(text: str) -> int:
    return _LOWEST_SEED + int.from_bytes(sha256(text.encode()).digest()[:6])


def _step_shown(task: Task) -> str | None:
    return task.draw.location.step.name if isinstance(task, GapExercise) else None

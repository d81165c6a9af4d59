"""What the student has written and studied. It is about any data, so it stays when the data change."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.core.formula import MAX_LENGTH, MAX_LINES

NotationName: TypeAlias = Literal["beta", "ab", "lab", "beta0"]
Typed: TypeAlias = Annotated[str, Meta(max_length=MAX_LENGTH)]
ProblemName: TypeAlias = Annotated[str, Meta(max_length=2 * MAX_LENGTH)]
"""A typed model is named by its equation."""
LINE_SHEET = "line"
UNAIDED_SHEET = "line-unaided"
"""The line again, written without hints."""
NAME_LISTS = ("filled", "shown", "helped")
"""The notebook's fields that are sets of names."""
MAX_CHECKS = 20
_MAX_STORED = 50 * MAX_LINES
"""On all the sheets together, since there is no end to typed models."""


class WrittenLine(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    text: Typed
    notation: NotationName
    """The one that it was written in: `a` is the intercept in one, and the slope in another."""
    problem: ProblemName = LINE_SHEET
    """Whose sheet it is on."""


Lines: TypeAlias = tuple[WrittenLine, ...]


class Solving(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the student did with the course's numerical question."""

    answers: dict[str, Typed] = {}
    checks: Annotated[tuple[dict[str, Typed], ...], Meta(max_length=MAX_CHECKS)] = ()
    """The answers as they were at each press of Check."""
    hinted: bool = False
    shown: bool = False


class Notebook(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    lines: Annotated[Lines, Meta(max_length=_MAX_STORED)] = ()
    """Of every problem's sheet."""
    filled: tuple[str, ...] = ()
    """The names of the gaps that the student has supplied."""
    shown: tuple[str, ...] = ()
    """And of those that they asked to see."""
    helped: tuple[str, ...] = ()
    """And of those at which they took the hint or the choices, or gave a wrong answer; and of hinted sheets."""
    solving: Solving | None = None

    def __post_init__(self) -> None:
        if len(within_limits(self.lines)) < len(self.lines):
            raise ValueError("A sheet has too many lines")

    def has_answered(self, gap: str) -> bool:
        return gap in self.filled or gap in self.shown

    def is_unaided(self, gap: str) -> bool:
        return gap in self.filled and gap not in self.helped and gap not in self.shown

    def with_help(self, name: str) -> "Notebook":
        return self if name in self.helped else replace(self, helped=(*self.helped, name)[-_MAX_STORED:])

    def sheet(self, problem: str) -> Lines:
        return tuple(line for line in self.lines if line.problem == problem)

    def without_sheet(self, problem: str) -> "Notebook":
        lines = tuple(line for line in self.lines if line.problem != problem)
        return replace(self.without_answers([problem]), lines=lines)

    def without_answers(self, gaps: Container[str]) -> "Notebook":
        kept = {field: tuple(name for name in getattr(self, field) if name not in gaps) for field in NAME_LISTS}
        return replace(self, **kept)

    def with_line(self, line: WrittenLine, before: int | None = None) -> "Notebook":
        """On its sheet: in the place of the line with its id, or before another, or last. A blank one is removed."""
        keys, own = [_key(old) for old in self.lines], _key(line)
        at = next((keys.index(key) for key in (own, (line.problem, before)) if key in keys), len(keys))
        lines = [old for old in self.lines if _key(old) != own]
        if line.text.strip():
            lines.insert(at, line)
        if len(within_limits(lines)) < len(lines):
            raise DataError("typed_lines", limit=MAX_LINES if len(lines) <= _MAX_STORED else _MAX_STORED)
        return replace(self, lines=within_limits(lines))

    def joined(self, opened: "Notebook") -> "Notebook":
        """With the new lines of opened work after its own, as far as there is room. Its own are never lost."""
        keys = {_key(line) for line in self.lines}
        lines = (*self.lines, *(line for line in opened.lines if _key(line) not in keys))
        names = {field: tuple(dict.fromkeys(getattr(self, field) + getattr(opened, field))) for field in NAME_LISTS}
        return replace(self, lines=within_limits(lines), solving=self.solving or opened.solving, **names)


def within_limits(lines: Iterable[WrittenLine]) -> Lines:
    """Sheet by sheet, so that equal sheets make equal notebooks; without the lines for which there is no room."""
    counts: Counter[str] = Counter()
    kept = []
    for line in lines:
        counts[line.problem] += 1
        if counts[line.problem] <= MAX_LINES:
            kept.append(line)
    return tuple(sorted(kept[:_MAX_STORED], key=lambda line: line.problem))


def _key(line: WrittenLine) -> tuple[str, int | None]:
    return line.problem, line.id


_MAX_STUDIED = 200
_Names: TypeAlias = Annotated[tuple[Annotated[str, Meta(max_length=100)], ...], Meta(max_length=_MAX_STUDIED)]


class Studied(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How far they have got."""

    steps: _Names = ()
    """The steps of the derivation that have been opened to read."""
    experiments: _Names = ()
    """The experiments that have been followed to their explanation."""

    def joined(self, other: "Studied") -> "Studied":
        steps, experiments = self.steps + other.steps, self.experiments + other.experiments
        return Studied(tuple(dict.fromkeys(steps))[-_MAX_STUDIED:], tuple(dict.fromkeys(experiments))[-_MAX_STUDIED:])

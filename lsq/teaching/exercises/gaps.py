"""Exercises made from the gaps that the derivation's moves declare: choose or type the part, or find a mistake."""

from bisect import bisect
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Self

from msgspec import structs
from sympy import Expr, preorder_traversal

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.derivation.checker.parts import GAP, MarkedPart, SideWithGap
from lsq.derivation.checker.verdicts import MarkedSheet
from lsq.derivation.problem import Problem
from lsq.derivation.problems import LINE, problem_of
from lsq.derivation.prover.moves import Gap, Move, SpareGap
from lsq.derivation.prover.step import Step, unmarked
from lsq.derivation.prover.symbols import Mark as Marked
from lsq.derivation.prover.symbols import Statement, expression
from lsq.teaching.exercises.exercise import Answers, Exercise, Mark
from lsq.teaching.exercises.on_data import pick
from lsq.workspace.notebook import Notebook

_GAPS_BY_NUMBER = (
    "inner_intercept",
    "slope_inside",
    "outer_factors",
    "added_intercepts",
    "times_x",
    "products",
    "added_squares",
    "mean_y",
    "total_x",
    "eliminated",
    "added_means",
    "variance_x",
)
"""What a link with a number alone draws from. Any change would change those links, so other gaps go by name."""
_FIXED_GAPS = {"missing-4": "inner_intercept"}
"""The draw would repeat missing-3."""
_WRONG_OPTIONS = 3
_LINES_SHOWN = 5


@dataclass(frozen=True)
class GapLocation:
    """A gap, and where it is."""

    step: Step
    move: Move
    gap: Gap

    @property
    def position(self) -> int:
        return self.step.moves.index(self.move)

    def with_part(self, part: str) -> Step:
        return self.step.with_text(self.move, self.move.text.replace(f"mark({self.gap.right})", f"mark({part})"))

    @property
    def with_blank(self) -> Statement:
        blank = "bracketed_blank" if self._needs_brackets else "blank"
        return self.with_part(blank).equations[self.position]

    @property
    def solution(self) -> Statement:
        """The line, with the gap alone marked."""
        return tuple(unmarked(member, but=self._marked) for member in self.step.equations[self.position])

    def verdict(self, part: str) -> str:
        """On a part that was chosen."""
        verdicts = {self.gap.right: "right", **self.gap.wrong, "": "blank"}
        by_spelling = {_without_spaces(text): verdict for text, verdict in verdicts.items()}
        return by_spelling.get(_without_spaces(part), "unreadable")

    @property
    def _marked(self) -> Expr:
        return Marked(expression(self.gap.right))

    @property
    def _needs_brackets(self) -> bool:
        """Whether an answer of several terms would be cut short by what stands round the gap."""
        has_terms = any(expression(part).is_Add for part in (self.gap.right, *self.gap.wrong))
        parts = (part for member in self.step.equations[self.position] for part in preorder_traversal(member))
        return has_terms and any(self._marked in part.args and not part.is_Add for part in parts)


def _without_spaces(text: str) -> str:
    return "".join(text.split())


@cache
def gap_locations(problem: Problem = LINE) -> dict[str, GapLocation]:
    steps = problem.steps.values()
    return {gap.name: GapLocation(step, move, gap) for step in steps for move in step.moves for gap in move.gaps}


def gap_named(name: str) -> GapLocation | None:
    return gap_locations(problem_of(name)).get(name)


@dataclass(frozen=True)
class GapQuestion:
    location: GapLocation
    options: list[str]
    """The right part among the wrong ones, shuffled."""
    mistake: str
    lines: range
    """The moves on show when the mistake is to be found. The first of them is always sound."""


class GapExercise(Exercise):
    """Its topic is the name of one of the line's gaps."""

    @classmethod
    def topics(cls) -> list[str]:
        return sorted(gap_locations())

    @cached_property
    def draw(self) -> GapQuestion:
        """Links depend on the order of these draws."""
        rng = Random(self.number)
        by_number = _GAPS_BY_NUMBER[pick(rng, len(_GAPS_BY_NUMBER))]
        location = gap_locations()[self.topic or _FIXED_GAPS.get(self.name, by_number)]
        wrong = list(location.gap.wrong)[:_WRONG_OPTIONS]
        options = sorted((location.gap.right, *wrong), key=lambda _: rng.random())
        first = max(0, location.position - 1 - pick(rng, 3))
        last = min(first + _LINES_SHOWN, len(location.step.moves))
        return GapQuestion(location, options, wrong[pick(rng, len(wrong))], range(first, last))

    def another(self) -> Self:
        """Each gap that the main steps ask for has its turn before any comes again."""
        names = sorted(location.gap.name for step in LINE.main_path for location in asked_in(step))
        following = bisect(names, self.draw.location.gap.name) % len(names)
        return type(self)(self.next_number, names[following])


class FillTheGap(GapExercise):
    """In homework, the answer is the text of one of the options. In practice it is filled in as a step's gap is."""

    kind = "missing"
    parts = ("part",)

    def key(self) -> dict[str, str]:
        return {"part": self.draw.location.gap.right}

    def mark(self, answers: Answers) -> Mark:
        return Mark.counting({"part": self.draw.location.verdict(answers.get("part", ""))})


class FindTheMistake(GapExercise):
    """The answer is the number of a line, counting from 1."""

    kind = "mistake"
    parts = ("line",)

    @property
    def line_numbers(self) -> list[str]:
        return [str(number) for number in range(1, len(self.draw.lines) + 1)]

    def key(self) -> dict[str, str]:
        return {"line": self.line_numbers[self.draw.lines.index(self.draw.location.position)]}

    def mark(self, answers: Answers) -> Mark:
        verdicts = dict.fromkeys(self.line_numbers, "wrong") | {self.key()["line"]: "right", "": "blank"}
        return Mark.counting({"line": verdicts.get(answers.get("line", "").strip(), "unreadable")})


@dataclass(frozen=True)
class Attempt:
    location: GapLocation
    text: str
    notation: str
    is_choice: bool
    """The text is then one of the parts that the gap declares."""
    exercise: str = ""
    """The name of the one that it was made in, if any."""

    def marked(self) -> MarkedPart:
        """Raises DataError if a typed answer cannot be read."""
        side = side_with(self.location.gap)
        if side.can_be_typed and not self.is_choice:
            return side.marked(self.text, self.notation)
        verdict = self.location.verdict(self.text)
        return MarkedPart("wrong" if verdict in ("blank", "unreadable") else verdict)

    def recorded_in(self, notebook: Notebook) -> Notebook:
        """With no text, it asks to be shown. What cannot be read is not held against the student."""
        gap = self.location.gap
        if not self.text:
            return structs.replace(notebook, shown=(*notebook.shown, gap.name))
        try:
            is_right = self.marked().verdict == "right"
        except DataError:
            return notebook
        took_choices = self.is_choice and side_with(gap).can_be_typed
        if took_choices or not is_right:
            notebook = notebook.with_help(gap.name)
        return structs.replace(notebook, filled=(*notebook.filled, gap.name)) if is_right else notebook


def asked_in(step: Step) -> list[GapLocation]:
    """One gap a line: a second would be on show while the first was filled."""
    asking = [move for move in step.moves if move.gaps and not isinstance(move.gaps[0], SpareGap)]
    return [GapLocation(step, move, move.gaps[0]) for move in asking]


@cache
def side_with(gap: Gap) -> SideWithGap:
    problem = problem_of(gap.name)
    location = gap_locations(problem)[gap.name]
    move = location.move
    sides = replace(move, text=move.text.replace(f"mark({gap.right})", f"({GAP})")).as_typed.split("=")
    above = [earlier.as_typed.split("=") for earlier in location.step.moves[: location.position]]
    if move.carries_on:
        sides += [next(line[0] for line in reversed(above) if line[0]), above[-1][-1]]
    (side,) = (text for text in sides if GAP in text)
    beside = [text for text in sides if text and text != side]
    return SideWithGap(problem.setting, side, gap.right, gap.wrong, beside, move in _after_solving(problem))


@cache
def _after_solving(problem: Problem) -> list[Move]:
    """The moves above which the worked solution has reached every goal."""
    sheet, moves = MarkedSheet(problem, ()), [move for step in problem.steps.values() for move in step.moves]
    while moves and sheet.next_goal:
        sheet = sheet.with_line(moves.pop(0).as_typed)
    return moves

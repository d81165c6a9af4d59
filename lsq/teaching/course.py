"""The course: its stops in order, the parts that a link can assign, and how a student did at each stop."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal, TypeAlias

from msgspec.structs import replace

from lsq.core.errors import DataError, excerpt
from lsq.derivation.checker.verdicts import mark_sheet
from lsq.derivation.problem import Problem
from lsq.derivation.problems import LINE, first_step, problem_named, problem_of
from lsq.derivation.prover.step import Step
from lsq.locales import Say
from lsq.teaching.exercises import exercise_named
from lsq.teaching.exercises.exercise import Answers
from lsq.teaching.exercises.gaps import asked_in
from lsq.workspace.notebook import UNAIDED_SHEET, Notebook, Solving, Studied
from lsq.workspace.state import CoursePlace, Page, Place, Way, Workspace, amended

EXERCISE = "totals-1000"
"""The numerical question. Help with it is recorded, so it is not one that Practice opens on."""
WHOLE = "all"
Help: TypeAlias = Literal["hint", "tries", "hint_or_tries", "shown"]
"""A hint; a wrong answer before the right one; at a gap, either of those or the choices; the answer itself."""
Result: TypeAlias = Literal["unaided", "helped", "unfinished", "skipped"]


@dataclass(frozen=True)
class Stop:
    """One screen of the course, or of a branch from it."""

    name: str
    step: str
    way: Way
    page: Page = Page.DERIVATION

    @property
    def problem(self) -> Problem:
        return problem_of(self.step)

    @property
    def is_a_step(self) -> bool:
        return self.way in ("read", "fill") and self.page == Page.DERIVATION

    @property
    def sheet(self) -> str:
        """The name of the sheet that is written here, if one is."""
        if self.way == "unaided":
            return UNAIDED_SHEET
        return self.problem.name if self.way in ("write", "variant") else ""

    @property
    def place(self) -> dict[str, str]:
        """The changes that bring a `Place` here."""
        if self.page != Page.DERIVATION:
            return {}
        return {"step": self.step, "way": self.way} | ({"exercise": EXERCISE} if self.way == "numbers" else {})


DRAG = Stop("drag", first_step(LINE), "read", Page.BOARD)
UNAIDED = Stop("unaided", first_step(LINE), "unaided")
VARIANT = Stop("variant", first_step(problem_named("origin")), "variant")
NUMBERS = Stop("numbers", first_step(LINE), "numbers")
END = Stop("end", first_step(LINE), "end")


@cache
def stops() -> tuple[Stop, ...]:
    """The whole course, without its ending."""
    return (DRAG, *stops_of(LINE), UNAIDED, VARIANT, NUMBERS)


def stops_of(problem: Problem) -> tuple[Stop, ...]:
    """Each main step is read and then filled in, and then the whole is written."""
    return (*_read_and_filled(problem.main_path), writing(problem))


def optional_stops(problem: Problem) -> tuple[Stop, ...]:
    return _read_and_filled(step for step in problem.steps.values() if step not in problem.main_path)


def writing(problem: Problem) -> Stop:
    return Stop("write" if problem is LINE else f"{problem.name}-write", first_step(problem), "write")


def reading(step: str) -> Stop:
    return Stop(step, step, "read")


def _read_and_filled(steps: Iterable[Step]) -> tuple[Stop, ...]:
    found = []
    for step in steps:
        found.append(reading(step.name))
        if asked_in(step):
            found.append(Stop(f"{step.name}-fill", step.name, "fill"))
    return tuple(found)


def stop_at(place: Place) -> Stop:
    """What /derivation shows. A step with no gaps is read."""
    problem = problem_of(place.step)
    if place.way in ("read", "fill"):
        of_step = _read_and_filled([problem.steps[place.step]])
        return of_step[-1] if place.way == "fill" else of_step[0]
    return next(stop for stop in (writing(problem), UNAIDED, VARIANT, NUMBERS, END) if stop.way == place.way)


def label(stop: Stop, say: Say) -> str:
    if not stop.is_a_step:
        return say("course.stop_drag" if stop == DRAG else f"course.stop_{stop.way}")
    step = numbered(stop.step, say(f"step.label_{stop.step}"))
    return say("course.stop_fill", step=step) if stop.way == "fill" else step


def numbered(step: str, words: str) -> str:
    number = step.rpartition("_")[2]
    return f"{number}. {words}" if number.isdigit() else words


def part(text: str) -> tuple[Stop, ...]:
    """The stops that `all`, `3..6` or `write` names. A step includes its gaps."""
    if text == WHOLE:
        return stops()
    first, dots, last = text.partition("..")
    last = last if dots else first
    starts = [k for k, stop in enumerate(stops()) if stop.name == first]
    ends = [k for k, stop in enumerate(stops()) if stop.name in (last, f"{last}-fill")]
    if not (starts and ends and starts[0] <= ends[-1]):
        raise DataError("link_setting", name="course", value=excerpt(text))
    return stops()[starts[0] : ends[-1] + 1]


def assigned(work: Workspace) -> tuple[Stop, ...]:
    """The part that the student is on, with its ending."""
    try:
        return (*part(work.course.part), END)
    except DataError:  # It was stored when the course had other stops.
        return (*stops(), END)


def at_its_stop(work: Workspace) -> Workspace:
    """With the place exactly that of a stop, which is remembered if it is the course's. One outside a part ends it."""
    stop = stop_at(work.place)
    if stop.way != "write":  # A sheet may stand beside any step's picture.
        work = replace(work, place=amended(work.place, stop.place))
    homework = work.course.homework
    on_homework = replace(work, course=replace(work.course, part=homework.course)) if homework else work
    if stop in assigned(on_homework):  # Homework is taken up again at any of its stops.
        return replace(work, course=replace(on_homework.course, stop=stop.name))
    return replace(work, course=CoursePlace(stop=stop.name, homework=homework)) if stop in stops() else work


def last_stop(work: Workspace) -> Stop | None:
    """Where the student left the course, if they have begun it."""
    has_begun = work.studied.steps or work.notebook.lines
    name = work.course.stop or (stop_at(work.place).name if has_begun else "")
    return next((stop for stop in assigned(work) if stop.name == name), None)


def stop_to_open(work: Workspace) -> Stop:
    """Where they left it; or else its first stop after the front page."""
    return last_stop(work) or next(stop for stop in assigned(work) if stop != DRAG)


@dataclass(frozen=True)
class Outcome:
    stop: Stop
    result: Result
    """A step that has been read is `unaided`."""
    helps: tuple[Help, ...] = ()
    shown_share: Fraction = Fraction(0)
    """Of its answers, those that the student asked to see."""

    @property
    def is_done(self) -> bool:
        return self.result in ("unaided", "helped")

    @property
    def is_as_meant(self) -> bool:
        """Done unaided, or at the stop that is meant to have hints."""
        return self.result == "unaided" or (self.stop.way == "write" and self.is_done)


def outcomes(chosen: Iterable[Stop], notebook: Notebook, studied: Studied) -> list[Outcome]:
    """How each stop went, from what was stored. The front page and the ending ask nothing, and are left out."""
    return [outcome(stop, notebook, studied) for stop in chosen if stop not in (DRAG, END)]


def outcome(stop: Stop, notebook: Notebook, studied: Studied) -> Outcome:
    if stop.way == "fill":
        return _of_gaps(stop, notebook)
    if stop.sheet:
        return _of_sheet(stop, notebook)
    if stop == NUMBERS:
        return _of_exercise(stop, notebook.solving or Solving())
    return Outcome(stop, "unaided" if stop.step in studied.steps else "skipped")


def to_work_on(results: Sequence[Outcome]) -> Outcome | None:
    """The first stop that is left, or that needed help. A derivation written without hints settles earlier help."""
    settled = max((k for k, one in enumerate(results) if one.stop == UNAIDED and one.is_done), default=-1)
    return next((one for k, one in enumerate(results) if not (one.is_done if k <= settled else one.is_as_meant)), None)


def _of_gaps(stop: Stop, notebook: Notebook) -> Outcome:
    gaps = {location.gap.name for location in asked_in(stop.problem.steps[stop.step])}
    answered = [notebook.has_answered(gap) for gap in gaps]
    helped, shown = gaps.intersection(notebook.helped), gaps.intersection(notebook.shown)
    helps: dict[Help, bool] = {"hint_or_tries": bool(helped - shown), "shown": bool(shown)}
    return _judged(stop, any(answered), all(answered), helps, Fraction(len(shown), len(gaps)))


def _of_sheet(stop: Stop, notebook: Notebook) -> Outcome:
    lines = [(line.text, line.notation) for line in notebook.sheet(stop.sheet)]
    is_finished = bool(lines) and mark_sheet(lines, stop.problem).is_finished
    return _judged(stop, bool(lines), is_finished, {"hint": stop.sheet in notebook.helped})


def _of_exercise(stop: Stop, solving: Solving) -> Outcome:
    marks = [exercise_named(EXERCISE).mark(answers) for answers in solving.checks]
    was_wrong = any(set(mark.verdicts.values()) - {"right", "blank", "unreadable"} for mark in marks)
    is_finished = solving.shown or any(map(solves_the_question, (solving.answers, *solving.checks)))
    helps: dict[Help, bool] = {"hint": solving.hinted, "tries": was_wrong, "shown": solving.shown}
    return _judged(stop, any(solving.answers.values()), is_finished, helps, Fraction(solving.shown))


def solves_the_question(answers: Answers) -> bool:
    return exercise_named(EXERCISE).mark(answers).is_right


def _judged(
    stop: Stop, is_begun: bool, is_finished: bool, helps: dict[Help, bool], shown_share: Fraction = Fraction(0)
) -> Outcome:
    taken = tuple(name for name, was_taken in helps.items() if was_taken)
    if is_finished:
        return Outcome(stop, "helped" if taken else "unaided", taken, shown_share)
    return Outcome(stop, "unfinished" if is_begun or taken else "skipped", taken)

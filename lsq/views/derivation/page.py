"""The derivation's page, as one view."""

from collections.abc import Sequence

from msgspec.structs import replace

from lsq.derivation.illustration import illustration
from lsq.derivation.problem import Problem
from lsq.derivation.problems import LINE, problem_of
from lsq.derivation.prover.step import Step
from lsq.json_types import JsonStruct
from lsq.report.blocks import AnyBlock, Heading
from lsq.session.visit import Visit
from lsq.teaching import course
from lsq.views import View
from lsq.views.board import Board
from lsq.views.board.problems.view import source_note
from lsq.views.derivation import asking, maths, reading
from lsq.views.derivation.ending import Ending, ending
from lsq.views.derivation.filling import Filling, filling
from lsq.views.derivation.marks import is_new_picture
from lsq.views.derivation.matrices import picture_words
from lsq.views.derivation.route import Route, route
from lsq.views.derivation.writing import Sheet, sheet_at

_SWITCHES = ("fractions", "whole")
_BOARD_FIGURES = ("S", "r")


class BoardTask(JsonStruct):
    """One small thing to do on the board."""

    check: str
    """A name in web/views/derivation/tasks.js."""
    ask: str
    done: str


class StepScreen(JsonStruct):
    """One screen of the derivation: a step beside the board or, with no board, the whole sheet."""

    name: str
    title: str
    lead: str
    board: Board | None
    lines: Sequence[AnyBlock]
    problem: str = ""
    """The title of any problem but the line."""
    goal: str = ""
    whose: str = ""
    """Says whose line the numbers belong to."""
    marks: Sequence[Sequence[str]] = ()
    """For each line, the marks of the picture that it is about."""
    is_new_picture: bool = False
    task: BoardTask | None = None
    hidden_figures: Sequence[str] = ()
    """The board's figures that have yet to be introduced."""
    sums: Sequence[AnyBlock] = ()
    """Sent for the current step alone, and left out when presenting."""


class Derivation(View):
    route: Route
    switches: dict[str, str]
    """The label of each preference that the page offers."""
    screens: Sequence[StepScreen]
    """The current one, and then any that the student may turn to next."""
    filling: Filling | None = None
    sheet: Sheet | None = None
    ending: Ending | None = None
    """Each only while its way is chosen."""


def derivation(visit: Visit) -> Derivation:
    problem, stop = problem_of(visit.work.place.step), course.stop_at(visit.work.place)
    screens_of = _whole_sheet if visit.work.preferences.whole else _current_and_neighbours
    return Derivation(
        route=route(visit, stop),
        switches={name: visit.say(f"step.{name}") for name in _SWITCHES},
        screens=screens_of(visit, problem),
        filling=filling(visit) if stop.way == "fill" else None,
        sheet=sheet_at(visit, stop) if stop.sheet else None,
        ending=ending(visit) if stop == course.END else None,
    )


def heading(visit: Visit, step: Step) -> str:
    title = visit.say(f"step.title_{step.name}")
    return course.numbered(step.name, title)


def _is_known(symbol: str, problem: Problem, step: Step) -> bool:
    """The line's steps introduce the notation, and every other problem comes after them."""
    return problem is not LINE or symbol in problem.symbols_known_by(step)


def _current_and_neighbours(visit: Visit, problem: Problem) -> list[StepScreen]:
    """With its neighbours in hand, the browser can turn to one without waiting."""
    work, names = visit.work, list(problem.steps)
    at = names.index(work.place.step)
    wanted = [names[k] for k in (at, at + 1, at - 1) if 0 <= k < len(names)]
    written: dict[str, StepScreen] = visit.cached((work.shown, work.preferences), lambda: {})
    for name in wanted:
        if name not in written:
            written[name] = _screen(visit, problem, problem.steps[name])
    current, *neighbours = (written[name] for name in wanted)
    return [replace(current, sums=_sums(visit, problem, problem.steps[current.name])), *neighbours]


def _screen(visit: Visit, problem: Problem, step: Step) -> StepScreen:
    def words(part: str) -> str:
        return visit.say(f"step.{part}_{step.name}")

    return StepScreen(
        name=step.name,
        title=heading(visit, step),
        problem="" if problem is LINE else asking.title(visit, problem),
        goal=words("goal"),
        lead=words("reason"),
        board=Board(
            step.picture, gauges=step.gauges, caption=_what_to_look_for(visit, step), words=picture_words(visit, step)
        ),
        lines=reading.lines(visit, step),
        marks=reading.marks(step),
        is_new_picture=is_new_picture(problem, step),
        whose=visit.say(f"step.whose_{step.whose}"),
        task=BoardTask(step.task, words("task"), words("done")) if step.task else None,
        hidden_figures=[name for name in _BOARD_FIGURES if not _is_known(name, problem, step)],
    )


def _sums(visit: Visit, problem: Problem, step: Step) -> list[AnyBlock]:
    if not _is_known("sum", problem, step):
        return []
    return [block for block in (maths.sums(visit, step), maths.sigmas(visit, step)) if block]


def _what_to_look_for(visit: Visit, step: Step) -> str:
    points = visit.work.shown.table.points
    looks_different = step.picture in ("torque", "sums") and points.rows and points.sums.is_far_from_zero
    return visit.say(f"step.look_far_{step.picture}" if looks_different else f"step.look_{step.name}")


def _whole_lead(visit: Visit, problem: Problem) -> str:
    """There is no board to say where the numbers that are not in the table come from."""
    if problem.setting.has_errors:
        source = visit.say("problem.true_line")
    else:
        source = source_note(visit, problem.name, illustration(visit.work.shown))
    return visit.say("report.space").join(filter(None, (asking.question(visit, problem), source)))


def _whole_sheet(visit: Visit, problem: Problem) -> list[StepScreen]:
    blocks: list[AnyBlock] = []
    for step in problem.steps.values():
        goal, reason = (visit.say(f"step.{part}_{step.name}") for part in ("goal", "reason"))
        blocks.append(Heading(heading(visit, step), f"{goal} {reason}"))
        blocks += reading.lines(visit, step)
        if step.prints_table and (table := maths.sums(visit, step)):
            blocks.append(table)
    if problem is not LINE:
        return [StepScreen("whole", asking.title(visit, problem), _whole_lead(visit, problem), None, blocks)]
    shown = visit.work.shown
    lead = visit.say("step.whole_lead", mine=visit.notation.equation(shown.my_line, shown.digits))
    return [StepScreen("whole", visit.say("step.whole_title"), lead, board=None, lines=blocks)]

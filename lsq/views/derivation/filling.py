"""Gaps to fill in, one at a time: those of a step, or the one of an exercise."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.derivation.checker.letters import letters
from lsq.derivation.checker.reading import read_part
from lsq.derivation.latex.typeset import symbols
from lsq.derivation.problems import problem_of
from lsq.derivation.prover.step import Step
from lsq.derivation.prover.symbols import expression
from lsq.json_types import JsonStruct
from lsq.report.blocks import Equation
from lsq.session.visit import Visit
from lsq.teaching.exercises.gaps import Attempt, FillTheGap, GapLocation, asked_in, side_with
from lsq.views import View
from lsq.views.maths.input import Pen, pen, shown_failing
from lsq.views.maths.palette import keys_for
from lsq.workspace.notebook import Notebook


class GapPrompt(JsonStruct):
    gap: str
    can_be_typed: bool
    hint: str
    """The line's caption, which often tells the answer."""
    choices: Sequence[tuple[str, str]]
    """What each sends, and its LaTeX."""
    feedback: Sequence[str]
    rejected: str
    """The last answer that was typed, if it was not right."""


class Filling(JsonStruct):
    pen: Pen
    step: str
    lines: Sequence[Equation]
    """As far as the line with the gap that is being asked."""
    question: GapPrompt | None
    progress: str = ""
    has_begun: bool = False
    exercise: str = ""
    """The name of the one that it is, if any."""


class OneGap(View):
    """An exercise's, away from the derivation's page."""

    filling: Filling


def filling(visit: Visit) -> Filling:
    name, notebook = visit.work.place.step, visit.work.notebook
    step = problem_of(name).steps[name]
    locations = asked_in(step)
    answered = [location for location in locations if notebook.has_answered(location.gap.name)]
    asked = next((location for location in locations if location not in answered), None)
    main_lines = {k for k, move in enumerate(step.moves) if move.is_shown_closed}
    lines = _lines(visit, step, main_lines, answered, asked, notebook)
    if not asked:
        own = sum(notebook.is_unaided(location.gap.name) for location in locations)
        ending = visit.say("write.fill_done", own=own, count=len(locations))
        return Filling(_pen(visit, step, None), name, lines, None, ending, bool(answered))
    parts = [asked.gap.right, *asked.gap.wrong]
    Random(asked.gap.name).shuffle(parts)
    progress = visit.say("write.fill_progress", number=locations.index(asked) + 1, count=len(locations))
    return Filling(_pen(visit, step, asked), name, lines, _question(visit, asked, parts), progress, bool(answered))


def one_gap(visit: Visit, exercise: FillTheGap) -> OneGap:
    location, notebook = exercise.draw.location, visit.practice.notebook
    step, asked = location.step, None if notebook.has_answered(location.gap.name) else location
    lines = _lines(visit, step, {location.position - 1}, [] if asked else [location], asked, notebook)
    question = _question(visit, location, exercise.draw.options, exercise.name) if asked else None
    return OneGap(Filling(_pen(visit, step, asked), step.name, lines, question, exercise=exercise.name))


def _lines(
    visit: Visit,
    step: Step,
    context: set[int],
    answered: list[GapLocation],
    asked: GapLocation | None,
    notebook: Notebook,
) -> list[Equation]:
    """The moves at the positions in `context`, and each gap's line under the one that it comes from.

    While a gap is open, no line has a caption: that of a line above can tell the answer too.
    """
    solved = {location.position: location for location in answered}
    positions = context | {*solved, *(k - 1 for k in solved)}
    if asked:
        positions = {k for k in positions if k < asked.position} | {asked.position - 1}
    lines = []
    for k in sorted(positions):
        follows_line_above = k == 0 or k - 1 in positions
        caption = visit.say(f"rule.{step.moves[k].rule}") if follows_line_above and not asked else ""
        line = Equation(caption, [symbols(step.equations[k], visit.notation)])
        if k in solved:
            line.symbols = [symbols(solved[k].solution, visit.notation, marks=True)]
            line.remark = visit.say("write.fill_right" if solved[k].gap.name in notebook.filled else "write.fill_shown")
        lines.append(line)
    return [*lines, Equation("", [symbols(asked.with_blank, visit.notation)])] if asked else lines


def _pen(visit: Visit, step: Step, asked: GapLocation | None) -> Pen:
    """With the keys of the wrong answers too, so that the keys do not spell the right one."""
    problem, notation = problem_of(step.name), visit.work.preferences.notation
    typed_in = letters(problem.setting, notation)
    parts = (asked.gap.right, *asked.gap.wrong) if asked and side_with(asked.gap).can_be_typed else ()
    whole = pen(visit, problem, lambda text: typed_in.latex(read_part(text, typed_in)))
    return replace(whole, keys=keys_for(parts, problem, notation))


def _question(visit: Visit, location: GapLocation, parts: Sequence[str], exercise: str = "") -> GapPrompt:
    last, work = visit.attempt, visit.work
    attempt = last if last and (last.location, last.exercise) == (location, exercise) else None
    return GapPrompt(
        gap=location.gap.name,
        can_be_typed=side_with(location.gap).can_be_typed,
        hint=visit.say(f"rule.{location.move.rule}"),
        choices=[(part, symbols((expression(part),), visit.notation)) for part in parts],
        feedback=visit.cached((attempt, work.shown, work.preferences), lambda: _feedback(visit, attempt)),
        rejected=attempt.text if attempt and not attempt.is_choice else "",
    )


def _feedback(visit: Visit, attempt: Attempt | None) -> list[str]:
    if not attempt:
        return []
    try:
        part = attempt.marked()
    except DataError as error:
        return [error.message(visit.lang)]
    if part.verdict == "sum_closed":
        return ["✗ " + visit.say("write.slip_sum_closed")]
    gap = attempt.location.gap
    is_declared = part.verdict in gap.wrong.values()
    why = visit.say(f"practice.verdict_{part.verdict}" if is_declared else f"write.fill_{part.verdict}")
    if not part.claim:
        return [why]
    return [why, *shown_failing(visit, problem_of(gap.name), part.claim, part.counterexample, "parts")]

"""The blank sheet: the student's own lines, each with its verdict."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from lsq.core.formula import MAX_LINES
from lsq.core.formula.tree import number
from lsq.derivation.checker.hints import next_hint
from lsq.derivation.checker.letters import letters
from lsq.derivation.checker.reading import read_line, starts_with_equals
from lsq.derivation.checker.verdicts import MarkedLine, MarkedSheet, mark_sheet
from lsq.derivation.problem import Problem
from lsq.derivation.problems import LINE
from lsq.json_types import JsonStruct
from lsq.session.visit import Visit
from lsq.teaching.course import Stop
from lsq.teaching.homework.derivation_task import problem_in
from lsq.views import View
from lsq.views.derivation.asking import example, given, question, title
from lsq.views.maths.input import Pen, Preview, pen, shown_failing, unreadable, wording
from lsq.workspace.homework import Paper
from lsq.workspace.notebook import Lines, WrittenLine


class SheetLine(JsonStruct):
    id: int
    verdict: str
    reading: Preview
    """Its text is in the notation on show, ready to edit."""
    notes: Sequence[str]


class GoalStatus(JsonStruct):
    label: str
    is_reached: bool


class Sheet(JsonStruct):
    problem: str
    """The name under which its lines are kept."""
    title: str
    question: str
    given: Sequence[str]
    """LaTeX."""
    example: str
    pen: Pen
    lines: Sequence[SheetLine]
    is_full: bool
    goals: Sequence[GoalStatus]
    hint: str = ""
    hinted_line: str = ""
    """LaTeX."""
    ending: str = ""
    is_finished: bool = False
    paper: str = ""
    """The homework that it is part of, if any."""


class Writing(View):
    """A sheet by itself, away from the derivation's page."""

    sheet: Sheet


def sheet_at(visit: Visit, stop: Stop) -> Sheet:
    """The two sheets that test the student say so, and the first of them has no hints."""
    own = sheet(visit, stop.problem, stop.sheet)
    if stop.way == "write":
        return own
    words = own.pen.words | {"lead": visit.say(f"course.lead_{stop.way}")}
    own = replace(own, pen=replace(own.pen, words=words))
    if stop.way == "variant":
        return own
    return replace(own, title=visit.say("course.stop_unaided"), hint="", hinted_line="")


def sheet(visit: Visit, problem: Problem, name: str = "") -> Sheet:
    """The student's own sheet for any problem, marked line by line. It has the problem's name, unless given another."""
    work, words, name = visit.work, wording(visit, problem), name or problem.name
    written = work.notebook.sheet(name)
    marked = visit.cached((written, problem), lambda: _marked(written, problem))
    hint = visit.cached(marked, lambda: next_hint(marked))
    inputs = marked, written, work.shown, work.preferences
    return replace(
        _without_verdicts(visit, marked, visit.cached(inputs, lambda: list(_lines(visit, written, marked)))),
        problem=name,
        goals=[GoalStatus(words.goal(goal), goal.name in marked.reached) for goal in problem.goals],
        hint=words.hint(hint.goal, hint.idea) if hint else "",
        hinted_line=words.letters.equations_latex(hint.written) if hint else "",
        ending="" if hint else words.say(f"write.{_ending(marked)}"),
        is_finished=marked.is_finished,
    )


def unmarked_sheet(visit: Visit, paper: Paper) -> Sheet:
    """For homework: it says whether a line can be read, and nothing of whether it is true or reaches a goal."""
    problem = problem_in(paper.assignment)
    marked = visit.cached((paper.lines, problem), lambda: _marked(paper.lines, problem))
    lines = [
        SheetLine(line.id, "unreadable" if mark.error else "written", _reading(visit, line, mark, problem), [])
        for line, mark in zip(paper.lines, marked.lines)
    ]
    plain = _without_verdicts(visit, marked, lines)
    words = plain.pen.words | {"lead": visit.say("homework.derive_lead"), "written": visit.say("homework.written")}
    return replace(plain, pen=replace(plain.pen, words=words), paper=paper.key)


def _without_verdicts(visit: Visit, marked: MarkedSheet, lines: Sequence[SheetLine]) -> Sheet:
    problem, words = marked.problem, wording(visit, marked.problem)
    return Sheet(
        problem=problem.name,
        title=title(visit, problem),
        question=question(visit, problem),
        given=given(visit, problem),
        example=example(visit, problem),
        pen=pen(visit, problem, lambda text: _typeset(visit, text, marked)),
        lines=lines,
        is_full=len(lines) == MAX_LINES,
        goals=[GoalStatus(words.goal(goal), is_reached=False) for goal in problem.goals],
    )


def _ending(marked: MarkedSheet) -> str:
    if not marked.is_finished:
        return "to_correct"
    if marked.problem is LINE:
        return "finished"
    return "finished_fit" if marked.problem.setting.is_to_minimise else "finished_proof"


def _marked(written: Lines, problem: Problem) -> MarkedSheet:
    return mark_sheet([(line.text, line.notation) for line in written], problem)


def _reading(visit: Visit, line: WrittenLine, mark: MarkedLine, problem: Problem) -> Preview:
    if mark.error:
        return unreadable(line.text, mark.error, visit.lang)
    shown, own = wording(visit, problem).letters, frozenset(dict(mark.progress.own))
    text = letters(problem.setting, line.notation).translated(line.text, shown, own)
    return Preview(text, shown.equations_latex(mark.written, mark.carries_on))


def _typeset(visit: Visit, text: str, marked: MarkedSheet) -> str:
    shown = wording(visit, marked.problem).letters
    read = read_line(text, shown, marked.progress.own, carried=number("0"))
    return shown.equations_latex(read.written, starts_with_equals(text))


def _lines(visit: Visit, written: Lines, marked: MarkedSheet) -> Iterator[SheetLine]:
    problem, words = marked.problem, wording(visit, marked.problem)
    has_asked_for_spread = False
    for line, mark in zip(written, marked.lines):
        is_self_evident = mark.error or (mark.verdict == "right" and not mark.defines)
        notes = [] if is_self_evident else [words.diagnosis(mark)]
        if mark.claim:
            notes += shown_failing(visit, problem, mark.claim, mark.counterexample, "sides")
        notes += [
            words.say("write.reached", goal=words.goal(goal)) for goal in problem.goals if goal.name in mark.reached
        ]
        if mark.divisor:
            needs_spread = mark.divisor[0] == "needs_spread"  # Every formula for the slope does; once is enough.
            if not (needs_spread and has_asked_for_spread):
                notes.append(words.remark(*mark.divisor))
            has_asked_for_spread = has_asked_for_spread or needs_spread
        yield SheetLine(line.id, mark.verdict, _reading(visit, line, mark, problem), notes)

"""Homework on paper: a sheet for each student, and the teacher's key."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from string import ascii_uppercase

import pandas as pd
import plotly.graph_objects as go

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.core.rounding import show
from lsq.derivation.checker.letters import letters
from lsq.derivation.checker.reading import Chain, read_line
from lsq.derivation.checker.reasons import Wording, in_letters
from lsq.derivation.checker.verdicts import mark_sheet
from lsq.derivation.latex.notation import NOTATIONS
from lsq.derivation.latex.typeset import symbols
from lsq.derivation.prover.symbols import Statement
from lsq.figures.style import PRINT_LAYOUT, print_axis
from lsq.locales import Say
from lsq.report.blocks import Block, Equation, Figure, Heading, Listing, Paragraph
from lsq.report.files.html import as_html, as_html_sheets
from lsq.teaching.exercises.exercise import Exercise
from lsq.teaching.exercises.gaps import FillTheGap
from lsq.teaching.exercises.numerical import Numerical
from lsq.teaching.exercises.on_data import ByEye, ByHand
from lsq.teaching.exercises.prompts import prompt_of
from lsq.teaching.exercises.worked import formula_of, working
from lsq.teaching.homework.derivation_task import problem_in
from lsq.teaching.homework.gradebook import described, task_label
from lsq.teaching.homework.tasks import tasks
from lsq.workspace.homework import Assignment, student_number

MAX_STUDENTS = 300
_PLAIN_NAMES = {
    "sum_x": "Σ{X}",
    "sum_y": "Σ{Y}",
    "sum_xx": "Σ{X}²",
    "sum_xy": "Σ{X}{Y}",
    "slope": "{b2}",
    "intercept": "{b1}",
}


def roster(text: str) -> list[str]:
    """Student numbers, on lines of their own or between commas. Of a pasted table, the first column."""
    cells = (cell for line in text.splitlines() for cell in re.split("[,;、，]", line.strip().partition("\t")[0]))
    numbers = list(dict.fromkeys(student_number(cell.lstrip("'")) for cell in cells if cell.strip()))
    if len(numbers) > MAX_STUDENTS:
        raise DataError("too_many_sheets", limit=MAX_STUDENTS)
    if not numbers:
        raise DataError("no_students")
    return numbers


def _unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0")


def _side_by_side(equations: Sequence[str]) -> Equation:
    first, *rest = (rf"{one}\qquad" for one in equations)
    return Equation.worked("", first, rest)


@dataclass(frozen=True)
class Printer:
    assignment: Assignment
    notation: str
    lang: str

    @property
    def say(self) -> Say:
        return in_letters(self.notation, self.lang)

    def sheets(self, students: Sequence[str]) -> str:
        return as_html_sheets(self.assignment.title, self.lang, map(self._sheet, students))

    def key(self, students: Sequence[str]) -> str:
        say = self.say
        rows = [
            {say("homework.student"): student}
            | {
                task_label(self.assignment, number, say): self._answer(exercise)
                for number, exercise in tasks(self.assignment, student).items()
                if exercise and not isinstance(exercise, Numerical)
            }
            for student in students
        ]
        blocks: list[Block] = [Paragraph(described(self.assignment, say))]
        if set(self.assignment.tasks) - {"derive", *self.assignment.numerical}:
            blocks.append(Listing(pd.DataFrame(rows)))
        for kind in self.assignment.numerical:
            blocks += self._numerical_key(self.assignment.tasks.index(kind) + 1, students)
        if self.assignment.has_derivation:
            label = task_label(self.assignment, self.assignment.tasks.index("derive") + 1, say)
            blocks += [Heading(label), *self._derivation, Heading(say("homework.key_derive")), *self._model_answer()]
        return as_html(say("homework.key_title", title=self.assignment.title), self.lang, blocks)

    def _numerical_key(self, number: int, students: Sequence[str]) -> Iterator[Block]:
        """Every student's answers, and the working for the first."""
        say, drawn = self.say, {student: tasks(self.assignment, student)[number] for student in students}
        exercises = {student: one for student, one in drawn.items() if isinstance(one, Numerical)}
        first = exercises[students[0]]
        fields = prompt_of(first, say).fields
        rows = [
            [student, *(show(one.calculation.values[part]).text for part in fields)]
            for student, one in exercises.items()
        ]
        headings = [say("homework.student"), *(field.letter for field in fields.values())]
        yield Heading(task_label(self.assignment, number, say))
        yield Listing(pd.DataFrame(rows, columns=headings), prose=False)
        yield Paragraph(say("homework.key_worked", student=students[0]))
        for part in first.method:
            numbers = working(first.calculation, part, NOTATIONS[self.notation])
            yield Equation.worked(fields[part.name].lettered, self._latex(formula_of(part)), numbers)

    def _sheet(self, student: str) -> Iterator[Block]:
        say = self.say
        yield Paragraph(say("homework.sheet_for", student=student))
        yield Paragraph(say("homework.sheet_note", code=self.assignment.code))
        for number, exercise in tasks(self.assignment, student).items():
            yield Heading(task_label(self.assignment, number, say))
            if exercise is None:
                yield from self._derivation
            elif isinstance(exercise, ByEye):
                yield Figure(self._points(exercise), say("homework.draw"))
            else:
                yield from self._question(exercise)

    def _question(self, exercise: Exercise) -> Iterator[Block]:
        question = prompt_of(exercise, self.say)
        yield Paragraph(question.task)
        if givens := question.givens_in(NOTATIONS[self.notation]):
            yield _side_by_side(givens)
        yield from (Listing(table, prose=False) for table in question.tables)
        yield from (self._equation(caption, line) for caption, line in question.lines)
        if isinstance(exercise, Numerical):
            yield Paragraph("\u2003 ".join(_unbroken(f"{one.lettered} ________") for one in question.fields.values()))
        elif question.fields:
            yield Paragraph("\u2003".join(f"{self._name(part)}\u00a0=\u00a0______" for part in question.fields))
        options = [self._latex(label) for label in question.choices.values() if not isinstance(label, str)]
        if options:
            first, *rest = (rf"\mathrm{{({letter})}}\ {tex}\qquad" for letter, tex in zip(ascii_uppercase, options))
            yield Equation.worked(self.say("homework.choose"), first, rest)

    def _latex(self, line: Statement) -> str:
        return symbols(line, NOTATIONS[self.notation], colour=False)

    def _equation(self, caption: str, line: Statement) -> Equation:
        return Equation.worked(caption, self._latex(line), [])

    def _name(self, part: str) -> str:
        return _PLAIN_NAMES[part].format_map(NOTATIONS[self.notation].words)

    def _points(self, exercise: ByEye) -> go.Figure:
        points, words = exercise.table.points, NOTATIONS[self.notation].words
        x, y = ([float(value) for value in column] for column in (points.x, points.y))
        axes = {
            "xaxis": {**print_axis(text=words["X"]), "range": [0, 11]},
            "yaxis": {**print_axis(text=words["Y"]), "range": [0, 16]},
        }
        dots = go.Scatter(x=x, y=y, mode="markers", marker={"color": "black", "size": 8}, showlegend=False)
        return go.Figure(dots, {**PRINT_LAYOUT, "height": 360, **axes})

    def _answer(self, exercise: Exercise) -> str:
        key = exercise.key()
        if isinstance(exercise, ByEye | ByHand):
            stated = (f"{self._name(part)} {show(Fraction(value)).stated}" for part, value in key.items())
            return ", ".join(map(_unbroken, stated))
        if isinstance(exercise, FillTheGap):
            return f"({ascii_uppercase[exercise.draw.options.index(key['part'])]})"
        return self.say("practice.line", number=key["line"])

    @cached_property
    def _derivation(self) -> list[Block]:
        """The question, what is given, and the marking scheme."""
        words = self._problem_words
        problem, say = words.problem, words.say
        given = [chain for text in problem.given for chain in read_line(text, letters(problem.setting)).written]
        scheme = say("write.separator").join(words.quoted_goal(goal) for goal in problem.goals)
        return [self._written(words.question(), given), Paragraph(say("homework.scheme", goals=scheme))]

    def _model_answer(self) -> Iterator[Block]:
        words = self._problem_words
        problem = words.problem
        for line in mark_sheet([(text, "beta") for text in problem.model_answer], problem).lines:
            earned = [words.quoted_goal(goal) for goal in problem.goals if goal.name in line.reached]
            yield self._written(words.say("homework.earns", goals=words.listed(earned)) if earned else "", line.written)

    @property
    def _problem_words(self) -> Wording:
        return Wording(problem_in(self.assignment), self.notation, self.lang)

    def _written(self, caption: str, chains: Sequence[Chain]) -> Equation:
        """It may break between equations, and before a second =."""
        latex = partial(self._problem_words.letters.latex, colour=False)
        pieces: list[str] = []
        for first, *others in chains:
            if pieces:
                pieces[-1] += r",\quad"
            pieces += [f"{latex(first)} = {latex(others[0])}", *(f"= {latex(member)}" for member in others[1:])]
        return Equation.worked(caption, pieces[0], pieces[1:])

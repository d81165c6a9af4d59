"""An exercise's lines, and the place for its answers."""

from collections.abc import Mapping, Sequence

from lsq.derivation.latex.typeset import symbols
from lsq.json_types import JsonStruct
from lsq.report.blocks import Equation, Tex, Words
from lsq.session.visit import Visit
from lsq.teaching.exercises.exercise import Answers, Exercise
from lsq.teaching.exercises.numerical import Numerical
from lsq.teaching.exercises.prompts import Field, Label, Prompt
from lsq.teaching.exercises.worked import formula_of, working
from lsq.views import View
from lsq.views.maths import Maths

Notes = Mapping[str, tuple[str, bool]]
"""What is said under a part, and whether it is a fault."""


class Blank(JsonStruct):
    part: str
    label: Words
    text: str
    note: str = ""
    is_fault: bool = False


class Blanks(View):
    """An exercise's answers, which are typed; or, if there are choices, its one answer."""

    paper: str
    question: str
    parts: Sequence[Blank]
    choices: Sequence[tuple[str, Words]]


def lines(visit: Visit, prompt: Prompt) -> Maths:
    posed = [Equation(caption, [symbols(line, visit.notation)]) for caption, line in prompt.lines]
    # The braces keep each given on one line.
    givens = r",\quad\allowbreak ".join(f"{{{given}}}" for given in prompt.givens_in(visit.notation))
    return Maths("posed", [Equation("", [givens]), *posed] if givens else posed)


def solution(visit: Visit, exercise: Numerical, prompt: Prompt, with_numbers: bool) -> Maths:
    """Each part's formula: alone as a hint, and with its numbers as the worked solution."""
    notation = visit.notation
    return Maths(
        "solution",
        [
            Equation(
                prompt.fields[part.name].words,
                [symbols(formula_of(part), notation, colour=False)],
                " ".join(working(exercise.calculation, part, notation)) if with_numbers else "",
            )
            for part in exercise.method
        ],
    )


def blanks(
    visit: Visit, exercise: Exercise, prompt: Prompt, answers: Answers, notes: Notes, paper: str = "", task: int = 0
) -> Blanks:
    """For a task of a homework paper; or, with none, for practice."""

    def words(label: Label) -> Words:
        if isinstance(label, str):
            return label
        return (Tex(r"\displaystyle " + symbols(label, visit.notation, colour=False)),)

    def name(field: Field) -> Words:
        if not field.symbol:
            return field.lettered
        return (f"{field.words}\u00a0", *words(field.symbol)) if field.words else words(field.symbol)

    fields = prompt.fields or dict.fromkeys(exercise.parts, Field(visit.say("practice.your_answer")))
    return Blanks(
        paper=paper,
        question=str(task) if paper else exercise.name,
        parts=[Blank(part, name(field), answers.get(part, ""), *notes.get(part, ())) for part, field in fields.items()],
        choices=[(text, words(label)) for text, label in prompt.choices.items()],
    )

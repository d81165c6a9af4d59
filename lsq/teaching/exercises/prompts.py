"""An exercise as it is put to a student, on screen or on paper. Nothing here tells the answer."""

from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import TypeAlias

import pandas as pd

from lsq.derivation.latex.notation import Notation
from lsq.derivation.latex.typeset import symbols
from lsq.derivation.prover.symbols import Statement, statement
from lsq.locales import Say
from lsq.teaching.exercises.exercise import Exercise
from lsq.teaching.exercises.gaps import FillTheGap, FindTheMistake, GapLocation
from lsq.teaching.exercises.numerical import ChangeOfUnits, Numerical, RegressionTable
from lsq.teaching.exercises.on_data import ByHand
from lsq.teaching.exercises.quantities import SYMBOLS, Values
from lsq.teaching.exercises.worked import in_full

Label: TypeAlias = str | Statement


@dataclass(frozen=True)
class Field:
    """What a typed part is called."""

    words: str = ""
    symbol: Statement = ()
    letter: str = ""
    """Such as (a), which stands for the part on paper and in a table with blanks."""

    @property
    def lettered(self) -> str:
        return f"{self.letter} {self.words}".strip()


@dataclass(frozen=True)
class Prompt:
    task: str
    lines: list[tuple[str, Statement]] = field(default_factory=list)
    """Each with its caption."""
    fields: dict[str, Field] = field(default_factory=dict)
    """The parts that are typed."""
    choices: dict[str, Label] = field(default_factory=dict)
    """Or each answer that can be given to the one part."""
    givens: Values = field(default_factory=dict)
    tables: list[pd.DataFrame] = field(default_factory=list)

    def givens_in(self, notation: Notation) -> list[str]:
        """LaTeX for each."""
        return [
            f"{symbols((SYMBOLS[name],), notation, colour=False)} = {in_full(value).latex}"
            for name, value in self.givens.items()
        ]


def prompt_of(exercise: Exercise, say: Say) -> Prompt:
    match exercise:
        case Numerical():
            return _numerical(exercise, say)
        case ByHand():
            fields = {part: Field(symbol=(SYMBOLS[part],)) for part in exercise.parts if part.startswith("sum_")}
            fields |= {part: Field(say(f"board.{part}")) for part in ("slope", "intercept")}
            points = {say(f"exam.column_{column.name}"): column.cells for column in exercise.table.columns}
            return Prompt(say("practice.sums_task"), fields=fields, tables=[pd.DataFrame(points)])
        case FillTheGap():
            location = exercise.draw.location
            return Prompt(
                say("practice.missing_task", step=_title(location, say)),
                [
                    (say("practice.from"), location.step.equations[location.position - 1]),
                    (say("practice.to"), location.with_blank),
                ],
                choices={option: statement(option) for option in exercise.draw.options},
            )
        case FindTheMistake():
            draw, numbers = exercise.draw, exercise.line_numbers
            step = draw.location.with_part(draw.mistake)
            return Prompt(
                say("practice.mistake_task", step=_title(draw.location, say)),
                [
                    (f"({n}) {say(f'rule.{step.moves[k].rule}')}", step.equations[k])
                    for n, k in zip(numbers, draw.lines)
                ],
                choices={number: say("practice.line", number=number) for number in numbers},
            )
    return Prompt(say("practice.eye_task"))


def _title(location: GapLocation, say: Say) -> str:
    return say(f"step.title_{location.step.name}")


def _numerical(exercise: Numerical, say: Say) -> Prompt:
    data, givens = exercise.data, exercise.calculation.givens
    sentences = [say(f"exam.task_{exercise.kind}")]
    if exercise.own_data:
        if (data.x_name.lower(), data.y_name.lower()) != ("x", "y"):
            sentences.insert(0, say("exam.own_columns", x=data.x_name, y=data.y_name))
    elif isinstance(exercise, ChangeOfUnits):
        units = dict(zip(("x", "y", "new_x", "new_y"), exercise.conversion.units))
        sentences.insert(0, say("exam.old_and_new_units", **units))
    letters = {part: f"({letter})" for part, letter in zip(exercise.parts, ascii_lowercase)}
    fields = {part: Field(say(f"exam.part_{part}"), (SYMBOLS[part],), letter) for part, letter in letters.items()}
    tables = [_points(exercise, say)] if exercise.tabulated else []
    if isinstance(exercise, RegressionTable):
        fields = {part: replace(one, symbol=()) for part, one in fields.items()}
        tables = _regression_tables(letters | {name: in_full(value).text for name, value in givens.items()}, say)
    return Prompt(
        say("report.space").join([*sentences, say("exam.rounding")]),
        fields=fields,
        givens={name: givens[name] for name in exercise.stated},
        tables=tables,
    )


def _points(exercise: Numerical, say: Say) -> pd.DataFrame:
    columns = {
        say(f"exam.column_{name.lower()}"): [cell.replace("-", "−") for cell in getattr(exercise.data, name.lower())]
        for name in exercise.tabulated
    }
    return pd.DataFrame({"i": range(1, len(exercise.data.x) + 1), **columns})


def _regression_tables(cells: dict[str, str], say: Say) -> list[pd.DataFrame]:
    """The coefficients and the analysis of variance, as a statistics program prints them."""
    coefficients = [
        [say("exam.part_intercept"), cells["intercept"], cells["se_intercept"], cells["t_intercept"]],
        [say("exam.part_slope"), cells["slope"], cells["se"], cells["t"]],
    ]
    squares = [
        [say("exam.regression"), cells["explained"], "1", cells["explained"], cells["f"]],
        [say("exam.part_residual"), cells["rss"], cells["dof"], cells["variance"], ""],
        [say("exam.total"), cells["syy"], "", "", ""],
    ]
    return [
        pd.DataFrame(coefficients, columns=["", say("exam.estimate"), say("exam.part_se"), "t"]),
        pd.DataFrame(squares, columns=["", say("exam.squares"), say("exam.dof"), say("exam.mean_square"), "F"]),
    ]

"""The small operations that change a workspace. The browser sends them as JSON, tagged by `type`."""

from fractions import Fraction
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from lsq.core.line import LineFit
from lsq.core.numbers import parse_number
from lsq.core.rounding import WORKING_DIGITS, significant
from lsq.core.sums import Line
from lsq.lesson.experiments import EXPERIMENTS, at_stage
from lsq.tables.examples import example
from lsq.tables.table import Role, Table
from lsq.workspace import saved
from lsq.workspace.document import Language, Settings, Workspace, worked_example


class Edit(Struct, frozen=True, tag=str.lower):
    def apply(self, work: Workspace) -> Workspace:
        raise NotImplementedError


class Put(Edit, frozen=True):
    """Write cells. With `pin`, a starting line that is on show stays put instead of following the data."""

    rows: list[tuple[int, dict[Role, str]]]
    pin: bool = False

    def apply(self, work: Workspace) -> Workspace:
        table = work.table.put(dict(self.rows))
        if self.pin:
            return replace(work, table=table, line=work.my_line if work.table.points.rows else work.line)
        return work.edited(table)


class Remove(Edit, frozen=True):
    id: int

    def apply(self, work: Workspace) -> Workspace:
        return work.edited(work.table.remove(self.id))


class Rename(Edit, frozen=True):
    role: Role
    name: str

    def apply(self, work: Workspace) -> Workspace:
        return replace(work, table=work.table.rename(self.role, self.name))


class Aim(Edit, frozen=True):
    """Put the student's line through (x, y) with this slope."""

    x: str
    y: str
    slope: str
    lent: bool = False
    """The board was showing an exercise, not the student's own work."""

    def apply(self, work: Workspace) -> Workspace:
        x, y, slope = (Fraction(parse_number(text)) for text in (self.x, self.y, self.slope))
        return replace(work, line=Line(y - slope * x, slope))


class Flatten(Edit, frozen=True):
    """Move the student's line until S is flat in one coefficient, or in both."""

    along: Literal["intercept", "slope", "both"]

    def apply(self, work: Workspace) -> Workspace:
        points, line = work.table.points, work.my_line
        if not points.rows:
            return work
        if self.along == "slope":
            line = points.sums.best_slope(_bounded(line.intercept))
        elif self.along == "both" and isinstance(points.fit, LineFit):
            line = points.fit.line
        else:
            line = points.sums.best_intercept(_bounded(line.slope))
        return replace(work, line=line)


def _bounded(value: Fraction) -> Fraction:
    """Pressing the two buttons in turn would lengthen the fractions without end."""
    return value if value.denominator < 10**WORKING_DIGITS else Fraction(significant(value, WORKING_DIGITS))


class Clear(Edit, frozen=True):
    sigma: bool = False
    """Leave a σ column, for the pasted block that follows."""

    def apply(self, work: Workspace) -> Workspace:
        if self.sigma:
            return work.load(replace(Table.of([("x", ()), ("y", ()), ("σ", ())]), sigma=2))
        return work.load(Table.of([("x", ()), ("y", ())]))


class Restart(Edit, frozen=True):
    def apply(self, work: Workspace) -> Workspace:
        return replace(work.load(worked_example().table), line=worked_example().line)


class Example(Edit, frozen=True):
    name: str
    lang: Language

    def apply(self, work: Workspace) -> Workspace:
        return work.load(example(self.name, self.lang))


class Open(Edit, frozen=True):
    """Other work from this browser's storage."""

    saved: str

    def apply(self, work: Workspace) -> Workspace:
        return replace(saved.load(self.saved.encode()), settings=work.settings)


class Choose(Edit, frozen=True):
    """Say which columns are x, y and σ."""

    x: int
    y: int
    sigma: int | None

    def apply(self, work: Workspace) -> Workspace:
        moved = (self.x, self.y) != (work.table.x, work.table.y)
        table = replace(work.table, x=self.x, y=self.y, sigma=self.sigma)
        model = work.model
        if moved and (self.y, self.x) == (work.table.x, work.table.y):
            # A transform belongs to its column; the x to predict at was a value of the other one.
            model = replace(model, x=model.y, y=model.x, predict="", predict_sigma="")
        return replace(work, table=table, model=model, line=None if moved else work.line)


class Set(Edit, frozen=True):
    settings: dict[str, Any]

    def apply(self, work: Workspace) -> Workspace:
        return replace(work, settings=msgspec.convert(asdict(work.settings) | self.settings, Settings))


class Amend(Edit, frozen=True):
    """Change the report's model."""

    model: dict[str, Any]

    def apply(self, work: Workspace) -> Workspace:
        return replace(work, model=replace(work.model, **self.model))


class Predict(Edit, frozen=True):
    """Answer an experiment's question; or, with no experiment under way, start the first."""

    guess: int | None = None

    def apply(self, work: Workspace) -> Workspace:
        if work.trial and self.guess is not None:
            return at_stage(work, work.trial.name, "try", self.guess) if work.trial.stage == "ask" else work
        return at_stage(work, next(iter(EXPERIMENTS)), "ask")


class Finish(Edit, frozen=True):
    def apply(self, work: Workspace) -> Workspace:
        return work.given_back()


AnyEdit: TypeAlias = Put | Remove | Rename | Aim | Flatten | Clear | Restart | Example | Open | Set | Predict | Finish

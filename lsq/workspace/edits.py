"""The small operations that change a document. The browser sends them as JSON, tagged by `type`."""

from fractions import Fraction
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.core.line import LineFit
from lsq.core.linear import MAX_TERMS
from lsq.core.numbers import parse_number
from lsq.core.rounding import WORKING_DIGITS, significant
from lsq.core.sums import Line
from lsq.tables import predictors
from lsq.tables.table import Role, RowId, Table, fault_in
from lsq.workspace.document import Document, Text, Values
from lsq.workspace.state import amended


class Edit(Struct, frozen=True, tag=str.lower):
    def apply(self, work: Document) -> Document:
        raise NotImplementedError


class Put(Edit, frozen=True):
    """Write cells. With `pin`, a starting line that is on show stays put instead of following the data."""

    rows: list[tuple[RowId, dict[Role, str]]]
    pin: bool = False

    def apply(self, work: Document) -> Document:
        table = work.table.put(dict(self.rows))
        if self.pin:
            return replace(work, table=table, line=work.my_line if work.table.points.rows else work.line)
        return work.edited(table)


class Remove(Edit, frozen=True):
    id: int

    def apply(self, work: Document) -> Document:
        return work.edited(work.table.remove(self.id))


class Rename(Edit, frozen=True):
    role: Role
    name: str

    def apply(self, work: Document) -> Document:
        return replace(work, table=work.table.rename(self.role, self.name))


class Aim(Edit, frozen=True):
    """Put the student's line through (x, y) with this slope."""

    x: str
    y: str
    slope: str

    def apply(self, work: Document) -> Document:
        x, y, slope = (Fraction(parse_number(text)) for text in (self.x, self.y, self.slope))
        return replace(work, line=Line(y - slope * x, slope))


class Flatten(Edit, frozen=True):
    """Move the student's line until S is flat in one coefficient, or in both."""

    along: Literal["intercept", "slope", "both"]

    def apply(self, work: Document) -> Document:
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

    def apply(self, work: Document) -> Document:
        if self.sigma:
            return Document(replace(Table.of([("x", ()), ("y", ()), ("σ", ())]), sigma=2))
        return Document(Table.of([("x", ()), ("y", ())]))


class Choose(Edit, frozen=True):
    """Say which columns are x, y and σ."""

    x: int
    y: int
    sigma: int | None

    def apply(self, work: Document) -> Document:
        if not all(0 <= k < len(work.table.columns) for k in (self.x, self.y, self.sigma or 0)):
            raise DataError("bad_edit")
        moved = (self.x, self.y) != (work.table.x, work.table.y)
        table = replace(work.table, x=self.x, y=self.y, sigma=self.sigma)
        if self.x != work.table.x:  # A σ of x belongs to its x.
            table = replace(table, sigma_x=None)
        if table.group in (self.x, self.y):
            table = replace(table, group=None)
        model, report = work.model, work.report
        if moved and (self.y, self.x) == (work.table.x, work.table.y):
            # A transform belongs to its column; the x to predict at was a value of the other one.
            model, report = (
                replace(model, x=model.y, y=model.x),
                replace(report, predict="", predict_sigma="", unknowns=()),
            )
        return Document(table, None if moved else work.line, model, report)


class Assign(Edit, frozen=True):
    """Say which column, if any, holds the σ of x or the groups' labels."""

    role: Literal["sigma_x", "group"]
    column: int | None

    def apply(self, work: Document) -> Document:
        if not 0 <= (self.column or 0) < len(work.table.columns):
            raise DataError("bad_edit")
        return replace(work, table=replace(work.table, **{self.role: self.column}))


class Remodel(Edit, frozen=True):
    changes: Annotated[dict[str, Any], Meta(title="Record<string, unknown>")]

    def apply(self, work: Document) -> Document:
        model = amended(work.model, self.changes)
        return work if model == work.model else replace(work, model=model, guess={})


class Include(Edit, frozen=True):
    """Make a column one of several predictors, or take it out."""

    column: int
    is_included: bool = field(name="isIncluded")

    def apply(self, work: Document) -> Document:
        others = [k for k in predictors.chosen(work.table, work.model.predictors) if k != self.column]
        if self.is_included and len(others) >= MAX_TERMS:
            raise DataError("predictors", limit=MAX_TERMS)
        return Remodel({"predictors": [*others, self.column] if self.is_included else others}).apply(work)


class Start(Edit, frozen=True):
    """Give a parameter a starting value; or, with no text, leave it to the search."""

    name: Text
    text: Text

    def apply(self, work: Document) -> Document:
        start = {name: text for name, text in (work.model.start | {self.name: self.text}).items() if text.strip()}
        return replace(work, model=amended(work.model, {"start": start}))


class Guess(Edit, frozen=True):
    """Try the student's own values for the model's coefficients."""

    values: Values

    def apply(self, work: Document) -> Document:
        for text in self.values.values():
            if fault := fault_in(text):
                raise DataError("bad_guess", cause=fault)
        return replace(work, guess=self.values)


class Plain(Edit, frozen=True):
    """Make the model the plain straight line through every point. A formula is kept, to come back to."""

    def apply(self, work: Document) -> Document:
        line = Remodel({"kind": "line", "through_origin": False, "x": "none", "y": "none", "excluded": {}})
        return replace(line.apply(work), table=replace(work.table, sigma=None, sigma_x=None, group=None))


class Restyle(Edit, frozen=True):
    """Change the report's options."""

    changes: dict[str, Any]

    def apply(self, work: Document) -> Document:
        return replace(work, report=amended(work.report, self.changes))


BoardEdit: TypeAlias = (
    Put | Remove | Rename | Aim | Flatten | Clear | Choose | Assign | Remodel | Include | Start | Guess | Plain
)
"""Those that the browser's own code sends."""

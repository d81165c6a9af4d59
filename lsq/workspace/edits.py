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
from lsq.core.transforms import TransformName
from lsq.tables import predictors
from lsq.tables.computed import arranging, writing
from lsq.tables.computed.plans import plans
from lsq.tables.computed.typed import mean_of, read_column
from lsq.tables.computed.values import refreshed
from lsq.tables.table import AXES, Recipe, Role, RowId, Table, fault_in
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
        table = writing.put(work.table, dict(self.rows))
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
        column = work.table.roles.get(self.role)
        return work if column is None else Retitle(column, self.name).apply(work)


class Retitle(Edit, frozen=True):
    """Give any column another heading. Its unit may change what is computed from it."""

    column: int
    name: str

    def apply(self, work: Document) -> Document:
        if not 0 <= self.column < len(work.table.columns):
            raise DataError("bad_edit")
        table = refreshed(work.table.rename(self.column, self.name))
        if refusal := plans(table)[self.column].refusal:
            raise refusal.with_traceback(None)
        return replace(work, table=table)


class Write(Edit, frozen=True):
    """Write a cell of any measured column."""

    id: RowId
    column: int
    text: str

    def apply(self, work: Document) -> Document:
        if not 0 <= self.column < len(work.table.columns) or self.column in work.table.computed:
            raise DataError("bad_edit")
        return work.edited(writing.written(work.table, {self.id: {self.column: self.text}}))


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
        if self.x != work.table.x:
            table = arranging.with_own_sigma(table, "x")
        if self.y != work.table.y and self.sigma is None:
            table = arranging.with_own_sigma(table, "y")
        report = work.report
        if moved and (self.y, self.x) == (work.table.x, work.table.y):
            # The x to predict at was a value of the other column.
            report = replace(report, predict="", predict_sigma="", unknowns=())
        return replace(work, report=report, guess={}).rearranged(arranging.with_sigma_carried(table, "y"))


class Assign(Edit, frozen=True):
    """Say which column, if any, holds the σ of x or the groups' labels."""

    role: Literal["sigma_x", "group"]
    column: int | None

    def apply(self, work: Document) -> Document:
        if not 0 <= (self.column or 0) < len(work.table.columns):
            raise DataError("bad_edit")
        return work.rearranged(arranging.with_sigma_carried(replace(work.table, **{self.role: self.column}), "x"))


class Straighten(Edit, frozen=True):
    """The shortcut to a computed column: fit this transform of x, or of y. None leaves an axis as it is."""

    x: TransformName | None = None
    y: TransformName | None = None

    def apply(self, work: Document) -> Document:
        for role, transform in zip(AXES, (self.x, self.y)):
            if transform:
                old = work.table.roles[role]
                table = arranging.straightened(work.table, role, transform)
                if role == "x" and work.model.predictors:
                    among = tuple(table.x if k == old else k for k in work.model.predictors)
                    work = replace(work, model=replace(work.model, predictors=among))
                work = work.rearranged(table)
        return work


class Compute(Edit, frozen=True):
    """Add a column by its formula. It may be made an axis at once."""

    text: Text
    role: Literal["x", "y"] | None = None

    def apply(self, work: Document) -> Document:
        return _with_column(work, read_column(self.text, work.table)[0], self.role)


class Average(Edit, frozen=True):
    """Add the mean of repeated readings, and its standard error."""

    columns: list[int]
    heading: Text = ""
    role: Literal["x", "y"] | None = None

    def apply(self, work: Document) -> Document:
        return _with_column(work, mean_of(self.columns, self.heading, work.table), self.role)


def _with_column(work: Document, recipe: Recipe, role: Role | None) -> Document:
    new, table = len(work.table.columns), arranging.added(work.table, recipe)
    wider = replace(work, table=table)
    if role is None:
        return wider
    return (Choose(new, table.y, table.sigma) if role == "x" else Choose(table.x, new, None)).apply(wider)


class Drop(Edit, frozen=True):
    """Remove a computed column."""

    column: int

    def apply(self, work: Document) -> Document:
        if self.column not in work.table.computed:
            raise DataError("bad_edit")
        return work.rearranged(work.table, arranging.with_dependents(work.table, self.column))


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
        line = Remodel({"kind": "line", "through_origin": False, "excluded": {}})
        return line.apply(work).rearranged(replace(work.table, sigma=None, sigma_x=None, group=None))


class Restyle(Edit, frozen=True):
    """Change the report's options."""

    changes: dict[str, Any]

    def apply(self, work: Document) -> Document:
        return replace(work, report=amended(work.report, self.changes))


BoardEdit: TypeAlias = (
    Put
    | Write
    | Remove
    | Rename
    | Retitle
    | Straighten
    | Compute
    | Average
    | Drop
    | Aim
    | Flatten
    | Clear
    | Choose
    | Assign
    | Remodel
    | Include
    | Start
    | Guess
    | Plain
)
"""Those that the browser's own code sends."""

"""The edits that choose, compute and write columns."""

from typing import Literal

from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.core.transforms import TransformName
from lsq.tables.computed import arranging, writing
from lsq.tables.computed.plans import plans
from lsq.tables.computed.typed import mean_of, read_column
from lsq.tables.computed.values import refreshed
from lsq.tables.recipe import Recipe
from lsq.tables.table import AXES, Role, RowId
from lsq.workspace.document import Document, Text
from lsq.workspace.edit import Edit
from lsq.workspace.formulas import following_names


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
        return replace(work, table=table, model=following_names(work.model, work.table, table))


class Write(Edit, frozen=True):
    """Write a cell of any measured column."""

    id: RowId
    column: int
    text: str

    def apply(self, work: Document) -> Document:
        if not 0 <= self.column < len(work.table.columns) or self.column in work.table.computed:
            raise DataError("bad_edit")
        return work.edited(writing.written(work.table, {self.id: {self.column: self.text}}))


class Choose(Edit, frozen=True):
    """Say which columns are x, y and σ. When x and y are swapped, each takes its σ along."""

    x: int
    y: int
    sigma: int | None

    def apply(self, work: Document) -> Document:
        if not all(0 <= k < len(work.table.columns) for k in (self.x, self.y, self.sigma or 0)):
            raise DataError("bad_edit")
        old, report = work.table, work.report
        table = replace(old, x=self.x, y=self.y, sigma=self.sigma)
        if self.x != old.x:  # A σ of x belongs to its x.
            table = replace(table, sigma_x=None)
        is_swap = self.x != self.y and (self.y, self.x) == (old.x, old.y)
        if is_swap:
            table = replace(table, sigma_x=old.sigma, sigma=old.sigma_x if self.sigma is None else self.sigma)
            # The x to predict at was a value of the other column.
            report = replace(report, predict="", predict_sigma="", unknowns=())
        if table.group in (self.x, self.y):
            table = replace(table, group=None)
        if self.x != old.x and table.sigma_x is None:
            table = arranging.with_own_sigma(table, "x")
        if self.y != old.y and table.sigma is None:
            table = arranging.with_own_sigma(table, "y")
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
    wider = replace(work, table=table, model=following_names(work.model, work.table, table))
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

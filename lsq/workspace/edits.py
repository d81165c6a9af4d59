"""The small operations that change a document. The browser sends them as JSON, tagged by `type`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from lsq.core.curve.origin import named_formula
from lsq.core.errors import DataError
from lsq.core.line import LineFit
from lsq.core.linear import MAX_TERMS
from lsq.core.numbers import parse_number
from lsq.core.rounding import WORKING_DIGITS, significant
from lsq.core.sums import Line
from lsq.core.transforms import TransformName
from lsq.tables import predictors
from lsq.tables.computed import arranging, inverse
from lsq.tables.computed.parsing import mean_of, read_column
from lsq.tables.computed.plans import plans
from lsq.tables.computed.reimport import with_same_axes
from lsq.tables.computed.values import refreshed
from lsq.tables.recipe import Recipe
from lsq.tables.table import AXES, Column, Role, RowId, Table, fault_in
from lsq.workspace.document import Document, Meaning, Model
from lsq.workspace.formulas import defined, entered
from lsq.workspace.ownership import exclusions, renamed, replotted, rewritten, typed_over
from lsq.workspace.report_options import Text, Values, column_keys
from lsq.workspace.state import amended


class Edit(Struct, frozen=True):
    """Each kind names its `tag`, which must never change: browsers store the gestures that they have yet to send."""

    def apply(self, work: Document) -> Document:
        raise NotImplementedError


class PlotEdit(Edit, frozen=True):
    """One that may change what is plotted, and so which of the student's entries apply."""

    def apply(self, work: Document) -> Document:
        return replotted(work, self.changed(work))

    def changed(self, work: Document) -> Document:
        raise NotImplementedError


class RenameColumn(Edit, frozen=True, tag="retitle"):
    """Give any column another heading. Its unit may change what is computed from it."""

    column: int
    name: str

    def apply(self, work: Document) -> Document:
        if not 0 <= self.column < len(work.table.columns):
            raise DataError("bad_edit")
        table = refreshed(work.table.rename(self.column, self.name))
        if refusal := plans(table)[self.column].refusal:
            raise refusal.with_traceback(None)
        return renamed(work, table)


class WriteCell(Edit, frozen=True, tag="write"):
    """Write a cell of any measured column."""

    id: RowId
    column: int
    text: str

    def apply(self, work: Document) -> Document:
        return WriteBlock(self.column, [(self.id, [self.text])]).apply(work)


class WriteBlock(Edit, frozen=True, tag="writeblock"):
    """Write a block of them, from this column rightwards."""

    column: int
    rows: list[tuple[RowId, list[str]]]

    def apply(self, work: Document) -> Document:
        measured = range(len(work.table.columns) - len(work.table.computed))
        rows = {row_id: dict(enumerate(cells, self.column)) for row_id, cells in self.rows}
        if not all(k in measured for cells in rows.values() for k in cells):
            raise DataError("bad_edit")
        return typed_over(work, inverse.written(work.table, rows))


class ChooseAxes(PlotEdit, frozen=True, tag="choose"):
    """Say which columns are x, y and σ. When x and y are swapped, each takes its σ along."""

    x: int
    y: int
    sigma: int | None

    def changed(self, work: Document) -> Document:
        if not all(0 <= k < len(work.table.columns) for k in (self.x, self.y, self.sigma or 0)):
            raise DataError("bad_edit")
        old = work.table
        table = replace(old, x=self.x, y=self.y, sigma=self.sigma)
        if self.x != old.x:  # A σ of x belongs to its x.
            table = replace(table, sigma_x=None)
        is_swap = self.x != self.y and (self.y, self.x) == (old.x, old.y)
        if is_swap:
            table = replace(table, sigma_x=old.sigma, sigma=old.sigma_x if self.sigma is None else self.sigma)
        if table.group in (self.x, self.y):
            table = replace(table, group=None)
        if self.x != old.x and table.sigma_x is None:
            table = arranging.with_own_sigma(table, "x")
        if self.y != old.y and table.sigma is None:
            table = arranging.with_own_sigma(table, "y")
        return replace(work, guess={}).rearranged(arranging.with_sigma_carried(table, "y"))


class AssignColumn(Edit, frozen=True, tag="assign"):
    """Say which column, if any, holds the σ of x or the groups' labels."""

    role: Literal["sigma_x", "group"]
    column: int | None

    def apply(self, work: Document) -> Document:
        if not 0 <= (self.column or 0) < len(work.table.columns):
            raise DataError("bad_edit")
        return work.rearranged(arranging.with_sigma_carried(replace(work.table, **{self.role: self.column}), "x"))


class Straighten(PlotEdit, frozen=True, tag="straighten"):
    """The shortcut to a computed column: fit this transform of x, or of y. None leaves an axis as it is."""

    x: TransformName | None = None
    y: TransformName | None = None

    def changed(self, work: Document) -> Document:
        for role, transform in zip(AXES, (self.x, self.y)):
            if transform:
                old = work.table.roles[role]
                table = arranging.straightened(work.table, role, transform)
                if role == "x" and work.model.predictors:
                    among = tuple(table.x if k == old else k for k in work.model.predictors)
                    work = replace(work, model=replace(work.model, predictors=among))
                work = work.rearranged(table)
        return work


class AddFormulaColumn(PlotEdit, frozen=True, tag="compute"):
    """Add a column by its formula. It may be made an axis at once."""

    text: Text
    role: Literal["x", "y"] | None = None

    def changed(self, work: Document) -> Document:
        return _with_column(work, read_column(self.text, work.table)[0], self.role)


class ChangeColumnFormula(Edit, frozen=True, tag="recompute"):
    """Give a computed column another formula, in answer to its question."""

    column: int
    text: Text

    def apply(self, work: Document) -> Document:
        k, table = self.column, work.table
        if k not in table.computed or table.computed[k].kind != "formula":
            raise DataError("bad_edit")
        recipe, _ = read_column(self.text, replace(table, columns=table.columns[:k]))
        columns = (*table.columns[:k], replace(table.columns[k], recipe=recipe), *table.columns[k + 1 :])
        return renamed(work, refreshed(replace(table, columns=columns)))


class AddMeanColumn(PlotEdit, frozen=True, tag="average"):
    """Add the mean of repeated readings, and its standard error."""

    columns: list[int]
    heading: Text = ""
    role: Literal["x", "y"] | None = None

    def changed(self, work: Document) -> Document:
        return _with_column(work, mean_of(self.columns, self.heading, work.table), self.role)


def _with_column(work: Document, recipe: Recipe, role: Role | None) -> Document:
    new, table = len(work.table.columns), arranging.added(work.table, recipe)
    wider = replace(work, table=table)
    if role is None:
        return wider
    return (ChooseAxes(new, table.y, table.sigma) if role == "x" else ChooseAxes(table.x, new, None)).changed(wider)


class RemoveColumn(PlotEdit, frozen=True, tag="drop"):
    """Remove a computed column."""

    column: int

    def changed(self, work: Document) -> Document:
        if self.column not in work.table.computed:
            raise DataError("bad_edit")
        return work.rearranged(work.table, arranging.with_dependents(work.table, self.column))


class PutPoints(Edit, frozen=True, tag="put"):
    """Write cells. With `pin`, a starting line that is on show stays put instead of following the data."""

    rows: list[tuple[RowId, dict[Role, str]]]
    pin: bool = False
    dragged: bool = False
    """On the board, and not typed."""

    def apply(self, work: Document) -> Document:
        table = inverse.put(work.table, dict(self.rows))
        if self.pin:
            return replace(rewritten(work, table), line=work.my_line if work.table.points.rows else work.line)
        return typed_over(work, table)


class RemoveRow(Edit, frozen=True, tag="remove"):
    id: int

    def apply(self, work: Document) -> Document:
        return typed_over(work, work.table.remove(self.id))


class RenameRole(Edit, frozen=True, tag="rename"):
    role: Role
    name: str

    def apply(self, work: Document) -> Document:
        column = work.table.roles.get(self.role)
        return work if column is None else RenameColumn(column, self.name).apply(work)


class PlaceLine(Edit, frozen=True, tag="aim"):
    """Put the student's line through (x, y) with this slope."""

    x: str
    y: str
    slope: str

    def apply(self, work: Document) -> Document:
        x, y, slope = (Fraction(parse_number(text)) for text in (self.x, self.y, self.slope))
        return replace(work, line=Line(y - slope * x, slope))


class MinimiseAlong(Edit, frozen=True, tag="flatten"):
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


class ClearTable(Edit, frozen=True, tag="clear"):
    sigma: bool = False
    """Leave a σ column, as a stored gesture may, for the pasted block that follows it."""

    def apply(self, work: Document) -> Document:
        if self.sigma:
            return work.starting(replace(Table.of([("x", ()), ("y", ()), ("σ", ())]), sigma=2))
        return work.starting(Table.of([("x", ()), ("y", ())]))


class PasteTable(Edit, frozen=True, tag="paste"):
    """A block in place of the whole table: the same data corrected, or another experiment."""

    names: Annotated[list[str], Meta(min_length=2)]
    """One for each column. Where it is empty, the heading that was over that column stays."""
    rows: list[tuple[RowId, list[str]]]
    by_role: bool = field(name="byRole")
    """Whether it was pasted into the board's x, y and σ, rather than into the table with all its columns."""

    def apply(self, work: Document) -> Document:
        rows, count = dict(self.rows), len(self.names)
        if any(len(cells) != count for cells in rows.values()):
            raise DataError("bad_edit")
        cells = [tuple(row[k] for row in rows.values()) for k in range(count)]
        sigma = 2 if self.by_role and count > 2 else None

        def headed_as(old: Table) -> Table:
            names = (new or kept for new, kept in zip(self.names, self._kept_names(old)))
            return Table(tuple(map(Column, names, cells)), tuple(rows), sigma=sigma).checked()

        # Under a computed axis, the old numbers again are the measurements, and any others are what the axis showed.
        old = arranging.measured(work.table)
        is_correction = old.is_mostly_in(headed_as(old))
        table = headed_as(old if is_correction or not self.by_role else work.table)
        if self.by_role and is_correction and _has_same_rows(old, table) and count <= len(old.roles):
            pasted = dict(zip(old.roles.values(), table.columns))
            columns = tuple(pasted.get(k, column) for k, column in enumerate(old.columns))
            table = replace(old, columns=columns, ids=table.ids, example=None).checked()
        if not self.by_role and column_keys(table) == column_keys(old):
            table = replace(table, **old.positions)
        return with_table(work, table, are_columns_chosen=self.by_role)

    def _kept_names(self, old: Table) -> list[str]:
        """An example's headings describe no other numbers."""
        places = old.roles.values() if self.by_role else range(len(old.columns))
        kept = [] if old.example else [old.columns[k].name for k in places]
        usual = ["x", "y", "σ"] if self.by_role else ["x", "y", *(f"col{k + 1}" for k in range(2, len(self.names)))]
        return [*kept, *usual[len(kept) :]]


def _has_same_rows(old: Table, new: Table) -> bool:
    """Whether no row was added, removed or moved, so that the old table's other columns still belong beside them."""
    was, now = (set(zip(table.points.rows, table.points.x, table.points.y)) for table in (old, new))
    return len(old.ids) == len(new.ids) and len(was & now) == len(old.matches(new))


class ChangeModel(PlotEdit, frozen=True, tag="remodel"):
    changes: Annotated[dict[str, Any], Meta(title="Record<string, unknown>")]

    def changed(self, work: Document) -> Document:
        model = amended(work.model, self.changes)
        if "curve" in self.changes:
            model = entered(replace(model, curve=work.model.curve), work.table, model.curve)
        return _with_model(work, model)


def _with_model(work: Document, model: Model) -> Document:
    return work if model == work.model else replace(work, model=model, guess={})


class DefineLetter(PlotEdit, frozen=True, tag="define"):
    """Say what a letter of the formula stands for."""

    letter: Text
    meaning: Meaning

    def changed(self, work: Document) -> Document:
        return _with_model(work, defined(work.model, work.table, self.letter, self.meaning))


class ChooseCurve(PlotEdit, frozen=True, tag="choosecurve"):
    """Fit a named curve; or, with no name, the student's own formula, which waits while named ones are tried."""

    curve: str = ""

    def changed(self, work: Document) -> Document:
        model = work.model
        is_own = bool(model.curve.strip()) and not model.named
        own, start = (model.curve, model.start) if is_own else (model.own_curve, model.own_start)
        model = amended(model, {"kind": "formula", "through_origin": False, "named": self.curve})
        if not self.curve:
            return _with_model(work, replace(model, curve=own, start=start, own_curve="", own_start={}))
        formula = named_formula(self.curve, work.table.points.x)
        return _with_model(work, replace(model, curve=formula, start={}, own_curve=own, own_start=start))


class IncludePredictor(PlotEdit, frozen=True, tag="include"):
    """Make a column one of several predictors, or take it out."""

    column: int
    is_included: bool = field(name="isIncluded")

    def changed(self, work: Document) -> Document:
        others = [k for k in predictors.chosen(work.table, work.model.predictors) if k != self.column]
        if self.is_included and len(others) >= MAX_TERMS:
            raise DataError("predictors", limit=MAX_TERMS)
        return ChangeModel({"predictors": [*others, self.column] if self.is_included else others}).changed(work)


class SetStartingValue(Edit, frozen=True, tag="start"):
    """Give a parameter a starting value; or, with no text, leave it to the search."""

    name: Text
    text: Text

    def apply(self, work: Document) -> Document:
        start = {name: text for name, text in (work.model.start | {self.name: self.text}).items() if text.strip()}
        return replace(work, model=amended(work.model, {"start": start}))


class TryValues(Edit, frozen=True, tag="guess"):
    """Try the student's own values for the model's coefficients."""

    values: Values

    def apply(self, work: Document) -> Document:
        for text in self.values.values():
            if fault := fault_in(text):
                raise DataError("bad_guess", cause=fault)
        return replace(work, guess=self.values)


class UsePlainLine(PlotEdit, frozen=True, tag="plain"):
    """Make the model the plain straight line through every point. A formula is kept, to come back to."""

    def changed(self, work: Document) -> Document:
        line = ChangeModel({"kind": "line", "through_origin": False, "excluded": {}})
        return line.changed(work).rearranged(replace(work.table, sigma=None, sigma_x=None, group=None))


class ChangeReport(PlotEdit, frozen=True, tag="restyle"):
    """Change the report's options."""

    changes: dict[str, Any]

    def changed(self, work: Document) -> Document:
        return replace(work, report=amended(work.report, self.changes))


BoardEdit: TypeAlias = (
    PutPoints
    | WriteCell
    | WriteBlock
    | PasteTable
    | RemoveRow
    | RenameRole
    | RenameColumn
    | Straighten
    | AddFormulaColumn
    | ChangeColumnFormula
    | AddMeanColumn
    | RemoveColumn
    | PlaceLine
    | MinimiseAlong
    | ClearTable
    | ChooseAxes
    | AssignColumn
    | ChangeModel
    | ChooseCurve
    | DefineLetter
    | IncludePredictor
    | SetStartingValue
    | TryValues
    | UsePlainLine
)
"""Those that the browser's own code sends."""


def takes_work_away(edits: Sequence[Edit], before: Document, after: Document) -> bool:
    """Whether a gesture replaced the table or several rows, or in passing ended an exclusion or a waiting formula."""
    if any(isinstance(edit, ClearTable | PasteTable) for edit in edits):
        return True
    removed = {edit.id for edit in edits if isinstance(edit, RemoveRow)}
    rows = removed | {row for edit in edits if isinstance(edit, PutPoints | WriteBlock) for row, _ in edit.rows}
    if len(rows) > 1 and len(rows.intersection(before.table.ids)) > 1:
        return True
    has_formula = before.model.own_curve in ("", after.model.own_curve, after.model.curve)
    if not has_formula and any(isinstance(edit, ChooseCurve) for edit in edits):
        return True
    return len(exclusions(after)) < sum(row not in removed for row, _ in exclusions(before))


def ended_exclusions(edits: Sequence[Edit], before: Document, after: Document) -> list[tuple[int, str]]:
    """The row's number and the reason, for each exclusion that ended because the gesture changed that row."""
    ended = set(exclusions(before)) - set(exclusions(after))
    if not ended or not any(isinstance(edit, PutPoints | WriteCell | WriteBlock | PasteTable) for edit in edits):
        return []
    changed = set(after.table.ids)
    if any(isinstance(edit, PasteTable) for edit in edits):
        old, new = arranging.measured(before.table), arranging.measured(after.table)
        is_correction = old.is_mostly_in(new) and len(new.ids) >= len(old.ids)
        changed = set(old.ids) - old.matches(new).keys() if is_correction else set()
    numbers = {row: number for number, row in enumerate(before.table.ids, 1) if row in changed}
    return sorted((numbers[row], why) for row, why in ended if row in numbers)


def with_table(work: Document, table: Table, are_columns_chosen: bool) -> Document:
    """The table's x, y and σ stand if the student chose them. Otherwise corrected data keep the old ones."""
    as_before = with_same_axes(arranging.measured(work.table), table)
    is_same_plot = (as_before.x, as_before.y) == (table.x, table.y)
    new = work.revise(as_before, keep_sigma=not (are_columns_chosen and is_same_plot))
    return ChooseAxes(table.x, table.y, table.sigma).apply(new) if are_columns_chosen and not is_same_plot else new

"""What a student has made, as one immutable value: the table, the model, their own line and the report's options."""

from collections.abc import Collection
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from lsq.core.inference import Coverage
from lsq.core.line import LineFit, digits_to_redraw
from lsq.core.linear import MAX_TERMS
from lsq.core.rounding import DIGITS, significant, to_place
from lsq.core.sums import Line
from lsq.locales import LANGUAGES
from lsq.tables.computed import arranging
from lsq.tables.computed.revising import revised
from lsq.tables.examples import example
from lsq.tables.table import MAX_CELL, Points, Table
from lsq.workspace.requests import MAX_REQUESTS, Quantity, Unknown

MAX_DISCUSSION = 10_000
Text: TypeAlias = Annotated[str, Meta(max_length=MAX_CELL)]
Values: TypeAlias = Annotated[dict[Text, Text], Meta(max_length=50)]
"""Numbers as they were typed, by the name of a coefficient."""
Kind: TypeAlias = Literal["line", "polynomial", "predictors", "formula"]
"""models.py says how each is fitted."""


class Model(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The one model that is fitted, weighted if the table has a σ column.

    The settings of the other kinds are kept, so that trying one kind loses nothing of another.
    """

    kind: Kind = "line"
    through_origin: bool = False
    """Of a line."""
    scaled: bool = False
    excluded: dict[int, Text] = {}
    """The reason, by row id."""
    degree: Annotated[int, Meta(ge=1, le=MAX_TERMS)] = 2
    """Of a polynomial."""
    predictors: Annotated[tuple[int, ...], Meta(max_length=MAX_TERMS)] | None = None
    """The columns, of several predictors; None until the student has chosen."""
    curve: Text = ""
    """A formula as it was typed, even if it cannot be read."""
    start: Values = {}
    """Starting values for any of the formula's parameters."""


class ReportOptions(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How the report states the fit, and what it works out from it."""

    title: Text = ""
    digits: Literal[1, 2] = 2
    coverage: Coverage = "standard"
    deviations: bool = False
    log_axes: bool = True
    quantities: Annotated[tuple[Quantity, ...], Meta(max_length=MAX_REQUESTS)] = ()
    constants: Values = {}
    """What each letter in their formulas stands for, such as "5.00 ± 0.02 mm"."""
    unknowns: Annotated[tuple[Unknown, ...], Meta(max_length=MAX_REQUESTS)] = ()
    predict: Text = ""
    predict_sigma: Text = ""
    """The σ of the new reading, in the unit of the σ column."""
    regression: bool = False
    """Whether the report has the regression table, and the test of the coefficient `tested` against `null`."""
    tested: Text = ""
    null: Text = ""
    level: Text = ""
    author: Text = ""
    student_number: Text = ""
    date: Text = ""
    discussion: Annotated[str, Meta(max_length=MAX_DISCUSSION)] = ""
    omitted: Annotated[tuple[Text, ...], Meta(max_length=50)] = ()
    """The sections that are left out, by name."""
    figure_title: Text = ""
    figure_equation: bool = False
    to_x_axis: bool = False
    """Whether a line is drawn on until it meets the x axis."""
    x_from: Text = ""
    x_to: Text = ""
    y_from: Text = ""
    y_to: Text = ""

    def unsigned(self) -> "ReportOptions":
        """Without who wrote it, when, and what they made of it: a link is passed on, and shown on a projector."""
        return replace(self, author="", student_number="", date="", discussion="")


class Document(Struct, frozen=True, dict=True):
    table: Table
    line: Line | None = None
    """The student's own line, once they have placed it."""
    model: Model = field(default_factory=Model)
    report: ReportOptions = field(default_factory=ReportOptions)
    guess: Values = {}
    """The student's own values for the model's coefficients, once they have tried some."""

    @property
    def has_plain_model(self) -> bool:
        """Whether the model is the line that the teaching pages are about."""
        model = self.model
        excludes = bool(model.excluded) and not model.excluded.keys().isdisjoint(self.table.ids)
        is_plain_line = model.kind == "line" and not model.through_origin
        return is_plain_line and not excludes and self.table.sigma is None and self.table.group is None

    @property
    def has_report_choices(self) -> bool:
        """A mere choice of degree or of predictors is not counted."""
        line_model = replace(self.model, kind="line", degree=Model().degree, predictors=None)
        return line_model != Model() or bool(self.table.computed) or self.report != ReportOptions()

    @property
    def is_own(self) -> bool:
        """Whether there is anything in it that loading an example would not bring back."""
        table = self.table
        stocks = [example(table.example, lang) for lang in LANGUAGES] if table.example else [worked_example().table]
        is_edited = all(table.columns[:2] != stock.columns[:2] for stock in stocks)
        return bool(table.ids) and (is_edited or self.has_report_choices)

    @cached_property
    def my_line(self) -> Line:
        """Their line, or a level one through the data to start from, which gives nothing away."""
        y = self.table.points.y
        if self.line or not y:
            return self.line or Line(Fraction(0), Fraction(0))
        low, high = Fraction(min(y)), Fraction(max(y))
        place = significant((high - low or abs(high) or Fraction(1)) / 2, 1).adjusted()
        return Line(Fraction(to_place((low + high) / 2, place)), Fraction(0))

    @cached_property
    def digits(self) -> int:
        """Enough for the equations of both the fit and their line."""
        points = self.table.points
        mine = digits_to_redraw(self.my_line, points.x, points.y) if points.rows else DIGITS
        return max(mine, points.fit.digits) if isinstance(points.fit, LineFit) else mine

    def edited(self, table: Table) -> "Document":
        """The same work with changed cells. A line that the data have left far behind starts afresh."""
        is_stranded = self.line and table.points.rows and not _passes_near(self.line, table.points)
        return replace(self, table=table, line=None if is_stranded else self.line)

    def rearranged(self, table: Table, removed: Collection[int] = ()) -> "Document":
        """The same work with other columns, less those `removed` and any that a shortcut no longer needs."""
        has_moved = (table.x, table.y) != (self.table.x, self.table.y) or not {table.x, table.y}.isdisjoint(removed)
        model = self.model
        if gone := {*removed, *arranging.spare(table, model.predictors or ())}:
            table, places = arranging.without(table, gone)
            if model.predictors:
                model = replace(model, predictors=tuple(places[k] for k in model.predictors if k in places))
        line, guess = (None, {}) if has_moved else (self.line, self.guess)
        return replace(self, table=table, model=model, line=line, guess=guess)

    def revise(self, table: Table, keep_sigma: bool = True) -> "Document":
        """A new document; but data that are mostly the old ones, corrected or added to, keep the report and its σ."""
        old = arranging.measured(self.table)
        same = old.matches(table)
        if 2 * len(same) <= len(old.points.rows):
            return Document(table)
        excluded = {same[row_id]: why for row_id, why in self.model.excluded.items() if row_id in same}
        table, places = revised(self.table, table, keep_sigma)
        predictors = tuple(places[k] for k in self.model.predictors or () if k in places) or None
        model = replace(self.model, excluded=excluded, predictors=predictors)
        return Document(table, None, model, self.report).rearranged(table)


def _passes_near(line: Line, points: Points) -> bool:
    """Whether, halfway along the points, the line is no further above or below them than they are tall."""
    low, high = Fraction(min(points.y)), Fraction(max(points.y))
    height = high - low or abs(high) or 1
    middle = (Fraction(min(points.x)) + Fraction(max(points.x))) / 2
    return low - height <= line.at(middle) <= high + height


def worked_example() -> Document:
    """Example D, with the guess y = 2 + x, for which neither derivative of S is 0."""
    table = Table.of([("x", "12345"), ("y", "24545")])
    return Document(table, Line(Fraction(2), Fraction(1)))

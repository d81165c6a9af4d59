"""What a student has made, as one immutable value: the table, the model, their own line and the report's options."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from lsq.core.caching import cached_property
from lsq.core.curve import NAMED_CURVES
from lsq.core.curve.origin import named_formula
from lsq.core.formula.names import name_key
from lsq.core.line import LineFit, digits_to_redraw
from lsq.core.linear import MAX_TERMS
from lsq.core.rounding import DIGITS, significant, to_place
from lsq.core.sums import Line
from lsq.locales import LANGUAGES
from lsq.tables.computed import arranging
from lsq.tables.computed.plans import NAME
from lsq.tables.computed.reimport import revised
from lsq.tables.examples import example
from lsq.tables.table import Table
from lsq.units.headings import split_unit
from lsq.workspace.models import MODELS, ModelDefinition
from lsq.workspace.report_options import (
    ReportOptions,
    Text,
    Values,
    column_keys,
)

MAX_LETTERS = 200
OF_THE_STUDENT = ("author", "student_number", "digits", "coverage")
"""The report's options that outlast a table. ownership.py says what the others belong to."""
Meaning: TypeAlias = Literal["fitted", "x", "undecided"] | Annotated[int, Meta(ge=0)]
"""What a letter of a formula stands for. A number is a column's place."""


def name_of(table: Table, column: int) -> str | None:
    """Its heading without the unit, or the brackets of a concentration such as [S], if a formula can hold that."""
    quantity = split_unit(table.columns[column].name)[0].removeprefix("[").removesuffix("]")
    return quantity if NAME.fullmatch(quantity) else None


class Model(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The one model that is fitted, weighted if the table has a σ column.

    The settings of the other kinds are kept, so that trying one kind loses nothing of another.
    """

    kind: str = "line"
    """One of `MODELS`."""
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
    named: Text = ""
    """Which of `NAMED_CURVES` that is, unless it is the student's own."""
    letters: Annotated[dict[Text, Meaning], Meta(max_length=MAX_LETTERS)] = {}
    """Of the student's own formula, as formulas.py decided them or the student said."""
    start: Values = {}
    """Starting values for any of the formula's parameters."""
    own_curve: Text = ""
    own_start: Values = {}
    """The student's own formula and its starting values, while a named curve is tried."""

    def __post_init__(self) -> None:
        is_known = self.kind in MODELS and (not self.named or self.named in NAMED_CURVES)
        if not is_known or self.letters.get("x") == "fitted":
            raise ValueError("not a model")

    @property
    def definition(self) -> ModelDefinition:
        return MODELS[self.kind]

    @property
    def letters_in_force(self) -> dict[str, Meaning]:
        """A named curve uses x and nothing else."""
        return {} if self.named else self.letters

    @property
    def columns(self) -> list[int]:
        """Those that it names by their place."""
        return [*(self.predictors or ()), *(k for k in self.letters.values() if isinstance(k, int))]

    def moved(self, places: Mapping[int, int]) -> "Model":
        """With each column in its new place. A letter whose column has gone must be decided again."""
        letters = {name: places.get(k, "undecided") if isinstance(k, int) else k for name, k in self.letters.items()}
        predictors = self.predictors and tuple(places[k] for k in self.predictors if k in places)
        return replace(self, letters=letters, predictors=predictors)

    def leaving_x(self, table: Table) -> "Model":
        """A letter that is the heading of this table's x stays with that column, when another becomes x."""
        heading = name_key(name_of(table, table.x) or "")
        staying = [name for name, one in self.letters.items() if one == "x" and name_key(name) == heading != "x"]
        return replace(self, letters=self.letters | dict.fromkeys(staying, table.x))

    def for_new_x(self, table: Table) -> "Model":
        """A named curve's origin belongs to the x that it was chosen for."""
        return replace(self, curve=named_formula(self.named, table.points.x)) if self.named else self


class Document(Struct, frozen=True, dict=True):
    table: Table
    line: Line | None = None
    """The student's own line, once they have placed it."""
    model: Model = field(default_factory=Model)
    report: ReportOptions = field(default_factory=ReportOptions)
    guess: Values = {}
    """The student's own values for the model's coefficients, once they have tried some."""
    dragged: str = ""
    """A digest of the table that drags alone last made of the worked example."""

    @property
    def excludes_rows(self) -> bool:
        return bool(self.model.excluded) and not self.model.excluded.keys().isdisjoint(self.table.ids)

    @property
    def has_plain_model(self) -> bool:
        """Whether the model is the line that the teaching pages are about."""
        model = self.model
        is_plain_line = model.definition.is_line and not model.through_origin
        return is_plain_line and not self.excludes_rows and self.table.sigma is None and self.table.group is None

    @property
    def has_report_choices(self) -> bool:
        """A mere choice of degree or of predictors is not counted."""
        line_model = replace(self.model, kind="line", degree=Model().degree, predictors=None)
        return line_model != Model() or bool(self.table.computed) or self._has_report_entries

    @property
    def _has_report_entries(self) -> bool:
        """Other than those that outlast the table."""
        return self.report != self.starting(self.table).report

    @property
    def is_own(self) -> bool:
        """Whether there is anything in it that loading an example would not bring back."""
        table = self.table
        stocks = [example(table.example, lang) for lang in LANGUAGES] if table.example else [worked_example().table]
        is_edited = all(table.columns[:2] != stock.columns[:2] for stock in stocks)
        if not table.ids:
            return self._has_report_entries
        return is_edited or self.has_report_choices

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

    def starting(self, table: Table) -> "Document":
        """The same student's work on another experiment."""
        return Document(table, report=ReportOptions(**{name: getattr(self.report, name) for name in OF_THE_STUDENT}))

    def signed_as(self, other: "Document") -> "Document":
        """With the name and number of the student whose work that is."""
        author, number = other.report.author, other.report.student_number
        return replace(self, report=replace(self.report, author=author, student_number=number))

    def rearranged(self, table: Table, removed: Collection[int] = ()) -> "Document":
        """The same work with other columns, less those `removed` and any that a shortcut no longer needs."""
        has_moved = (table.x, table.y) != (self.table.x, self.table.y) or not {table.x, table.y}.isdisjoint(removed)
        has_new_x, model = table.x != self.table.x or table.x in removed, self.model
        if has_new_x:
            model = model.leaving_x(self.table)
        if gone := {*removed, *arranging.spare(table, model.columns)}:
            table, places = arranging.without(table, gone)
            model = model.moved(places)
        if has_new_x:
            model = model.for_new_x(table)
        line, guess = (None, {}) if has_moved else (self.line, self.guess)
        return replace(self, table=table, model=model, line=line, guess=guess)

    def revise(self, table: Table, keep_sigma: bool = True) -> "Document":
        """Another experiment; but data that are mostly the old ones, corrected or added to, keep all the work."""
        old = arranging.measured(self.table)
        if not old.is_mostly_in(table):
            return self.starting(table) if old.points.rows else self._first_filled(table)
        same = old.matches(table)
        table, places = revised(self.table, table, keep_sigma)
        old_keys, new_keys = column_keys(self.table), column_keys(table)
        keys = {old_keys[k]: new_keys[place] for k, place in places.items()}
        model, report = self.model.moved(places), self.report.renamed(keys)
        model = replace(model, predictors=model.predictors or None)
        return replace(self, table=table, model=model, report=report).with_ids(same).rearranged(table)

    def _first_filled(self, table: Table) -> "Document":
        """What was entered while there were no points was meant for these."""
        model = replace(self.model.moved({}), predictors=None).for_new_x(table)
        return Document(table, None, model, self.report).with_ids({})

    def with_ids(self, ids: Mapping[int, int]) -> "Document":
        """With each exclusion under its row's new id. One whose row has none goes."""

        def moved(excluded: dict[int, str]) -> dict[int, str]:
            return {ids[row]: why for row, why in excluded.items() if row in ids}

        aside = (replace(one, excluded=moved(one.excluded)) for one in self.report.aside)
        report = replace(self.report, aside=tuple(one for one in aside if one.entries))
        return replace(self, model=replace(self.model, excluded=moved(self.model.excluded)), report=report)


def worked_example() -> Document:
    """Example D, with the guess y = 2 + x, for which neither derivative of S is 0."""
    table = Table.of([("x", "12345"), ("y", "24545")])
    return Document(table, Line(Fraction(2), Fraction(1)))

"""Everything that a student has made, as one immutable value."""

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
from lsq.core.transforms import TransformName
from lsq.data.table import MAX_CELL, Table

Language: TypeAlias = Literal["en", "ja"]
NotationName: TypeAlias = Literal["beta", "ab", "lab", "beta0"]
StepName: TypeAlias = Literal[
    "symbols", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "summary", "r2", "likelihood"
]
ViewName: TypeAlias = Literal["map", "surface", "signed", "absolute", "squares", "horizontal", "perpendicular"]
ExperimentName: TypeAlias = Literal["origin", "ends", "hits", "count", "middle", "end", "zero"]
Stage: TypeAlias = Literal["ask", "try", "explain"]


class Settings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How the work is shown. Undo leaves these alone."""

    lang: Language | None = None
    """None follows the browser."""
    notation: NotationName = "beta"
    step: StepName = "1"
    fractions: bool = False
    operations: bool = False
    whole: bool = False
    mine: bool = False
    hidden: bool = False
    view: ViewName = "map"
    """What is beside the board on /minimum."""
    beyond: Literal["curve", "columns"] = "curve"
    degree: Annotated[int, Meta(ge=1, le=MAX_TERMS)] = 2
    predictors: Annotated[tuple[int, ...], Meta(max_length=MAX_TERMS)] = ()
    exercise: Annotated[str, Meta(pattern=r"^(eye|sums|missing|mistake)-[0-9]{1,9}\Z")] = "eye-1"


class Trial(Struct, frozen=True, forbid_unknown_fields=True):
    """An experiment in progress."""

    name: ExperimentName
    stage: Stage
    guess: int | None = None


Text: TypeAlias = Annotated[str, Meta(max_length=MAX_CELL)]


class Model(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the report fits and how it states the result. It is weighted if the table has a σ column."""

    through_origin: bool = False
    scaled: bool = False
    x: TransformName = "none"
    y: TransformName = "none"
    log_axes: bool = True
    excluded: dict[int, Text] = {}
    """The reason, by row id."""
    digits: Literal[1, 2] = 2
    coverage: Coverage = "standard"
    deviations: bool = False
    formula: Text = ""
    unit: Text = ""
    reference: Text = ""
    predict: Text = ""
    title: Text = ""

    def fitting(self) -> "Model":
        """Only what the fit and its figure depend on."""
        return Model(self.through_origin, self.scaled, self.x, self.y, self.log_axes, self.excluded)


class Workspace(Struct, frozen=True, dict=True):
    table: Table
    line: Line | None = None
    """The student's own line, once they have placed it."""
    settings: Settings = field(default_factory=Settings)
    model: Model = field(default_factory=Model)
    trial: Trial | None = None
    kept: "Workspace | None" = None
    """The student's own work, set aside while an experiment, a lesson or a worked solution has the board."""

    @property
    def reports_plain_fit(self) -> bool:
        """Whether the report's line is the one that the teaching pages show."""
        model = self.model
        transformed = (model.x, model.y) != ("none", "none")
        excludes = bool(model.excluded) and not model.excluded.keys().isdisjoint(self.table.ids)
        return not (model.through_origin or transformed or excludes or self.table.sigma is not None)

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

    def load(self, table: Table) -> "Workspace":
        """New data, without the choices that were made for the old."""
        hidden = self.settings.hidden and not self.trial
        return Workspace(table, settings=replace(self.settings, hidden=hidden, predictors=(), degree=Settings().degree))

    def borrow(self, table: Table) -> "Workspace":
        own = self.given_back()
        return replace(self.load(table), kept=Workspace(own.table.bare(), own.line, model=own.model))

    def given_back(self) -> "Workspace":
        """The work from before the board was borrowed. An experiment that came in a link has none."""
        if not (self.kept or self.trial):
            return self
        return replace(self.kept or worked_example(), settings=replace(self.load(self.table).settings, hidden=False))

    def revise(self, table: Table) -> "Workspace":
        """As `load`, but data that are mostly the old ones, corrected or added to, keep the report's model."""
        own = self.given_back()
        old = own.table
        ids = {table.pair(row): table.ids[row] for row in table.points.rows}
        same = {old.ids[row]: ids[old.pair(row)] for row in old.points.rows if old.pair(row) in ids}
        if 2 * len(same) <= len(old.points.rows):
            return self.load(table)
        excluded = {same[row_id]: why for row_id, why in own.model.excluded.items() if row_id in same}
        return replace(self.load(table), model=replace(own.model, excluded=excluded))


def worked_example() -> Workspace:
    """Example D, with the guess y = 1 + x: its residuals add up to 0, and yet it is not the best line."""
    table = Table.of([("x", "12345"), ("y", "24545")])
    return Workspace(table, Line(Fraction(1), Fraction(1)))

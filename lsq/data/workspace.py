"""Everything that a student has made, as one immutable value."""

from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct, field

from lsq.core.line import LineFit, digits_to_redraw
from lsq.core.rounding import DIGITS, significant, to_place
from lsq.core.sums import Line
from lsq.data.table import Table

Language: TypeAlias = Literal["en", "ja"]
NotationName: TypeAlias = Literal["beta", "ab", "lab", "beta0"]
StepName: TypeAlias = Literal[
    "symbols", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "summary", "r2", "likelihood"
]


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


class Workspace(Struct, frozen=True, dict=True):
    table: Table
    line: Line | None = None
    """The student's own line, once they have placed it."""
    settings: Settings = field(default_factory=Settings)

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
        return Workspace(table, settings=self.settings)


def worked_example() -> Workspace:
    """Example D, with the guess y = 1 + x: its residuals add up to 0, and yet it is not the best line."""
    table = Table.of([("x", "12345"), ("y", "24545")])
    return Workspace(table, Line(Fraction(1), Fraction(1)))

"""Values that a problem needs and a table does not give. The worked numbers and the pictures both use these."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lsq.core.caching import cached_property
from lsq.core.observations import weights_of
from lsq.core.rounding import significant
from lsq.tables.table import Table
from lsq.workspace.document import Document

_WEIGHTS_IN_TURN = (1, 2, 3)


@dataclass(frozen=True)
class Illustration:
    """Each list has a value for each of the table's points."""

    table: Table
    p = Fraction("1.8")
    q = Fraction(32)
    """Z = pX + q, as from Celsius to Fahrenheit."""

    @property
    def has_own_weights(self) -> bool:
        """Whether the table has a σ for every point."""
        return bool(self._sigmas)

    @property
    def has_exact_weights(self) -> bool:
        return weights_of(self._sigmas)[1]

    @cached_property
    def weights(self) -> list[Fraction]:
        """1/σ², or else 1, 2, 3, 1, 2, 3, …"""
        if self.has_own_weights:
            return [Fraction(weight) for weight in weights_of(self._sigmas)[0]]
        return [Fraction(_WEIGHTS_IN_TURN[k % len(_WEIGHTS_IN_TURN)]) for k in range(len(self.table.points.rows))]

    @cached_property
    def penalty(self) -> Fraction:
        """λ: ΣX²/4 to one figure, which shrinks the slope by about a fifth."""
        return Fraction(significant(self.table.points.sums.xx / 4, 1))

    @cached_property
    def ends(self) -> tuple[int, int]:
        """The places among the points of the first with the least x, and the first with the greatest."""
        x = self.table.points.x
        return x.index(min(x)), x.index(max(x))

    @cached_property
    def d(self) -> list[Fraction]:
        """Such that Σ(c + d)Y is the slope of the line through the two end points. All 0 if there is no slope."""
        x, sums = self.table.points.x, self.table.points.sums
        if not x or not sums.sxx:
            return [Fraction(0)] * len(x)
        first, last = self.ends
        run = Fraction(x[last]) - Fraction(x[first])
        of_ends = {first: -1 / run, last: 1 / run}
        return [of_ends.get(k, 0) - (Fraction(value) - sums.mean_x) / sums.sxx for k, value in enumerate(x)]

    @cached_property
    def _sigmas(self) -> list[Decimal]:
        """Empty unless every point has one above 0."""
        if self.table.sigma is None:
            return []
        values, rows = self.table.column("sigma").values, self.table.points.rows
        usable = [sigma for row in rows if (sigma := values[row]) is not None and sigma > 0]
        return usable if len(usable) == len(rows) else []


def illustration(document: Document) -> Illustration:
    return Illustration(document.table)

"""The fit that a report is about: the table's points, straightened, weighted and less any excluded."""

from decimal import Decimal, Inexact
from functools import cached_property
from typing import NamedTuple

from lsq.core.errors import DataError, excerpt
from lsq.core.line import LineFit
from lsq.core.transforms import TRANSFORMS, working
from lsq.data.table import Role, Table, fault_in
from lsq.data.units import Variable
from lsq.data.workspace import Model


class Measurement(NamedTuple):
    """One row after its transforms."""

    row: int
    x: Decimal
    y: Decimal
    sigma: Decimal | None


class Analysis:
    def __init__(self, table: Table, model: Model) -> None:
        self.table, self.model = table, model
        self.used: list[Measurement] = []
        self.excluded: list[Measurement] = []
        """Left out by the student, and still drawn."""
        self.unusable = {row: self._blame(role, fault) for row, (role, fault) in table.faults.items()}
        self._context = working()
        points = table.points
        for row, x, y in zip(points.rows, points.x, points.y):
            try:
                measurement = Measurement(
                    row, self._transformed("x", x), self._transformed("y", y), self._sigma(row, y)
                )
            except DataError as error:
                self.unusable[row] = error.with_traceback(None)
            else:
                (self.excluded if table.ids[row] in model.excluded else self.used).append(measurement)

    @cached_property
    def fit(self) -> LineFit:
        """Raises DataError if there is none."""
        sigma = None if self.table.sigma is None else [m.sigma for m in self.used if m.sigma]
        x, y, model = [m.x for m in self.used], [m.y for m in self.used], self.model
        return LineFit.of(x, y, sigma, model.through_origin, model.scaled, exact=not self._context.flags[Inexact])

    def measured(self, role: Role) -> list[Decimal]:
        """The values that the fit uses, before any transform."""
        values = self.table.column(role).values
        return [values[m.row] or Decimal(0) for m in self.used]

    def original(self, role: Role) -> Variable:
        return Variable.named(self.table.column(role).name)

    def fitted(self, role: Role) -> Variable:
        return self.original(role).transformed(self.model.transform(role))

    def _blame(self, role: Role, cause: DataError) -> DataError:
        return DataError("in_column", column=excerpt(self.table.column(role).name), cause=cause)

    def _transformed(self, role: Role, value: Decimal) -> Decimal:
        name = self.model.transform(role)
        if not TRANSFORMS[name].takes(value):
            raise self._blame(role, DataError(f"no_{name}", value=value))
        return TRANSFORMS[name].apply(self._context, value)

    def _sigma(self, row: int, y: Decimal) -> Decimal | None:
        if self.table.sigma is None:
            return None
        column = self.table.column("sigma")
        sigma = column.values[row]
        if sigma is None or sigma <= 0:
            raise self._blame("sigma", fault_in(column.cells[row]) or DataError("sigma_not_positive"))
        if not y and self.model.y != "none":
            raise self._blame("sigma", DataError("sigma_not_carried"))
        return self._context.multiply(sigma, TRANSFORMS[self.model.y].rate(self._context, y).copy_abs())

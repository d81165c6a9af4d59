"""The one fit that every page shows: the table's points, straightened, weighted and less any excluded."""

from collections.abc import Callable, Iterator
from decimal import Decimal, Inexact
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lsq.core.curve import Curve
from lsq.core.errors import DataError, excerpt
from lsq.core.fit import Fit
from lsq.core.observations import Observations, weights_of
from lsq.core.transforms import TRANSFORMS, TransformName, working_context
from lsq.locales import Say
from lsq.tables.predictors import labels
from lsq.tables.scales import SigmaScale, Thermometer, is_time, reading_scale
from lsq.tables.table import AXES, Column, Role, Table, fault_in
from lsq.tables.units import Unit, Variable
from lsq.workspace.document import Model
from lsq.workspace.extras import SigmaOfX, indicated, unused_columns
from lsq.workspace.formulas import columns_of, mistaken_angles, read_formula
from lsq.workspace.models import MODELS, Problem

_SMALL_EDIT = 6
"""The most measurements that may come or go, for the last fit to be worth starting from."""


class Measurement(NamedTuple):
    """One row after its transforms."""

    row: int
    point: tuple[Decimal, ...]
    """The value of each predictor."""
    y: Decimal
    sigma: Decimal | None
    sigma_x: Decimal | None = None


class Source(NamedTuple):
    """A column that the fit reads."""

    heading: str
    original: Variable
    transform: TransformName
    transformable: Variable

    @property
    def fitted(self) -> Variable:
        return self.transformable.transformed(self.transform)


class Analysis:
    def __init__(self, table: Table, model: Model, before: "Analysis | None" = None) -> None:
        """After a small edit, a curve is searched for from where `before` found it."""
        self.table, self.model = table, model
        self.used: list[Measurement] = []
        self.excluded: list[Measurement] = []
        """Left out by the student, and still drawn."""
        self.refusal: DataError | None = None
        """Why no row can be used, whatever its values."""
        self.curve: Curve | None = None
        """The model's formula, if it has one that can be read."""
        self.predictors = columns_of(table, model)
        """The columns that y is fitted to."""
        self.groups: list[str] = []
        """The labels, if each has a line of its own."""
        try:
            self.table, self.predictors, self.groups = indicated(table, model, self.predictors)
        except DataError as error:
            self.refusal = error.with_traceback(None)
        if model.kind == "formula":
            try:
                self.curve = read_formula(model.curve, table).curve
            except DataError as error:
                self.refusal = error.with_traceback(None)
        self.unusable: dict[int, DataError] = {}
        """Why the fit cannot use each row that it cannot."""
        self._context = working_context()
        self.thermometers = {role: scale for role in AXES if (scale := self._thermometer(role))}
        """The scale of each axis that is put in kelvin before its transform."""
        self.sigma_scale = SigmaScale()
        # Against time it may be the excess over the surroundings that decays, and not the absolute temperature.
        if "y" in self.thermometers and model.y in ("ln", "log10") and is_time(self.original("x")):
            self.refusal = DataError("log_of_reading", column=excerpt(table.column("y").name))
        if table.sigma is not None:
            try:
                self.sigma_scale = SigmaScale.between(table.column("sigma").name, table.column("y").name)
            except DataError as error:
                self.refusal = error.with_traceback(None)
        self.sigma_x: SigmaOfX | None = None
        """If the model uses it."""
        try:
            self.sigma_x = SigmaOfX.of(table, model, self.thermometers.get("x"), self._context)
        except DataError as error:
            self.refusal = error.with_traceback(None)
        for row, point, y in self._complete_rows():
            try:
                values = self.transformed(point), self._transformed("y", y), self._sigma(row, y)
                measurement = Measurement(row, *values, self.sigma_x.carried(row) if self.sigma_x else None)
            except DataError as error:
                self.unusable[row] = error.with_traceback(None)
            else:
                (self.excluded if table.ids[row] in model.excluded else self.used).append(measurement)
        self._outcome: Fit | DataError | None = None
        self._warm = before._start_for(self) if before else None

    @property
    def is_of_x_alone(self) -> bool:
        return self.predictors == [self.table.x]

    @property
    def has_several(self) -> bool:
        """Whether there are more predictors than one picture holds. Groups share a picture."""
        return len(self.predictors) > 1 and not self.groups

    @property
    def fit(self) -> Fit:
        """Raises DataError if there is none."""
        return self.find()

    def find(self, progress: Callable[[float], None] | None = None) -> Fit:
        """`fit`, telling `progress` what share of a search is done."""
        # Python 3.11's cached_property has one lock for all instances, on which other visitors would wait.
        if self._outcome is None:
            try:
                problem = Problem(self._observations(), self.model, self.curve, self._warm, progress, self.groups)
                self._outcome = MODELS[self.model.kind](problem)
            except DataError as error:
                self._outcome = error
        if isinstance(self._outcome, DataError):
            raise self._outcome.with_traceback(None)
        return self._outcome

    def _start_for(self, later: "Analysis") -> dict[str, Fraction] | None:
        if not later.curve or (later.model.curve, later.model.start) != (self.model.curve, self.model.start):
            return None
        if not isinstance(self._outcome, Fit) or list(self._outcome.names) != list(later.curve.names):
            return None
        ours, theirs = ({(m.point, m.y, m.sigma) for m in one.used} for one in (self, later))
        return self._outcome.parameters if len(ours ^ theirs) <= _SMALL_EDIT else None

    def _observations(self) -> Observations:
        if self.refusal:
            raise self.refusal.with_traceback(None)
        if self.unusable and not self.used and not self.excluded:
            raise DataError("no_usable_rows")
        weights, is_exact = None, True
        if self.table.sigma is not None:
            weights, is_exact = weights_of([m.sigma for m in self.used if m.sigma])
        return Observations(
            predictors=[[m.point[k] for m in self.used] for k in range(len(self.predictors))],
            y=[m.y for m in self.used],
            weights=weights,
            scaled=self.model.scaled,
            exact=is_exact and not self._context.flags[Inexact],
            labels=labels(self.table, self.predictors),
            sigma_x=[m.sigma_x or Decimal(0) for m in self.used] if self.sigma_x else None,
        )

    @cached_property
    def sources(self) -> list[Source]:
        """The predictors, and then y."""
        return [
            *(self._source(k, "x" if k == self.table.x else None) for k in self.predictors),
            self._source(self.table.y, "y"),
        ]

    @property
    def columns_read(self) -> list[Column]:
        """The predictors, y, σ if there is one, and the σ of x if it is used."""
        table = self.table
        sigma_x = table.sigma_x if self.sigma_x else None
        return [table.columns[k] for k in (*self.predictors, table.y, table.sigma, sigma_x) if k is not None]

    def transformed(self, point: tuple[Decimal, ...]) -> tuple[Decimal, ...]:
        """Measured values of the predictors, as the fit takes them. Only x has a transform."""
        return tuple(self._transformed("x", v) if k == self.table.x else v for k, v in zip(self.predictors, point))

    def measured(self, role: Role) -> list[Decimal]:
        """The values that the fit uses, before any transform."""
        values = self.table.column(role).values
        return [values[m.row] or Decimal(0) for m in self.used]

    def original(self, role: Role) -> Variable:
        return Variable.named(self.table.column(role).name)

    def transformable(self, role: Role) -> Variable:
        """What the transform is applied to: the column, or its absolute temperature."""
        original = self.original(role)
        return Variable(original.quantity, Unit.read("K")) if role in self.thermometers else original

    def fitted(self, role: Role) -> Variable:
        return self.transformable(role).transformed(self.model.transform(role))

    def absolute(self, role: Role, value: Decimal) -> Decimal:
        """A value of the column in the unit of `transformable`."""
        scale = self.thermometers.get(role)
        return scale.kelvin(self._context, value) if scale else value

    def absolute_sigma(self, cell: Decimal, y: Decimal) -> Decimal:
        """A value of the σ column, at this measured y, in the unit of `transformable`."""
        sigma, scale = self.sigma_scale.absolute(self._context, cell, y), self.thermometers.get("y")
        return self._context.divide(sigma, scale.degrees) if scale else sigma

    def carried_sigma(self, cell: Decimal, y: Decimal) -> Decimal:
        """The same, carried through y's transform."""
        rate = TRANSFORMS[self.model.y].rate(self._context, self.absolute("y", y))
        return self._context.multiply(self.absolute_sigma(cell, y), rate.copy_abs())

    def remarks(self, say: Say) -> list[str]:
        """What was done about the columns' units, which a reader of the result must be told."""
        sentences = unused_columns(self.table, self.model, say) + (self.sigma_x.remarks(say) if self.sigma_x else [])
        if self.sigma_scale.remark:
            y = self.original("y")
            sentences.append(say(self.sigma_scale.remark, old=self.sigma_scale.label, new=y.unit, y=y.quantity))
        for role in AXES:
            variable = self.original(role)
            if role in self.thermometers:
                sentences.append(say("report.in_kelvin", name=variable.quantity, unit=variable.unit))
        if self.curve:
            angles = mistaken_angles(self.curve, [source.fitted.unit for source in self.sources])
            sentences += [say("report.radians", name=name) for name in angles]
        return sentences

    def _source(self, column: int, role: Role | None) -> Source:
        heading = self.table.columns[column].name
        original = Variable.named(heading)
        if role is None:
            return Source(heading, original, "none", original)
        return Source(heading, original, self.model.transform(role), self.transformable(role))

    def _complete_rows(self) -> Iterator[tuple[int, tuple[Decimal, ...], Decimal]]:
        """Each row with a number in every column that is read. The rest, unless blank, are noted as unusable."""
        columns = [self.table.columns[k] for k in (*self.predictors, self.table.y)]
        for row, values in enumerate(zip(*(column.values for column in columns))):
            numbers = [value for value in values if value is not None]
            if len(numbers) == len(columns):
                yield row, tuple(numbers[:-1]), numbers[-1]
            elif any(column.cells[row].strip() for column in self.table.columns):
                lacking = columns[values.index(None)]
                cause = fault_in(lacking.cells[row])
                self.unusable[row] = DataError("in_column", column=excerpt(lacking.name), cause=cause)

    def _thermometer(self, role: Role) -> Thermometer | None:
        is_read = role == "y" or self.table.x in self.predictors
        return reading_scale(self.original(role)) if is_read and self.model.transform(role) != "none" else None

    def _blame(self, role: Role, cause: DataError) -> DataError:
        return DataError("in_column", column=excerpt(self.table.column(role).name), cause=cause)

    def _transformed(self, role: Role, value: Decimal) -> Decimal:
        name, value = self.model.transform(role), self.absolute(role, value)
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
        if not y and self.sigma_scale.is_relative:
            raise self._blame("sigma", DataError("sigma_of_zero"))
        if not self.absolute("y", y) and self.model.y != "none":
            raise self._blame("sigma", DataError("sigma_not_carried"))
        return self.carried_sigma(sigma, y)

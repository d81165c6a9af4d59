"""The two columns that only some models use: labels, and the uncertainty of x."""

from dataclasses import dataclass
from decimal import Context, Decimal

from lsq.core.errors import DataError, excerpt
from lsq.core.transforms import TRANSFORMS, TransformName
from lsq.locales import Say
from lsq.tables import labels
from lsq.tables.scales import SigmaScale, Thermometer
from lsq.tables.table import Column, Table, fault_in
from lsq.tables.units import Variable
from lsq.workspace.document import Model


def uses_groups(table: Table, model: Model) -> bool:
    return table.group is not None and model.kind == "line"


def can_use_sigma_x(table: Table, model: Model) -> bool:
    return model.kind == "line" and table.sigma is not None and table.group is None


def indicated(table: Table, model: Model, predictors: list[int]) -> tuple[Table, list[int], list[str]]:
    """The table and the predictors with indicators in the place of labels; and the groups that get a line each."""
    if table.group is not None and uses_groups(table, model):
        wider, groups = labels.with_indicators(table, table.group, model.excluded, has_baseline=False)
        return wider, [*predictors, *groups], list(groups.values())
    of_words = labels.of_words(table) if model.kind == "predictors" else []
    columns = []
    for k in predictors:
        if k in of_words:
            table, added = labels.with_indicators(table, k, model.excluded, has_baseline=True)
            columns += list(added)
        else:
            columns.append(k)
    return table, columns, []


def unused_columns(table: Table, model: Model, say: Say) -> list[str]:
    """A sentence for each that was chosen, and that this model cannot use."""
    sentences = []
    is_predictor = model.kind == "predictors" and table.group in (model.predictors or ())
    if table.group is not None and not uses_groups(table, model) and not is_predictor:
        sentences.append(say("stats.groups_unused", column=excerpt(table.columns[table.group].name)))
    if table.sigma_x is not None and not can_use_sigma_x(table, model):
        sentences.append(say("stats.sigma_x_unused", column=excerpt(table.columns[table.sigma_x].name)))
    return sentences


@dataclass(frozen=True)
class SigmaOfX:
    """The σ of each row's x, for a row whose x can be used."""

    column: Column
    x: Column
    scale: SigmaScale
    transform: TransformName
    thermometer: Thermometer | None
    context: Context

    @classmethod
    def of(cls, table: Table, model: Model, thermometer: Thermometer | None, context: Context) -> "SigmaOfX | None":
        if table.sigma_x is None or not can_use_sigma_x(table, model):
            return None
        column, x = table.columns[table.sigma_x], table.column("x")
        return cls(column, x, SigmaScale.between(column.name, x.name), model.x, thermometer, context)

    def absolute(self, row: int) -> Decimal:
        """In the unit of what the transform is applied to. An exact x has 0."""
        cell = self.column.values[row]
        if cell is None or cell < 0:
            raise self._blame(fault_in(self.column.cells[row]) or DataError("sigma_x_negative"))
        sigma = self.scale.absolute(self.context, cell, self.x.values[row] or Decimal(0))
        return self.context.divide(sigma, self.thermometer.degrees) if self.thermometer else sigma

    def carried(self, row: int) -> Decimal:
        """The same, carried through x's transform."""
        sigma, x = self.absolute(row), self.x.values[row] or Decimal(0)
        x = self.thermometer.kelvin(self.context, x) if self.thermometer else x
        if not sigma:
            return sigma
        if not x and self.transform != "none":
            raise self._blame(DataError("sigma_not_carried"))
        return self.context.multiply(sigma, TRANSFORMS[self.transform].rate(self.context, x).copy_abs())

    def remarks(self, say: Say) -> list[str]:
        x, scale = Variable.named(self.x.name), self.scale
        if not scale.remark:
            return []
        remark = say(scale.remark, old=scale.label, new=x.unit, y=x.quantity)
        return [say("report.about", name=excerpt(self.column.name), remark=remark)]

    def _blame(self, cause: DataError) -> DataError:
        return DataError("in_column", column=excerpt(self.column.name), cause=cause)

"""How each kind of model is fitted."""

from collections.abc import Callable

from lsq.core.fit import Fit
from lsq.core.line import LineFit, ProportionalFit
from lsq.core.linear import PolynomialFit, several
from lsq.core.observations import Observations
from lsq.tables import predictors
from lsq.tables.table import Table
from lsq.workspace.document import Kind, Model


def _line(data: Observations, model: Model) -> Fit:
    return ProportionalFit(data) if model.through_origin else LineFit(data)


def _polynomial(data: Observations, model: Model) -> Fit:
    predictors.check_effort(data.predictors, model.degree)
    return PolynomialFit(data, model.degree)


def _predictors(data: Observations, model: Model) -> Fit:
    predictors.check_effort([*data.predictors, data.y], 1)
    return several(data)


MODELS: dict[Kind, Callable[[Observations, Model], Fit]] = {
    "line": _line,
    "polynomial": _polynomial,
    "predictors": _predictors,
}


def predictor_columns(table: Table, model: Model) -> list[int]:
    """The columns that y is fitted to."""
    return predictors.chosen(table, model.predictors) if model.kind == "predictors" else [table.x]

"""A typed formula, read against a table: which of its letters are columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lsq.core.curve import Curve
from lsq.core.errors import DataError
from lsq.core.formula import Node
from lsq.core.formula.calculus import derivative
from lsq.core.formula.text import as_text
from lsq.tables import predictors
from lsq.tables.computed.plans import substituted
from lsq.tables.computed.typed import NAME
from lsq.tables.headings import split_unit
from lsq.tables.table import Table
from lsq.tables.units import Unit
from lsq.workspace.document import Model

_DEGREES = ("°", "deg", "degree", "degrees", "度")
_WORD = re.compile(r"[A-Za-z]\w*")


@dataclass(frozen=True)
class TableFormula:
    curve: Curve
    columns: list[int]
    """The column for each of the curve's variables."""


def read_formula(text: str, table: Table) -> TableFormula:
    """Raises FormulaError, which says where the slip is."""
    named = column_names(table)
    response = name_of(table, table.y)
    curve = Curve.read(text, list(named), response if response and response not in named else "y")
    columns = [named[variable] for variable in curve.variables]
    if columns.count(table.x) > 1:
        raise DataError("same_column", name=name_of(table, table.x))
    return TableFormula(curve, columns)


def columns_of(table: Table, model: Model) -> list[int]:
    """Those that y is fitted to. While a formula cannot be read, that is x."""
    if model.kind == "predictors":
        return predictors.chosen(table, model.predictors)
    try:
        return read_formula(model.curve, table).columns if model.kind == "formula" else [table.x]
    except DataError:
        return [table.x]


def name_of(table: Table, column: int) -> str | None:
    """Its heading without the unit, if a formula can hold that."""
    quantity = split_unit(table.columns[column].name)[0]
    return quantity if NAME.fullmatch(quantity) else None


def column_names(table: Table) -> dict[str, int]:
    """What a formula may call each column. `x` is the x column, unless another column has that name."""
    named: dict[str, int] = {}
    for column in (table.x, *predictors.candidates(table)):
        if column != table.sigma and (name := name_of(table, column)) and name != "y":
            named.setdefault(name, column)
    named.setdefault("x", table.x)
    return named


def ready_formula(formula: str, table: Table) -> str:
    """A named curve for this table. A parameter that would be taken for a column is numbered: A becomes A0."""
    named = column_names(table)
    taken = {*named, name_of(table, table.y)}
    used = set(_WORD.findall(formula))
    spellings = {"x": "x" if named["x"] == table.x else name_of(table, table.x) or "x"}
    for word in used & taken - {"x"}:
        spellings[word] = next(
            name for k in range(len(taken) + len(used)) if (name := f"{word}{k}") not in taken | used
        )
    return _WORD.sub(lambda word: spellings.get(word[0], word[0]), formula)


def following_names(formula: str, old: Table, new: Table) -> str:
    """The formula for the same columns under new headings. Otherwise a column's old name would become a parameter."""
    try:
        found = read_formula(formula, old)
    except DataError:
        return formula
    curve, named = found.curve, column_names(new)
    spellings = {
        variable: next((name for name, k in named.items() if k == column), variable)
        for variable, column in zip(curve.variables, found.columns)
        if named.get(variable) != column
    }
    trees = {variable: Node("name", text=name) for variable, name in spellings.items()}
    return as_text(substituted(curve.tree, trees)) if spellings else formula


def mistaken_angles(curve: Curve, units: Sequence[Unit]) -> list[str]:
    """The variables that are in degrees, and that the formula takes as radians."""
    in_degrees = (variable for variable, unit in zip(curve.variables, units) if str(unit).lower() in _DEGREES)
    return [variable for variable in in_degrees if _is_bare_angle(curve, variable)]


def _is_bare_angle(curve: Curve, variable: str) -> bool:
    """Whether a sine, cosine or tangent takes the variable with no factor that could turn degrees into radians."""
    rates = (derivative(angle, variable) for angle in curve.angles if variable in angle.names)
    return any(re.fullmatch(r"-?[1-9]", as_text(rate)) for rate in rates)

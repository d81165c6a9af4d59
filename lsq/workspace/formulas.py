"""A typed formula, read against a table: which of its letters are columns."""

import re
from dataclasses import dataclass

from lsq.core.curve import Curve
from lsq.tables import predictors
from lsq.tables.headings import split_unit
from lsq.tables.table import Table

_NAME = re.compile(r"[^\W\d_]\w{0,39}")
_WORD = re.compile(r"[A-Za-z]\w*")


@dataclass(frozen=True)
class TableFormula:
    curve: Curve
    columns: list[int]
    """The column for each of the curve's variables."""


def read_formula(text: str, table: Table) -> TableFormula:
    """Raises FormulaError, which says where the slip is."""
    named = column_names(table)
    curve = Curve.read(text, list(named), name_of(table, table.y) or "y")
    return TableFormula(curve, [named[variable] for variable in curve.variables])


def name_of(table: Table, column: int) -> str | None:
    """Its heading without the unit, if a formula can hold that."""
    quantity = split_unit(table.columns[column].name)[0]
    return quantity if _NAME.fullmatch(quantity) else None


def column_names(table: Table) -> dict[str, int]:
    """What a formula may call each column. `x` is the x column, unless another column has that name."""
    named: dict[str, int] = {}
    for column in (table.x, *predictors.candidates(table)):
        if column != table.sigma and (name := name_of(table, column)):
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
        spellings[word] = next(name for k in range(len(taken) + len(used)) if (name := f"{word}{k}") not in taken | used)
    return _WORD.sub(lambda word: spellings.get(word[0], word[0]), formula)

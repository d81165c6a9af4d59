"""What a student asks of the fit, as they typed it."""

import re
from itertools import zip_longest
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from lsq.tables.table import MAX_CELL

MAX_REQUESTS = 12
"""Of each kind."""
_Text: TypeAlias = Annotated[str, Meta(max_length=MAX_CELL)]


class Quantity(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One that is derived from the coefficients. With no formula, it is a line's slope."""

    formula: _Text = ""
    unit: _Text = ""
    reference: _Text = ""


class Unknown(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A sample whose x is read off the fit."""

    readings: _Text = ""
    """Its y, or several readings of it; and before them any name, as in `tap water: 0.301 0.298`."""
    count: _Text = ""
    """How many readings a lone y is the mean of."""
    sigma: _Text = ""
    """The σ of one reading, in the unit of the σ column."""


def listed_quantities(formula: str = "", unit: str = "", reference: str = "") -> list[Quantity]:
    """From formulas that are separated by semicolons, with their units and reference values in the same order."""
    lists = (re.split("[;；]", text, maxsplit=MAX_REQUESTS - 1) for text in (formula, unit, reference))
    rows = (Quantity(*map(str.strip, row)) for row in zip_longest(*lists, fillvalue=""))
    return [row for row in rows if row != Quantity()]

"""The unit of each of a fit's parameters."""

from collections.abc import Sequence
from fractions import Fraction

from lsq.algebra.model import formula_of
from lsq.core.fit import Fit
from lsq.tables.units import Unit


def parameter_units(fit: Fit, units: Sequence[Unit]) -> dict[str, Unit]:
    """Given the predictors' units and then y's. One that cannot be told is written [A], and converts to nothing."""
    found = dict.fromkeys(fit.parameters, units[-1])  # Only an added constant is ever held fixed.
    for name, powers in zip(fit.names, formula_of(fit).unit_powers):
        found[name] = Unit(((f"[{name}]", Fraction(1)),)) if powers is None else _product(units, powers)
    return found


def _product(units: Sequence[Unit], powers: Sequence[Fraction]) -> Unit:
    product = units[-1] ** powers[-1]
    for unit, power in zip(units[:-1], powers):
        product *= unit**power
    return product

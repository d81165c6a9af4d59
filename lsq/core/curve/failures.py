"""The three ways in which a formula has no fit."""

from collections.abc import Sequence

from lsq.core.curve.formula import Curve
from lsq.core.errors import DataError


def inseparable(names: Sequence[str]) -> DataError:
    return DataError("curve_inseparable" if len(names) > 1 else "curve_idle", names=", ".join(names))


def unsettled(names: Sequence[str]) -> DataError:
    return DataError("curve_unsettled", names=", ".join(names))


def outside_domain(curve: Curve, point: Sequence[object]) -> DataError:
    return DataError("curve_domain", point=", ".join(f"{name} = {x}" for name, x in zip(curve.variables, point)))

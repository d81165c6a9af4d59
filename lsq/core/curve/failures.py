"""The three ways in which a formula has no fit."""

from collections.abc import Sequence
from fractions import Fraction

from lsq.core.curve.formula import Curve
from lsq.core.errors import DataError
from lsq.core.observations import Observations

_REMOTE_SPANS = 100


def inseparable(names: Sequence[str]) -> DataError:
    return DataError("curve_inseparable" if len(names) > 1 else "curve_idle", names=", ".join(names))


def unsettled(names: Sequence[str], data: Observations) -> DataError:
    """Far from 0, a term such as exp(−x/τ) needs a factor too large for a float."""
    low, high = Fraction(min(data.predictors[0])), Fraction(max(data.predictors[0]))
    is_remote = low > _REMOTE_SPANS * (high - low)
    key = "curve_remote" if is_remote else "curve_unsettled"
    return DataError(key, names=", ".join(names), first=min(data.predictors[0]))


def outside_domain(curve: Curve, point: Sequence[object]) -> DataError:
    return DataError("curve_domain", point=", ".join(f"{name} = {x}" for name, x in zip(curve.variables, point)))

"""What a model is fitted to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import Any

from lsq.core.errors import DataError
from lsq.core.numbers import Exact, Number, exact
from lsq.core.rounding import WORKING_DIGITS, significant


@dataclass(frozen=True)
class Observations:
    predictors: Sequence[Sequence[Exact]]
    """A column for each; most models have just x."""
    y: Sequence[Exact]
    weights: Sequence[Exact] | None = None
    scaled: bool = False
    """With weights, whether uncertainties are scaled by χ²/dof instead of being taken from σ as given."""
    exact: bool = True
    """False if a value or a weight had to be rounded."""
    labels: Sequence[str] = ()
    """What a message calls each predictor, if not by its letter."""
    sigma_x: Sequence[Exact] | None = None
    """The uncertainty of each x, which only york.py uses."""
    covariances: Sequence[Exact] | None = None
    """Of each x with its y, if their errors go together."""

    @classmethod
    def read(
        cls,
        predictors: Mapping[str, Iterable[Number]],
        y: Iterable[Number],
        sigma: Iterable[Number] | None,
        scaled: bool,
    ) -> "Observations":
        """From whatever a caller of the library passes."""
        if sigma is None:
            *xs, ys = read_columns(**predictors, y=y)
            return cls(xs, ys)
        *xs, ys, sigmas = read_columns(**predictors, y=y, sigma=sigma)
        weights, is_exact = weights_of(sigmas)
        return cls(xs, ys, weights, scaled, is_exact)


def weights_of(sigma: Sequence[Exact]) -> tuple[list[Exact], bool]:
    """1/σ², and whether that is exact. Many different σ have a common denominator too long to work with."""
    for position, value in enumerate(sigma, 1):
        if value <= 0:
            raise DataError("bad_value", column="sigma", position=position, cause=DataError("sigma_not_positive"))
    inverses = {value: Fraction(value) ** -2 for value in set(sigma)}
    is_exact = len(inverses) <= 100 and lcm(*(w.denominator for w in inverses.values())) < 10**200
    weights = {value: w if is_exact else significant(w, WORKING_DIGITS) for value, w in inverses.items()}
    return [weights[value] for value in sigma], is_exact


def read_columns(**columns: Iterable[Number]) -> list[list[Exact]]:
    """Equally long columns of exact numbers; a bad value is named by its column and position."""
    result: list[list[Exact]] = []
    for name, column in columns.items():
        if isinstance(column, str) or not isinstance(column, Iterable):
            raise DataError("not_a_column", column=name)
        values: list[Exact] = []
        for value in column:
            try:
                values.append(exact(value))
            except DataError as error:
                raise DataError("bad_value", column=name, position=len(values) + 1, cause=error) from None
        result.append(values)
    if len({len(values) for values in result}) > 1:
        raise DataError("lengths", lengths=", ".join(f"{name}: {len(v)}" for name, v in zip(columns, result)))
    _check_indexes(columns)
    return result


def _check_indexes(columns: Mapping[str, Any]) -> None:
    """pandas pairs values by their labels and a fit by position, so the two must agree."""
    labelled = [(name, c.index) for name, c in columns.items() if hasattr(getattr(c, "index", None), "equals")]
    for (first, ours), (second, theirs) in pairwise(labelled):
        if not ours.equals(theirs):
            raise DataError("indexes", first=first, second=second)

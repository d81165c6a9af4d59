"""S in floats, for many trial values at once. An array of trials has a row for each, in the order of `Curve.names`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lsq.core.caching import cached_property
from lsq.core.curve.formula import Curve
from lsq.core.formula import Node
from lsq.core.formula.calculus import derivative
from lsq.core.formula.evaluation import Arithmetic, Program
from lsq.core.observations import Observations

Array: TypeAlias = NDArray[np.float64]


def _erf(u: Array) -> Array:
    from scipy.special import erf  # It is slow to import, and seldom needed.

    return np.asarray(erf(u))


FLOATS: Arithmetic = {
    "number": np.float64,
    "pi": lambda: np.float64(np.pi),
    "negate": np.negative,
    "ln": np.log,
    **{name: getattr(np, name) for name in ("add", "subtract", "multiply", "divide", "power")},
    **{name: getattr(np, name) for name in ("exp", "log10", "log2", "sqrt", "abs")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh")},
    "max": np.maximum,
    "min": np.minimum,
    "erf": _erf,
    "sinc": lambda u: np.where(u == 0, 1, np.sin(u) / u),
    "dsinc": lambda u: np.where(abs(u) < 1e-4, -u / 3, (np.cos(u) - np.sin(u) / u) / u),
}
_MOST_EMPTINESS = 30
"""How many times its own points a table with gaps may count as."""
_RIDGE = 1e-14
"""Keeps the normal equations of unit columns solvable."""


def evaluate(program: Program, curve: Curve, trials: Array, columns: Sequence[Array]) -> Array:
    """Indexed by trial, formula and point. NaN or infinite outside the domain."""
    values = dict(zip(curve.variables, columns)) | {name: trials[:, k, None] for k, name in enumerate(curve.names)}
    with np.errstate(all="ignore"):
        results = program.run(values, FLOATS)
    table = np.empty((len(trials), len(results), len(columns[0])))
    for k, result in enumerate(results):
        table[:, k] = result
    return table


@dataclass(frozen=True)
class Objective:
    curve: Curve
    x: Array
    """A row for each variable, with the points in order of the first."""
    y: Array
    scale: Array
    """√weight, over the size of y, so that no square overflows."""

    @classmethod
    def of(cls, data: Observations, curve: Curve) -> "Objective":
        x, y = np.array(data.predictors, float), np.array(data.y, float)
        scale = np.sqrt(np.array(data.weights, float)) if data.weights else np.ones(len(y))
        order = np.lexsort((scale, y, *x[::-1]))
        return cls(curve, x[:, order], y[order], scale[order] / (np.abs(y * scale).max() or scale.max()))

    def among(self, points: NDArray[np.intp]) -> "Objective":
        return replace(self, x=self.x[:, points], y=self.y[points], scale=self.scale[points])

    @cached_property
    def linear(self) -> list[int]:
        return [k for k, name in enumerate(self.curve.names) if name in self.curve.linear_names]

    @cached_property
    def nonlinear(self) -> list[int]:
        return [k for k, _ in enumerate(self.curve.names) if k not in self.linear]

    def values(self, program: Program, trials: Array) -> Array:
        return evaluate(program, self.curve, trials, list(self.x))

    def tangent(self, trials: Array) -> tuple[Array, Array]:
        """The scaled residuals, and the slopes of the fit by trial, parameter and point."""
        table = self.values(self.curve.program, trials)
        # Where f has a value and its slope none, as for x^n at 0, f does not move.
        return (self.y - table[:, 0]) * self.scale, _finite(table[:, 1:] * self.scale)

    def solved(self, trials: Array) -> tuple[Array, Array]:
        """The trials with their linear parameters made best, and S for each: infinite outside the domain."""
        trials = trials.copy()
        trials[:, self.linear] = 0
        table = self.values(self._linear_program, trials)
        residuals = (self.y - table[:, 0]) * self.scale
        if self.linear:
            columns, lengths = unit_rows(table[:, 1:] * self.scale)
            amounts = correction(columns, _finite(residuals))
            residuals = residuals - (amounts[:, None] @ columns)[:, 0]
            trials[:, self.linear] = amounts / lengths
        squares = np.einsum("tn,tn->t", residuals, residuals)
        is_usable = np.isfinite(squares) & np.isfinite(trials).all(axis=1)
        return trials, np.where(is_usable, squares, np.inf)

    def is_aliased(self, trials: Array) -> NDArray[np.bool_]:
        """Whether a fitted wave turns by more than half a cycle between every two neighbouring points."""
        apart = np.diff(self.x[0]) > 0
        if not self._fitted_angles or not apart.any():
            return np.zeros(len(trials), bool)
        turns = np.abs(np.diff(self.values(Program(self._fitted_angles), trials)))[:, :, apart]
        return np.asarray((turns.min(axis=2) > np.pi).any(axis=1))

    @cached_property
    def half_cycles(self) -> int:
        """The most that a wave may have across the data: one for each point, or more if they come in bursts."""
        n, gaps = len(self.y), np.diff(np.unique(self.x[0]))
        if not len(gaps):
            return n
        at_two_gaps_each = gaps.sum() / (2 * np.median(gaps))
        return int(np.clip(at_two_gaps_each, n, _MOST_EMPTINESS * n))

    @cached_property
    def _fitted_angles(self) -> list[Node]:
        x, names = self.curve.variables[0], self.curve.names
        return [angle for angle in self.curve.angles if not derivative(angle, x).names.isdisjoint(names)]

    @cached_property
    def _linear_program(self) -> Program:
        return Program([self.curve.tree, *(self.curve.derivatives[k] for k in self.linear)])


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, 0)


def unit_rows(rows: Array) -> tuple[Array, Array]:
    """Each row over its length, and the lengths. A row that is 0 or not finite becomes 0."""
    rows = _finite(rows)
    largest = np.abs(rows).max(axis=-1)
    largest[largest < 1e-300] = 1
    rows = rows / largest[..., None]
    lengths = np.maximum(np.sqrt(np.einsum("...n,...n->...", rows, rows)), 1)
    return rows / lengths[..., None], lengths * largest


def correction(columns: Array, residuals: Array, damping: Array | float = 0.0) -> Array:
    """For each trial, the amounts of its unit columns that best match its residuals."""
    normal = columns @ columns.swapaxes(1, 2) + np.eye(columns.shape[1]) * (damping + _RIDGE)
    right = columns @ residuals[..., None]
    amounts = right / normal if columns.shape[1] == 1 else np.linalg.solve(normal, right)
    return amounts[..., 0].astype(float, copy=False)

"""The least S in floats, with no starting values.

The parameters that enter linearly are always solved for, so only the others are guessed. Each round rates many guesses,
takes the best of them downhill together, and keeps the lowest. Later rounds also redraw a part of what was kept, which
finds one peak or wave after another. SciPy's optimiser finishes. Effort is counted, not timed, so a busy machine gives
the same answer.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import leastsq

from lsq.core.curve.guesses import guesses
from lsq.core.curve.objective import Array, Objective, correction, unit_rows

_MOST_POINTS = 250
"""Guesses are rated on a sample of a longer table."""
_GUESSES, _DESCENTS, _STEPS, _KEPT = 1000, 30, 20, 6
"""In a round: how many are rated, how many go downhill, for how many steps, and how many are kept."""
_EFFORT = 4e8
"""Operations on floats, in a whole search."""
_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 40
_OVERHEAD = 30
"""Starting an operation on an array costs as much as so many points."""
_EXTREMES = 10
"""Of the highest and of the lowest points, so many are in every sample."""
_SAME = 1e-6
"""Values of S that differ by less than this share are one minimum."""
_PERFECT = 1e-24
"""An S below this, in units of the largest y², is only rounding."""


@dataclass(frozen=True)
class Found:
    values: Array
    squares: float

    def is_lower_than(self, other: "Found") -> bool:
        return self.squares < other.squares * (1 - _SAME) - _PERFECT


class Search:
    def __init__(self, objective: Objective, progress: Callable[[float], None]) -> None:
        self.objective, self.progress = objective, progress
        self.share = 0.0
        self.rng = np.random.default_rng(0)
        self.sample = _sample(objective, self.rng)
        self.nothing = Found(np.full(len(objective.curve.names), np.nan), np.inf)

    def best(self, given: Mapping[int, float] | None = None) -> Found:
        """Every guess begins with the `given` values, by their place among the names."""
        rounds, patience = self._affordable_rounds(), self._patience()
        kept, best, rounds_without_gain = np.empty((0, len(self.objective.curve.names))), self.nothing, 0
        for done in range(rounds):
            self.share = done / rounds
            self.progress(self.share)
            kept, squares = self.round(kept, given or {})
            lowest = Found(kept[0], squares[0]) if len(kept) else self.nothing
            rounds_without_gain += 1
            if lowest.is_lower_than(best):
                best, rounds_without_gain = lowest, 0
            if rounds_without_gain >= patience and len(kept):
                break
        return self.finish(self._lowest_on_all_points(kept))

    def quick_best(self) -> Found:
        """One short round."""
        trials, squares = self.descend(
            self._promising(guesses(self.objective, _GUESSES // 4, self.rng), 8), _STEPS // 2
        )
        trials, squares = self.objective.solved(trials[np.argsort(squares)[:1]])
        return (
            Found(trials[0], squares[0]) if len(trials) and not self.objective.is_aliased(trials)[0] else self.nothing
        )

    def round(self, kept: Array, given: Mapping[int, float]) -> tuple[Array, Array]:
        """The lowest of different minima so far, and their S."""
        fresh = guesses(self.objective, _GUESSES, self.rng)
        fresh[:, list(given)] = list(given.values())
        if len(kept) and len(self.objective.nonlinear) > 1:
            fresh, crossed = np.split(fresh, 2)
            starts = [self._promising(part, _DESCENTS // 2) for part in (fresh, self._crossed(kept, crossed))]
        else:
            starts = [self._promising(fresh, _DESCENTS)]
        trials, squares = self.descend(np.vstack([kept, *starts]))
        squares[self.objective.is_aliased(trials)] = np.inf
        order = _lowest_first(squares)
        is_new = np.diff(squares[order], prepend=-np.inf) > _SAME * squares[order]
        order = order[is_new][:_KEPT]
        return trials[order], squares[order]

    def finish(self, trials: Array) -> Found:
        """The lowest that SciPy reaches from any of them, on all the points. A tie goes to the first."""
        best = self.nothing
        for trial in trials:
            found = self._optimised(trial)
            best = found if found.is_lower_than(best) else best
        return best

    def _lowest_on_all_points(self, trials: Array) -> Array:
        trials, squares = self.objective.solved(trials)
        return np.asarray(trials[np.argsort(squares)[:2]])

    def _affordable_rounds(self) -> int:
        curve = self.objective.curve
        operations = len(curve.program.operations) + len(curve.names) ** 2 // 2
        trials = _GUESSES + 2 * _DESCENTS * _STEPS
        cost = trials * operations * (len(self.sample.y) + _OVERHEAD)
        return int(np.clip(_EFFORT / cost, _FEWEST_ROUNDS, _MOST_ROUNDS))

    def _patience(self) -> int:
        """So many rounds with nothing lower end the search: more for a wave that may have many frequencies."""
        for_waves = 2 + self.objective.half_cycles // 100 if self.objective.curve.angles else 0
        return 2 * len(self.objective.nonlinear) + for_waves

    def _crossed(self, kept: Array, fresh: Array) -> Array:
        """Each is one that was kept, with a few neighbouring parameters from a fresh guess."""
        nonlinear = np.array(self.objective.nonlinear)
        mostly_low = self.rng.random(len(fresh)) ** 3
        parents = kept[(len(kept) * mostly_low).astype(int)]
        first = self.rng.integers(0, len(nonlinear), (len(fresh), 1))
        length = self.rng.integers(1, min(4, len(nonlinear)), (len(fresh), 1))
        is_redrawn = (np.arange(len(nonlinear)) - first) % len(nonlinear) < length
        parents[:, nonlinear] = np.where(is_redrawn, fresh[:, nonlinear], parents[:, nonlinear])
        return np.asarray(parents)

    def _promising(self, trials: Array, count: int) -> Array:
        """The best, and a spread of the rest of the better half, since the best often share a valley."""
        trials, squares = self.sample.solved(trials)
        order = _lowest_first(squares)
        ranks = np.unique((np.linspace(0, 1, count) ** 4 * len(order) / 2).astype(int) + np.arange(count))
        return np.asarray(trials[order[ranks[ranks < len(order)]]])

    def descend(self, trials: Array, steps: int = _STEPS) -> tuple[Array, Array]:
        """Levenberg–Marquardt on every trial at once, which SciPy cannot do. Only nonlinear parameters are damped."""
        objective = self.sample
        trials, squares = objective.solved(trials)
        damping = np.full(len(trials), 1e-2)
        is_damped = np.isin(np.arange(trials.shape[1]), objective.nonlinear)
        for _ in range(steps):
            residuals, slopes = objective.tangent(trials)
            columns, lengths = unit_rows(slopes)
            dampings = np.where(is_damped, damping[:, None, None], 0)
            step = correction(columns, np.nan_to_num(residuals), dampings) / lengths
            moved, lower = objective.solved(trials + step)
            falls = lower < squares
            trials[falls], squares[falls] = moved[falls], lower[falls]
            damping = np.where(falls, damping / 8, damping * 6)
        return trials, squares

    def _optimised(self, trial: Array) -> Found:
        objective = self.objective
        residuals, slopes = objective.tangent(trial[None])
        if not np.isfinite(residuals).all():
            return self.nothing
        units = 1 / unit_rows(slopes)[1][0]
        # SciPy's method needs finite residuals, so outside the domain it is given far larger ones.
        wall = np.full(len(objective.y), 1e3 * (1 + np.abs(residuals).max()))

        @lru_cache(maxsize=1)  # SciPy asks for the residuals and then for the slopes, at the same place.
        def tangent(*shift: float) -> tuple[Array, Array]:
            self.progress(self.share)
            (values,), (rates,) = objective.tangent((trial + np.array(shift) * units)[None])
            return -values if np.isfinite(values).all() else wall, rates.T * units

        budget = int(np.clip(_EFFORT / 16 / len(objective.y) / len(objective.curve.program.operations), 20, 1000))
        tolerances = {"xtol": 1e-15, "ftol": 1e-15, "gtol": 1e-15}
        shift, _, report, _, _ = leastsq(
            lambda shift: tangent(*shift)[0].copy(),  # MINPACK writes over what it is given.
            np.zeros_like(trial),
            Dfun=lambda shift: tangent(*shift)[1].copy(),
            full_output=True,
            maxfev=budget,
            **tolerances,
        )
        values, squares = trial + shift * units, report["fvec"] @ report["fvec"]
        return self.nothing if objective.is_aliased(values[None])[0] else Found(values, squares)


def _lowest_first(squares: Array) -> NDArray[np.intp]:
    """The places of those that are finite."""
    return np.argsort(squares)[: np.count_nonzero(np.isfinite(squares))]


def _sample(objective: Objective, rng: np.random.Generator) -> Objective:
    """Random, so that no wave is aliased; with the ends and the extremes, so that no narrow peak is lost."""
    n = len(objective.y)
    if n <= _MOST_POINTS:
        return objective
    by_height = np.argsort(objective.y)
    fixed = [0, n - 1, *by_height[:_EXTREMES], *by_height[-_EXTREMES:]]
    return objective.among(np.unique([*fixed, *rng.choice(n, _MOST_POINTS - len(fixed), replace=False)]))

"""Many imagined repeats of one experiment. These are simulations, so floats will do."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lsq.core.caching import cached_property
from lsq.core.distributions import NINETY_FIVE, chance_of_t, t_factor

Floats: TypeAlias = NDArray[np.float64]
CENTRE = 5


@dataclass(frozen=True)
class Samples:
    """`count` samples of n evenly spaced x about CENTRE, with normal errors about a true line."""

    intercept: float
    slope: float
    noise: float
    n: int
    spread: float
    seed: int
    count: int

    @cached_property
    def x(self) -> Floats:
        return np.linspace(CENTRE - self.spread / 2, CENTRE + self.spread / 2, self.n)

    @cached_property
    def errors(self) -> Floats:
        """A row for each sample. A seed gives the same first sample, whatever the count."""
        return self.noise * np.random.default_rng(self.seed).standard_normal((self.count, self.n))

    @cached_property
    def y(self) -> Floats:
        return self.intercept + self.slope * self.x + self.errors

    @property
    def sxx(self) -> float:
        return float(np.sum((self.x - CENTRE) ** 2))

    @cached_property
    def slopes(self) -> Floats:
        return np.asarray(np.sum(self.y * (self.x - CENTRE), axis=1) / self.sxx)

    @cached_property
    def intercepts(self) -> Floats:
        return np.asarray(self.y.mean(axis=1) - self.slopes * CENTRE)

    @cached_property
    def residuals(self) -> Floats:
        return self.y - self.intercepts[:, None] - self.slopes[:, None] * self.x

    @cached_property
    def standard_errors(self) -> Floats:
        """Each sample's own, for the slope."""
        noise: Floats = np.sum(self.residuals**2, axis=1) / (self.n - 2)
        return np.sqrt(noise / self.sxx)

    @cached_property
    def margins(self) -> Floats:
        """Half the width of each sample's own 95% interval for the slope."""
        return float(t_factor(NINETY_FIVE, self.n - 2)) * self.standard_errors

    @property
    def first_t(self) -> float:
        """Of the first sample's slope, against 0."""
        return float(self.slopes[0] / self.standard_errors[0])

    @property
    def first_p(self) -> float:
        return chance_of_t(self.first_t, self.n - 2)

    @cached_property
    def level_t(self) -> Floats:
        """The t that each sample's errors would give, were the true slope 0."""
        return (self.slopes - self.slope) / self.standard_errors

    @property
    def as_extreme(self) -> NDArray[np.bool_]:
        """Which of those are as far from 0 as the first sample's. Their share estimates its p."""
        return np.abs(self.level_t) >= abs(self.first_t)

    @property
    def caught(self) -> NDArray[np.bool_]:
        return np.abs(self.slopes - self.slope) <= self.margins

    @property
    def true_error(self) -> float:
        """σ/√Sxx, the standard deviation that theory gives the slopes."""
        return self.noise / float(np.sqrt(self.sxx))

    def observed_error(self, count: int) -> float:
        """The standard deviation of the first so many slopes."""
        return float(self.slopes[:count].std(ddof=1))

    @property
    def squares(self) -> tuple[float, float]:
        """Σε² and Σe² of the first sample."""
        return float(np.sum(self.errors[0] ** 2)), float(np.sum(self.residuals[0] ** 2))

    def density(self, slopes: Floats) -> Floats:
        return np.exp(-(((slopes - self.slope) / self.true_error) ** 2) / 2) / (
            self.true_error * float(np.sqrt(2 * np.pi))
        )

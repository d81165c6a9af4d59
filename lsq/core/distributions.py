"""Student's t, χ² and F. SciPy is imported where it is used, since that takes as long as `lsq fit` does to run."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import inf

from lsq.core.errors import DataError
from lsq.core.rounding import as_float

NINETY_FIVE = Fraction(95, 100)


@lru_cache(maxsize=256)
def t_factor(level: Fraction, dof: int | None) -> Fraction:
    """Half a two-sided interval, in standard errors. A variance that is known has no `dof`: they are infinite."""
    from scipy.special import stdtrit

    if not 0 < level < 1:
        raise DataError("level")
    return Fraction(-float(stdtrit(inf if dof is None else dof, float((1 - level) / 2))))


def chance_of_t(t: float, dof: int | None) -> float:
    """How often |t| would be at least this large by chance alone."""
    from scipy.special import stdtr

    return 2 * float(stdtr(inf if dof is None else dof, -abs(t)))


def chance_of_squares(chi_squared: Fraction, dof: int) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(dof, as_float(chi_squared)))


@dataclass(frozen=True)
class FTest:
    """Whether some extra coefficients lower S by more than they would by chance: an analysis of variance."""

    explained: Fraction
    """How much they lower S."""
    explained_dof: int
    residual: Fraction
    """The S that is left."""
    residual_dof: int

    @property
    def mean_squares(self) -> tuple[Fraction, Fraction]:
        return self.explained / self.explained_dof, self.residual / self.residual_dof

    @property
    def f(self) -> Fraction | None:
        """A perfect fit has none."""
        explained, residual = self.mean_squares
        return explained / residual if residual else None

    @property
    def p(self) -> float | None:
        from scipy.special import fdtrc

        return None if self.f is None else float(fdtrc(self.explained_dof, self.residual_dof, as_float(self.f)))

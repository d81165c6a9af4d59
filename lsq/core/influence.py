"""How far the plain line can be trusted at each x, and how much each point moves it."""

from fractions import Fraction

from lsq.core.distributions import NINETY_FIVE, t_factor
from lsq.core.line import LineFit
from lsq.core.numbers import Exact
from lsq.core.observations import Observations
from lsq.core.rounding import root


def leverage(fit: LineFit, x: Exact) -> Fraction:
    """1/n + (x − x̄)²/Sxx: the share of a point's own move that the line makes at that x."""
    return Fraction(1, fit.n) + (Fraction(x) - fit.sums.mean_x) ** 2 / fit.sums.sxx


def margins(fit: LineFit, x: Exact) -> tuple[Fraction, Fraction]:
    """Half the width of the 95% confidence band and of the 95% prediction band. There must be three points."""
    noise, share = fit.rss / fit.dof, leverage(fit, x)
    factor = t_factor(NINETY_FIVE, fit.dof)
    return factor * root(noise * share), factor * root(noise * (1 + share))


def without(fit: LineFit, index: int) -> LineFit:
    """Raises DataError if the other points give no line."""
    x, y = ([*values[:index], *values[index + 1 :]] for values in (fit.x, fit.y))
    return LineFit(Observations([x], y))

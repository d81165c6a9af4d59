"""A value with its uncertainty: how wide to state it, and how to round the two together."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from lsq.core.distributions import NINETY_FIVE, chance_of_squares, t_factor
from lsq.core.fit import Fit
from lsq.core.rounding import Shown, as_float, root, shift, show, significant, times_ten, to_place

Coverage: TypeAlias = Literal["standard", "95", "probable"]
_PROBABLE = Fraction("0.6745")


def chance_of_chi_squared(fit: Fit) -> float:
    """How often χ² would be at least this large, were the model and the σ right."""
    return chance_of_squares(fit.rss, fit.dof)


def t_against(fit: Fit, name: str, value: Fraction) -> float | None:
    """How many standard errors a coefficient is above a value. A perfect fit has none."""
    estimate = estimates(fit)[name]
    return as_float((estimate.value - value) / root(estimate.variance)) if estimate.variance else None


def coverage_factor(fit: Fit, coverage: Coverage) -> Fraction:
    if coverage == "95" and fit.noise is not None:
        return t_factor(NINETY_FIVE, fit.dof_of_t)
    return _PROBABLE if coverage == "probable" else Fraction(1)


@dataclass(frozen=True)
class Estimate:
    value: Fraction
    variance: Fraction | None
    """None if the data leave no way to tell."""

    def text(self, digits: int = 2, factor: Fraction = Fraction(1)) -> str:
        """The uncertainty to so many digits and the value to the same place, both half up from exact values."""
        if not self.variance:
            return show(self.value, 6).marked + ("" if self.variance is None else " ± 0")
        width = root(self.variance) * factor
        place = significant(width, digits).adjusted() + 1 - digits
        pair = to_place(self.value, place), to_place(width, place)
        size = max(number.adjusted() for number in pair)
        # Zeros that only hold a place would pass for measured digits.
        power = size if place > 0 or size < -4 else 0
        text = "{:f} ± {:f}".format(*(shift(number, -power) for number in pair)).replace("-", "−")
        return f"({text}){times_ten(power)}" if power else text

    def apart(self, digits: int) -> tuple[str, str, bool]:
        """The value and its standard error, with one power of ten and one last place. Then whether that value is exact.

        Unlike `text`, this keeps `digits` of the value, from which the fit can be drawn. An unknown error is empty.
        """
        alone = show(self.value, digits)
        if not self.variance:
            return alone.text, "" if self.variance is None else "0", alone.exact
        error = root(self.variance)
        error_place = significant(error, 2).adjusted() - 1
        # A value that is far smaller than its error must not draw out the error's digits.
        place = max(min(int(alone.value.as_tuple().exponent), error_place), error_place - digits)
        _, power = Shown(max(abs(to_place(self.value, place)), to_place(error, place)), exact=False).parts
        pair = [to_place(number, place if power else min(place, 0)) for number in (self.value, error)]
        value_text, error_text = (f"{shift(one, -power):f}{times_ten(power)}".replace("-", "−") for one in pair)
        return value_text, error_text, pair[0] == self.value


def estimates(fit: Fit) -> dict[str, Estimate]:
    """Each coefficient, by its name."""
    return {name: Estimate(b, variance) for name, b, variance in zip(fit.names, fit.coefficients, fit.variances)}

"""Mark a typed answer, and recognise the usual slips by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lsq.core.errors import DataError
from lsq.core.line import LineFit
from lsq.core.numbers import fold, parse_number

FIELDS = ("sum_x", "sum_y", "sum_xx", "sum_xy", "slope", "intercept")


@dataclass(frozen=True)
class Answer:
    value: Fraction
    decimal: Decimal | None
    """As typed, unless it was a fraction."""

    @classmethod
    def read(cls, text: str) -> "Answer":
        top, bar, bottom = fold(text).partition("/")
        if not bar:
            return cls(Fraction(parse_number(top)), parse_number(top))
        if not parse_number(bottom):
            raise DataError("not_a_number", text=text)
        return cls(Fraction(parse_number(top)) / Fraction(parse_number(bottom)), None)

    def rounds(self, right: Fraction) -> bool:
        """Whether it is `right`, rounded at the last digit typed. A tie may go either way."""
        return self.decimal is not None and 2 * abs(right - self.value) <= Fraction(10) ** int(
            self.decimal.as_tuple().exponent
        )

    def means(self, right: Fraction) -> bool:
        """Exactly, or honestly rounded to at least two significant digits."""
        return self.value == right or (self.rounds(right) and len(Decimal(self.decimal or 0).as_tuple().digits) >= 2)


def right_answers(fit: LineFit) -> dict[str, Fraction]:
    s = fit.sums
    return dict(zip(FIELDS, (s.x, s.y, s.xx, s.xy, fit.slope, fit.intercept)))


def slips(fit: LineFit) -> dict[str, list[tuple[str, Fraction]]]:
    """For each field, the wrong values that a known slip leads to."""
    s, n = fit.sums, fit.n
    slopes = [
        ("x_on_y", s.sxy / s.syy),
        ("x_on_y", s.syy / s.sxy),
        ("product_of_sums", (s.x * s.y - s.x * s.mean_y) / s.sxx),
        ("square_of_sum", s.sxy / (s.x**2 - s.x * s.mean_x)),
        ("mixed_divisors", fit.slope * n / (n - 1)),
        ("mixed_divisors", fit.slope * (n - 1) / n),
    ]
    intercepts = [(name, s.best_intercept(slope).intercept) for name, slope in slopes]
    intercepts += [("x_on_y", s.mean_x - s.sxy / s.syy * s.mean_y), ("sign", s.mean_y + fit.slope * s.mean_x)]
    return {
        "sum_x": [("x_on_y", s.y)],
        "sum_y": [("x_on_y", s.x)],
        "sum_xx": [("square_of_sum", s.x**2), ("x_on_y", s.yy)],
        "sum_xy": [("product_of_sums", s.x * s.y)],
        "slope": [("swapped", fit.intercept), *slopes, ("slope_sign", -fit.slope)],
        "intercept": [("swapped", fit.slope), *intercepts],
    }


def check(fit: LineFit, typed: Mapping[str, str]) -> dict[str, str]:
    """A verdict for each field: `right`, `blank`, `unreadable`, `coarse`, `wrong`, or the name of a slip."""
    rights, wrongs = right_answers(fit), slips(fit)
    verdicts: dict[str, str] = {}
    carried: list[Fraction] = []
    for field in FIELDS:
        try:
            answer = Answer.read(typed[field])
        except DataError:
            verdicts[field] = "unreadable" if typed[field].strip() else "blank"
            continue
        is_right = any(map(answer.means, [rights[field], *carried]))
        slip = next((name for name, value in wrongs[field] if answer.means(value)), None)
        verdicts[field] = "right" if is_right else slip or ("coarse" if answer.rounds(rights[field]) else "wrong")
        # An intercept worked out from an honestly rounded slope is honest too.
        carried = [fit.sums.best_intercept(answer.value).intercept] if is_right and field == "slope" else []
    return verdicts

"""Exercises on seeded points: place the line by eye, or work it out by hand, where the usual slips are named.

Only `random()` is used: Python keeps its sequence, so a link keeps its exercise.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from random import Random

from lsq.core.caching import cached_property
from lsq.core.errors import DataError, excerpt
from lsq.core.line import LineFit
from lsq.core.numbers import fold, parse_number
from lsq.core.observations import Observations
from lsq.core.sums import Line, Sums
from lsq.tables.table import Table
from lsq.teaching.exercises.exercise import Answers, Exercise, Mark

FIELDS = ("sum_x", "sum_y", "sum_xx", "sum_xy", "slope", "intercept")
_WHOLE_NUMBER = re.compile(r"[+-]? *[0-9]+(?:[, ][0-9]{3})*")
_MIXED_NUMBER = re.compile(r"(?P<sign>[+-]?) *(?P<whole>[0-9]{1,20}) +(?P<top>[0-9]{1,20}) */ *(?P<bottom>[0-9]{1,20})")


@dataclass(frozen=True)
class TypedAnswer:
    value: Fraction
    decimal: Decimal | None
    """As typed, unless it was a fraction."""
    is_whole_number: bool = False
    """Typed with no decimal point and no exponent."""

    @classmethod
    def read(cls, text: str) -> "TypedAnswer":
        """A decimal, a fraction, or a mixed number such as 1 3/10."""
        if mixed := _MIXED_NUMBER.fullmatch(fold(text)):
            part = cls.read(f"{mixed['top']}/{mixed['bottom']}").value
            if part >= 1:  # 1 300/7 may as well mean 1300/7.
                raise DataError("not_a_number", text=excerpt(text))
            size = int(mixed["whole"]) + part
            return cls(-size if mixed["sign"] == "-" else size, None)
        top, bar, bottom = (piece.strip() for piece in fold(text).partition("/"))
        if not bar:
            return cls(Fraction(parse_number(top)), parse_number(top), bool(_WHOLE_NUMBER.fullmatch(top)))
        if not parse_number(bottom):
            raise DataError("not_a_number", text=excerpt(text))
        return cls(Fraction(parse_number(top)) / Fraction(parse_number(bottom)), None)

    def rounds(self, right: Fraction) -> bool:
        """Whether it is `right`, rounded at the last digit typed. A tie may go either way.

        The zeros that end a whole number may only fill its places: 1200 is also 1.20e3 and 1.2e3.
        """
        if self.decimal is None:
            return False
        _, digits, exponent = self.decimal.as_tuple()
        place = int(exponent)
        if self.is_whole_number:
            after_the_second = "".join(map(str, digits[2:]))
            place += len(after_the_second) - len(after_the_second.rstrip("0"))
        last_place = Fraction(10) ** place
        return abs(right - self.value) <= last_place / 2

    def means(self, right: Fraction) -> bool:
        """Exactly, or honestly rounded to at least two significant digits."""
        return self.value == right or (self.has_two_digits and self.rounds(right))

    @property
    def has_two_digits(self) -> bool:
        return self.decimal is not None and len(self.decimal.as_tuple().digits) >= 2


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
    for field in FIELDS:
        text = typed.get(field, "")
        accepted = [rights[field]]
        if field == "intercept" and verdicts["slope"] == "right":
            # An intercept worked out from an honestly rounded slope is honest too.
            accepted.append(fit.sums.best_intercept(TypedAnswer.read(typed["slope"]).value).intercept)
        verdicts[field] = _verdict(text, accepted, wrongs[field])
    return verdicts


def _verdict(text: str, accepted: list[Fraction], known_slips: list[tuple[str, Fraction]]) -> str:
    try:
        answer = TypedAnswer.read(text)
    except DataError:
        return "unreadable" if text.strip() else "blank"
    if any(answer.means(value) for value in accepted):
        return "right"
    for slip, value in known_slips:
        if answer.means(value):
            return slip
    return "coarse" if answer.rounds(accepted[0]) else "wrong"


def pick(rng: Random, count: int) -> int:
    return int(rng.random() * count)


def _table(x: list[int], y: list[int] | list[Decimal]) -> Table:
    return Table.of([("x", list(map(str, x))), ("y", list(map(str, y)))])


def by_hand_table(seed: int) -> Table:
    """Small whole numbers with whole means and a short slope, on which every slip gives a wrong answer."""
    rng = Random(seed)
    while True:
        n = 4 + pick(rng, 2)
        x, y = _whole_numbers(rng, n, 8), _whole_numbers(rng, n, 9)
        if sum(x) % n or sum(y) % n or len(set(x)) < n:
            continue
        x.sort()
        if not _has_short_slope(Sums.of(list(map(Decimal, x)), list(map(Decimal, y)))):
            continue
        table = _table(x, y)
        fit = table.points.fit
        if isinstance(fit, LineFit) and 0.5 < (fit.r_squared or 0) < 0.97 and _shows_every_slip(fit):
            return table


def _whole_numbers(rng: Random, n: int, largest: int) -> list[int]:
    """Without calls to `pick`, since a table takes about a thousand draws."""
    return [1 + int(rng.random() * largest) for _ in range(n)]


def _has_short_slope(sums: Sums) -> bool:
    return (sums.sxy / sums.sxx).denominator in (2, 4, 5, 10)


def _shows_every_slip(fit: LineFit) -> bool:
    """Links depend on this: a slip that is added to `slips` must not be able to reject a table."""
    rights = right_answers(fit)
    return all(
        abs(wrong - rights[field]) > abs(rights[field]) / 20
        for field, found in slips(fit).items()
        for _, wrong in found
    )


def by_eye_table(seed: int) -> Table:
    rng = Random(seed)
    steepness = 0.3 + 0.6 * rng.random()
    slope = steepness if pick(rng, 2) == 0 else -steepness
    middle = 7 + 2 * rng.random()
    x = list(range(1, 11))
    noise = [3 * (rng.random() + rng.random() - 1) for _ in x]
    return _table(x, [Decimal(f"{middle + slope * (v - 5.5) + error:.1f}") for v, error in zip(x, noise)])


_LEAST_SCORE_FOR_RIGHT = Fraction(97, 100)
_LEAST_SCORE_FOR_NEAR = Fraction(8, 10)


def _fit(table: Table) -> LineFit:
    return LineFit(Observations([table.points.x], table.points.y), table.points.sums)


class ByEye(Exercise):
    """The score is the least S as a share of the student's."""

    kind = "eye"
    parts = ("intercept", "slope")

    @cached_property
    def table(self) -> Table:
        return by_eye_table(self.number)

    def key(self) -> dict[str, str]:
        fit = _fit(self.table)
        return {"intercept": str(fit.intercept), "slope": str(fit.slope)}

    def mark(self, answers: Answers) -> Mark:
        texts = [answers.get(part, "").strip() for part in self.parts]
        try:
            line = Line(*(TypedAnswer.read(text).value for text in texts))
        except DataError:
            return Mark.counting(dict.fromkeys(self.parts, "unreadable" if any(texts) else "blank"))
        fit = _fit(self.table)
        score = fit.rss / fit.sums.squares(line)
        return Mark(score, dict.fromkeys(self.parts, _grade(score)))


def _grade(score: Fraction) -> str:
    if score >= _LEAST_SCORE_FOR_RIGHT:
        return "right"
    return "near" if score >= _LEAST_SCORE_FOR_NEAR else "far"


class ByHand(Exercise):
    kind = "sums"
    parts = FIELDS

    @cached_property
    def table(self) -> Table:
        return by_hand_table(self.number)

    def key(self) -> dict[str, str]:
        return {part: str(value) for part, value in right_answers(_fit(self.table)).items()}

    def mark(self, answers: Answers) -> Mark:
        return Mark.counting(check(_fit(self.table), answers))

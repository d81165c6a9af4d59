"""Tables on which a claim is tried, under any choice of the setting's conditions.

A setting with errors has three conditions that are not about an unknown. `model` is Y = β₁ + β₂X + ε. `errors` is that
each ε has mean 0 and variance σ². `d` is Σd = 0 and ΣdX = 0.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from operator import mul
from random import Random
from typing import TypeAlias, cast

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.core.formula import Node
from lsq.core.formula.calculus import ZERO
from lsq.core.formula.evaluation import ROUNDED
from lsq.core.normal import solution
from lsq.derivation.checker.polynomial import Polynomial, Rational, Scalar, terms_of
from lsq.derivation.checker.values import Budget, Evaluator, Value, rational
from lsq.derivation.setting import HATS, Setting, defined

Conditions: TypeAlias = frozenset[str]
Numbers: TypeAlias = tuple[Rational, ...]
NONE: Conditions = frozenset()
OFF_CENTRE = "off_centre"
"""Among conditions, it puts other numbers for X̄ and Ȳ, so that deviations no longer add up to 0."""

_SHAPES = ((5, 1, 1, 1), (3, -1, 1, -1), (4, 1, -1, -1), (6, -1, -1, 1))
"""Each table's size, and the signs of its two means and its slope: √(X̄²) = X̄ must meet a negative mean."""
_SMALL = (((1, 2, 6), (3, 2, 7)), ((-4, -2, -1, 3), (5, 1, 0, -10)))
_SMALL_LINE = (3, 2, 4)
_X_RANGES = ((0, 3), (-3, 3), (0, 1), (-1, 1), (0, 100), (-3, 0), (300, 2000))
"""A typed model such as asin(x), ln(x − 5) or a·|x| + b·x can be fitted on only some of these."""
_SLOPE_BY_WEIGHTS = defined(Sxx="sum((X - Xbar)*X)", h2="sum(c*Y)")
_SOLVED_PLACES = 70
_DRAWS = 3
_AGREEMENT = Fraction(1, 10**35)
"""Roots and functions carry 50 digits."""


class Sample:
    """One table, with several draws of all that a condition would fix."""

    def __init__(
        self,
        setting: Setting,
        x: Sequence[Rational],
        y: Sequence[Rational],
        line: Sequence[Rational] = (),
        largest: int = 9,
        sign: int = 1,
    ) -> None:
        """`line` has the unknowns of the first draw. The rest is made up, from numbers up to `largest`."""
        self.setting, self._rng, self._largest = setting, Random(len(x)), largest
        self._data: dict[str, Value] = {name: self._column(len(x)) for name in setting.columns}
        self._data |= {
            name: self._number() * (1 if name in ("sigma", "lambda") else sign) for name in setting.constants
        }
        self._data |= {"X": tuple(x), "Y": tuple(y), "n": len(x), "pi": rational(ROUNDED["pi"]())}
        self._lines: list[dict[str, Rational]] = [
            {name: sign * self._number() for name in setting.unknowns} for _ in range(_DRAWS)
        ]
        self._lines[0] |= zip(setting.unknowns, line)
        self._spare = [[self._column(len(x)) for _ in range(4)] for _ in range(_DRAWS)]
        self._noise = tuple(value * (-1) ** row for row, value in enumerate(self._column(len(x))))
        self._evaluators: dict[tuple[Conditions, int], Evaluator] = {}

    def evaluator(self, conditions: Conditions, draw: int = 0) -> Evaluator:
        """Raises ZeroDivisionError if the conditions do not fix their unknowns."""
        if (conditions, draw) not in self._evaluators:
            centred = self._with_errors if self.setting.has_errors else self._with_unknowns
            build = self._off_centre if OFF_CENTRE in conditions else centred
            self._evaluators[conditions, draw] = build(conditions, draw)
        return self._evaluators[conditions, draw]

    def _number(self) -> int:
        return self._rng.randrange(2, self._largest + 1)

    def _column(self, n: int) -> Numbers:
        return tuple(self._number() for _ in range(n))

    def _off_centre(self, conditions: Conditions, draw: int) -> Evaluator:
        centred = self.evaluator(conditions - {OFF_CENTRE}, draw)
        means: dict[str, Value] = {"Xbar": self._spare[draw][0][0]}
        if not self.setting.has_errors:
            means |= {"Xbarw": means["Xbar"]} | dict.fromkeys(("Ybar", "Ybarw"), self._spare[draw][1][0])
            return Evaluator(self.setting, {**centred.inputs, **means}, centred.rates)
        # So that ΣcX is still 1 and β̂₂ still ΣcY, and only Σc is not 0.
        setting = replace(self.setting, definitions=self.setting.definitions | _SLOPE_BY_WEIGHTS)
        random = Evaluator(setting, {**centred.random.inputs, **means}, {})
        return Evaluator(setting, {**centred.inputs, **means}, {}, random)

    def _with_unknowns(self, conditions: Conditions, draw: int) -> Evaluator:
        line, best = self._lines[draw], {}
        with suppress(ZeroDivisionError):
            solved = self._solved(self.setting.conditions, {})
            best = {HATS[unknown]: solved[unknown] for unknown in self.setting.to_derive}
        at_zero = self._solved(conditions, {})
        rates = {
            free: {name: value - at_zero[name] for name, value in self._solved(conditions, {free: 1}).items()}
            for free in line.keys() - conditions
        }
        return Evaluator(self.setting, {**self._data, **best, **line, **self._solved(conditions, line)}, rates)

    def _solved(self, conditions: Conditions, line: Mapping[str, Rational]) -> dict[str, Rational]:
        """The unknowns that the conditions name. The others are as in `line`, or 0."""
        unknowns = self.setting.unknowns
        chosen = [k for k, name in enumerate(unknowns) if name in conditions]
        others = [0 if name in conditions else line.get(name, 0) for name in unknowns]
        rows = [
            [*(row[k] for k in chosen), -row[-1] - sum(map(mul, row, others))]
            for row in (self._derivatives[k] for k in chosen)
        ]
        values = solution(rows) if rows else []
        if self.setting.has_functions:  # They are inexact already, and would run to thousands of digits.
            values = [round(value, _SOLVED_PLACES) for value in values]
        return {unknowns[k]: rational(value) for k, value in zip(chosen, values)}

    @cached_property
    def _derivatives(self) -> list[list[Fraction]]:
        """Of S: the factor of each unknown, and then the constant term."""
        variables = {name: Polynomial.variable(k) for k, name in enumerate(self.setting.unknowns)}
        terms = terms_of(cast(Scalar, Evaluator(self.setting, self._data | variables, {}).named("S")))
        places = range(len(variables))
        return [
            [Fraction(terms.get((min(j, k), max(j, k)), 0) * (2 if j == k else 1)) for k in places]
            + [Fraction(terms.get((j,), 0))]
            for j in places
        ]

    def _with_errors(self, conditions: Conditions, draw: int) -> Evaluator:
        x = cast(Numbers, self._data["X"])
        b1, b2, sigma = (cast(int, self._data[name]) for name in ("b1", "b2", "sigma"))
        means, spreads, misfits, d = self._spare[draw]
        if "errors" in conditions:
            means, spreads = (0,) * len(x), (sigma,) * len(x)
        fixed = self._data | {"d": _uncorrelated(d, x) if "d" in conditions else d}

        def inputs(noise: Sequence[Scalar]) -> dict[str, Value]:
            errors = tuple(mean + spread * one for mean, spread, one in zip(means, spreads, noise))
            in_y = errors if "model" in conditions else tuple(k * (1 + error) for k, error in zip(misfits, errors))
            y = tuple(b1 + b2 * at + error for at, error in zip(x, in_y))
            return fixed | {"eps": errors, "epsj": (*errors[1:], errors[0]), "Y": y}

        random = Evaluator(self.setting, inputs([Polynomial.variable(row) for row in range(len(x))]), {})
        return Evaluator(self.setting, inputs(self._noise), {}, random)


def _uncorrelated(column: Numbers, x: Numbers) -> Numbers:
    """Whole numbers d with Σd = 0 and ΣdX = 0: a multiple of the column's residuals from its line on X."""
    rows = [[len(x), sum(x), sum(column)], [sum(x), sum(map(mul, x, x)), sum(map(mul, x, column))]]
    intercept, slope = solution([list(map(Fraction, row)) for row in rows])
    residuals = [value - intercept - slope * at for at, value in zip(x, column)]
    scale = Fraction(lcm(*(one.denominator for one in residuals)), gcd(*(one.numerator for one in residuals)) or 1)
    return tuple(rational(one * scale) for one in residuals)


@lru_cache(maxsize=64)
def samples_of(setting: Setting) -> list[Sample]:
    """The same for every student. Raises DataError if no table fixes the unknowns."""
    rng, found = Random(0), []
    for n, x_sign, y_sign, slope_sign in _SHAPES:
        x = sorted(rng.sample(range(3, 100), n))
        y = sorted((y_sign * value for value in rng.sample(range(3, 100), n)), reverse=slope_sign * x_sign < 0)
        columns: list[Sequence[Rational]] = [[x_sign * at for at in x]]
        if setting.has_functions:
            ranges = [*(_X_RANGES if x_sign > 0 else _X_RANGES[1:] + _X_RANGES[:1]), *_beside_its_numbers(setting)]
            columns = [[low + Fraction(at * (high - low), 100) for at in x] for low, high in ranges]
        tries = (Sample(setting, column, y, largest=99, sign=slope_sign) for column in columns)
        found.append(next(filter(_has_a_fit, tries), None))
    if not any(found):
        raise DataError("typed_model_no_fit")
    return list(filter(None, found))


@lru_cache(maxsize=64)
def small_samples_of(setting: Setting) -> list[Sample]:
    """In numbers that can be checked by hand."""
    return [Sample(setting, x, y, _SMALL_LINE) for x, y in _SMALL]


def _beside_its_numbers(setting: Setting) -> list[tuple[int, int]]:
    """Ranges of x for a model such as ln(x − 2000)."""
    numbers = (int(Fraction(node.text)) for node in setting.definitions["Yhat"].walk() if node.kind == "number")
    return [(low, low + 4) for number in numbers for low in (number + 1, number - 2, number - 5)]


def _has_a_fit(sample: Sample) -> bool:
    try:
        return bool(sample.evaluator(sample.setting.conditions))
    except ZeroDivisionError:
        return False


@dataclass(frozen=True)
class Claim:
    """That two things are equal wherever the conditions hold."""

    left: Node
    right: Node
    conditions: Conditions = NONE

    @cached_property
    def difference(self) -> Node:
        return Node("subtract", (self.left, self.right))


@dataclass(frozen=True)
class Failure:
    inputs: Mapping[str, Numbers]
    """The values of the columns and letters that the claim rests on."""
    left: Rational
    right: Rational
    row: int | None


def agree(a: Rational, b: Rational) -> bool:
    if a == b:
        return True
    return abs(Fraction(a - b)) <= _AGREEMENT * max(1, a, -a)


class Trial:
    """Tries the claims of one line, within one budget."""

    def __init__(self, setting: Setting, operations: int) -> None:
        self.setting, self.budget, self.samples = setting, Budget(operations), samples_of(setting)

    def values(self, node: Node, evaluator: Evaluator) -> Numbers:
        """One for each point, or one alone if it is the same at all of them."""
        value = evaluator.of(node, self.budget)
        return cast(Numbers, value if isinstance(value, tuple) else (value,))

    def holds(self, claim: Claim) -> bool:
        """On every table where it has a value, of which there must be some."""
        agreed = 0
        for sample in self.samples:
            with suppress(ZeroDivisionError):
                if not all(agree(a, b) for a, b in self._sides(claim, sample.evaluator(claim.conditions))):
                    return False
                agreed += 1
        return agreed > 0

    def equal(self, left: Node, right: Node, conditions: Conditions = NONE) -> bool:
        return self.holds(Claim(left, right, conditions))

    def vanishes(self, node: Node, conditions: Conditions) -> bool:
        return self.holds(Claim(node, ZERO, conditions))

    def ratio(self, top: Node, bottom: Node, conditions: Conditions, table: int = 0) -> Fraction | None:
        """top/bottom, if on one table it is the same for every draw that meets the conditions."""
        try:
            evaluators = [self.samples[table].evaluator(conditions, draw) for draw in range(_DRAWS)]
            pairs = [pair for evaluator in evaluators for pair in self._sides(Claim(top, bottom), evaluator)]
        except ZeroDivisionError:
            return None
        ratio = next((Fraction(a) / b for a, b in pairs if not agree(b, 0)), None)
        return ratio if ratio is not None and all(agree(a, ratio * b) for a, b in pairs) else None

    def numeric_ratio(self, top: Node, bottom: Node, conditions: Conditions) -> Fraction | None:
        """top/bottom, if it is the same on different tables, and so does not depend on the data."""
        first, last = (self.ratio(top, bottom, conditions, table) for table in (0, -1))
        return first if first and last and agree(first, last) else None

    def is_multiple(self, node: Node, of: Node, conditions: Conditions) -> bool:
        """By a factor that depends on the data alone, and is not 0."""
        return not agree(self.ratio(node, of, conditions) or 0, 0)

    def counterexample(self, claim: Claim) -> Failure | None:
        """In small numbers if possible. None if the claim has no value to show."""
        for sample in (*small_samples_of(self.setting), *self.samples):
            with suppress(ZeroDivisionError, DataError):
                if found := self.failure(claim, sample):
                    return found
        return None

    def failure(self, claim: Claim, sample: Sample) -> Failure | None:
        """Raises ZeroDivisionError if a side has no value on this table."""
        evaluator, setting = sample.evaluator(claim.conditions), self.setting
        sides = list(self._sides(claim, evaluator))
        row = next((row for row, (a, b) in enumerate(sides) if not agree(a, b)), None)
        if row is None:
            return None
        used = setting.inputs_of(claim.difference)
        if setting.has_hats(claim.difference):
            used |= setting.inputs_of(setting.definitions["S"]) - set(setting.unknowns)
        if setting.has_errors and used & {"Y", "eps"}:
            used |= {"sigma"}
        names = (
            name for name in (*setting.columns, *setting.constants, *setting.unknowns) if name in used or name == "X"
        )
        inputs = {name: self.values(Node("name", text=name), evaluator) for name in names if name != "epsj"}
        return Failure(inputs, *sides[row], row if len(sides) > 1 else None)

    def _sides(self, claim: Claim, evaluator: Evaluator) -> Iterator[tuple[Rational, Rational]]:
        left, right = self.values(claim.left, evaluator), self.values(claim.right, evaluator)
        count = max(len(left), len(right))
        return zip(left * (count // len(left)), right * (count // len(right)))

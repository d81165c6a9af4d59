"""A question in parts, each a formula of the givens and of earlier parts. Its key and its marking follow from those."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import product

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.core.rounding import root, significant
from lsq.teaching.exercises.exercise import EARNING, Answers
from lsq.teaching.exercises.on_data import TypedAnswer
from lsq.teaching.exercises.quantities import Columns, Values, names_in, value_of
from lsq.teaching.exercises.rounded_working import has_inner_results, rounded_on_the_way

_DIGITS_CARRIED = (3, 4)
"""A student may go on with one of these roundings, whatever they wrote down."""
_MOST_DRIFT = Fraction(1, 5)
"""Where large terms cancel, as with years, an honest rounding can give a result that is nothing like the right one."""
_INNER_DRIFT = Fraction(1, 100)
"""What two roundings to three digits can do to a product, a root or a sum of squares."""
_PLAUSIBLE_FACTOR = 10
_Carried = dict[str, set[Fraction]]
"""For each earlier part, the numbers that the student may have gone on with."""


@dataclass(frozen=True)
class Part:
    name: str
    formula: str
    slips: Mapping[str, str] = field(default_factory=dict)
    """Wrong formulas, each with the name of its slip."""
    other_routes: tuple[str, ...] = ()
    """Formulas that are as right, but carry a rounding or an error differently."""
    is_positive: bool = False
    spread: str = ""
    """For a position, such as a year, which may be far from 0: the formula of the size that a drift is judged by."""

    @property
    def routes(self) -> tuple[str, ...]:
        return (self.formula, *self.other_routes)


@dataclass(frozen=True)
class Calculation:
    parts: Sequence[Part]
    givens: Values
    """Exactly as they are printed, so that the key is what a student can reach."""
    columns: Columns

    @cached_property
    def values(self) -> Values:
        """The givens, and the right answer to each part."""
        values = dict(self.givens)
        for part in self.parts:
            values[part.name] = value_of(part.formula, values, self.columns)
        return values

    def verdicts(self, answers: Answers) -> dict[str, str]:
        """For each part: one of EARNING, `blank`, `unreadable`, `coarse`, `wrong`, or the name of a slip."""
        exact = self._marked(answers)
        answered = sum(verdict not in ("blank", "unreadable") for verdict in exact.values())
        is_partly_right = 0 < _earned(exact) < answered
        others = self._with_rounded_weights if is_partly_right else []
        return max([exact, *(other._marked(answers) for other in others)], key=_earned)

    @cached_property
    def _with_rounded_weights(self) -> list["Calculation"]:
        """The usual method begins by writing down a column of 1/σ²."""
        weights = [1 / sigma**2 for sigma in self.columns.get("sigma", ())]
        written = ([Fraction(significant(weight, digits)) for weight in weights] for digits in _DIGITS_CARRIED)
        return [
            replace(self, columns={**self.columns, "sigma": [1 / root(weight) for weight in column]})
            for column in written
            if column != weights
        ]

    def _marked(self, answers: Answers) -> dict[str, str]:
        verdicts: dict[str, str] = {}
        sound: _Carried = {}
        mistaken: _Carried = {}
        for part in self.parts:
            right, text = self.values[part.name], answers.get(part.name, "")
            sound[part.name] = _with_roundings(right)
            try:
                answer = TypedAnswer.read(text)
            except DataError:
                verdicts[part.name] = "unreadable" if text.strip() else "blank"
                continue
            verdict, meant = self._verdict(part, answer, sound, mistaken)
            verdicts[part.name] = verdict
            # Numbers that owe nothing to the question earn nothing, however well they agree with each other.
            has_used_the_givens = not set(verdicts.values()) <= {"wrong", "follows", "blank", "unreadable"}
            if verdict in ("right", "drifted"):
                sound[part.name] |= {answer.value, meant}
            elif has_used_the_givens or verdict == "follows" or _is_of_similar_size(answer.value, right):
                mistaken[part.name] = {answer.value, *_with_roundings(meant)} - {Fraction(0)}
        return verdicts

    def _verdict(self, part: Part, answer: TypedAnswer, sound: _Carried, mistaken: _Carried) -> tuple[str, Fraction]:
        """With the unrounded number that the answer stands for."""
        right = self.values[part.name]
        if answer.means(right):
            return "right", right
        for route in part.routes:
            for value, _ in self._results(route, sound):
                if answer.means(value) and self._is_close(part, value):
                    return "right", value
        carried = {name: values | mistaken.get(name, set()) for name, values in sound.items()}
        for route in part.routes:
            for value, inputs in self._results(route, carried):
                if answer.means(value) and _shows_the_method(part, answer, inputs):
                    return "drifted" if _is_among(inputs, sound) else "follows", value
        # An honest rounding may happen to give the same number as a slip.
        rounded = list(self._rounded_inside(part, answer, carried))
        for value, inputs in rounded:
            if _is_among(inputs, sound) and self._is_close(part, value):
                return "right", value
        for formula, slip in part.slips.items():
            for value, inputs in self._results(formula, carried):
                is_a_copy = any(answer.value in mistaken.get(name, ()) for name in inputs)
                if value and answer.means(value) and not is_a_copy:
                    return slip, value
        near = list(self._nearly(part, answer, carried))
        for value, inputs in near:
            if _is_among(inputs, sound) and self._is_close(part, value):
                return "right", value
        for value, inputs in near + rounded:
            if _shows_the_method(part, answer, inputs):
                return "drifted" if _is_among(inputs, sound) else "follows", value
        return ("coarse", right) if answer.value and answer.rounds(right) else ("wrong", answer.value)

    def _is_close(self, part: Part, value: Fraction) -> bool:
        right = self.values[part.name]
        size = value_of(part.spread, self.values, self.columns) if part.spread else abs(right)
        return abs(value - right) <= _MOST_DRIFT * size

    def _nearly(self, part: Part, answer: TypedAnswer, carried: _Carried) -> Iterator[tuple[Fraction, Values]]:
        """A size has too many routes to list, and has no offset to hide an error in."""
        for route in filter(has_inner_results, part.routes) if part.is_positive and answer.has_two_digits else ():
            for value, inputs in self._results(route, carried):
                if abs(answer.value - value) <= _INNER_DRIFT * value:
                    yield answer.value, inputs

    def _rounded_inside(self, part: Part, answer: TypedAnswer, carried: _Carried) -> Iterator[tuple[Fraction, Values]]:
        """Each way in which rounding inside the part gives the answer, with the earlier answers that it starts from."""
        for route in filter(has_inner_results, part.routes):
            for _, inputs in self._results(route, carried):
                for digits in _DIGITS_CARRIED:
                    with suppress(ZeroDivisionError, ValueError):
                        reached = rounded_on_the_way(route, {**self.givens, **inputs}, self.columns, digits)
                        yield from ((one, inputs) for one in sorted(reached) if answer.means(one))

    def _results(self, formula: str, carried: _Carried) -> Iterator[tuple[Fraction, Values]]:
        """What the formula gives from each choice of earlier answers, with that choice."""
        names = [name for name in names_in(formula) if name in carried]
        for chosen in product(*(sorted(carried[name]) for name in names)):
            inputs = dict(zip(names, chosen))
            with suppress(ZeroDivisionError, ValueError):
                yield value_of(formula, {**self.givens, **inputs}, self.columns), inputs


def _earned(verdicts: Mapping[str, str]) -> int:
    return sum(verdict in EARNING for verdict in verdicts.values())


def _with_roundings(value: Fraction) -> set[Fraction]:
    return {value, *(Fraction(significant(value, digits)) for digits in _DIGITS_CARRIED)}


def _is_among(inputs: Values, carried: _Carried) -> bool:
    return all(value in carried[name] for name, value in inputs.items())


def _is_of_similar_size(value: Fraction, right: Fraction) -> bool:
    return abs(right) / _PLAUSIBLE_FACTOR <= abs(value) <= abs(right) * _PLAUSIBLE_FACTOR


def _shows_the_method(part: Part, answer: TypedAnswer, inputs: Values) -> bool:
    """Zero, an impossible value, and an earlier answer written again need no method."""
    is_possible = answer.value > 0 if part.is_positive else answer.value != 0
    return is_possible and answer.value not in inputs.values()

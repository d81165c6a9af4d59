"""What is known of a formula or a part of one, and the question that is raised where it has two readings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from lsq.core.errors import DataError
from lsq.core.formula.tokens import FormulaQuestion
from lsq.core.formula.tree import Node, number
from lsq.core.rounding import WORKING_DIGITS, significant
from lsq.units.temperature import KELVIN, thermometer
from lsq.units.unit import Unit


class BareFactor(NamedTuple):
    """A number with no unit, or π, that a term is multiplied by."""

    node: Node
    value: float
    power: Fraction = Fraction(1)
    is_inherited: bool = False
    """It was typed in an earlier formula or a heading, so it cannot be rewritten here."""


@dataclass(frozen=True)
class Term:
    node: Node
    """With the changes of unit that it needs put in."""
    unit: Unit
    factors: tuple[BareFactor, ...] = ()
    zero_count: Fraction | None = Fraction(0)
    """How many times it holds the zero of its scale of temperature: 1 in T, 0 in T − T₀; None if it cannot be told."""
    shift: float | None = None
    """The sum of the bare numbers that were added to a temperature."""
    has_own_zero: bool = False
    """It is an earlier column that took a reading as it stands, such as T + 237.3."""

    def named(self, node: Node) -> "Term":
        """As a later formula sees it."""
        return Term(node, self.unit, tuple(one._replace(is_inherited=True) for one in self.factors), self.zero_count)

    def in_kelvin(self) -> "Term":
        """From absolute zero. Anything but a temperature in °C or °F is as it was."""
        scale = thermometer(self.unit)
        if not scale:
            return self
        node = shifted(self.node, Fraction(scale.zero) * (self.zero_count or 0))
        if scale.degrees != 1:
            node = Node("divide", (node, number(str(scale.degrees))))
        return replace(self, node=node, unit=KELVIN)


class UnitOffer(NamedTuple):
    formula: Node
    unit: Unit | None = None
    """The unit to ask for, if it is to change."""


class UnitQuestion(DataError):
    """The offers are the whole formula, rewritten. The likeliest comes first, and with none it is a refusal."""

    def __init__(self, key: str, offers: Iterable[UnitOffer], /, **arguments: object) -> None:
        super().__init__(key, **arguments)
        self.offers = list(offers)

    def about(self, text: str, written: Callable[[UnitOffer], str]) -> DataError:
        """As it is put to the student, who typed `text`."""
        if not self.offers:
            return DataError(self.key, **self.arguments)
        return FormulaQuestion(self.key, text, 0, len(text), list(map(written, self.offers)), **self.arguments)


def raised(factors: Sequence[BareFactor], power: Fraction | int) -> tuple[BareFactor, ...]:
    return tuple(factor._replace(power=factor.power * power) for factor in factors if power)


def scaled(node: Node, factor: Fraction) -> Node:
    if factor == 1:
        return node
    if factor.numerator == 1:
        return Node("divide", (node, number(str(factor.denominator))))
    return Node("multiply", (_decimal(factor), node))


def shifted(node: Node, offset: Fraction) -> Node:
    return Node("add" if offset > 0 else "subtract", (node, _decimal(abs(offset)))) if offset else node


def with_unit(node: Node, unit: Unit | str) -> Node:
    """A number as it is typed with a unit: 9.8[m/s²], or 100[1] for a pure number."""
    return replace(node, unit=str(unit) or "1")


def swapped(formula: Node, old: Node, new: Node) -> Node:
    """With that very part replaced, and not others that equal it."""
    if formula is old:
        return new
    parts = tuple(swapped(part, old, new) for part in formula.parts)
    return formula if parts == formula.parts else replace(formula, parts=parts)


def without(node: Node, factors: Sequence[BareFactor]) -> Node:
    """With these factors taken out."""
    one = number("1")
    if any(node is factor.node for factor in factors):
        return one
    parts = tuple(without(part, factors) for part in node.parts)
    if node.kind in ("multiply", "divide") and parts[1].bare == one:
        return parts[0]
    if node.kind == "multiply" and parts[0].bare == one:
        return parts[1]
    return one if node.kind == "power" and parts[0].bare == one else replace(node, parts=parts)


def _decimal(value: Fraction) -> Node:
    digits = str(value) if value.denominator == 1 else str(significant(value, WORKING_DIGITS))
    return number(digits.rstrip("0") if "." in digits and "E" not in digits else digits)

"""The one analyser of dimensions: the unit that a formula comes out in, and the changes of unit on the way.

- A bare number is a pure number. Only where it is added to a quantity is it in that quantity's unit.
- Where that quantity has a bare factor too, as in 331 + 0.6*T, both numbers may have units that were not typed.
- Terms that are added are put in one unit, and a function's argument is made a pure number.
- A reading in °C or °F is put in kelvin wherever its zero matters. A bare number that is added to it gives it a zero
  of the student's own, so T + 273.15 and T − 20 are taken as they stand.
- A formula that would have a reading both in kelvin and as it stands, as T/(T + 237.3) would, is asked about.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import e, inf, pi

from lsq.core.errors import DataError, excerpt
from lsq.core.formula.evaluation import ROUNDED, Program
from lsq.core.formula.tree import Node, number
from lsq.units import offers
from lsq.units.symbols import known_factors
from lsq.units.temperature import KELVIN, is_temperature, thermometer
from lsq.units.terms import BareFactor, Term, UnitOffer, UnitQuestion, raised, scaled, swapped, with_unit
from lsq.units.unit import PURE, UNDETERMINED, Unit

LOGARITHMS = {"ln": e, "log10": 10, "log2": 2}
_OF_ANGLES = ("sin", "cos", "tan", "sinc")
_TO_ANGLES = ("asin", "acos", "atan")
_RADIAN = Unit.read("rad")
_FINEST_ROOT = 10**6
_LEAST_CALIBRATION = Fraction(1, 10)
"""A reading with a smaller factor, as in 1 + 0.004*T, is no longer a reading."""


class Dimensions:
    """Raises DataError, which is a UnitQuestion where the formula can be put right."""

    has_readings = True
    """Whether 20[°C] is a reading, to be put in kelvin where its zero matters."""

    def __init__(
        self,
        formula: Node,
        known: Mapping[str, Term],
        values: Mapping[str, Decimal] | None = None,
        wanted: Unit | None = None,
    ) -> None:
        """`known` has what each name stands for, and `values` the value of any that may be in an exponent."""
        formula = _with_signed_temperatures(formula)
        self.formula, self.known, self.values, self._wanted = formula, known, values or {}, wanted
        self.in_kelvin: set[str] = set()
        """The names in the readings that were put in kelvin."""
        self.added: dict[str, Unit] = {}
        """The unit of each bare number that is added to a quantity."""
        self._calibration: Node | None = None
        """The first sum of a bare number and a quantity with a bare factor."""
        self.as_they_stand: set[str] = set()
        """The names in the readings that the formula's numbers may have been made for, as they stand."""
        try:
            self.result = self._walk(formula)
        except ArithmeticError:
            raise DataError("formula_undefined") from None
        self._check_one_zero()

    def converted(self, part: Node, term: Term, unit: Unit) -> tuple[Node, Fraction] | None:
        """A part's formula, and what it is multiplied by to be in this unit; None if it is of another kind."""
        factor = term.unit.to(unit, turns_as_radians=True)
        if factor is None:
            return None
        node = offers.radians_per_turn(self.formula, part, term, unit, factor)
        offers.check_not_converted(self.formula, part, term, unit, factor)
        return node, factor

    def absolute(self, part: Node, term: Term) -> Term:
        """Where the zero of a temperature matters."""
        scale = thermometer(term.unit)
        if not scale or term.zero_count == 0:
            return term
        if term.zero_count is None:
            reading = Node("add", (part.bare, number(str(scale.zero))))
            difference = _from_own_zero(part.bare, term.unit)
            raise UnitQuestion("unit_reading", self._offers(part, reading, difference), unit=term.unit)
        self.in_kelvin |= part.names
        return term.in_kelvin()

    def _check_one_zero(self) -> None:
        """Raises UnitQuestion if a reading was put in kelvin, though the formula's numbers suit it as it stands."""
        follows_own_zero = any(self.known[text].has_own_zero for text in self.formula.names & self.known.keys())
        for text in sorted(self.in_kelvin & self.known.keys()):
            degrees = self.known[text].unit
            if not (scale := thermometer(degrees)):
                continue
            if text in self.as_they_stand or follows_own_zero or _has_number_per(degrees, self.formula):
                reading = Node("name", text=text)
                readings = [_from_own_zero(reading, degrees)]
                if degrees.size == 1 and _has_number_per(KELVIN, self.formula):  # As in ΔH − TΔS.
                    readings.append(Node("add", (reading, number(str(scale.zero)))))
                ways = [UnitOffer(_with_each(self.formula, text, new)) for new in readings]
                raise UnitQuestion("unit_two_zeros", ways, unit=degrees, zero=scale.zero)

    def check_not_calibration(self, wanted: Unit | None) -> None:
        """Raises UnitQuestion if the numbers of a sum such as 331 + 0.6*T may give it another unit than T's."""
        if not (total := self._calibration):
            return
        unit = wanted if wanted and total is self.formula.bare else PURE
        terms = [(part, self._walk(part)) for _, part in _summands(total) if not is_bare(part)]
        ways = offers.calibration_offers(self.formula, terms, unit)
        raise UnitQuestion("unit_calibration", ways, unit=terms[0][1].unit or "1")

    def value(self, node: Node) -> float | None:
        """None if it depends on a measurement."""
        if not node.names <= {"pi", *self.values}:
            return None
        (found,) = Program([node]).run(self.values, ROUNDED)
        return float(found) if abs(float(found)) < inf else None

    def _walk(self, node: Node) -> Term:
        match node.kind:
            case "name":
                return self.known.get(node.text) or Term(node, PURE, (BareFactor(node, pi),))
            case "number":
                return self._number(node)
            case "add" | "subtract":
                return self._sum(node)
            case "multiply" | "divide":
                return self._product(node)
            case "power":
                return self._power(node)
            case "call":
                return self._call(node)
        inner = self._walk(node.parts[0])
        is_reversed = node.kind == "negate" and not _is_below_zero(node)
        zero_count = inner.zero_count and (-inner.zero_count if is_reversed else inner.zero_count)
        return replace(inner, node=replace(node, parts=(inner.node,)), zero_count=zero_count)

    def _number(self, node: Node) -> Term:
        if node.unit:
            unit = Unit.typed(node.unit)
            return Term(number(node.text), unit, zero_count=Fraction(self.has_readings and bool(thermometer(unit))))
        value = float(node.text)
        return Term(node, PURE, (BareFactor(node, value),) if 0 < value < inf and value != 1 else ())

    def _product(self, node: Node) -> Term:
        left, right = map(self._walk, node.parts)
        power = 1 if node.kind == "multiply" else -1
        zero_count: Fraction | None = Fraction(0)
        if right.node.is_constant and not right.unit:
            zero_count = left.zero_count and left.zero_count * self._exact(right.node) ** power
        elif left.node.is_constant and not left.unit and power == 1:
            zero_count = right.zero_count and right.zero_count * self._exact(left.node)
        elif power == -1 and is_temperature(left.unit) and right.node.is_constant and right.zero_count:
            raise UnitQuestion("unit_reading", self._offers(node, *self._ratios(node, left, right)), unit=right.unit)
        else:
            # A number that is typed per degree, as in 0.385[Ω/°C]*T, takes the reading as it is.
            if not _cancels_degrees(right, power, left.unit):
                left = self.absolute(node.parts[0], left)
            if power == -1 or not _cancels_degrees(left, 1, right.unit):
                right = self.absolute(node.parts[1], right)
        whole, factors = replace(node, parts=(left.node, right.node)), left.factors + raised(right.factors, power)
        shift = right.shift if left.shift is None else left.shift
        unit = left.unit * right.unit**power
        return Term(whole, unit, factors, zero_count, shift if is_temperature(unit) else None)

    def _ratios(self, node: Node, top: Term, bottom: Term) -> list[Node]:
        """T/100[°C] as a ratio of differences, and of absolute temperatures."""
        differences = tuple(
            Node("subtract", (part, with_unit(number("0"), term.unit)))
            if thermometer(term.unit) and term.zero_count != 0
            else part
            for part, term in zip(node.parts, (top, bottom))
        )
        kelvins = with_unit(number(f"{self.value(bottom.in_kelvin().node) or 0:.12g}"), KELVIN)
        absolute = replace(node, parts=(node.parts[0], kelvins))
        return [replace(node, parts=differences), absolute] if self._exact(bottom.node) > 0 else [absolute]

    def _power(self, node: Node) -> Term:
        base = self.absolute(node.parts[0], self._walk(node.parts[0]))
        exponent = self._argument(node.parts[1], PURE)
        whole, power = replace(node, parts=(base.node, exponent)), self.value(exponent)
        if base.node.is_constant and not base.unit and not exponent.is_constant:
            return Term(whole, self._exponential(exponent, self.value(base.node)))
        if power is None:
            base = self._base_of_measured_power(base)
            return Term(replace(node, parts=(base.node, exponent)), base.unit)
        if node.parts[0] == number("10") and 0 < abs(power) < 300:
            return Term(whole, base.unit, (BareFactor(node, 10**power),))
        return _to_power(base, whole, as_power(power))

    def _base_of_measured_power(self, base: Term) -> Term:
        factor = base.unit.to(PURE)
        return Term(scaled(base.node, factor), PURE) if factor else Term(base.node, UNDETERMINED)

    def _exponential(self, exponent: Node, base: float | None) -> Unit:
        """Its unit, which is not pure where it undoes the logarithm of a quantity."""
        return PURE

    def _call(self, node: Node) -> Term:
        part, function = node.parts[0], node.text
        if function in ("max", "min", "abs"):
            terms = self._alike(node.parts)
            first = next((term for term in terms if not term.node.is_constant), terms[0])
            return replace(first, node=replace(node, parts=tuple(term.node for term in terms)))
        if function == "sqrt":
            inner = self.absolute(part, self._walk(part))
            return _to_power(inner, replace(node, parts=(inner.node,)), Fraction(1, 2))
        argument = self._argument(part, _RADIAN if function in _OF_ANGLES else PURE, function in LOGARITHMS)
        unit = self._exponential(argument, e) if function == "exp" else _RADIAN if function in _TO_ANGLES else PURE
        return Term(replace(node, parts=(argument,)), unit)

    def _argument(self, part: Node, unit: Unit, is_of_logarithm: bool = False) -> Node:
        """As a pure number. A logarithm is of a quantity divided by its unit."""
        term = self.absolute(part, self._walk(part))
        if is_of_logarithm:
            offers.check_logarithm(self.formula, part, term)
        if found := self.converted(part, term, unit):
            return scaled(*found)
        if is_of_logarithm:
            return term.node
        if unit and (label := term.unit.unknown_label):
            raise DataError("unit_unknown", label=excerpt(label))
        divided = self._offers(part, Node("divide", (part, with_unit(number("1"), term.unit))))
        raise UnitQuestion("unit_argument", offers.lacking_units(self.formula, term, PURE) or divided, unit=term.unit)

    def _sum(self, node: Node) -> Term:
        signs, parts = zip(*_summands(node))
        is_taken_away = _is_below_zero(parts[0]) and any(
            sign > 0 and self._walk(part).zero_count for sign, part in zip(signs[1:], parts[1:])
        )
        if is_taken_away:  # −20[°C] + T is T − 20[°C].
            parts = (Node("negate", (Node("brackets", parts[0].parts),)), *parts[1:])
        earlier, self.in_kelvin = self.in_kelvin, set()
        terms = self._alike(parts)
        self.as_they_stand |= self.in_kelvin & _calibrated_readings(parts, terms)
        self.in_kelvin |= earlier
        measured = [term for term, part in zip(terms, parts) if not is_bare(part)] or terms
        nodes = iter(term.node for term in terms)

        def rebuilt(part: Node) -> Node:
            is_sum = part.kind in ("add", "subtract")
            return replace(part, parts=tuple(map(rebuilt, part.parts))) if is_sum else next(nodes)

        total = Term(rebuilt(node), measured[0].unit, measured[0].factors if len(measured) == 1 else ())
        has_bare_offset = len(terms) - len(measured) == 1 and not any(part.unit for part in parts)
        if total.unit and has_bare_offset and any(map(offers.own_numbers, measured)):
            self._calibration = self._calibration or node
        if not is_temperature(total.unit):
            return total
        for part in parts if thermometer(total.unit) else ():
            if part.unit == "K" and offers.is_ice_point(float(part.text)):
                ways = self._offers(part, number(part.text), with_unit(part, "°C"))
                raise UnitQuestion("unit_shift", ways, unit=total.unit)
        zero_count, has_own_zero = Fraction(0), False
        for sign, part, term in zip(signs, parts, terms):
            is_step = term.node.is_constant and sign > 0 and zero_count > 0  # The 3 of T + 3[°C].
            if is_step and term.zero_count and total.unit == KELVIN:
                raise UnitQuestion("unit_reading", self._in_kelvins(part), unit=self._walk(part).unit)
            zero_count += 0 if is_step else sign * (Fraction(1) if term.zero_count is None else term.zero_count)
            has_own_zero |= term.zero_count is None
        total = replace(total, zero_count=None if has_own_zero and zero_count else zero_count)
        bare = [(sign, part) for sign, part in zip(signs, parts) if is_bare(part)]
        return self._with_own_zero(node, total, bare) if bare else total

    def _in_kelvins(self, part: Node) -> list[UnitOffer]:
        """10[°C] as a step of 10[K], and as a reading of 283.15[K]."""
        term = self._walk(part)
        values = (self.value(one.in_kelvin().node) or 0 for one in (replace(term, zero_count=Fraction(0)), term))
        sizes = ((value, with_unit(number(f"{abs(value):.12g}"), KELVIN)) for value in values)
        return self._offers(part, *(Node("negate", (size,)) if value < 0 else size for value, size in sizes))

    def _with_own_zero(self, node: Node, total: Term, bare: Sequence[tuple[int, Node]]) -> Term:
        shift = sum(sign * (self.value(part) or 0) for sign, part in bare)
        if total.zero_count != 0 and not offers.is_ice_point(shift):
            self.as_they_stand |= node.names
        if node.kind == "subtract" and thermometer(Unit.typed(node.parts[1].unit)) and total.zero_count != -1:
            return replace(total, zero_count=Fraction(0))  # As T + 3 − 0[°C] is a difference.
        if total.zero_count == 0:
            return replace(total, shift=shift)
        if total.zero_count == 1 and thermometer(total.unit) and offers.may_be_correction(shift):
            if node is self.formula.bare and total.unit == self._wanted:  # Its heading says what it is.
                return total
            raise UnitQuestion(
                "unit_shift", self._offers(node, *_both_readings(node, bare, shift, total.unit)), unit=total.unit
            )
        is_scaled_reading = total.zero_count is None or total.zero_count > _LEAST_CALIBRATION
        if is_scaled_reading and thermometer(total.unit) and offers.may_be_correction(shift):  # As 1.02*T + 0.3 is.
            return replace(total, zero_count=None, shift=shift)
        if total.unit.size == 1 and total.zero_count in (1, None):
            return replace(total, unit=KELVIN, zero_count=None, shift=shift)
        return replace(total, zero_count=Fraction(0), shift=shift)

    def _alike(self, parts: Sequence[Node]) -> list[Term]:
        """In one unit: that of the first which has no number in it."""
        terms = list(map(self._walk, parts))
        scales = {term.unit for term in terms if term.zero_count or not term.node.is_constant}
        if len(scales) > 1 and all(map(is_temperature, scales)):
            terms = [self.absolute(part, term) for part, term in zip(parts, terms)]
        quantities = [term for part, term in zip(parts, terms) if not is_bare(part)] or terms
        readings = [term for term in quantities if term.zero_count and not term.node.is_constant]
        unit = min(readings or quantities, key=lambda term: (_has_own_factor(term), term.node.is_constant)).unit
        # Beside mm/m, the 1 of 1 + x/L is a whole.
        has_one = any(is_bare(part) and self.value(part) in (1, -1) for part in parts)
        if has_one and len(unit.powers) > 1 and unit.to(PURE):
            unit = PURE
        return [self._as_summand(part, term, unit) for part, term in zip(parts, terms)]

    def _as_summand(self, part: Node, term: Term, unit: Unit) -> Term:
        is_in_radians = "pi" in part.names and unit.is_angle
        if is_bare(part) and not is_in_radians:
            if unit and (value := self.value(term.node)):
                self._check_added(part, unit, abs(value))
            return replace(term, unit=unit)
        if found := self.converted(part, term, unit):
            return replace(term, node=scaled(*found), unit=unit)
        lacking = offers.lacking_units(self.formula, term, unit)
        raise UnitQuestion("formula_sum", lacking, first=unit or "1", second=term.unit or "1")

    def _check_added(self, part: Node, unit: Unit, value: float) -> None:
        """Beside a percentage, a bare number may be a percentage or a share of 1."""
        if unit.to(PURE) not in (None, 1) and not unit.is_angle:
            units = (PURE, unit) if value == 1 else (unit, PURE)
            is_number = part.kind == "number"
            marked = (
                with_unit(part, u) if is_number else Node("multiply", (part, with_unit(number("1"), u))) for u in units
            )
            raise UnitQuestion("unit_share", self._offers(part, *marked), number=f"{value:g}", unit=unit)
        self.added[f"{value:g}"] = unit

    def _exact(self, node: Node) -> Fraction:
        return Fraction(repr(self.value(node) or 0))

    def _offers(self, part: Node, *replacements: Node) -> list[UnitOffer]:
        return [UnitOffer(swapped(self.formula, part, new)) for new in replacements]


def is_bare(part: Node) -> bool:
    """A number that was typed with no unit, not even [1]."""
    return part.is_constant and not any(node.unit for node in part.walk())


def _is_below_zero(node: Node) -> bool:
    """−10[°C] is a reading, not the negative of one."""
    unit = node.parts[0].unit if node.kind == "negate" else None
    return bool(unit and thermometer(Unit.typed(unit)))


def _with_signed_temperatures(node: Node) -> Node:
    """−10[°C]*y as (−10[°C])*y, since the sign is the temperature's."""
    parts = tuple(map(_with_signed_temperatures, node.parts))
    if node.kind == "negate" and (signed := _signed(parts[0])):
        return signed
    return node if parts == node.parts else replace(node, parts=parts)


def _signed(product: Node) -> Node | None:
    """With a minus on its first factor; None unless that is a typed temperature."""
    if product.kind not in ("multiply", "divide"):
        negated = Node("negate", (product,))
        return negated if _is_below_zero(negated) else None
    first = _signed(product.parts[0])
    return replace(product, parts=(first, product.parts[1])) if first else None


def _has_own_factor(term: Term) -> bool:
    return any(not factor.is_inherited for factor in term.factors)


def _cancels_degrees(term: Term, power: int, degrees: Unit) -> bool:
    return term.node.is_constant and power * _power_in(term.unit, degrees) == -1


def _calibrated_readings(parts: Sequence[Node], terms: Sequence[Term]) -> set[str]:
    """The names in a sum's terms that stay in degrees, or that are per kelvin beside a constant: 1 + 0.004[1/K]*T."""
    has_constant = any(part.is_constant for part in parts)
    return {
        name
        for part, term in zip(parts, terms)
        if (thermometer(term.unit) and term.zero_count) or (has_constant and _has_number_per(KELVIN, part))
        for name in part.names
    }


def _has_number_per(degrees: Unit, part: Node) -> bool:
    return any(_power_in(Unit.typed(node.unit), degrees) < 0 for node in part.walk() if node.unit)


def _power_in(unit: Unit, degrees: Unit) -> Fraction:
    factors = ((one, power) for text, power in unit.powers for one in known_factors(text))
    return sum((power * one.net_power for one, power in factors if one.name == str(degrees)), Fraction(0))


def _from_own_zero(reading: Node, degrees: Unit) -> Node:
    return Node("subtract", (reading, with_unit(number("0"), degrees)))


def _with_each(node: Node, name: str, new: Node) -> Node:
    if node.kind == "name" and node.text == name:
        return new
    return replace(node, parts=tuple(_with_each(part, name, new) for part in node.parts))


def as_power(value: float) -> Fraction:
    """A third is ⅓ exactly, and a fitted 0.4998 is not ½."""
    return Fraction(value).limit_denominator(_FINEST_ROOT)


def _to_power(base: Term, whole: Node, power: Fraction) -> Term:
    return Term(whole, base.unit**power, raised(base.factors, power))


def _summands(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    if node.kind in ("add", "subtract"):
        yield from _summands(node.parts[0], sign)
        yield from _summands(node.parts[1], sign if node.kind == "add" else -sign)
    else:
        yield sign, node


def _both_readings(node: Node, bare: Sequence[tuple[int, Node]], shift: float, scale: Unit) -> tuple[Node, Node]:
    """T − 0.5 as a corrected reading, and as a difference."""
    reading, size = _without_terms(node, bare), number(f"{abs(shift):.15g}")
    degrees, step = with_unit(size, scale), with_unit(size, KELVIN if scale.size == 1 else scale)
    if shift >= 0:
        return Node("add", (reading, step)), Node("subtract", (node, with_unit(number("0"), scale)))
    lowered = Node("add", (reading, Node("negate", (step,)))) if step == degrees else Node("subtract", (reading, step))
    return lowered, Node("subtract", (reading, degrees))


def _without_terms(node: Node, dropped: Sequence[tuple[int, Node]]) -> Node:
    (sign, total), *rest = (pair for pair in _summands(node) if all(pair[1] is not part for _, part in dropped))
    total = total if sign > 0 else Node("negate", (total,))
    for sign, part in rest:
        total = Node("add" if sign > 0 else "subtract", (total, part))
    return total

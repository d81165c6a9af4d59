"""A whole formula in the unit that was asked for: converted, asked about or refused, and never relabelled."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import product

from lsq.core.errors import DataError, excerpt
from lsq.core.formula.evaluation import ROUNDED, Program
from lsq.core.formula.tree import Node, name, number
from lsq.units import offers
from lsq.units.dimensions import LOGARITHMS, Dimensions
from lsq.units.symbols import known_factors
from lsq.units.temperature import KELVIN, is_temperature, thermometer, zero_of
from lsq.units.terms import Term, UnitOffer, UnitQuestion, scaled, shifted, swapped, with_unit
from lsq.units.unit import PURE, Unit

_SCALES = (KELVIN, Unit.read("°C"), Unit.read("°F"))
_MOST_OFFERS = 3
_DEEPEST = 3
"""How many questions in a row one offer may settle."""


@dataclass(frozen=True)
class Conversion:
    """The result is `node` × `factor` + `offset`."""

    found: Dimensions
    node: Node
    unit: Unit
    factor: Fraction = Fraction(1)
    offset: Fraction = Fraction(0)
    assumed: Unit = PURE
    """The part of the unit that was taken to come from what has none."""

    @property
    def term(self) -> Term:
        return replace(self.found.result, node=shifted(scaled(self.node, self.factor), self.offset), unit=self.unit)


@dataclass(frozen=True)
class Converter:
    analyse: Callable[[Node], Dimensions]
    unlabelled: Sequence[str]
    """The headings of the inputs that have no unit."""
    has_units: bool = True
    """Without any, the unit that is asked for only names the result, even if it is % or degrees."""

    def convert(self, formula: Node, wanted: Unit | None) -> Conversion:
        """Raises DataError. If that is a UnitQuestion, each of its offers is accepted with no further question."""
        try:
            return self._convert(formula, wanted)
        except UnitQuestion as question:
            question.offers = self._accepted(question.offers, wanted, _DEEPEST)
            raise

    def _accepted(self, proposed: Sequence[UnitOffer], wanted: Unit | None, depth: int) -> list[UnitOffer]:
        accepted: list[UnitOffer] = []
        for offer in proposed if depth else ():
            unit = wanted if offer.unit is None else offer.unit
            try:
                self._convert(offer.formula, unit)
                accepted.append(offer)
            except UnitQuestion as question:
                further = self._accepted(question.offers, unit, depth - 1)
                accepted += [one if offer.unit is None else one._replace(unit=offer.unit) for one in further]
            except DataError:
                continue
        return list(dict.fromkeys(accepted))[:_MOST_OFFERS]

    def _convert(self, formula: Node, wanted: Unit | None) -> Conversion:
        try:
            found = self.analyse(formula)
            _check_scale_kept(found)
            conversion = _as_it_comes(found) if wanted is None else self._in_unit(found, wanted)
            names_a_unit = wanted is None and conversion.unit and not conversion.unit.undetermined
            is_converted = conversion.factor != 1
            if names_a_unit or is_converted:  # Otherwise both readings give the same result.
                found.check_not_calibration(wanted)
            return conversion
        except (OverflowError, ZeroDivisionError):
            raise DataError("formula_undefined") from None

    def _in_unit(self, found: Dimensions, wanted: Unit) -> Conversion:
        term, formula = found.result, found.formula
        if is_temperature(term.unit) and is_temperature(wanted) and term.unit != wanted:
            return _on_scale(found, wanted)
        # A fitted power is taken as the simple one near it that gives the unit, as ½ is for a pendulum.
        for unit in _with_simple_powers(term.unit) if self.has_units or term.unit else ():
            if converted := found.converted(formula, replace(term, unit=unit), wanted):
                return Conversion(found, converted[0], wanted, converted[1])
        has_logarithm = any(node.kind == "call" and node.text in LOGARITHMS for node in formula.walk())
        if has_logarithm and term.unit.to(PURE) == 1 and wanted.unknown_label == str(wanted):  # Such as dB.
            return Conversion(found, term.node, wanted)
        names = {"source": "?" if term.unit.undetermined else term.unit or "1", "wanted": excerpt(str(wanted) or "1")}
        is_open = any(text.startswith("?") for text, _ in term.unit.powers)
        if self.unlabelled or is_open:
            if conversion := self._with_assumed_unit(found, wanted):
                return conversion
            if familiar := offers.familiar_constants(formula, term):
                raise UnitQuestion("unit_mismatch", familiar, **names)
            if self.unlabelled:
                raise DataError("unit_of_column", column=excerpt(self.unlabelled[0]), **names)
        found.check_not_calibration(wanted)
        raise UnitQuestion("unit_mismatch", offers.lacking_units(formula, term, wanted), **names)

    def _with_assumed_unit(self, found: Dimensions, wanted: Unit) -> Conversion | None:
        """What has no unit supplies the one that is lacking, if there is just one way for it to do so."""
        term, formula = found.result, found.formula
        determined = term.unit * term.unit.undetermined**-1
        for offer in offers.familiar_constants(formula, term):
            with suppress(DataError):
                accepted = self._accepted([offer], wanted, _DEEPEST)
                if any(self._convert(one.formula, wanted).factor != 1 for one in accepted):
                    return None
        lacking = wanted * determined**-1
        if not determined:
            return Conversion(found, term.node, wanted, assumed=lacking if self.has_units else PURE)
        names = dict.fromkeys(factor.name for unit in (determined, wanted) for factor in known_factors(str(unit)))
        single = (Unit(((text, Fraction(power)),)) for text in names for power in (1, -1, 2, -2, 3, -3))
        ways = {factor: unit for unit in single if (factor := (determined * unit).to(wanted))}
        needs_no_conversion = lacking.size == 1 or set(determined.powers) <= set(wanted.powers)
        if not ways and needs_no_conversion:
            ways = {Fraction(1): lacking}
        if len(ways) != 1:
            return None
        ((factor, assumed),) = ways.items()
        offers.check_not_converted(formula, formula, replace(term, unit=determined * assumed), wanted, factor)
        return Conversion(found, term.node, wanted, factor, assumed=assumed)


def _as_it_comes(found: Dimensions) -> Conversion:
    term = found.result
    offers.check_keeps_unit(found.formula, term)
    is_from_kelvin = term.unit == KELVIN and term.zero_count is None and not found.in_kelvin
    if is_from_kelvin and term.shift and offers.is_ice_point(-term.shift):
        celsius = Unit.read("°C")
        raise UnitQuestion(
            "unit_by_hand",
            [UnitOffer(found.formula, celsius), UnitOffer(found.formula, KELVIN)],
            source=KELVIN,
            wanted=celsius,
        )
    return Conversion(found, term.node, term.unit)


def _on_scale(found: Dimensions, wanted: Unit) -> Conversion:
    """Between scales of temperature, a reading needs their zeros and a difference does not."""
    term, formula = found.result, found.formula
    factor, names = term.unit.to(wanted) or Fraction(1), {"source": term.unit, "wanted": wanted}
    if term.shift is not None:
        is_corrected_reading = term.zero_count != 0 and offers.may_be_correction(term.shift)
        if factor == 1 and not is_corrected_reading:
            return Conversion(found, term.node, wanted)
        ways = []
        if thermometer(term.unit):
            as_reading = [shifted(formula, zero_of(term.unit))] if is_corrected_reading and wanted == KELVIN else []
            ways = [*as_reading, Node("subtract", (formula, with_unit(number("0"), term.unit)))]
        raise UnitQuestion("unit_temperature", map(UnitOffer, ways), **names)
    if term.zero_count is None or (thermometer(wanted) and term.zero_count not in (0, 1)):
        raise DataError("unit_temperature", **names)
    offers.check_not_converted(formula, formula, term, wanted, factor)
    return Conversion(
        found, term.node, wanted, factor, term.zero_count * (zero_of(term.unit) * factor - zero_of(wanted))
    )


def _check_scale_kept(found: Dimensions) -> None:
    """Raises UnitQuestion if a part takes a temperature to degrees of another size by hand, as 1.8*T + 32 does."""
    formula = found.formula
    for part in formula.walk():
        if len(part.names) != 1 or any(node.unit for node in part.walk()):
            continue
        (text,) = part.names
        source = found.known[text].unit if text in found.known else PURE
        for scale in _SCALES if is_temperature(source) else ():
            if scale.size != source.size and _is_conversion(part, text, source, scale):
                plain = swapped(formula, part, name(text))
                has_sum = any(node.kind in ("add", "subtract") for node in plain.walk())
                ways = [UnitOffer(plain)] if scale == KELVIN and not has_sum else []
                ways = [UnitOffer(plain, scale)] if part is formula else ways
                raise UnitQuestion("unit_by_hand", ways, source=source, wanted=scale)


def _is_conversion(part: Node, reading: str, source: Unit, wanted: Unit) -> bool:
    program, factor = Program([part]), source.size / wanted.size

    def miss(at: int) -> float:
        (value,) = program.run({reading: Decimal(at)}, ROUNDED)
        return abs(float(value) - float((at + zero_of(source)) * factor - zero_of(wanted)))

    try:
        return miss(0) < 0.5 and miss(100) < 0.5
    except ArithmeticError:
        return False


def _with_simple_powers(unit: Unit) -> list[Unit]:
    """Each fitted power as a number of halves or thirds within 0.2 of it."""
    fitted = dict(unit.undetermined.powers[:2])
    choices = (
        [(text, near) for d in (2, 3) if abs((near := Fraction(round(power * d), d)) - power) <= 0.2]
        if text in fitted
        else [(text, power)]
        for text, power in unit.powers
    )
    return [PURE * Unit(powers) for powers in product(*choices)]

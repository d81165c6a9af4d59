"""The questions that a bare number raises. Its size decides whether to ask, and what to offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import isclose, log10, pi, tau

from lsq.core.formula.tree import Node, name, number
from lsq.units.measures import ROTATIONS
from lsq.units.temperature import thermometer
from lsq.units.terms import BareFactor, Term, UnitOffer, UnitQuestion, swapped, with_unit, without
from lsq.units.unit import Unit

_FAMILIAR = {
    **{9.81: "m/s²", 981: "cm/s²", 8.314: "J/K/mol", 8.314e-3: "kJ/K/mol", 1.987: "cal/K/mol", 96485: "C/mol"},
    **{1.602e-19: "C", 1.381e-23: "J/K", 8.617e-5: "eV/K", 6.626e-34: "J·s", 2.998e8: "m/s", 6.022e23: "mol⁻¹"},
    **{9.109e-31: "kg", 8.854e-12: "F/m", 1.257e-6: "H/m"},
}
_MOST_FACTORS = 6
_ROUNDING = 0.003
"""In a common logarithm: how far 57.3 or 1.6e-19 may be from the number that it stands for."""
_TWO_PI = Node("multiply", (number("2"), name("pi")))
_PURE_ONE = with_unit(number("1"), "1")


def may_be_correction(shift: float) -> bool:
    """Whether a number that is added to a temperature could as well correct the thermometer as move its zero."""
    return -10 < shift < 200


def is_ice_point(shift: float) -> bool:
    return isclose(shift, 273.15, rel_tol=0.005)


def familiar_constants(formula: Node, term: Term) -> list[UnitOffer]:
    """With a number such as 9.81 in its usual unit."""
    return [offer for _, _, offer in _familiar(formula, term)]


def _familiar(formula: Node, term: Term) -> Iterator[tuple[BareFactor, Unit, UnitOffer]]:
    for factor in own_numbers(term):
        for value, unit in _FAMILIAR.items():
            if isclose(factor.value, value, rel_tol=0.005):
                yield factor, Unit.read(unit), UnitOffer(swapped(formula, factor.node, with_unit(factor.node, unit)))


def lacking_units(formula: Node, term: Term, wanted: Unit) -> list[UnitOffer]:
    """With one of the term's numbers in the unit that it lacks: as the other units are written, or in SI."""
    offers = [offer for factor, unit, offer in _familiar(formula, term) if (term.unit * unit**factor.power).to(wanted)]
    if offers or (wanted.unknown_label and (wanted * term.unit**-1).unknown_label):
        return offers
    # The 2 of 2*0.25*slope has no unit. Among several others, there is no telling which number lacks what.
    numbers = [factor for factor in own_numbers(term) if len(factor.node.text) > 1] or own_numbers(term)
    for factor in numbers if len(numbers) == 1 else ():
        lacking = (wanted * term.unit**-1) ** (1 / factor.power)
        si = lacking.in_si()
        # Per kelvin in place of per °C, the number would multiply the absolute temperature.
        is_per_degree = any(thermometer(Unit.read(text)) for text, _ in lacking.powers)
        is_simple = si is not None and not is_per_degree and len(si.powers) <= min(len(lacking.powers), 2)
        units = [si] if si is not None and is_simple else [lacking]
        if len(lacking.powers) == 1 and units[0].to(lacking) != 1:
            units.insert(0, lacking)
        typable = (unit for unit in units if Unit.typed(str(unit)).to(unit) == 1)
        offers += [UnitOffer(swapped(formula, factor.node, with_unit(factor.node, unit))) for unit in typable]
    # With two of them, as in slope/(9.81*8.314), each leads to a question about the other.
    return offers + familiar_constants(formula, term)


def calibration_offers(formula: Node, summands: Sequence[tuple[Node, Term]], unit: Unit) -> list[UnitOffer]:
    """With each summand's number in the unit that makes the sum come out in `unit`; and with pure numbers."""
    pure = _as_pure(formula, [one for _, term in summands for one in own_numbers(term)])
    for part, term in summands:
        lacking = unit * term.unit**-1
        if factor := next((one.node for one in own_numbers(term) if one.power == 1), None):
            formula = swapped(formula, factor, with_unit(factor, lacking))
        else:
            marked = _as_pure(part, own_numbers(term))
            formula = swapped(formula, part, Node("multiply", (with_unit(number("1"), lacking), marked)))
    return [UnitOffer(formula), UnitOffer(pure)]


def check_not_converted(formula: Node, part: Node, term: Term, wanted: Unit, factor: Fraction) -> None:
    """Raises UnitQuestion if numbers in this part may already make the change of unit, or some of it."""
    if term.unit == wanted:
        return
    steps = [Unit((power,)).size for power in (term.unit * wanted**-1).powers]
    own = [one for one in term.factors if not one.is_inherited]
    inherited = _inherited(term)
    is_cancelled = abs(inherited) > _ROUNDING and not keeps_inherited_power(term)
    suspects = _matching(own, _logarithms([factor]))
    if not suspects and not is_cancelled:
        suspects = _matching(own, _logarithms([term.unit.size, (wanted**-1).size, *steps]))
        suspects = suspects or [one for one in own if factor != 1 and _is_round(_size([one]))]
    names = {"source": term.unit or "1", "wanted": wanted or "1"}
    if suspects:
        offers = [without(_with_added_in(formula, part, wanted), suspects), _as_pure(formula, suspects)]
        raise UnitQuestion("unit_by_hand", map(UnitOffer, offers), **names)
    for one in own if factor != 1 and not is_cancelled else ():
        rest = _size([one]) - _logarithms([factor])[0]
        if abs(rest) < 1 and abs(_size([one])) >= 2:  # As in d/2000, for a radius in metres.
            left = number(f"{10 ** (rest / one.power):.12g}")
            raise UnitQuestion(
                "unit_by_hand",
                [UnitOffer(swapped(formula, one.node, left)), UnitOffer(_as_pure(formula, [one]))],
                **names,
            )
    carried = _size(_matching(term.factors, _logarithms([factor])))  # Such as the 2.54 of an earlier L/2.54.
    if not inherited and not _matching(own, [-carried]):
        inherited = carried
    if factor != 1 and abs(inherited) > _ROUNDING and not is_cancelled and not _says_pure(part):
        size = number(f"{10 ** min(abs(inherited), 300):.12g}")
        undone = Node("multiply" if inherited < 0 else "divide", (part, size))
        offers = [swapped(formula, part, new) for new in (undone, Node("multiply", (part, _PURE_ONE)))]
        is_the_change = isclose(inherited, _logarithms([factor])[0], abs_tol=_ROUNDING)
        raise UnitQuestion("unit_scaled", map(UnitOffer, offers if is_the_change else offers[::-1]), **names)


def keeps_inherited_power(term: Term) -> bool:
    """Whether a power of ten in a column, as in 1000/T, is left in the term."""
    own = [one for one in term.factors if not one.is_inherited]
    return abs(_inherited(term)) > _ROUNDING and not _matching(own, [-_inherited(term)])


def _inherited(term: Term) -> float:
    return _size([one for one in term.factors if one.is_inherited and _is_round(log10(one.value))])


def check_keeps_unit(formula: Node, term: Term) -> None:
    """Raises UnitQuestion if no unit was asked for, and the formula may be meant to change it, as L/100 in cm may."""
    own, degree = [one for one in term.factors if not one.is_inherited], Unit.read("°")
    if term.unit.dimensions == {"mole", "meter"}:  # Nobody puts a concentration in mol/m³ by hand.
        return
    usual = degree if term.unit == Unit.read("rad") else term.unit.in_si() if own else None
    for meant in (usual, Unit.read("min"), Unit.read("h")) if usual is not None else ():
        if suspects := _matching(own, _logarithms([term.unit.to(meant) or Fraction(1)])):
            offers = [UnitOffer(without(formula, suspects), meant), UnitOffer(_as_pure(formula, suspects))]
            raise UnitQuestion("unit_by_hand", offers, source=term.unit, wanted=meant or "1")


def radians_per_turn(formula: Node, part: Node, term: Term, wanted: Unit, factor: Fraction) -> Node:
    """The term, in radians where it had turns or the other way round: a π in the formula makes that change itself."""
    changed = term.unit.turns_to_radians(wanted)
    # In rpm, n*r may be a radius times radians or a circumference times turns. Mechanics counts in radians.
    rotations = sum(power for text, power in (term.unit * wanted**-1).powers if text in ROTATIONS)
    may_be_radians = "gram" in wanted.dimensions or (rotations > 0 and "meter" in wanted.dimensions)
    turns = changed or Fraction(rotations if may_be_radians else 0)
    if not turns or any(one.node == name("pi") for one in term.factors) or _says_pure(part):
        return term.node
    if changed and not term.factors:
        return _times_two_pi(term.node, turns)
    own = [one for one in term.factors if not one.is_inherited]
    size = float(turns) * log10(tau)
    suspects = _matching(own, [size, *(size + rest for rest in _logarithms([factor]))])
    offers = [_times_two_pi(without(part, suspects), turns), Node("multiply", (part, _PURE_ONE))]
    raise UnitQuestion("unit_turns", (UnitOffer(swapped(formula, part, new)) for new in offers))


def check_logarithm(formula: Node, part: Node, term: Term) -> None:
    """Raises UnitQuestion for the logarithm of 30%, which may be that of 0.3 or of 30."""
    has_numbers = term.factors or any(node.unit for node in part.walk())
    if len(term.unit.powers) == 1 and term.unit.to(Unit()) not in (None, 1) and not has_numbers:
        ways = (Node("multiply", (part, _PURE_ONE)), Node("divide", (part, with_unit(number("1"), term.unit))))
        raise UnitQuestion("unit_logarithm", (UnitOffer(swapped(formula, part, way)) for way in ways), unit=term.unit)


def _with_added_in(formula: Node, part: Node, unit: Unit) -> Node:
    """If the 1000 of x/1000 + 0.2 makes metres, the 0.2 is in metres."""
    for added in part.terms if len(part.terms) > 1 else ():
        if added.kind == "number" and not added.unit:
            formula = swapped(formula, added, with_unit(added, unit))
    return formula


def _times_two_pi(node: Node, power: Fraction) -> Node:
    size = _TWO_PI if abs(power) == 1 else Node("power", (_TWO_PI, number(f"{abs(float(power)):g}")))
    return Node("multiply", (size, node)) if power > 0 else Node("divide", (node, size))


def own_numbers(term: Term) -> list[BareFactor]:
    return [one for one in term.factors if one.node.kind == "number" and not one.is_inherited]


def _says_pure(part: Node) -> bool:
    return _PURE_ONE in part.walk()


def _as_pure(formula: Node, factors: Sequence[BareFactor]) -> Node:
    if any(formula is one.node for one in factors):
        return formula if formula.kind == "name" else _all_pure(formula)
    return replace(formula, parts=tuple(_as_pure(part, factors) for part in formula.parts))


def _all_pure(node: Node) -> Node:
    """A number, or the 10 of 10^3."""
    return (
        with_unit(node, "1")
        if node.kind == "number"
        else replace(node, parts=(_all_pure(node.parts[0]), node.parts[1]))
    )


def _size(factors: Sequence[BareFactor]) -> float:
    """The common logarithm of their product."""
    return sum(log10(one.value) * float(one.power) for one in factors)


def _is_round(size: float) -> bool:
    """A power of ten from 100 up, or its reciprocal. Ten itself is more often a count, as of swings."""
    return abs(round(size)) >= 2 and isclose(size, round(size), abs_tol=1e-9)


def _logarithms(sizes: Sequence[Fraction]) -> list[float]:
    return [log10(size.numerator) - log10(size.denominator) for size in sizes if size not in (0, 1)]


def _matching(factors: Sequence[BareFactor], logarithms: Sequence[float]) -> list[BareFactor]:
    """The fewest whose product is about one of these sizes."""
    for count in range(1, 4):
        for chosen in combinations(factors[-_MOST_FACTORS:], count):
            has_number = any(one.value != pi for one in chosen)
            if has_number and any(isclose(_size(chosen), size, abs_tol=_ROUNDING) for size in logarithms):
                return list(chosen)
    return []

"""Units as the student wrote them: products of powers of their own names, which label a result."""

import re
from dataclasses import dataclass
from fractions import Fraction

from lsq.core.transforms import TRANSFORMS, TransformName
from lsq.tables.headings import split_unit
from lsq.tables.measures import MAX_POWER, Measure, Powers, combined, measure

_RUN_TOGETHER = re.compile(r"(?!mm$)(?:[mk]?(?:[gAVWNJKΩT]|Pa|eV|mol))(?:[cm]?m|s|K){1,2}")
"""Nm or kgm, where a power would belong to the last unit alone."""
_DEGREES = re.compile(r"(?i)(?:[°º˚o度] ?|deg(?:rees?)?[ ._]?)([CF])|(C)elsius|(F)ahrenheit")
_TEMPERATURE = re.compile(r"(?i:temp)|温|^[Δ∆]?T[0-9₀-₉]?$")
_RAISED, _LEVEL = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"
_FACTOR = re.compile(r"([·*/]?)([^\W\d²³¹⁰⁴-⁹]+|[°%℃]\w*)\^?(-?[0-9]{1,2})?")


@dataclass(frozen=True)
class Unit:
    powers: Powers = ()

    @classmethod
    def read(cls, text: str) -> "Unit":
        """`kg·m/s²` is understood. Anything less regular, such as `10⁶ km`, `J/kg·K` or `Nm²`, is one opaque name."""
        if text in ("1", "-"):
            return cls()
        level = re.sub("^1/", "/", text).translate(str.maketrans(_RAISED, _LEVEL))
        factors = _FACTOR.findall(level)
        unit = cls() * cls(
            tuple((name, Fraction(power or 1) * (-1 if joint == "/" else 1)) for joint, name, power in factors)
        )
        is_unclear = (
            "".join(m[0] for m in _FACTOR.finditer(level)) != level
            or re.search(r"/.*[·*]|\bms\^?-", level)
            or not all(joint for joint, _, _ in factors[1:])
            or any(power and _RUN_TOGETHER.fullmatch(name) for _, name, power in factors)
            or (factors and not unit.powers)
        )
        return cls(((text, Fraction(1)),)) if is_unclear else unit

    def to(self, other: "Unit", turns_as_radians: bool = False) -> Fraction | None:
        """What a number in this unit is multiplied by to be in the other; None if that cannot be told.

        A degree Celsius is a difference here: one kelvin.
        """
        # At most one reading of ms⁻² has the right dimensions.
        for metre_second in (False, True):
            ratio = (self * other**-1)._measure(metre_second)
            if ratio and not ratio.dimensions and (turns_as_radians or not ratio.mixes_turns_and_radians):
                return ratio.size
        return None

    @property
    def size(self) -> Fraction:
        """In SI units, any label that is not understood counting as 1."""
        found = self._measure(metre_second=True)
        return found.size if found else Fraction(0)

    @property
    def is_si(self) -> bool:
        found = self._measure(metre_second=True)
        return found is not None and found.is_known and found.size == 1

    def _measure(self, metre_second: bool) -> Measure | None:
        """None for powers so great that the exact size would take long to find."""
        total = Measure()
        try:
            for name, power in self.powers:
                if abs(power) > MAX_POWER:
                    return None
                total *= measure(name, metre_second) ** power
        except (OverflowError, ZeroDivisionError):
            return None
        return total

    def __bool__(self) -> bool:
        return bool(self.powers)

    def __mul__(self, other: "Unit") -> "Unit":
        return Unit(combined(self.powers + other.powers))

    def __pow__(self, exponent: Fraction | float) -> "Unit":
        return Unit() * Unit(tuple((name, power * Fraction(exponent)) for name, power in self.powers))

    def __str__(self) -> str:
        above = [_written(name, power) for name, power in self.powers if power > 0]
        below = [_written(name, -power if above else power) for name, power in self.powers if power < 0]
        if not above or not below:
            return (
                "·".join(above + below) if self.powers[1:] or not above or self.powers[0][1] != 1 else self.powers[0][0]
            )
        return "·".join(above) + "/" + (below[0] if len(below) == 1 else f"({'·'.join(below)})")


def _written(name: str, power: Fraction) -> str:
    raised = str(power).translate(str.maketrans(_LEVEL, _RAISED)) if power.denominator == 1 else f"^({power})"
    if power == 1:
        return enclosed(name)
    return (f"({name})" if _RUN_TOGETHER.fullmatch(name) else enclosed(name)) + raised


def tidy_label(label: str) -> str:
    """One spelling for the many of °C and °F."""
    degrees = _DEGREES.fullmatch(label)
    return "°" + "".join(degrees.groups("")).upper() if degrees else label


def enclosed(text: str) -> str:
    return text if re.fullmatch(r"[\w°%℃]+", text) and not text.endswith(tuple(_RAISED)) else f"({text})"


@dataclass(frozen=True)
class Variable:
    quantity: str
    unit: Unit

    @classmethod
    def named(cls, name: str) -> "Variable":
        quantity, unit = split_unit(name)
        if _TEMPERATURE.search(quantity):
            unit = {"C": "°C", "F": "°F", "度": "°C"}.get(unit, unit)
        return cls(quantity, Unit.read(tidy_label(unit)))

    def transformed(self, name: TransformName) -> "Variable":
        """Only a pure number has a logarithm, so the unit is divided out first."""
        transform = TRANSFORMS[name]
        if name == "none":
            return self
        if transform.power is not None:
            return Variable(transform.written.format(enclosed(self.quantity)), self.unit**transform.power)
        return Variable(transform.written.format(self.pure), Unit())

    @property
    def pure(self) -> str:
        """The quantity divided by its unit."""
        return enclosed(f"{self.quantity} / {enclosed(str(self.unit))}" if self.unit.powers else self.quantity)

    def __str__(self) -> str:
        return f"{self.quantity} ({self.unit})" if self.unit.powers else self.quantity

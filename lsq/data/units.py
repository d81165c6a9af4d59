"""Just enough algebra of units to label and convert a result: products of powers of the names that a student used."""

import re
from dataclasses import dataclass
from fractions import Fraction

from lsq.core.numbers import fold
from lsq.core.transforms import TRANSFORMS, TransformName
from lsq.data.table import split_unit

UNIT = r"(?:[pnµμumcdhkMG]?(?:m|g|s|A|V|W|N|J|K|L|Hz|Pa|Ω|eV|mol|rad)[²³]?|min|sec|h|deg|°[CF]?|℃|%|秒|円)"
"""The units that are recognised without brackets."""
_RUN_TOGETHER = re.compile(rf"(?!{UNIT}$){UNIT}{{2,3}}")
"""Nm or kgm, where a power would belong to the last unit alone."""
_PREFIXES = {"": 0, "p": -12, "n": -9, "µ": -6, "μ": -6, "u": -6, "m": -3, "c": -2, "h": 2, "k": 3, "M": 6, "G": 9}
_BASE = ("m", "g", "s", "A", "K", "mol")
_MADE_OF = {
    **{name: ("1", unit) for name, unit in (("N", "kg·m/s²"), ("J", "N·m"), ("W", "J/s"), ("Pa", "N/m²"))},
    **{name: ("1", unit) for name, unit in (("V", "W/A"), ("Ω", "V/A"), ("ohm", "Ω"), ("Hz", "s⁻¹"), ("sec", "s"))},
    **{"L": ("0.001", "m³"), "min": ("60", "s"), "h": ("60", "min"), "eV": ("1.602176634e-19", "J")},
    **{"rad": ("1", ""), "%": ("0.01", "")},
}
_RAISED, _LEVEL = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"
_FACTOR = re.compile(r"([·*/]?)([^\W\d²³¹⁰⁴-⁹]+|[°%℃]\w*)\^?(-?[0-9]{1,2})?")


@dataclass(frozen=True)
class Unit:
    powers: tuple[tuple[str, Fraction], ...] = ()

    @classmethod
    def read(cls, text: str) -> "Unit":
        """`kg·m/s²` is understood. Anything less regular, such as `10⁶ km`, `J/kg·K` or `Nm²`, is one opaque name."""
        level = text.translate(str.maketrans(_RAISED, _LEVEL))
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

    def to(self, typed: str) -> Fraction | None:
        """What a number in this unit is multiplied by to be in the typed one; None if that cannot be told."""
        tidy = re.sub(r" *([·*/^]) *", r"\1", fold(typed).replace("**", "^"))
        tidy = re.sub(r"^1/", "/", tidy)
        # Only one reading of ms⁻² has the right dimensions.
        for text in (tidy, tidy.replace("ms", "m·s")):
            size, rest = (self * Unit.read("·".join(text.split())) ** -1)._in_base_units()
            if not rest.powers:
                return size
        return None

    def _in_base_units(self) -> tuple[Fraction, "Unit"]:
        size, unit = Fraction(1), Unit()
        for name, power in self.powers:
            known = (*_BASE, *_MADE_OF)
            prefix = name[0] if name not in known and name[0] in _PREFIXES and name[1:] in known else ""
            stem = name.removeprefix(prefix)
            factor, base = Fraction(1), Unit(((stem, Fraction(1)),))
            if stem in _MADE_OF:
                factor, base = Unit.read(_MADE_OF[stem][1])._in_base_units()
                factor *= Fraction(_MADE_OF[stem][0])
            size *= Fraction((factor * Fraction(10) ** _PREFIXES[prefix]) ** power)
            unit *= base**power
        return size, unit

    def __mul__(self, other: "Unit") -> "Unit":
        total: dict[str, Fraction] = {}
        for name, power in self.powers + other.powers:
            total[name] = total.get(name, 0) + power
        return Unit(tuple(item for item in total.items() if item[1]))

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


def enclosed(text: str) -> str:
    return text if re.fullmatch(r"[\w°%℃]+", text) and not text.endswith(tuple(_RAISED)) else f"({text})"


@dataclass(frozen=True)
class Variable:
    quantity: str
    unit: Unit

    @classmethod
    def named(cls, name: str) -> "Variable":
        quantity, unit = split_unit(name)
        return cls(quantity, Unit.read(unit))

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

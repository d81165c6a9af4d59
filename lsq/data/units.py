"""Just enough algebra of units to label a slope: products of powers of whatever names the student used."""

import re
from dataclasses import dataclass
from fractions import Fraction

from lsq.core.transforms import TRANSFORMS, TransformName
from lsq.data.table import split_unit

_RAISED, _LEVEL = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"
_FACTOR = re.compile(r"([·*/]?)([^\W\d²³¹⁰⁴-⁹]+|[°%℃]\w*)\^?(-?[0-9]{1,2})?")


@dataclass(frozen=True)
class Unit:
    powers: tuple[tuple[str, Fraction], ...] = ()

    @classmethod
    def read(cls, text: str) -> "Unit":
        """`kg·m/s²` is understood. Anything less regular, such as `10⁶ km` or `J/kg·K`, is one opaque name."""
        level = text.translate(str.maketrans(_RAISED, _LEVEL))
        factors = _FACTOR.findall(level)
        if "".join(m[0] for m in _FACTOR.finditer(level)) != level or re.search(r"/.*[·*]", level):
            return cls(((text, Fraction(1)),))
        return cls() * cls(
            tuple((name, Fraction(power or 1) * (-1 if joint == "/" else 1)) for joint, name, power in factors)
        )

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
    return enclosed(name) + ("" if power == 1 else raised)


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
        pure = f"{self.quantity} / {enclosed(str(self.unit))}" if self.unit.powers else self.quantity
        return Variable(transform.written.format(enclosed(pure)), Unit())

    def __str__(self) -> str:
        return f"{self.quantity} ({self.unit})" if self.unit.powers else self.quantity

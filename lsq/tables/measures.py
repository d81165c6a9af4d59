"""What a unit measures and how large it is, from Pint.

Pint is given single names to look up, never text to parse, and is loaded only when a name has to be looked up.
"""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeAlias

from lsq.core.numbers import fold
from lsq.core.rounding import root

Powers: TypeAlias = tuple[tuple[str, Fraction], ...]

LONGEST = 40
MAX_POWER = 12
_SPELLINGS = {
    **{"秒": "s", "分": "min", "時": "h", "時間": "h", "日": "day", "年": "year", "インチ": "in", "フィート": "ft"},
    **{"マイル": "mile", "℃": "°C", "℉": "°F", "°": "deg", "Torr": "torr", "Kg": "kg", "KHz": "kHz", "KΩ": "kΩ"},
}
_MISREAD = {
    *("a", "au", "AU", "u", "t", "at", "ct", "pt", "px", "mil", "pH", "Gs", "P", "B", "b", "D"),
    *("cycle", "cycles", "turn", "turns", "revolution", "revolutions", "gr", "pc", "ppt"),
}
"""What Pint takes these for (a year, a picohenry, a pint, 2π) is not what a lab table means."""
_CONSTANTS = re.compile("constant|speed_of|elementary|gravity|_number|^pi$|decibel|neper|octave|decade")
_PREFIXES = ("femto", "pico", "nano", "micro", "milli", "centi", "deci", "hecto", "kilo", "mega", "giga", "tera")
_COMPOSED = {"G": ("1e-4", "T"), "mG": ("1e-7", "T"), "kG": ("0.1", "T"), "gauss": ("1e-4", "T")}
_COMPOSED |= {"rpm": ("1/60", "Hz"), "cpm": ("1/60", "Bq"), "cps": ("1", "Bq")}
"""Pint's gauss is of another system, and its rpm is in radians."""
_RUN_TOGETHER = re.compile("([µμmk]?(?:N|J|V|A|W|T|Ω|Pa|eV|g|mol))([cm]?m|s|K)")
"""Pint has no Js, and reads Nm as a count of yarn and Pas as pascals."""
_COUNTED = ("radian", "cycle", "count")
"""These have no dimension."""
_LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⋅・･×\u2126º˚", "0123456789-····Ω°°")
_SQUARED = re.compile("[\u3380-\u33df]")
"""A whole unit in one character, as Japanese input offers ㎝ and ㎏."""
_SCALE = re.compile(r"[×x]?10(?:\^\(?(-?[0-9]{1,2})\)?|(⁻?[⁰¹²³⁴-⁹]{1,2}))")
_FACTOR = re.compile(r"([^\W\d]+(?:2O)?|°[CF]?|[%‰℃℉])(?:\^?(-?[0-9]{1,2})|\^\((-?[0-9]{1,2})\))?")


def combined(powers: Powers) -> Powers:
    total: dict[str, Fraction] = {}
    for name, power in powers:
        total[name] = total.get(name, 0) + power
    return tuple(item for item in total.items() if item[1])


@dataclass(frozen=True)
class Measure:
    """So many of a product of SI base units. A label that is not understood is a base unit of its own."""

    size: Fraction = Fraction(1)
    bases: Powers = ()

    def __mul__(self, other: "Measure") -> "Measure":
        return Measure(self.size * other.size, combined(self.bases + other.bases))

    def __pow__(self, power: Fraction | int) -> "Measure":
        """OverflowError if the size is beyond a float's range."""
        if not 1e-300 < float(self.size) ** float(power) < 1e300:
            raise OverflowError
        size = root(self.size) ** power.numerator if power.denominator == 2 else Fraction(self.size**power)
        return Measure(size, combined(tuple((name, own * power) for name, own in self.bases)))

    @property
    def dimensions(self) -> dict[str, Fraction]:
        return {name: power for name, power in self.bases if name not in _COUNTED}

    @property
    def is_known(self) -> bool:
        return not any(name.startswith("?") for name, _ in self.bases)

    @property
    def mixes_turns_and_radians(self) -> bool:
        """As the ratio of Hz to rad/s does, which is 1 or 2π according to the formula."""
        return {"radian", "cycle"} <= dict(self.bases).keys()


def measure(label: str, metre_second: bool = False) -> Measure:
    """`J/mol K` is J/(mol·K). With `metre_second`, ms⁻¹ is m·s⁻¹ and not one per millisecond."""
    opaque = Measure(bases=((f"?{label}", Fraction(1)),))
    if len(label) > LONGEST:
        return opaque
    spelt = _SQUARED.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]).replace("\u2215", "/"), label)
    text, total = fold(spelt).replace("**", "^"), Measure()
    if scale := _SCALE.match(text):
        text, total = text[scale.end() :], Measure(Fraction(10) ** int((scale[1] or scale[2]).translate(_LEVEL)))
    text = re.sub(r" *\^ *", "^", text.translate(_LEVEL))
    if metre_second:
        text = re.sub(r"ms(?=\^?\(?-)", "m·s", text)
    for position, part in enumerate(text.split("/")):
        part = part.strip()
        words = re.split(r"[ ·*]+", part[1:-1] if part.startswith("(") and part.endswith(")") else part)
        for word in (word for word in words if word not in ("", "1")):
            factor = _FACTOR.fullmatch(word)
            if not factor or abs(power := int(factor[2] or factor[3] or 1)) > MAX_POWER:
                return opaque
            found = _raised(factor[1], power)
            total *= found**-1 if position else found
    return total


def _raised(name: str, power: int) -> Measure:
    if known := _named(name):
        return known**power
    # In Nm² the power belongs to the last unit alone.
    if pair := _RUN_TOGETHER.fullmatch(name):
        return _raised(pair[1], 1) * _raised(pair[2], power)
    return Measure(bases=((f"?{name}", Fraction(power)),))


@cache
def _registry() -> Any:
    from pint import UnitRegistry  # Here, since it takes longer to load than `lsq fit` does to run.

    return UnitRegistry(non_int_type=Fraction)


@lru_cache(maxsize=1000)
def _named(name: str) -> Measure | None:
    if name in _COMPOSED:
        size, unit = _COMPOSED[name]
        return Measure(Fraction(size)) * measure(unit)
    if name in _MISREAD or _RUN_TOGETHER.fullmatch(name):
        return None
    registry = _registry()
    readings = registry.parse_unit_name(_SPELLINGS.get(name, name))
    if not readings and len(name) > 3 and name.istitle():  # Volts, Ohms
        readings = registry.parse_unit_name(name.lower())
    if not readings:
        return None
    prefix, unit, _ = readings[0]
    is_prefixed_oddly = prefix and not _takes_prefix(prefix, unit)
    if is_prefixed_oddly or _CONSTANTS.search(unit):
        return None
    size, base = registry.get_root_units(registry.UnitsContainer({prefix + unit: 1}), check_nonmult=False)
    bases = {root_name: Fraction(power) for root_name, power in registry.Quantity(1, base).unit_items()}
    if unit == "hertz":
        bases["cycle"] = Fraction(1)
    return Measure(Fraction(size) / Fraction(1000 ** bases.get("gram", Fraction(0))), tuple(bases.items()))


def _takes_prefix(prefix: str, unit: str) -> bool:
    """Pint puts any prefix on any unit, and so finds a unit in most short words."""
    is_usual = prefix in _PREFIXES
    is_metric = re.search(
        "meter|gram|second|liter|volt|watt|ampere|mol|radian|hertz|ohm|pascal|bar$", unit
    ) or unit in (
        *("newton", "joule", "coulomb", "farad", "henry", "tesla", "weber", "siemens", "kelvin", "calorie"),
        *("becquerel", "sievert", "gray", "curie", "lux", "torr", "dalton", "poise"),
    )
    return bool(is_metric) and is_usual

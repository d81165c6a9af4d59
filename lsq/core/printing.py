"""Powers, formulas and long tables as a reader is shown them."""

import re

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISING = str.maketrans("0123456789-", RAISED)


def raised(power: object) -> str:
    """-12 as ⁻¹²."""
    return str(power).translate(_RAISING)


def with_printed_signs(formula: str) -> str:
    """a*x^2 - b as a·x² − b."""
    with_powers = re.sub(r"\^([0-9]+)(?![.0-9e])", lambda power: raised(power[1]), formula)
    return with_powers.replace("*", "·").replace("-", "−")


def rows_shown(count: int, most: int) -> list[int | None]:
    """A long table loses its middle, which None stands for."""
    return list(range(count)) if count <= most else [*range(most - 3), None, count - 1]

"""The changes of variable that straighten a curve."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import Literal, TypeAlias

from lsq.core.rounding import WORKING_DIGITS

TransformName: TypeAlias = Literal["none", "square", "root", "reciprocal", "ln", "log10"]
Function: TypeAlias = Callable[[Context, Decimal], Decimal]


def working_context() -> Context:
    """Its Inexact flag records whether anything had to be rounded."""
    return Context(prec=WORKING_DIGITS, Emax=400, Emin=-400)


@dataclass(frozen=True)
class Transform:
    apply: Function
    rate: Function
    """The derivative, by which an uncertainty is carried through."""
    undo: Function
    takes: Callable[[Decimal], bool]
    written: str
    written_undone: str
    power: float | None
    """What it does to a unit. A logarithm has none."""


_LN_10 = working_context().ln(10)
TRANSFORMS: dict[TransformName, Transform] = {
    "none": Transform(lambda c, v: v, lambda c, v: Decimal(1), lambda c, v: v, lambda v: True, "{}", "{}", 1),
    "square": Transform(
        lambda c, v: c.multiply(v, v), lambda c, v: c.multiply(2, v), Context.sqrt, lambda v: True, "{}²", "√{}", 2
    ),
    "root": Transform(
        Context.sqrt,
        lambda c, v: c.divide(Decimal("0.5"), c.sqrt(v)),
        lambda c, v: c.power(c.sqrt(v), 4),
        lambda v: v >= 0,
        "√{}",
        "{}²",
        0.5,
    ),
    "reciprocal": Transform(
        lambda c, v: c.divide(1, v),
        lambda c, v: c.divide(-1, c.multiply(v, v)),
        lambda c, v: c.divide(1, v),
        bool,
        "1/{}",
        "1/{}",
        -1,
    ),
    "ln": Transform(Context.ln, lambda c, v: c.divide(1, v), Context.exp, lambda v: v > 0, "ln {}", "exp {}", None),
    "log10": Transform(
        Context.log10,
        lambda c, v: c.divide(1, c.multiply(v, _LN_10)),
        lambda c, v: c.power(10, v),
        lambda v: v > 0,
        "log₁₀ {}",
        "10^{}",
        None,
    ),
}

"""Exact arithmetic on values that carry their derivative, by the sum and product rules."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

ZERO, ONE = Fraction(0), Fraction(1)
_MINUS_ONE = Fraction(-1)


@dataclass(frozen=True)
class Varying:
    """A value with its derivative. For a second derivative, each of the two varies in turn."""

    value: "Value"
    rate: "Value"


Value: TypeAlias = Fraction | Varying


def plain(value: Value) -> Fraction:
    return plain(value.value) if isinstance(value, Varying) else value


def add(a: Value, b: Value) -> Value:
    if isinstance(a, Varying):
        return Varying(add(a.value, b.value), add(a.rate, b.rate)) if isinstance(b, Varying) else add(b, a)
    if isinstance(b, Varying):
        return Varying(add(a, b.value), b.rate)
    if a is ZERO or b is ZERO:  # Most rates are 0 or 1, and arithmetic on fractions is slow.
        return b if a is ZERO else a
    return a + b


def subtract(a: Value, b: Value) -> Value:
    if isinstance(a, Varying) or isinstance(b, Varying):
        return add(a, multiply(_MINUS_ONE, b))
    return a - b


def multiply(a: Value, b: Value) -> Value:
    if not isinstance(a, Varying):
        return Varying(multiply(a, b.value), multiply(a, b.rate)) if isinstance(b, Varying) else _product(a, b)
    if not isinstance(b, Varying):
        return multiply(b, a)
    return Varying(multiply(a.value, b.value), add(multiply(a.rate, b.value), multiply(a.value, b.rate)))


def _product(a: Fraction, b: Fraction) -> Fraction:
    if a is ZERO or b is ONE:
        return a
    if b is ZERO or a is ONE:
        return b
    return a * b

"""Random starting values at the data's own scales, whatever their units.

A term that is far smaller than its neighbour does nothing, and a function does little far from an argument of 1. So the
terms of a sum should be alike in size, each argument near 1, and the whole formula near y. In logarithms these are
linear equations in the sizes of the parameters. Each guess solves them, blurred at random by a decade or so.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lsq.core.curve.objective import FLOATS, Array, Objective
from lsq.core.formula import Node
from lsq.core.formula.calculus import EXTREMES, WAVES, ZERO
from lsq.core.formula.evaluation import Program

_SHARE_NEGATIVE = 0.3
_SHARE_WILD, _WILD_BLUR = 0.2, 2.5
"""Some guesses are blurred this many times more than the rest."""
_SHARE_CANCELLING = {"add": 0.25, "subtract": 0.6}
_LARGEST_EXPONENT = 20


def guesses(objective: Objective, count: int, rng: np.random.Generator) -> Array:
    sizes = _SizeEquations(objective, count, rng).solve()
    return np.where(rng.random(sizes.shape) < _SHARE_NEGATIVE, -1, 1) * 10**sizes


@dataclass(frozen=True)
class _Size:
    """log₁₀|value| = powers · log₁₀|parameters| + rest, with a `rest` for each guess."""

    powers: Array
    rest: Array

    def __add__(self, other: "_Size") -> "_Size":
        return _Size(self.powers + other.powers, self.rest + other.rest)

    def __sub__(self, other: "_Size") -> "_Size":
        return self + other * -1

    def __mul__(self, exponent: float) -> "_Size":
        return _Size(self.powers * exponent, self.rest * exponent)


class _SizeEquations:
    def __init__(self, objective: Objective, count: int, rng: np.random.Generator) -> None:
        self.objective, self.curve, self.count, self.rng = objective, objective.curve, count, rng
        self.spans = np.where(np.ptp(objective.x, axis=1) > 0, np.ptp(objective.x, axis=1), 1)
        self.equations: list[_Size] = []
        """Each is to be 0."""

    def solve(self) -> Array:
        height = np.abs(self.objective.y).max() or 1
        whole = self.size(self.curve.tree, self.anchor())
        self.require(whole, np.log10(height) + self.blur(0.5))
        for powers in np.eye(len(self.curve.names)):
            self.require(_Size(powers, np.zeros(self.count)), self.blur(1))
        matrix = np.array([equation.powers for equation in self.equations])
        return np.linalg.solve(matrix, [-equation.rest for equation in self.equations]).T.astype(float)

    def require(self, size: _Size, value: Array) -> None:
        """Inner parts of the formula come first, and an equation that earlier ones settle is dropped."""
        if _are_independent(tuple(tuple(equation.powers.tolist()) for equation in (*self.equations, size))):
            self.equations.append(size - self.known(value))

    def known(self, value: Array | float) -> _Size:
        return _Size(np.zeros(len(self.curve.names)), value + np.zeros(self.count))

    def blur(self, decades: float) -> Array:
        return self.rng.normal(0, decades, self.count) * self.either(_WILD_BLUR, 1, _SHARE_WILD)

    def either(self, first: Array | float, second: Array | float, chance: float = 0.5) -> Array:
        return np.where(self.rng.random(self.count) < chance, first, second)

    def anchor(self) -> Array:
        """For each guess, a place among the data: often where y stands out, as at a peak."""
        x, y = self.objective.x, self.objective.y
        prominence = np.abs(y - np.median(y))
        odds = (prominence / (prominence.max() or 1)) ** 2 + 1e-9
        by_prominence, evenly = odds / odds.sum(), 1 / len(y)
        points = self.rng.choice(len(y), self.count, p=(by_prominence + evenly) / 2)
        jitter = self.spans[:, None] * self.rng.normal(0, 0.3 / len(y), self.count)
        return np.abs(x[:, points] + jitter)

    def remoteness(self, node: Node, anchor: Array) -> Array:
        """log₁₀ of the anchor over the data's span: how much larger a term is than its change across the data."""
        for variable, place, span in zip(self.curve.variables, anchor, self.spans):
            if variable in node.names:
                return np.asarray(np.log10(place / span))
        return np.zeros(self.count)

    def varies(self, node: Node) -> bool:
        return not node.names.isdisjoint(self.curve.variables)

    def size(self, node: Node, anchor: Array) -> _Size:
        node = node.bare
        if node.is_constant:
            return self.known(np.log10(abs(_constant(node)) or 1))
        if node.text in self.curve.variables:
            return self.known(np.log10(anchor[self.curve.variables.index(node.text)]))
        if node.kind == "name":
            return _Size(np.eye(len(self.curve.names))[self.curve.names.index(node.text)], np.zeros(self.count))
        first, last = node.parts[0], node.parts[-1]
        match node.kind:
            case "multiply":
                return self.size(first, anchor) + self.size(last, anchor)
            case "divide":
                return self.size(first, anchor) - self.size(last, anchor)
            case "add" | "subtract":
                return self.size_of_sum(node)
            case "power":
                return self.size_of_power(first, last, anchor)
            case "call" if node.text in EXTREMES:  # Its values are alike, as the terms of a sum are, unless one is 0.
                if ZERO in node.parts:
                    return self.size(last if first == ZERO else first, anchor)
                return self.size_of_sum(Node("add", node.parts))
            case "call":
                return self.size_of_call(node.text, first, anchor)
        return self.size(first, anchor)

    def size_of_sum(self, node: Node) -> _Size:
        """Its terms are roughly alike; or they cancel at the anchor, as in x − x₀, and leave something smaller."""
        anchor = self.anchor()
        first, second = (self.size(part, anchor) for part in node.parts)
        cancels = self.rng.random(self.count) < _SHARE_CANCELLING[node.kind]
        excess = np.where(cancels, 0, self.blur(0.8))
        self.require(second - first, excess)
        width = self.rng.uniform(-np.log10(len(self.objective.y)), 0, self.count)
        remainder = np.minimum(width - self.remoteness(node, anchor), 0) if self.varies(node) else 0
        return first + self.known(np.where(cancels, remainder, np.maximum(excess, 0)))

    def size_of_power(self, base: Node, exponent: Node, anchor: Array) -> _Size:
        inner = self.size(base, anchor)
        if exponent.is_constant:
            return inner * float(np.clip(_constant(exponent), -_LARGEST_EXPONENT, _LARGEST_EXPONENT))
        outer = self.size(exponent, anchor)
        if self.varies(base):
            self.require(outer, self.blur(0.4))
            return inner
        if self.varies(exponent):  # As in 2^(−x/T), or b^x with b near 1.
            self.size_of_call("exp", exponent, anchor)
            self.require(inner, self.blur(0.5) * self.either(1, 10 ** -np.maximum(outer.rest, 0)))
            return self.known(0)
        return inner

    def size_of_call(self, function: str, argument: Node, anchor: Array) -> _Size:
        if function in WAVES:
            self.size_angle(argument, anchor)
            return self.known(0)
        inner = self.size(argument, anchor)
        if function in ("sqrt", "abs"):
            return inner * (0.5 if function == "sqrt" else 1)
        self.require(inner, self.blur(0.6) + self.either(self.remoteness(argument, anchor), 0))
        return self.known(0)

    def size_angle(self, angle: Node, anchor: Array) -> None:
        """A phase is of the order of a turn. A wave may be as fast as the points can show."""
        angle = angle.bare
        if angle.kind in ("add", "subtract"):
            for part in angle.parts:
                self.size_angle(part, anchor)
            return
        most = np.pi * self.objective.half_cycles if self.varies(angle) else 2 * np.pi
        share = self.rng.random(self.count)
        radians = self.either(most * share, most**share)
        self.require(self.size(angle, anchor), np.log10(radians) + self.remoteness(angle, anchor))


@lru_cache(maxsize=1024)
def _are_independent(rows: tuple[tuple[float, ...], ...]) -> bool:
    """They come from the formula alone, so every search asks about the same ones."""
    return bool(np.linalg.matrix_rank(np.array(rows)) == len(rows))


def _constant(node: Node) -> float:
    with np.errstate(all="ignore"):
        (value,) = Program([node]).run({}, FLOATS)
    return float(value) if np.isfinite(value) else 1.0

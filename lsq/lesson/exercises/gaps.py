"""Exercises made from the derivation itself: supply a missing part, or find a planted mistake."""

from dataclasses import dataclass, replace
from random import Random

from lsq.algebra.step import Step
from lsq.lesson.course import steps
from lsq.lesson.exercises.data import pick


@dataclass(frozen=True)
class Site:
    """A part of one move, and what students write in its place."""

    step: str
    move: int
    right: str
    wrong: tuple[str, str, str]

    def with_part(self, part: str) -> Step:
        step = steps()[self.step]
        moves = list(step.moves)
        moves[self.move] = replace(
            moves[self.move], text=moves[self.move].text.replace(f"mark({self.right})", f"mark({part})", 1)
        )
        return replace(step, moves=tuple(moves))


SITES = (
    Site("3", 3, "0 - 1 - 0", ("0 + 1 - 0", "0 - 1 - X", "0 - b1 - 0")),
    Site("4", 3, "0 - 0 - X", ("0 - 0 + X", "0 - 0 - 1", "0 - 0 - b2")),
    Site("4", 4, "-2*X", ("2*X", "-X", "-2")),
    Site("5", 2, "n*b1", ("b1", "n", "b1*sum(X)")),
    Site("5", 6, "X*Y - b1*X - b2*X^2", ("X*Y + b1*X - b2*X^2", "X*Y - b1 - b2*X^2", "X*Y - b1*X - b2*X")),
    Site("5", 7, "sum(X*Y)", ("sum(X)*sum(Y)", "sum(Y)", "n*Xbar*Ybar")),
    Site("5", 7, "sum(b2*X^2)", ("b2*sum(X)^2", "sum(b2*X)", "n*b2*Xbar^2")),
    Site("6", 2, "Ybar", ("n*Ybar", "Ybar/n", "sum(Y)")),
    Site("7", 1, "n*Xbar", ("Xbar", "Xbar/n", "n*Xbar^2")),
    Site(
        "7",
        3,
        "n*Xbar*Ybar - h2*n*Xbar^2",
        ("n*Xbar*Ybar + h2*n*Xbar^2", "n*Xbar*Ybar - h2*Xbar", "Ybar - h2*n*Xbar^2"),
    ),
    Site("8", 3, "n*Xbar*Ybar", ("Xbar*Ybar", "sum(X*Y)", "n^2*Xbar*Ybar")),
    Site("8", 15, "sx^2", ("sum(X^2)/n", "sx", "sy^2")),
)


@dataclass(frozen=True)
class Gap:
    site: Site
    options: list[str]
    """The right part among the wrong ones, shuffled."""
    planted: str
    lines: range
    """The moves on show when the mistake is to be found. The first of them is always sound."""

    @classmethod
    def of(cls, seed: int) -> "Gap":
        rng = Random(seed)
        site = SITES[pick(rng, len(SITES))]
        options = sorted((site.right, *site.wrong), key=lambda _: rng.random())
        first = max(0, site.move - 1 - pick(rng, 3))
        last = min(first + 5, len(steps()[site.step].moves))
        return cls(site, options, site.wrong[pick(rng, 3)], range(first, last))

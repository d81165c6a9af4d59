"""What every exercise has: parts to answer, and a mark that follows from the answers' text alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

Answers = Mapping[str, str]
"""The text given for each part. A part that is left out is blank."""

_NOT_SLIPS = ("right", "follows", "blank", "unreadable", "wrong", "near", "far")


@dataclass(frozen=True)
class Mark:
    score: Fraction
    """From 0 to 1."""
    verdicts: Mapping[str, str]
    """For each part: `right`, `blank`, `unreadable`, `wrong`, the name of a slip, or by eye `near` or `far`.

    `follows` is the right method, applied to an earlier wrong answer.
    """

    @classmethod
    def counting(cls, verdicts: Mapping[str, str]) -> Self:
        """Each part is worth the same."""
        earned = sum(verdict in ("right", "follows") for verdict in verdicts.values())
        return cls(Fraction(earned, len(verdicts)), verdicts)

    @property
    def is_right(self) -> bool:
        return set(self.verdicts.values()) == {"right"}

    @property
    def is_blank(self) -> bool:
        return set(self.verdicts.values()) == {"blank"}

    @property
    def slips(self) -> set[str]:
        return {verdict for verdict in self.verdicts.values() if verdict not in _NOT_SLIPS}


@dataclass(frozen=True)
class Exercise(ABC):
    """All of it follows from its name, so a link keeps its exercise and a mark can be worked out again."""

    kind: ClassVar[str]
    parts: ClassVar[tuple[str, ...]]

    number: int
    topic: str = ""
    """Narrows the choice, for a kind that has topics."""

    @classmethod
    def topics(cls) -> list[str]:
        return []

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.topic}-{self.number}" if self.topic else f"{self.kind}-{self.number}"

    @property
    def next_number(self) -> int:
        return (self.number + 1) % 10**6

    def another(self) -> Self:
        return type(self)(self.next_number)

    @abstractmethod
    def key(self) -> dict[str, str]:
        """Answers that earn the full mark."""

    @abstractmethod
    def mark(self, answers: Answers) -> Mark: ...

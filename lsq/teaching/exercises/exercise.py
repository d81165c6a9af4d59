"""What every exercise has: parts to answer, and a mark that follows from the answers' text alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

Answers = Mapping[str, str]
"""The text given for each part. A part that is left out is blank."""

EARNING = ("right", "follows", "drifted")
"""The last two are the right method: on an earlier wrong answer, or on a rounding that moves the result far."""
_NOT_SLIPS = (*EARNING, "blank", "unreadable", "wrong", "near", "far")


@dataclass(frozen=True)
class Mark:
    score: Fraction
    """From 0 to 1."""
    verdicts: Mapping[str, str]
    """For each part: one of EARNING, `blank`, `unreadable`, `wrong`, a slip's name, or by eye `near` or `far`."""

    @classmethod
    def counting(cls, verdicts: Mapping[str, str]) -> Self:
        """Each part is worth the same."""
        earned = sum(verdict in EARNING for verdict in verdicts.values())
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

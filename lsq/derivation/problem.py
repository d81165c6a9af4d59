"""A problem is a value: a setting, what is given, goals, and a worked solution.

Its equations are typed as a student would type them, in the default notation.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from lsq.core.caching import cached_property
from lsq.derivation.once import ComputedOnce
from lsq.derivation.setting import Setting

if TYPE_CHECKING:
    from lsq.derivation.prover.step import Step

Hints: TypeAlias = Mapping[str, str]
"""The lines that lead to a goal, in order, each under the name of its idea in hint.toml."""
Solution: TypeAlias = Callable[[], Sequence["Step"]]
"""A function, so that SymPy is loaded only when the steps are wanted."""


@dataclass(frozen=True)
class AboutUnknown:
    """A goal on the way to a minimum."""

    kind: Literal["derivative", "normal", "coefficient"]
    """`derivative`: it is worked out. `normal`: it is also set to 0. `coefficient`: the unknown is solved for."""
    unknown: str
    name: str
    hints: Hints


@dataclass(frozen=True)
class Rewriting:
    """A line that has one of these quantities, and writes it with some symbols and without others."""

    quantities: Sequence[str]
    using: str = ""
    """At least one of these, if any are named. `moment` is E or Var of one point, and `terms` is a + or a −."""
    without: str = ""
    as_a_term: bool = False
    """The quantity may be a part of a side."""


@dataclass(frozen=True)
class Working:
    """A goal that any one of these rewritings meets."""

    name: str
    ways: Sequence[Rewriting]
    hints: Hints


@dataclass(frozen=True)
class Result:
    """What is to be shown. It is `early` until the working that it needs is there, and then earns all the working."""

    name: str
    says: Sequence[str]
    """Equations, any one of which will do. A side is matched by its value, and not by its spelling."""
    only: str
    """The symbols in which the right side must be written, beside numbers."""
    needs: Sequence[str]
    hints: Hints
    about: Sequence[str] = ()
    """The left side must have one of these quantities as a part, if any are named."""
    after_working: Sequence[str] = ()
    """Equations that will do once the working is there, and that before it are only working."""


Goal: TypeAlias = AboutUnknown | Working | Result


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    setting: Setting
    given: Sequence[str]
    """The equations that stand above the sheet."""
    goals: Sequence[Goal]
    """The marking scheme, in the usual order. goal.toml words each."""
    solution: Solution = tuple
    """What a lecture goes through."""
    side_steps: Solution = tuple

    @ComputedOnce
    def main_path(self) -> tuple["Step", ...]:
        return tuple(self.solution())

    @ComputedOnce
    def steps(self) -> dict[str, "Step"]:
        """In order, by name, and proved once a process."""
        from lsq.derivation.prover.proof import prove

        ordered = (*self.main_path, *self.side_steps())
        prove(ordered, self.given, self.setting.to_derive)
        return {step.name: step for step in ordered}

    @cached_property
    def model_answer(self) -> list[str]:
        """The hints' lines, which finish the sheet."""
        return list(dict.fromkeys(line for goal in self.goals for line in goal.hints.values()))

    def symbols_known_by(self, step: "Step") -> set[str]:
        """Those that have been introduced by the end of this step."""
        ordered = list(self.steps.values())
        so_far = ordered[: ordered.index(step) + 1]
        return {name for earlier in so_far for move in earlier.moves for name in move.new_symbols}


_ROLES = {"b1": "intercept", "b2": "slope"}


def derivative(unknown: str, line: str, role: str = "") -> AboutUnknown:
    return AboutUnknown("derivative", unknown, f"derivative_{role or _ROLES[unknown]}", {"differentiate": line})


def normal_equation(unknown: str, line: str, role: str = "") -> AboutUnknown:
    return AboutUnknown("normal", unknown, f"normal_{role or _ROLES[unknown]}", {"set_to_zero": line})


def coefficient(unknown: str, hints: Hints, role: str = "") -> AboutUnknown:
    return AboutUnknown("coefficient", unknown, role or _ROLES[unknown], hints)

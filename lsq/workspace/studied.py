"""How far a student has got. Like the notebook, it stays when the data change, and is not shared."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

_MOST = 200
Names: TypeAlias = Annotated[tuple[Annotated[str, Meta(max_length=100)], ...], Meta(max_length=_MOST)]


class Studied(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    steps: Names = ()
    """The steps of the derivation that have been on screen."""
    experiments: Names = ()
    """The experiments that have been followed to their explanation."""

    def joined(self, other: "Studied") -> "Studied":
        steps, experiments = self.steps + other.steps, self.experiments + other.experiments
        return Studied(tuple(dict.fromkeys(steps))[-_MOST:], tuple(dict.fromkeys(experiments))[-_MOST:])

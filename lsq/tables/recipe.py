"""What is saved of a computed column."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

_MOST_INPUTS = 500


class Recipe(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a column is computed from earlier ones, which it names by their places. `computed` works it out."""

    kind: Literal["formula", "mean", "sigma"]
    inputs: Annotated[tuple[int, ...], Meta(min_length=1, max_length=_MOST_INPUTS)]
    """Of a σ, the one column that it belongs to."""
    formula: str = ""
    """In c0, c1, …, for the inputs."""
    heading: str = ""
    """If the student gave one."""
    sigmas: Annotated[tuple[tuple[int, int], ...], Meta(max_length=_MOST_INPUTS)] = ()
    """Of a formula's σ: each uncertain column that it is carried from, and that column's σ."""
    is_shortcut: bool = False
    """It was made for an axis, and goes when nothing uses it."""

    @property
    def needs(self) -> set[int]:
        return {*self.inputs, *(k for pair in self.sigmas for k in pair)}

    def moved(self, places: Mapping[int, int]) -> "Recipe":
        sigmas = tuple((places[k], places[sigma]) for k, sigma in self.sigmas)
        return replace(self, inputs=tuple(places[k] for k in self.inputs), sigmas=sigmas)

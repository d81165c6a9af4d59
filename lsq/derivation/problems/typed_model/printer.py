"""A typed model's equations as LaTeX, in the student's own letters and numbers."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias, TypeVar

from lsq.core.caching import cached_property
from lsq.core.fit import Matrix
from lsq.core.formula import Node
from lsq.core.formula.tree import name
from lsq.core.rounding import DIGITS, Shown, relation, show
from lsq.derivation.latex import formula_printer
from lsq.derivation.latex.markup import COLOURS, boxed, coloured, fraction, hatted, indexed, is_short_fraction, stacked
from lsq.derivation.problems.typed_model.identities import COUNT, FITTED, MEASURED, RESIDUAL, SQUARES, WEIGHT, change_in
from lsq.derivation.problems.typed_model.trees import ELLIPSIS, added, constant

T = TypeVar("T")
_Pairs: TypeAlias = tuple[tuple[str, str], ...]
MOST_SHOWN = 4
"""Of a list of terms or equations, before some are left out."""
_SHORT_BRACKET = re.compile(r"(?<!\\Bigl)\([^()+-]* [+-] [^()+-]*\)")
_BEFORE_LONG_FACTOR = re.compile(r"\\,(?=\\(?:frac|exp|ln|log|sin|cos|tan|arc|sqrt|Bigl))")


def elided(items: Sequence[T], most: int = MOST_SHOWN) -> list[T | None]:
    """With None where some are left out."""
    return list(items) if len(items) <= most else [*items[: most - 2], None, items[-1]]


def rounded(value: Fraction, digits: int, is_exact: bool) -> Shown:
    """Spare digits could only make an exact value come out whole."""
    return show(value, digits, spare=2 if is_exact else 0)


def stated(value: Fraction, digits: int = DIGITS, is_exact: bool = True) -> str:
    """= or ≈, and the number."""
    return rounded(value, digits, is_exact).stated_latex(is_exact or not value)


def stated_with_fraction(value: Fraction, digits: int, is_exact: bool) -> str:
    as_fraction = f"= {fraction(value)} " if is_exact and is_short_fraction(value) else ""
    return as_fraction + stated(value, digits, is_exact)


@lru_cache(maxsize=2048)
def _latex(node: Node, letters: _Pairs, colours: _Pairs, marked: tuple[str, ...]) -> str:
    """Remembered, since an edit to the table changes no line of symbols."""
    letter_of, colour_of = dict(letters), dict(colours) | {RESIDUAL.text: COLOURS["e"]}

    def letter(name: str, power: str) -> str:
        written = letter_of[name] + power
        return boxed(written) if name in marked else coloured(written, colour_of.get(name))

    # On a phone, a line may break between long factors, and not inside (x − μ).
    unbroken = _SHORT_BRACKET.sub(r"{\g<0>}", formula_printer.latex(node, letter))
    return _BEFORE_LONG_FACTOR.sub(r"\\,\\allowbreak", unbroken)


@dataclass(frozen=True)
class ModelPrinter:
    """Each as LaTeX, without an index."""

    unknowns: Mapping[str, str]
    variables: Mapping[str, str]
    response: str
    squares: str
    colours: Mapping[str, str] = field(default_factory=dict)

    def latex(self, node: Node, marked: Collection[str] = ()) -> str:
        return _latex(node, tuple(self._letters.items()), tuple(self.colours.items()), tuple(marked))

    def names(self, names: Iterable[str | None]) -> str:
        return ", ".join(self.latex(name(one)) if one else r"\ldots" for one in names)

    def equation(self, members: Sequence[Node], marked: Collection[str] = (), is_exact: bool = True) -> str:
        return f" {relation(is_exact, latex=True)} ".join(self.latex(member, marked) for member in members)

    def value(self, left: Node, value: Fraction, digits: int = DIGITS, is_exact: bool = True) -> str:
        return f"{self.latex(left)} {stated(value, digits, is_exact)}"

    def estimate(self, unknown: str, value: Fraction, digits: int, is_exact: bool) -> str:
        """An unknown with its hat, and its best value."""
        return f"{self.with_hat(unknown)} {stated_with_fraction(value, digits, is_exact)}"

    def with_hat(self, unknown: str) -> str:
        return coloured(hatted(self.unknowns[unknown]), self.colours.get(unknown))

    def determinant(self, rows: Sequence[Sequence[Node]]) -> str:
        body = r" \\ ".join(" & ".join(map(self.latex, row)) for row in rows)
        return rf"\begin{{vmatrix}} {body} \end{{vmatrix}}"

    def linear_system(self, rows: Matrix, unknowns: Sequence[Node], digits: int, is_exact: bool) -> str:
        """Each row ends in its right side."""

        def equation(row: list[Fraction]) -> str:
            *left, right = shown = [rounded(entry, digits, is_exact) for entry in row]
            sides = added(elided(list(map(constant, left, unknowns)))), constant(right)
            return self.equation(sides, is_exact=is_exact and all(entry.exact for entry in shown))

        return stacked(equation(row) if row else r"\vdots" for row in elided(rows))

    @cached_property
    def _letters(self) -> dict[str, str]:
        per_point = {
            **self.variables,
            MEASURED.text: self.response,
            FITTED.text: hatted(self.response),
            RESIDUAL.text: "e",
            WEIGHT.text: "w",
        }
        changes = {change_in(unknown).text: rf"\Delta {written}" for unknown, written in self.unknowns.items()}
        others = {SQUARES.text: self.squares, COUNT.text: "n", "pi": r"\pi", ELLIPSIS.text: r"\cdots"}
        return {**self.unknowns, **changes, **others} | {name: indexed(one) for name, one in per_point.items()}

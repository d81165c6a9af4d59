"""A part typed into a gap, judged by the side of the equation that it completes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.core.formula import Node, read_expression
from lsq.core.formula.tree import number
from lsq.derivation.checker.chains import WITHOUT_HATS, is_about_any_line
from lsq.derivation.checker.letters import OWN, letters
from lsq.derivation.checker.reading import expanded, read_part
from lsq.derivation.checker.samples import Claim, Failure, Trial
from lsq.derivation.checker.slips import with_sums_open
from lsq.derivation.setting import HATS, Setting, renamed

GAP = "□"
_OPERATIONS = 40_000


@dataclass(frozen=True)
class MarkedPart:
    verdict: str
    """`right`, `wrong`, `unworked`, `copied`, `zero_term`, `sum_closed`, or a slip that the gap declares."""
    claim: Claim | None = None
    counterexample: Failure | None = None


@dataclass(frozen=True, eq=False)
class SideWithGap:
    """Its texts are in the default notation."""

    setting: Setting
    side: str
    """With GAP where the part belongs."""
    right: str
    wrong: Mapping[str, str]
    beside: Sequence[str]
    """The line's other sides, and the last of the line above. To repeat one of them is no answer."""
    is_solved: bool
    """Whether the coefficients have been found by now, so that a hat has the best line's value."""

    @property
    def can_be_typed(self) -> bool:
        """A side step may have symbols that the checker does not know, such as a likelihood."""
        return self._declared(self.right) is not None

    def marked(self, text: str, notation: str) -> MarkedPart:
        """Raises DataError if the text cannot be read."""
        typed, right = read_part(text, letters(self.setting, notation)), self._read(self.right)
        if typed.has("derivative") and not right.has("derivative"):
            return MarkedPart("unworked")
        trial = Trial(self.setting, _OPERATIONS)
        slips = {part.bare: slip for wrong, slip in self.wrong.items() if (part := self._declared(wrong))}
        if typed.bare not in slips and self._says_the_same(typed, right, trial):
            return MarkedPart("copied" if self._is_copied(typed, right, trial) else "right")
        if (meant := with_sums_open(text)) and self.marked(meant, notation).verdict == "right":
            return MarkedPart("sum_closed")
        alike = (slip for part, slip in slips.items() if self._says_the_same(typed, part, trial))
        claim = self._claim(typed, right)
        unnamed = "zero_term" if trial.holds(claim) else "wrong"
        return MarkedPart(slips.get(typed.bare) or next(alike, unnamed), claim, trial.counterexample(claim))

    def _says_the_same(self, typed: Node, part: Node, trial: Trial) -> bool:
        """A term that the assumptions make 0 could be replaced by any other such, so it must match without them."""
        claim = self._claim(typed, part)
        if trial.equal(claim.left, claim.right):
            return True
        other = self._claim(Node("add", (part, number("1"))), part)
        is_hidden = trial.vanishes(part, claim.conditions) or trial.holds(other)
        return not (is_hidden or trial.vanishes(claim.right, claim.conditions)) and trial.holds(claim)

    def _is_copied(self, typed: Node, right: Node, trial: Trial) -> bool:
        claim = self._claim(typed, right)
        others = [self._with_hats_settled(side) for text in self.beside if (side := self._declared(text))]
        if trial.equal(claim.left, claim.right):
            return _bare(claim.left) != _bare(claim.right) and _bare(claim.left) in map(_bare, others)
        return any(trial.equal(claim.left, other) for other in others)

    def _claim(self, typed: Node, part: Node) -> Claim:
        left, right = (self._with_hats_settled(self._side.with_names({OWN + GAP: one})) for one in (typed, part))
        return Claim(left, right, self.setting.assumptions)

    def _with_hats_settled(self, node: Node) -> Node:
        """A hat may be left off or put on, unless the line has both kinds of letter."""
        setting, line = self.setting, self._line
        if not setting.to_derive or is_about_any_line(line, setting):
            return node
        is_of_the_fit = self.is_solved and (setting.has_hats(*line) or not setting.unknowns_in(*line))
        return renamed(node, HATS if is_of_the_fit else WITHOUT_HATS)

    @cached_property
    def _line(self) -> tuple[Node, ...]:
        beside = filter(None, map(self._declared, self.beside))
        return self._side.with_names({OWN + GAP: self._read(self.right)}), *beside

    @cached_property
    def _side(self) -> Node:
        """The gap alone, if the rest has symbols that the checker does not know."""
        gap = Node("name", text=OWN + GAP)
        with suppress(DataError):
            side = read_expression(self.side, letters(self.setting).vocabulary(frozenset({gap.text})))
            return expanded(side, self.setting, {gap.text: gap})
        return gap

    def _read(self, text: str) -> Node:
        return read_part(text, letters(self.setting))

    def _declared(self, text: str) -> Node | None:
        with suppress(DataError):
            return self._read(text)
        return None


def _bare(node: Node) -> Node:
    return Node(node.bare.kind, tuple(map(_bare, node.bare.parts)), node.bare.text)

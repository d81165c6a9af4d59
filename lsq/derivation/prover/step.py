"""A step is data: a list of moves, and what is shown beside them. proof.py checks it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from sympy import Add, Expr, Sum, preorder_traversal

from lsq.core.caching import cached_property
from lsq.derivation.prover.moves import Move
from lsq.derivation.prover.symbolic_model import PLAIN, SymbolicModel
from lsq.derivation.prover.symbols import Mark, Statement, statement


@dataclass(frozen=True, eq=False)
class StepLine:
    """One line of a closed step: an equation, or several in a brace."""

    shown: list[tuple[Move, Statement]]
    operations: list[tuple[Move, Statement]]
    """The moves that lead to it from the line before, its own included."""
    asides: list[tuple[Move, Statement]]

    @property
    def caption(self) -> str:
        return self.shown[0][0].caption

    @property
    def is_one_operation(self) -> bool:
        return len(self.operations) == len(self.shown)


@dataclass(frozen=True, eq=False)
class Step:
    name: str
    picture: str
    """What the board draws."""
    moves: Sequence[Move]
    columns: tuple[str, ...] = ()
    """The summands in the table of sums, after X and Y. With none, there is no table."""
    gauges: bool = False
    """Whether the two derivatives are shown under the board."""
    prints_table: bool = False
    """Whether the sheet of all the steps has this one's table of sums."""
    task: str = ""
    """What the student is to do on the board: a name in web/views/derivation/tasks.js."""
    whose: Literal["mine", "points", "best"] = "points"
    """Whether its numbers are those of the student's line, of the points alone, or of the best line."""
    model: SymbolicModel = PLAIN

    @cached_property
    def equations(self) -> list[Statement]:
        """Each move's whole equation."""
        equations: list[Statement] = []
        for move in self.moves:
            carried = (unmarked(equations[-1][0]),) if move.carries_on and equations else ()
            equations.append(carried + statement(move.text.removeprefix("=")))
        return equations

    def shown(self, opened: bool) -> list[tuple[Move, Statement]]:
        return [(move, eq) for move, eq in zip(self.moves, self.equations) if opened or move.is_shown_closed]

    @cached_property
    def lines(self) -> list[StepLine]:
        lines: dict[str | Move, StepLine] = {}
        behind = []
        for move, equation in self.shown(opened=True):
            if move.aside:
                [*lines.values()][-1].asides.append((move, equation))
                continue
            behind.append((move, equation))
            if move.is_shown_closed:
                line = lines.setdefault(move.brace or move, StepLine([], [], []))
                line.shown.append((move, equation))
                line.operations.extend(behind)
                behind = []
        return list(lines.values())

    def with_text(self, move: Move, text: str) -> "Step":
        """With one line written differently."""
        return replace(self, moves=[replace(old, text=text) if old is move else old for old in self.moves])

    @cache  # noqa: B019 (steps live as long as the process)
    def sums(self, opened: bool) -> list[Expr]:
        """Each different Σ on show, in order of appearance."""
        members = (unmarked(member) for _, equation in self.shown(opened) for member in equation)
        return list(dict.fromkeys(e for member in members for e in preorder_traversal(member) if isinstance(e, Sum)))


def rebuilt(expr: Expr, args: Iterable[Expr]) -> Expr:
    """`expr` with other arguments, and its shape kept."""
    return expr.func(*args) if isinstance(expr, Sum) or expr.is_Indexed else expr.func(*args, evaluate=False)


def unmarked(expr: Expr, but: Expr | None = None) -> Expr:
    """Without its marks, but for one that is given."""
    if expr == but or not expr.has(Mark):
        return expr
    if expr.func == Mark:
        return unmarked(expr.args[0], but)
    if not expr.is_Add:
        return rebuilt(expr, (unmarked(part, but) for part in expr.args))
    terms: list[Expr] = []
    for term in expr.args:
        # Marked terms rejoin their sum, without brackets.
        terms += Add.make_args(unmarked(term, but)) if term.func == Mark else [unmarked(term, but)]
    return rebuilt(expr, terms)

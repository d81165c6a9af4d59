"""A step is data: moves, each with an equation and the rule that gives it. `prove` checks every one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from sympy import Add, Derivative, Expr, Sum, preorder_traversal

from lsq.algebra.meaning import PLAIN, Algebra
from lsq.algebra.symbols import Mark, Statement, Val, b1, b2, expression, h1, h2, statement


class ProofError(AssertionError):
    """A move does not follow."""


@dataclass(frozen=True)
class Move:
    """One operation.

    Without `times`, the equation is an identity, and a text that starts with `=` carries on the one before.
    With it, the equation is a condition on the coefficients: the one before (or `source`), with the equation
    named by `using` substituted in and both sides multiplied by `times`.
    """

    rule: str
    """The locale key of the rule's name."""
    text: str
    numbers: str = ""
    """The same equation, with the student's numbers marked by `val`."""
    gist: str = ""
    """The caption while the step is closed, if not the rule. A closed step shows the moves with a gist or numbers."""
    detail: bool = False
    """Hidden while the step is closed, numbers or not."""
    times: str = ""
    source: str = ""
    using: str = ""
    name: str = ""


@dataclass(frozen=True, eq=False)
class Step:
    name: str
    picture: str
    """What the board draws."""
    moves: tuple[Move, ...]
    columns: tuple[str, ...] = ()
    """The summands in the table of sums, after X and Y."""
    gauges: bool = False
    """Whether the two derivatives are shown under the board."""
    algebra: Algebra = PLAIN

    @cached_property
    def equations(self) -> list[Statement]:
        """Each move's whole equation."""
        equations: list[Statement] = []
        for move in self.moves:
            carried = (unmarked(equations[-1][0]),) if move.text.startswith("=") else ()
            equations.append(carried + statement(move.text.removeprefix("=")))
        return equations

    def shown(self, opened: bool) -> list[tuple[Move, Statement]]:
        return [
            (move, eq)
            for move, eq in zip(self.moves, self.equations)
            if opened or (not move.detail and (move.gist or move.numbers))
        ]

    @cache  # noqa: B019 (steps live as long as the process)
    def sums(self, opened: bool) -> list[Expr]:
        """Each different Σ on show, in order of appearance."""
        members = (unmarked(member) for _, equation in self.shown(opened) for member in equation)
        return list(dict.fromkeys(e for member in members for e in preorder_traversal(member) if isinstance(e, Sum)))


def rebuilt(expr: Expr, args: Iterable[Expr]) -> Expr:
    """`expr` with other arguments, and its shape kept."""
    return expr.func(*args) if isinstance(expr, Sum) or expr.is_Indexed else expr.func(*args, evaluate=False)


def unmarked(expr: Expr) -> Expr:
    if expr.func == Mark:
        return unmarked(expr.args[0])
    if not expr.has(Mark):
        return expr
    if expr.is_Add:  # Marked terms rejoin their sum, without brackets.
        groups = (Add.make_args(unmarked(term)) if term.func == Mark else [unmarked(term)] for term in expr.args)
        return rebuilt(expr, (term for group in groups for term in group))
    return rebuilt(expr, map(unmarked, expr.args))


def prove(steps: Iterable[Step]) -> None:
    """Raise ProofError unless every move, and its form in numbers, follows for symbolic n."""
    named: dict[str, Statement] = {}
    for step in steps:
        meaning = step.algebra.meaning
        for index, (move, equation) in enumerate(zip(step.moves, step.equations)):
            forms = [equation, statement(move.numbers)] if move.numbers else [equation]
            if move.times:
                before = named[move.source] if move.source else step.equations[index - 1]
                # A derivative is set to 0 by choice: the move only has to say which one.
                if move.rule == "set_zero" and isinstance(before[0], Derivative):
                    before = before[0], expression("0")
                if not all(map(_is_condition, forms)) or step.algebra.is_zero(meaning(expression(move.times))):
                    raise ProofError(f"Step {step.name}: {move.text}")
                gaps = [_condition_gap(step.algebra, form[:2], before, move, named) for form in forms]
                gaps += [meaning(member) - meaning(form[1]) for form in forms for member in form[2:]]
            else:
                gaps = [meaning(member) - meaning(equation[0]) for form in forms for member in form]
            if not all(map(step.algebra.is_zero, gaps)):
                raise ProofError(f"Step {step.name}: {move.text}")
            if move.name:
                named[move.name] = equation


def _is_condition(equation: Statement) -> bool:
    """Its unknowns all have hats or all lack them, and none has been given a number."""
    sides = equation[:2]
    unknowns = {b for side in sides for b in (b1, b2, h1, h2) if side.has(b)}
    valued = any(part.has(*unknowns) for side in sides for part in side.atoms(Val))
    return (unknowns <= {b1, b2} or unknowns <= {h1, h2}) and not valued


def _condition_gap(
    algebra: Algebra, after: Statement, before: Statement, move: Move, named: dict[str, Statement]
) -> Expr:
    def sides(equation: Statement) -> list[Expr]:
        # The hats are unknowns here. Given their solved values, any true equation would pass as following.
        return [algebra.meaning(side.xreplace({h1: b1, h2: b2})) for side in equation]

    (left, right), (old_left, old_right) = sides(after), sides(before)
    old = old_left - old_right
    if move.using:
        old = old.subs(*sides(named[move.using]))
    return left - right - algebra.meaning(expression(move.times)) * old

"""The kinds of move that a derivation is written in. Each checks that its line comes about in the way that it says."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, ClassVar

from sympy import Add, Derivative, Expr, Matrix, Mul, S, Sum, diff, preorder_traversal

from lsq.derivation.prover import ProofError, require
from lsq.derivation.prover.rewriting import (
    Bracket,
    Partial,
    Sigma,
    as_written,
    bracketed,
    constant_out,
    equal_as_fractions,
    everywhere,
    multiplied_out,
    open_minus,
    parts_of,
    shape,
    split_sum,
    sum_of_constant,
    sums_expanded,
    varies,
)
from lsq.derivation.prover.symbolic_model import PLAIN, SymbolicModel
from lsq.derivation.prover.symbols import (
    NAMES,
    ROLES,
    WITH_HATS,
    WITHOUT_HATS,
    Cov,
    Mean,
    Statement,
    Terms,
    Var,
    X,
    Y,
    b1,
    b2,
    divisors,
    expression,
    first_name,
    h1,
    h2,
    n,
    statement,
)

if TYPE_CHECKING:
    from lsq.derivation.prover.step import Step


@dataclass(frozen=True)
class ProvedLine:
    equation: Statement
    is_condition: bool = False
    """It comes from setting a derivative to 0, so it holds for the best line alone."""

    @property
    def sides(self) -> tuple[Expr, Expr]:
        return self.equation[0], self.equation[-1]

    def leading_to(self, equation: Statement) -> "ProvedLine":
        return ProvedLine(equation, self.is_condition)


@dataclass
class ProvedSoFar:
    model: SymbolicModel = PLAIN
    given: Sequence[str] = ()
    """The equations that the problem gives, as a student types them."""
    above: ProvedLine | None = None
    """The last line of this step."""
    named: dict[str, ProvedLine] = field(default_factory=dict)
    set_to_zero: set[Expr] = field(default_factory=set)
    """The unknowns whose derivative has been set to 0."""
    solved: set[Expr] = field(default_factory=set)
    """The coefficients with hats that have been found from the data."""

    def line(self, name: str) -> ProvedLine:
        """An earlier line by its name. With no name, the line above."""
        found = self.named.get(name) if name else self.above
        if found is None:
            raise ProofError(f"no earlier line is named {name!r}" if name else "there is no line to start from")
        return found

    def fact(self, name: str) -> ProvedLine:
        """An earlier line, or a symbol's definition."""
        symbol = NAMES.get(name)
        if symbol in self.model.definitions:
            return ProvedLine((symbol, self.model.definitions[symbol]))
        return self.line(name)

    def unsolved_in(self, *expressions: Expr) -> set[Expr]:
        return {hat for hat in (h1, h2) if hat not in self.solved and any(expr.has(hat) for expr in expressions)}

    def write(self, line: ProvedLine, name: str) -> None:
        require(name not in self.named and name not in NAMES, f"the name {name!r} is taken")
        self.above = line
        if name:
            self.named[name] = line
        # Finding one coefficient settles another that an earlier line gave in terms of it.
        for left, right in (earlier.sides for earlier in (line, *self.named.values())):
            if left in (h1, h2) and not self.unsolved_in(right):
                self.solved.add(left)


@dataclass(frozen=True, eq=False)
class Gap:
    """A marked part of a move that a student can be asked for."""

    name: str
    """Links hold it, so it never changes."""
    right: str
    wrong: Mapping[str, str]
    """What students write instead, each with the name of its slip. practice.toml's `verdict_SLIP` says why."""


class SpareGap(Gap):
    """One that exercises draw, and that filling in a step passes over."""


@dataclass(frozen=True, eq=False)
class Move(ABC):
    """One line of a derivation, and the operation that gives it."""

    kind: ClassVar[str]

    text: str
    """The equation. One that starts with `=` carries on the line above."""
    wording: str = ""
    """Chooses among the sentences of this kind of move."""
    _: KW_ONLY
    numbers: str = ""
    """The same equation, with the student's numbers marked by `val`."""
    gist: str = ""
    """The caption while the step is closed, if not the rule."""
    headline: bool = False
    """Shown while the step is closed, though it has no numbers."""
    brace: str = ""
    """Moves of a step that have the same name here are shown together, in one brace."""
    aside: bool = False
    """Not on the way to the next line. It ends the "why?" of the line above."""
    introduces: Sequence[str] = ()
    """The symbols first needed here, each alone or with its definition. step.toml's `symbol_NAME` explains it."""
    limits: bool = False
    """Its Σ is printed with limits."""
    name: str = ""
    """By which later moves refer to this line."""
    source: str = ""
    """The name of the line that this one comes from, if not the line above."""
    gaps: Sequence[Gap] = ()

    @property
    def rule(self) -> str:
        """Its sentence's key in rule.toml. That starts with the kind, so a move cannot bear another rule's name."""
        return f"{self.kind}_{self.wording}" if self.wording else self.kind

    @property
    def caption(self) -> str:
        """The key in rule.toml of its sentence while the step is closed."""
        return f"brace_{self.brace}" if self.brace else self.gist or self.rule

    @property
    def new_symbols(self) -> list[str]:
        return [first_name(text) for text in self.introduces]

    @property
    def as_typed(self) -> str:
        """As a student would type it, for the checker."""
        return self.text.replace("mark(", "(").replace("terms(", "sum(").replace("ordinary(", "d(")

    @property
    def carries_on(self) -> bool:
        return self.text.startswith("=")

    @property
    def is_shown_closed(self) -> bool:
        return self.headline or bool(self.numbers or self.brace)

    @abstractmethod
    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        """The new line. Raises ProofError unless this move leads to it from what is on the sheet."""


class Rewrite(Move):
    """Puts an expression into another form: the two sides of an earlier line, or else this line's own left side."""

    @abstractmethod
    def agree(self, old: Expr, new: Expr, known: ProvedSoFar) -> bool:
        """Whether the two differ by nothing but this kind of move."""

    @abstractmethod
    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        """Whether this kind of move was made at all, and in the direction that its name says."""

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        left, right, *further = equation
        require(all(self.agree(right, member, known) for member in further), "the chain does more than this move")
        has_source = self.carries_on or self.source
        if not has_source and self.agree(left, right, known):
            require(not known.unsolved_in(*equation), "a coefficient is used before it has been found")
            require(self.was_made((left,), equation[-1:], known), "this move is not made here")
            return ProvedLine(equation)
        before = known.line(self.source)
        either_way_round = (before.sides, before.sides[::-1])
        require(
            any(self.agree(a, left, known) and self.agree(b, right, known) for a, b in either_way_round),
            "this move alone does not give this line",
        )
        require(self.was_made(before.sides, (left, equation[-1]), known), "this move is not made here")
        return before.leading_to(equation)


class ByRule(Rewrite):
    """Applies one rule, in one place or in several."""

    @abstractmethod
    def rewrite(self, part: Expr) -> Expr:
        """One part of a shape, unchanged if the rule does not apply to it."""

    def agree(self, old: Expr, new: Expr, known: ProvedSoFar) -> bool:
        return bool(everywhere(old, self.rewrite) == everywhere(new, self.rewrite))

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        gone = parts_of(*old) - parts_of(*new)
        return any(self.rewrite(part) != part for part in gone)


def two_sides(equation: Statement) -> tuple[Expr, Expr]:
    require(len(equation) == 2, "this move gives one equation, not a chain")
    return equation[0], equation[1]


def is_derivative_of_s(expr: Expr, known: ProvedSoFar) -> bool:
    """By coefficients that the model has."""
    is_of_s = isinstance(expr, Derivative) and expr.expr == NAMES["S"]
    return bool(is_of_s and set(expr.variables) <= set(known.model.unknowns))


class Differentiate(Move):
    """Starts a derivative of S, or works it out. With no wording, the sentence follows from the variables."""

    kind = "differentiate"

    @property
    def rule(self) -> str:
        if self.wording:
            return super().rule
        variables = statement(self.text)[0].variables
        return "_".join([self.kind, *(ROLES[variable] for variable in variables)])

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        require(not self.carries_on and is_derivative_of_s(equation[0], known), "the left is no derivative of S")
        require(not any(member.has(h1, h2, NAMES["S"]) for member in equation[1:]), "the right is not worked out")
        return ProvedLine(equation)


class DerivativeOfSum(ByRule):
    """∂Σu = Σ∂u"""

    kind = "derivative_of_sum"

    def rewrite(self, part: Expr) -> Expr:
        if part.func != Partial or part.args[0].func != Sigma:
            return part
        total, *variables = part.args
        return Sigma(Partial(total.args[0], *variables))


class ChainRule(ByRule):
    """∂u² = 2u·∂u, where u² may have a constant factor."""

    kind = "chain_rule"

    def rewrite(self, part: Expr) -> Expr:
        if part.func != Partial or len(part.args) != 2:
            return part
        product, variable = part.args
        constant, square = product.as_independent(variable, as_Add=False)
        inner, power = square.as_base_exp()
        return Mul(2, constant, inner, Partial(inner, variable)) if power == 2 else part


@dataclass(frozen=True, eq=False, kw_only=True)
class TermByTerm(ByRule):
    """Differentiates a bracket that is linear in the coefficient `by`."""

    kind = "term_by_term"
    by: str

    @property
    def rule(self) -> str:
        return super().rule if self.wording else f"{self.kind}_{ROLES[expression(self.by)]}"

    def rewrite(self, part: Expr) -> Expr:
        variable = expression(self.by)
        if part.func != Partial or part.args[1:] != (variable,):
            return part
        terms = part.args[0]
        if not terms.is_Add or terms.has(Sigma, Bracket, Partial):
            return part
        derivative = diff(terms, variable)
        return part if derivative.has(variable) else derivative


def _shapes(sides: tuple[Expr, Expr]) -> list[Expr]:
    return [shape(side) for side in sides]


class Recall(Move):
    """Repeats an earlier line."""

    kind = "recall"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        require(self.source and not self.carries_on, "it must name the line that it repeats")
        before = known.line(self.source)
        require(_shapes(two_sides(equation)) == _shapes(before.sides), "that is not what the earlier line says")
        return before.leading_to(equation)


class ShownLater(Move):
    """States an identity that a later step derives. Like any line, it must be true."""

    kind = "later"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        require(self.aside, "the way to a result may not rest on a later step")
        return ProvedLine(equation)


class Given(Move):
    """Repeats one of the equations that the problem gives. Like any line, it must also be true."""

    kind = "given"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        def spelling(text: str) -> str:
            return text.replace("*", "").replace(" ", "")

        require(spelling(self.text) in map(spelling, known.given), "the problem does not give this")
        return ProvedLine(equation)


@dataclass(frozen=True, eq=False, kw_only=True)
class ShownBefore(Move):
    """Repeats a line from the solution of an earlier problem."""

    kind = "shown"
    among: Sequence["Step"]

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        earlier = ([shape(line[0]), shape(line[-1])] for step in self.among for line in step.equations)
        require(list(map(shape, equation)) in earlier, "that solution has no such line")
        return ProvedLine(equation)


_SWAPPED_PAIRS = (("X", "Y"), ("Xbar", "Ybar"), ("Sxx", "Syy"), ("sx", "sy"), ("h1", "g1"), ("h2", "g2"))


class SwapRoles(Move):
    """Turns a line about the fit of Y on X into one about the fit of X on Y."""

    kind = "swap_roles"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        before = known.line(self.source)
        swaps = {NAMES[a]: NAMES[b] for pair in _SWAPPED_PAIRS for a, b in (pair, pair[::-1])}
        swapped = [side.xreplace(swaps) for side in _shapes(before.sides)]
        require(_shapes(two_sides(equation)) == swapped != _shapes(before.sides), "this is not that line, swapped")
        return before.leading_to(equation)


class SetToZero(Move):
    """At a minimum, each first derivative of S is 0. This is the only way to a condition."""

    kind = "set_zero"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        derivative, worked_out = known.line(self.source).sides
        is_first_derivative = is_derivative_of_s(derivative, known) and len(derivative.variables) == 1
        require(is_first_derivative, "only a first derivative of S is 0 at the minimum")
        *forms, zero = map(shape, equation)
        require(
            set(forms) <= set(_shapes((derivative, worked_out))) and zero == 0, "this is not that derivative, set to 0"
        )
        known.set_to_zero.update(derivative.variables)
        return ProvedLine(equation, is_condition=True)


class PutHats(Move):
    """Gives the unknowns of a condition the names of the values that solve all the conditions."""

    kind = "hats"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        before = known.line(self.source)
        require(before.is_condition, "only a condition has a solution")
        require(known.set_to_zero >= set(known.model.unknowns), "a derivative has yet to be set to 0")
        old = _shapes(before.sides)
        with_hats = [side.xreplace(WITH_HATS) for side in old]
        require(_shapes(two_sides(equation)) == with_hats != old, "this is not that line with hats")
        return before.leading_to(equation)


class MoveTerms(Move):
    """Takes terms across the equals sign. The sides may change places."""

    kind = "move_terms"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        before = known.line(self.source)
        old_left, old_right = _shapes(before.sides)
        left, right = _shapes(two_sides(equation))
        require(left - right in (old_left - old_right, old_right - old_left), "the terms are not the same")
        require(left not in (old_left, old_right), "no term has moved")
        return before.leading_to(equation)


@dataclass(frozen=True, eq=False, kw_only=True)
class Divide(Move):
    """Divides both sides by something that is known, and is never 0."""

    kind = "divide"
    by: str

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        before, divisor = known.line(self.source), expression(self.by)
        has_unknown = divisor.has(h1, h2) or known.model.meaning(divisor).has(b1, b2)
        require(not has_unknown and not varies(shape(divisor)), "the divisor is not one known number")
        require(known.model.is_never_zero(known.model.meaning(divisor)), "the divisor may be 0")
        require(shape(divisor) != 1, "dividing by 1 does nothing")
        for old, new in zip(_shapes(before.sides), _shapes(two_sides(equation))):
            quotient = bracketed(old) / bracketed(shape(divisor))
            require(multiplied_out(new) == multiplied_out(quotient), f"this is not that line divided by {self.by}")
        return before.leading_to(equation)


class Solve(Move):
    """Solves one condition for one coefficient, and puts hats on. With no wording, the coefficient names it."""

    kind = "solve"

    @property
    def rule(self) -> str:
        return super().rule if self.wording else f"{self.kind}_{ROLES[statement(self.text)[0]]}"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        before, model = known.line(self.source), known.model
        unknown, value = two_sides(equation)
        require(before.is_condition, "only a condition has a solution")
        require(unknown in (h1, h2) and not value.has(unknown, b1, b2), "no coefficient stands alone on the left")
        left, right = (model.meaning(side.xreplace(WITHOUT_HATS)) for side in before.sides)
        require(model.is_never_zero(diff(left - right, WITHOUT_HATS[unknown])), "its factor may be 0")
        old_left, old_right = (sums_expanded(side).xreplace(WITH_HATS) for side in before.sides)
        remainder = (old_left - old_right).xreplace({unknown: sums_expanded(value)})
        require(equal_as_fractions(remainder, 0), "this does not solve that line")
        return before.leading_to(equation)


Facts = Mapping[Expr, Expr]
"""Shapes, each with what can be put in its place."""


def _replacement(expr: Expr) -> Expr:
    """Without weights, the Σw of a definition is n."""
    return bracketed(shape(expr).xreplace({Sigma(S.One): n}))


def _put_in(facts: Facts, expr: Expr) -> Expr:
    return everywhere(shape(expr).xreplace(facts), open_minus)


class Define(Move):
    """Says what a symbol stands for. The left side may also be its square or its negative."""

    kind = "define"

    @property
    def new_symbols(self) -> list[str]:
        return [*super().new_symbols, first_name(self.text)]

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        definitions = {symbol: _replacement(expr) for symbol, expr in known.model.definitions.items()}

        def in_full(expr: Expr) -> Expr:
            while shape(expr).has(*definitions):
                expr = _put_in(definitions, expr)
            return everywhere(expr, open_minus, constant_out)

        left, *others = equation
        defined = [symbol for symbol in definitions if shape(left) in (symbol, symbol**2, -symbol)]
        require(defined and not self.carries_on, "the left is not a symbol with a definition")
        require(not any(member.has(*defined) for member in others), "a symbol cannot define itself")
        require(all(in_full(member) == in_full(left) for member in others), "that is not its definition")
        return ProvedLine(equation)


class QuotedFormula(Move):
    """A result that is quoted for use and not derived. `check_formulas` takes these, and `prove` does not."""

    kind = "formula"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        raise ProofError("a derivation cannot quote its result")


@dataclass(frozen=True, eq=False, kw_only=True)
class Substitute(Rewrite):
    """Puts one side of an earlier line, or of a definition, in place of the other."""

    kind = "substitute"
    using: Sequence[str]
    """Names of earlier lines, and symbols whose definitions are used."""

    def agree(self, old: Expr, new: Expr, known: ProvedSoFar) -> bool:
        facts = self._facts(known)
        return bool(self._stages(old, facts)[-1] == self._stages(new, facts)[-1])

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        facts = self._facts(known)
        met = parts_of(*(stage for member in (*old, *new) for stage in self._stages(member, facts)))
        has_changed = {shape(member) for member in old} != {shape(member) for member in new}
        is_needed = not all(self._agree_unaided(a, b) for a, b in zip(old, new))
        return has_changed and is_needed and set(facts) <= met

    def _agree_unaided(self, old: Expr, new: Expr) -> bool:
        return bool(multiplied_out(old) == multiplied_out(new))

    def _facts(self, known: ProvedSoFar) -> Facts:
        """A condition holds for the best line, so it takes hats in a line that has no unknowns without them."""
        is_about_best_line = not any(member.has(b1, b2) for member in statement(self.text.removeprefix("=")))
        facts = {}
        for line in map(known.fact, self.using):
            hats = WITH_HATS if line.is_condition and is_about_best_line else {}
            left, right = line.sides
            facts[shape(left).xreplace(hats)] = _replacement(right).xreplace(hats)
        return facts

    def _stages(self, expr: Expr, facts: Facts) -> list[Expr]:
        """One fact can bring in what another replaces, so there is a round for each."""
        stages = [shape(expr)]
        for _ in facts:
            stages.append(_put_in(facts, stages[-1]))
        return stages


class Combine(Substitute):
    """Substitutes, and tidies up by school algebra and the rules of Σ, all in one line."""

    kind = "combine"

    def agree(self, old: Expr, new: Expr, known: ProvedSoFar) -> bool:
        facts = self._facts(known)
        return equal_as_fractions(self._stages(old, facts)[-1], self._stages(new, facts)[-1])

    def _agree_unaided(self, old: Expr, new: Expr) -> bool:
        return equal_as_fractions(sums_expanded(old), sums_expanded(new))

    def _stages(self, expr: Expr, facts: Facts) -> list[Expr]:
        stages = super()._stages(expr, facts)
        stages.append(sums_expanded(stages[-1]))
        stages.append(sums_expanded(_put_in(facts, stages[-1])))
        return stages


@dataclass(frozen=True, eq=False, kw_only=True)
class CompleteSquare(Substitute):
    """Writes the left side as `least` plus squares. That proves left ≥ least, with equality for the best line alone."""

    kind = "complete_square"
    least: str

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        line, model = super().check(equation, known), known.model
        least = expression(self.least)
        require(not line.is_condition, "the inequality must hold for every line")
        require(not model.meaning(least).has(b1, b2), "the least value depends on the line")
        excess = shape(equation[-1]) - shape(least)
        squared = [self._what_is_squared(term, known) for term in Add.make_args(excess)]
        require(all(model.is_zero(model.at_best_line(part)) for part in squared), "the least value is not reached")
        slopes = Matrix(squared).jacobian(model.unknowns)
        is_only_there = slopes.is_square and model.is_never_zero(slopes.det())
        require(is_only_there, "another line may reach the least value too")
        return line

    def _what_is_squared(self, term: Expr, known: ProvedSoFar) -> Expr:
        """The meaning of u, in a term c·u² with c > 0."""
        model = known.model
        weight, square = term.as_independent(b1, b2, NAMES["g"], NAMES["k"], as_Add=False)
        base, power = square.as_base_exp()
        is_positive = model.is_positive(model.meaning(as_written(weight)))
        require(power == 2 and is_positive, "a term may be negative")
        return model.meaning(as_written(base))


class CurvesUp(Substitute):
    """Shows that the Hessian's determinant is positive. With ∂²S/∂β₁² > 0, S curves up in every direction."""

    kind = "curves_up"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        line, model = super().check(equation, known), known.model
        require(equation[0] == NAMES["H"], "the left is not the Hessian's determinant")
        for minor in (expression("d(S, b1, b1)"), equation[-1]):
            require(model.is_positive(model.meaning(minor)), "it may not be positive")
        return line


_AS_MEANS = {Sigma(X): n * NAMES["Xbar"], Sigma(Y): n * NAMES["Ybar"]}


class WriteOut(Move):
    """Σu = u₁ + u₂ + ⋯ + uₙ"""

    kind = "write_out"

    @property
    def new_symbols(self) -> list[str]:
        return [*super().new_symbols, "sum"]

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        sigma, terms = two_sides(equation)
        require(isinstance(sigma, Sum) and terms == Terms(sigma.function), "these are not the terms of that Σ")
        return ProvedLine(equation)


class SplitSum(ByRule):
    """Σ(u + v) = Σu + Σv"""

    kind = "split_sum"

    def rewrite(self, part: Expr) -> Expr:
        return split_sum(part)


class ConstantOut(ByRule):
    """Σcu = cΣu"""

    kind = "constant_out"

    def rewrite(self, part: Expr) -> Expr:
        return constant_out(part)


class SumOfConstant(ByRule):
    """Σc = nc"""

    kind = "sum_of_constant"

    def rewrite(self, part: Expr) -> Expr:
        return sum_of_constant(part)


class UseMean(ByRule):
    """ΣX = nX̄, or ΣX/n = X̄"""

    kind = "use_mean"

    def rewrite(self, part: Expr) -> Expr:
        return _AS_MEANS.get(part, part)


class AddUp(Rewrite):
    """Multiplies out, splits each Σ and takes its constants out, all in one line."""

    kind = "add_up"

    def agree(self, old: Expr, new: Expr, known: ProvedSoFar) -> bool:
        return equal_as_fractions(sums_expanded(old), sums_expanded(new))

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        gone = parts_of(*old) - parts_of(*new)
        return any(part.func == Sigma and sums_expanded(part).is_Add for part in gone)


def _brackets(members: Statement) -> set[Expr]:
    return {part for part in parts_of(*members) if part.func == Bracket}


def _written_parts(members: Statement) -> list[Expr]:
    return [part for member in members for part in preorder_traversal(member)]


def _is_shorter(new: Statement, old: Statement) -> bool:
    return len(_written_parts(new)) < len(_written_parts(old))


def _term_count(members: Statement) -> int:
    return sum(len(Add.make_args(member)) for member in members)


class _ChangeBrackets(Rewrite):
    def agree(self, old: Expr, new: Expr, known: ProvedSoFar) -> bool:
        return bool(multiplied_out(old) == multiplied_out(new))


class Expand(_ChangeBrackets):
    """u(v + w) = uv + uw"""

    kind = "expand"

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        return _brackets(new) < _brackets(old)


class SquareOut(_ChangeBrackets):
    """(u − v)² = u² − 2uv + v², where u may be several terms that stay together."""

    kind = "square_out"

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        return any(part**2 in parts_of(*old) for part in _brackets(old) - _brackets(new))


class Factor(_ChangeBrackets):
    """uv + uw = u(v + w)"""

    kind = "factor"

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        return _brackets(new) > _brackets(old)


class Regroup(_ChangeBrackets):
    """Adds a term and takes it away again: uv = uw + u(v − w)."""

    kind = "regroup"

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        return _term_count(new) > _term_count(old) and _brackets(new) >= _brackets(old)


class _KeepShape(Rewrite):
    def agree(self, old: Expr, new: Expr, known: ProvedSoFar) -> bool:
        return bool(shape(old) == shape(new))


class Collect(_KeepShape):
    """u − 2u = −u"""

    kind = "collect"

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        return _term_count(new) < _term_count(old)


class Multiply(_KeepShape):
    """2u·(−1) = −2u"""

    kind = "multiply"

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        return _is_shorter(new, old) and _term_count(new) == _term_count(old) and divisors(new) == divisors(old)


class Cancel(_KeepShape):
    """uv/v² = u/v"""

    kind = "cancel"

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        return _is_shorter(new, old) and divisors(new) != divisors(old)


@dataclass(frozen=True, eq=False, kw_only=True)
class ScaleFraction(_KeepShape):
    """Multiplies or divides the top and the bottom of a fraction by the same thing."""

    kind = "scale_fraction"
    by: str

    def was_made(self, old: Statement, new: Statement, known: ProvedSoFar) -> bool:
        factor = expression(self.by)
        return _written_parts(new).count(factor) == _written_parts(old).count(factor) + 2


class OverRepeats(Move):
    """Works out a mean, a variance or a covariance from what is assumed of the errors."""

    kind = "repeats"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        require(equation[0].func in (Mean, Var, Cov), "the left is no mean, variance or covariance")
        require(not known.unsolved_in(*equation), "a coefficient is used before it has been found")
        return ProvedLine(equation)


class VarianceOfSum(Move):
    """From u = ΣcᵢYᵢ to Var(u) = Σcᵢ²σ²/wᵢ."""

    kind = "variance_of_sum"

    def check(self, equation: Statement, known: ProvedSoFar) -> ProvedLine:
        result, formula = known.line(self.source).sides
        left, right = two_sides(equation)
        require(shape(left) == Var(shape(result)), "the left is not the variance of that line's left")
        sums = [part for part in parts_of(formula) if part.func == Sigma and part.has(Y)]
        require(len(sums) == 1, "that line is not one sum of the measured values")
        factor = shape(formula).xreplace({sums[0]: sums[0].args[0] / Y})
        variance = Sigma(factor**2 * NAMES["sigma"] ** 2 / known.model.weight)
        is_sum_of_variances = everywhere(right, constant_out) == everywhere(variance, constant_out)
        require(is_sum_of_variances, "the right is not the sum of the terms' variances")
        return ProvedLine(equation)

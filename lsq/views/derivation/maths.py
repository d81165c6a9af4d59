"""A step as blocks: its equations beside the student's numbers, its Σs to open, and its table of sums."""

from functools import cache

from sympy import Sum

from lsq.derivation.illustration import illustration
from lsq.derivation.latex.numbers import illustrated
from lsq.derivation.latex.sums import rows_of_sums, written_out
from lsq.derivation.latex.typeset import Typesetter, symbols
from lsq.derivation.prover.step import Step
from lsq.derivation.prover.symbolic_model import PLAIN, SymbolicModel
from lsq.derivation.prover.symbols import NAMES, Statement
from lsq.report.blocks import Equation, Fold, NumberTable, Tex
from lsq.session.visit import Visit
from lsq.views.board.preview import live_slots


def equations(visit: Visit, step: Step) -> list[Equation]:
    """Every operation of a step, with what it changed marked."""
    return [
        Equation(visit.say(f"rule.{move.rule}"), [symbols(equation, visit.notation, marks=True)])
        for move, equation in step.shown(opened=True)
    ]


def sigmas(visit: Visit, step: Step) -> Fold | None:
    """Each Σ on show, with the chosen one written out."""
    offered = {_name(sigma): sigma for sigma in step.sums(opened=False)}
    if not offered or not visit.work.shown.table.points.rows:
        return None
    choices = [(name, (Tex(symbols((sigma,), visit.notation, colour=False)),)) for name, sigma in offered.items()]
    fold = Fold(f"sigma-{step.name}", visit.say("step.open_sum"), choices, chosen=None, lines=[])
    if (chosen := visit.unfolded.get(fold.name, "")) in offered:
        rules = visit.say("step.sum_terms"), visit.say("step.sum_numbers")
        written = (in_numbers(visit, equation, step.model) for equation in written_out(offered[chosen], step.model))
        fold.chosen = chosen
        fold.lines = [Equation(rule, [tex] if tex else [], remark=why) for rule, (tex, why) in zip(rules, written)]
    return fold


def sums(visit: Visit, step: Step) -> NumberTable | None:
    typesetter = typesetter_for(visit, step.model)
    if not (typesetter and step.columns):
        return None
    try:
        headings, *rows = rows_of_sums(step.columns, typesetter)
    except ZeroDivisionError:  # The step's own equations say why.
        return None
    return NumberTable.of_sums(headings, rows)


@cache
def _name(sigma: Sum) -> str:
    return str(sigma.function)


def typesetter_for(visit: Visit, model: SymbolicModel) -> Typesetter | None:
    """Shared, so that each value is worked out once. None while there are no points."""
    shown, preferences = visit.work.shown, visit.work.preferences
    if not shown.table.points.rows:
        return None
    by_model: dict[SymbolicModel, Typesetter] = visit.cached((shown, preferences), lambda: {})
    if model not in by_model:
        numbers = illustrated(model, illustration(shown), shown.my_line)
        live = {} if model.is_weighted else live_slots()
        by_model[model] = Typesetter(numbers, visit.notation, preferences.fractions, shown.digits, live)
    return by_model[model]


def in_numbers(visit: Visit, equation: Statement, model: SymbolicModel = PLAIN) -> tuple[str, str]:
    """The LaTeX; or none, and the reason. While there are no points, neither."""
    typesetter = typesetter_for(visit, model)
    if not typesetter:
        return "", ""
    try:
        return typesetter.latex(equation), ""
    except ZeroDivisionError:
        if not typesetter.numbers.sums.sxx:
            return "", visit.say("step.no_spread_x")
        if equation[0].has(NAMES["shat"], NAMES["u1"], NAMES["u2"]):
            return "", visit.say("step.no_freedom")
        return "", visit.say("step.no_spread_y")

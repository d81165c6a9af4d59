"""A step to read: its main lines, each with its new symbols, the student's numbers and its "why?"."""

from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from lsq.core.line import LineFit
from lsq.core.rounding import show
from lsq.derivation.latex.markup import stacked
from lsq.derivation.latex.notation import Notation
from lsq.derivation.latex.typeset import symbols, with_limits
from lsq.derivation.prover.moves import CompleteSquare, Move
from lsq.derivation.prover.step import Step, StepLine
from lsq.derivation.prover.symbolic_model import SymbolicModel
from lsq.derivation.prover.symbols import Statement, first_name, statement
from lsq.locales import say
from lsq.report.blocks import Equation, Operation, Tex
from lsq.session.visit import Visit
from lsq.units.headings import split_unit
from lsq.views.derivation.marks import marks_of
from lsq.views.derivation.maths import in_numbers
from lsq.views.derivation.matrices import with_matrices

_SPOKEN_DIGITS = 3


def lines(visit: Visit, step: Step) -> list[Equation]:
    written: list[Equation] = []
    for step_line in step.lines:
        move, _ = step_line.shown[0]
        line = _with_numbers(visit, step_line, step.model)
        if move.name == "fitted_line":
            line.remark = _meaning(visit) or line.remark
        if any(line.remark == above.remark for above in written):  # A reason is given once.
            line.remark = ""
        written.append(line)
        if isinstance(move, CompleteSquare):
            written.append(_lower_bound(visit, move))
    return with_matrices(visit, step, written)


def marks(step: Step) -> list[list[str]]:
    """For each of `lines`, the marks of the picture that it is about."""
    named: list[list[str]] = []
    for line in step.lines:
        named.append(marks_of(line.caption))
        if isinstance(line.shown[0][0], CompleteSquare):
            named.append([])
    return named


def _with_numbers(visit: Visit, line: StepLine, model: SymbolicModel) -> Equation:
    rows = [in_numbers(visit, statement(move.numbers), model) for move, _ in line.shown if move.numbers]
    numbers = stacked((latex for latex, _ in rows if latex), gap="0.5em")
    remark = next((reason for _, reason in rows if reason), "")
    return replace(_in_symbols(line, visit.lang, visit.notation), numbers=numbers, remark=remark)


@cache
def _in_symbols(line: StepLine, lang: str, notation: Notation) -> Equation:
    """All of a line that is the same for every student."""

    def words(key: str) -> str:
        return say(lang, key, **notation.words)

    def printed(move: Move, equation: Statement) -> str:
        latex = symbols(equation, notation)
        return with_limits(latex) if move.limits else latex

    new = [text for move, _ in line.shown for text in move.introduces]
    glossary = [(Tex(symbols(statement(text), notation)), words(f"step.symbol_{first_name(text)}")) for text in new]
    why = [Operation(words(f"why.{line.caption}"))] if line.is_one_operation else []
    worked = line.asides if line.is_one_operation else line.operations + line.asides
    why += [Operation(words(f"rule.{move.rule}"), symbols(e, notation, marks=True)) for move, e in worked]
    equations = [printed(move, equation) for move, equation in line.shown]
    return Equation(words(f"rule.{line.caption}"), equations, glossary=glossary, why=why, braced=len(equations) > 1)


def _lower_bound(visit: Visit, move: CompleteSquare) -> Equation:
    """The inequality that completing the square has proved."""
    sides = first_name(move.text), move.least
    values = [in_numbers(visit, statement(f"val({side})"))[0] for side in sides]
    return Equation(
        visit.say("rule.lower_bound"),
        [r" \ge ".join(symbols(statement(side), visit.notation) for side in sides)],
        numbers=r" \ge ".join(values) if all(values) else "",
        why=[Operation(visit.say("why.lower_bound"))],
    )


def _meaning(visit: Visit) -> str:
    """What the slope says, in the words and units of the table's headings."""
    table = visit.work.shown.table
    fit = table.points.fit
    if not isinstance(fit, LineFit):
        return ""
    (x, x_unit), (y, y_unit) = (split_unit(table.column(role).name) for role in ("x", "y"))
    slope = fit.line.slope
    if not slope:
        return visit.say("step.meaning_level", x=x, y=y)
    key = "step.meaning_rises" if slope > 0 else "step.meaning_falls"
    return visit.say(key, x=x, y=y, run=_amount(visit, Fraction(1), x_unit), rise=_amount(visit, abs(slope), y_unit))


def _amount(visit: Visit, value: Fraction, unit: str) -> str:
    shown = show(value, _SPOKEN_DIGITS)
    # A unit such as 10⁶ km would run into the number.
    amount = f"{shown.text} × {unit}" if unit[:1].isdigit() else f"{shown.text} {unit}".strip()
    return amount if shown.exact else visit.say("step.about", amount=amount)

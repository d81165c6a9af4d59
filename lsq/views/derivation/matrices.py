"""The lines in matrices of the steps `matrix` and `descent`, and the words of their pictures."""

from collections.abc import Iterable, Sequence
from functools import cache

from sympy import MatrixExpr

from lsq.core.printing import rows_shown
from lsq.core.rounding import relation
from lsq.derivation import matrices
from lsq.derivation.latex.markup import listed, stacked
from lsq.derivation.latex.typeset import symbols
from lsq.derivation.matrices import ENTRIES, EQUATIONS, H, X, best, beta, ehat, gradient, y
from lsq.derivation.prover.step import Step
from lsq.derivation.prover.symbolic_model import PLAIN
from lsq.derivation.prover.symbols import expression, statement
from lsq.report.blocks import Equation, Operation
from lsq.session.visit import Visit
from lsq.views.derivation.maths import typesetter_for

_ROWS_SHOWN = 6
_PICTURE_WORDS = {
    "projection": ("name", "mine", "mean", "note", "no_fit"),
    "descent": ("rate", "run", "iteration", "already", "arrives", "crawls", "crawls_far", "diverges", "no_fit"),
}
_printed = cache(matrices.printed)


def with_matrices(visit: Visit, step: Step, recalled: list[Equation]) -> list[Equation]:
    """A step's lines, among those in matrices if it has any."""
    if step.name == "matrix":
        first, *others = _projection(_Writer(visit))
        return [first, *recalled, *others]
    return [*recalled, *_descent(_Writer(visit))] if step.name == "descent" else recalled


def picture_words(visit: Visit, step: Step) -> dict[str, str] | None:
    """Sent with the step, so that no other page carries them."""
    names = _PICTURE_WORDS.get(step.picture, ())
    return {name: visit.say(f"matrices.{step.picture}_{name}") for name in names} or None


def _bracketed(rows: Iterable[Iterable[str]]) -> str:
    return rf"\begin{{pmatrix}} {stacked(map(' & '.join, rows), gap='0.1em')} \end{{pmatrix}}"


class _Writer:
    """Matrices in the visit's notation and numbers."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.typesetter = typesetter_for(visit, PLAIN)
        self._has_said_why = False

    def name(self, expr: MatrixExpr) -> str:
        return _printed(expr, self.visit.notation.latex["S"])

    def equation(self, name: str) -> str:
        return " = ".join(map(self.name, EQUATIONS[name]))

    def scalar(self, text: str) -> str:
        return symbols(statement(text), self.visit.notation)

    def letters(self, expr: MatrixExpr) -> str:
        return _bracketed(map(self.scalar, row) for row in ENTRIES[expr])

    def entries(self, expr: MatrixExpr) -> str:
        return f"{self.name(expr)} = {self.letters(expr)}"

    def fill(self, template: str, *parts: MatrixExpr | str) -> str:
        """Each @ becomes a part in numbers, and = becomes ≈ if any was rounded. Empty if one has no value."""
        if not self.typesetter:
            return ""
        try:
            grids = [self._cells(part) for part in parts]
        except ZeroDivisionError:
            return ""
        is_exact = all(exact for grid in grids for row in grid for _, exact in row)
        filled = template.replace("=", relation(is_exact, latex=True))
        for part, grid in zip(parts, grids):
            rows = [[latex for latex, _ in row] for row in grid]
            filled = filled.replace("@", rows[0][0] if isinstance(part, str) else _bracketed(rows), 1)
        return filled

    def value(self, expr: MatrixExpr) -> str:
        return self.fill(f"{self.name(expr)} = @", expr)

    def _cells(self, part: MatrixExpr | str) -> list[list[tuple[str, bool]]]:
        assert self.typesetter
        entry = self.typesetter.entry
        if part not in (X, y):
            rows = ((part,),) if isinstance(part, str) else ENTRIES[part]
            return [[entry(expression(text)) for text in row] for row in rows]
        columns = ("1", "X") if part == X else ("Y",)
        return [
            [(r"\vdots", True) if row is None else entry(expression(text), row) for text in columns]
            for row in rows_shown(self.typesetter.numbers.sums.n, _ROWS_SHOWN)
        ]

    def line(self, key: str, shown: str, numbers: Sequence[str], working: Sequence[str]) -> Equation:
        """`working` has the symbols under each sentence of its "why?"."""
        say = self.visit.say
        why = [Operation(say(f"matrices.why_{key}_{k}"), latex) for k, latex in enumerate(working, 1)]
        lacks_numbers = bool(self.typesetter) and not all(numbers)
        remark = say("step.no_spread_x") if lacks_numbers and not self._has_said_why else ""
        self._has_said_why |= lacks_numbers
        return Equation(say(f"matrices.line_{key}"), [shown], stacked(filter(None, numbers)), remark, why=why)


def _projection(write: _Writer) -> list[Equation]:
    data = [latex for latex in (write.value(X), write.value(y)) if latex]
    squares, least = (write.scalar(text) for text in ("S", "Smin"))
    residuals, left_over = (write.name(vector.T * vector) for vector in (matrices.e, ehat))
    return [
        write.line("stack", write.equation("residuals"), [listed(data)], [write.entries(beta)]),
        write.line(
            "normal",
            write.equation("normal"),
            [write.fill(f"@ {write.letters(best)} = @", X.T * X, X.T * y)],
            [write.entries(X.T * X), write.entries(X.T * y)],
        ),
        write.line("solution", write.equation("solution"), [write.value(best)], [""]),
        write.line(
            "perpendicular",
            write.equation("perpendicular"),
            [write.fill(f"{write.letters(X.T * ehat)} = @", X.T * ehat)],
            [write.equation("best_residuals"), write.equation("difference"), ""],
        ),
        write.line(
            "nearest",
            write.equation("nearest"),
            [write.fill("@ = @ + @", "S", "Smin", "S - Smin")],
            [listed([f"{residuals} = {squares}", f"{left_over} = {least}"]), ""],
        ),
    ]


def _descent(write: _Writer) -> list[Equation]:
    largest, ratio = matrices.LARGEST_EIGENVALUE, write.name(matrices.largest / matrices.smallest)
    centred = matrices.CENTRED_EIGENVALUES
    in_letters = rf"\lambda = {', '.join(map(write.scalar, centred))}"
    return [
        write.line(
            "update",
            write.equation("update"),
            [write.fill(rf"{write.name(matrices.following)} = @ - \eta @", beta, gradient)],
            [listed([write.entries(beta), write.entries(gradient)]), ""],
        ),
        write.line(
            "limit",
            " < ".join(map(write.name, matrices.RATE_BOUNDS)),
            [write.fill(r"\frac{2}{@} = @", largest, matrices.RATE_LIMIT)],
            [
                stacked([write.equation("gradient"), write.equation("hessian"), write.entries(H)]),
                write.equation("error"),
                f"{write.name(matrices.largest)} = {write.scalar(largest)}",
            ],
        ),
        write.line("ratio", ratio, [write.fill(f"{ratio} = @", matrices.EIGENVALUE_RATIO)], ["", ""]),
        write.line("centre", in_letters, [write.fill(r"\lambda = @,\ @", *centred)], [""]),
        write.line(
            "end",
            " = ".join(map(write.name, matrices.AT_THE_BOTTOM)),
            [write.value(best)],
            [write.equation("gradient")],
        ),
    ]

"""The student's fit, with its checked equations and their printer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import TypeVar

from sympy import MatMul, MatrixSymbol, Symbol, latex

from lsq.core.fit import Fit
from lsq.core.formula.calculus import ZERO
from lsq.core.formula.tree import Node, name
from lsq.core.transforms import TRANSFORMS
from lsq.derivation.latex import formula_printer
from lsq.derivation.latex.notation import Notation
from lsq.derivation.problems.typed_model.derivation import ModelDerivation
from lsq.derivation.problems.typed_model.identities import MEASURED, IdentityChecker
from lsq.derivation.problems.typed_model.printer import ModelPrinter, elided
from lsq.locales import Say
from lsq.report.blocks import Tex, Words
from lsq.views.model.fitted import digits_of_each
from lsq.workspace.analysis import Analysis

T = TypeVar("T")
MAX_ROWS = 1000
"""For whatever is worked out point by point."""
_LETTER = "\0"


class DerivedFit:
    def __init__(self, analysis: Analysis, notation: Notation, say: Say) -> None:
        """Raises ProofError if a line of the derivation cannot be confirmed."""
        self._say, self.fit, self.has_board = say, analysis.fit, analysis.is_of_x_alone
        fit = self.fit
        self._is_typed, is_line = analysis.model.definition.is_typed, analysis.model.definition.is_line
        tree = _slope_first(fit.expression) if is_line and notation.slope_first else fit.expression
        self.equations = _equations(tree, tuple(fit.names), tuple(fit.variables), bool(fit.weights))
        self.digits = digits_of_each(fit)
        self.axes = [str(source.fitted) for source in analysis.sources]
        """The predictors' names, and then y's."""
        measured = _printer(fit, notation, is_line)
        changes = {
            letter: source.transform
            for letter, source in zip([*fit.variables, MEASURED.text], analysis.sources)
            if source.transform != "none"
        }
        self.printer = replace(
            measured,
            variables={x: written + ("'" if x in changes else "") for x, written in measured.variables.items()},
            response=measured.response + ("'" if MEASURED.text in changes else ""),
        )
        """A straightened variable has a prime."""
        self.labels = {x: axis for x, axis in zip(fit.variables, self.axes) if axis != x}
        """The column of each variable whose letter does not say."""
        self.renamings = [
            f"{self.printer.latex(name(letter))} = {measured.latex(TRANSFORMS[transform].of(letter))}"
            for letter, transform in changes.items()
        ]

    def say(self, key: str, /, **arguments: object) -> str:
        return self._say(key, **({"S": "χ²"} if self.fit.weights else {}), **arguments)

    def words(self, key: str, letter: str) -> Words:
        """A sentence with LaTeX in the place of its {letter}."""
        before, after = self.say(key, letter=_LETTER).split(_LETTER)
        return before, Tex(letter), after

    def shown(self, items: Sequence[T]) -> Sequence[T | None]:
        """Of one for each unknown: all, unless they follow a pattern and are many."""
        return items if self._is_typed else elided(items)

    @property
    def nonlinear(self) -> list[str]:
        """The unknowns that keep the model from being linear. Were they known, the rest would follow."""
        free = self.fit.linear_names
        return [unknown for unknown in self.equations.in_slopes if unknown not in free] or self.equations.in_slopes

    @property
    def matrix_form(self) -> str:
        """XᵀXβ = Xᵀy, where that is all there is to the model."""
        fit = self.fit
        if len(fit.names) == 1 or self.equations.fixed_part != ZERO:
            return ""
        return _matrix_form(bool(fit.weights))


@cache
def _matrix_form(is_weighted: bool) -> str:
    n, count = Symbol("n"), Symbol("k")
    design, y = MatrixSymbol("X", n, count), MatrixSymbol("y", n, 1)
    front = [design.T, MatrixSymbol("W", n, n)] if is_weighted else [design.T]
    sides = MatMul(*front, design, MatrixSymbol("beta", count, 1)), MatMul(*front, y)
    return " = ".join(latex(side, mat_symbol_style="bold") for side in sides).replace(r"\mathbf", r"\boldsymbol")


@lru_cache(maxsize=128)
def _equations(tree: Node, names: tuple[str, ...], variables: tuple[str, ...], is_weighted: bool) -> ModelDerivation:
    return ModelDerivation(IdentityChecker(tree, names, variables, is_weighted))


def _slope_first(line: Node) -> Node:
    return Node("add", line.parts[::-1]) if line.kind == "add" else line


def _printer(fit: Fit, notation: Notation, is_line: bool) -> ModelPrinter:
    """As on the board: a line has the letters of the ten steps."""
    squares = r"\chi^2" if fit.weights else notation.latex["S"]
    if is_line:
        unknowns = {"intercept": notation.latex["b1"], "slope": notation.latex["b2"]}
        return ModelPrinter(unknowns, {"x": notation.x}, notation.y, squares, {one: one for one in unknowns})
    unknowns = {unknown: formula_printer.parameter_latex(unknown) for unknown in fit.names}
    return ModelPrinter(unknowns, {x: formula_printer.variable_latex(x) for x in fit.variables}, "y", squares)

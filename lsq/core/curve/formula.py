"""A model as a student types it: y = f(x; θ)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lsq.core.curve.names import name_key, vocabulary_of
from lsq.core.curve.slips import refuse_slips
from lsq.core.errors import DataError, excerpt
from lsq.core.formula import MAX_LENGTH, FormulaError, Node, Vocabulary, read_expression
from lsq.core.formula.calculus import FUNCTIONS, WAVES, derivative
from lsq.core.formula.evaluation import Program
from lsq.core.formula.text import as_text
from lsq.core.formula.tokens import tokens
from lsq.core.formula.tree import call, name

MAX_PARAMETERS = 12
NAMED_CURVES = {
    "exponential": "A*exp(k*x)",
    "power": "A*x^n",
    "saturation": "V*x/(K + x)",
    "logistic": "L/(1 + exp(-k*(x - x0)))",
    "peak": "A*exp(-(x - mu)^2/(2*sigma^2)) + c",
    "sine": "A*sin(omega*x + phi) + c",
}
_STAND_INS = ("X", "t")
"""What people write for x, if the formula has no other variable."""
_CALL = re.compile(r"\b(?:(?:np|numpy|math|Math)\.)?(?P<word>[A-Za-z]\w*)(?=\()")


@dataclass(frozen=True)
class Curve:
    tree: Node
    names: tuple[str, ...]
    """The parameters, as they first appear. Greek ones are named in full."""
    variables: tuple[str, ...]

    @classmethod
    def read(cls, text: str, variables: Sequence[str] = ("x",), response: str = "y") -> "Curve":
        """Every letter that is not one of `variables` is a parameter. Raises FormulaError."""
        if len(text) > MAX_LENGTH:
            raise FormulaError("curve_long", text, MAX_LENGTH, len(text), limit=MAX_LENGTH)
        text = _in_plain_spelling(_right_side(text, variables, response), variables)
        vocabulary = vocabulary_of(text, variables)
        if not any(token.text in variables for token in tokens(text, vocabulary)):
            vocabulary = _with_stand_in(text, variables)
        typed = tokens(text, vocabulary)
        refuse_slips(text, typed, variables)
        tree = _with_exponentials(read_expression(text, vocabulary), variables)
        used = dict.fromkeys(node.text for node in tree.walk() if node.kind == "name" and node.text != "pi")
        names = tuple(letter for letter in used if letter not in variables)
        whole = text, typed[0].start, len(text)
        if len(names) == len(used):
            raise FormulaError("curve_no_variable", *whole, variables=", ".join(variables))
        if not names:
            raise FormulaError("curve_no_parameter", *whole)
        if len(names) > MAX_PARAMETERS:
            raise FormulaError("curve_parameters", *whole, count=len(names), limit=MAX_PARAMETERS)
        return cls(tree, names, tuple(variable for variable in variables if variable in used))

    def parameter(self, spelling: str) -> str:
        """The one of `names` that is meant: `tau1` by τ₁. Raises DataError if there is none."""
        for known in self.names:
            if name_key(known) == name_key(spelling):
                return known
        raise DataError("curve_start", name=excerpt(spelling), names=", ".join(self.names))

    @cached_property
    def formula(self) -> str:
        return as_text(self.tree)

    @cached_property
    def derivatives(self) -> list[Node]:
        """∂f/∂θ for each of `names`."""
        return [derivative(self.tree, parameter) for parameter in self.names]

    @cached_property
    def angles(self) -> list[Node]:
        """The argument of each wave."""
        return [node.parts[0] for node in self.tree.walk() if node.kind == "call" and node.text in WAVES]

    @cached_property
    def linear_names(self) -> tuple[str, ...]:
        """Parameters that the normal equations give together, once the others are fixed."""
        linear: list[str] = []
        for parameter, rate in zip(self.names, self.derivatives):
            if rate.names.isdisjoint([*linear, parameter]):
                linear.append(parameter)
        return tuple(linear)

    @property
    def is_linear(self) -> bool:
        return self.linear_names == self.names

    @property
    def is_all_terms(self) -> bool:
        """Whether each term of a linear formula has a parameter: `a*x + b`, but not `a*x + 1`."""
        return all(not term.names.isdisjoint(self.names) for term in self.tree.terms)

    @cached_property
    def program(self) -> Program:
        """Gives f, and then each derivative."""
        return Program([self.tree, *self.derivatives])


def _right_side(text: str, variables: Sequence[str], response: str) -> str:
    """With `y =` or `f(x) =` blanked, so that a slip is still found where it was typed."""
    left, sign, right = text.replace("＝", "=").partition("=")
    if not sign:
        return text
    vocabulary = vocabulary_of(left, [*variables, response])
    kinds = [token.kind for token in tokens(left, vocabulary)]
    is_name_or_nothing = kinds in (["name", "end"], ["end"])
    is_call = kinds[:2] == ["name", "("] and kinds[-2:] == [")", "end"]
    if not (is_name_or_nothing or is_call):
        raise FormulaError("curve_left_side", text, 0, len(left), y=response)
    return " " * len(left + sign) + right


def _in_plain_spelling(text: str, variables: Sequence[str]) -> str:
    """A program's `np.exp(` and a spreadsheet's `EXP(` as `exp(`. Every character keeps its place."""

    def plain(call: re.Match[str]) -> str:
        word = call["word"]
        is_product = word in ("Asin", "Acos", "Atan")
        is_function = word.lower() in FUNCTIONS and not is_product and word not in variables
        return (word.lower() if is_function else word).rjust(len(call[0]))

    return _CALL.sub(plain, text)


def _with_exponentials(node: Node, variables: Sequence[str]) -> Node:
    parts = tuple(_with_exponentials(part, variables) for part in node.parts)
    is_exponential = node.kind == "power" and parts[0] == name("e") and "e" not in variables
    return call("exp", parts[1]) if is_exponential else Node(node.kind, parts, node.text)


def _with_stand_in(text: str, variables: Sequence[str]) -> Vocabulary:
    vocabulary = vocabulary_of(text, [*variables, *_STAND_INS])
    used = {token.text for token in tokens(text, vocabulary)}
    stand_in = next((letter for letter in _STAND_INS if letter in used), _STAND_INS[0])
    return replace(vocabulary, names={**vocabulary.names, stand_in: "x" if "x" in variables else variables[0]})

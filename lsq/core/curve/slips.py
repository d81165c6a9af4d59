"""What the grammar would read in a model's formula, but perhaps not as it was meant."""

from collections.abc import Sequence
from itertools import takewhile

from lsq.core.curve.names import GREEK
from lsq.core.formula import FormulaError
from lsq.core.formula.calculus import FUNCTIONS, WAVES
from lsq.core.formula.tokens import Token


def refuse_slips(text: str, typed: Sequence[Token], variables: Sequence[str]) -> None:
    """Raises FormulaError at the first."""
    writes_products = any(token.kind == "*" for token in typed)
    for at, token in enumerate(typed[:-1]):
        written, rest = text[token.start : token.end], typed[at + 1 :]
        is_parameter = token.kind == "name" and token.text not in variables
        is_exponent = typed[at - 1].kind == "^"
        key, last = "", token
        if token.kind == "function" and token.text == "log":
            key = "formula_log"
        elif written in ("asin", "acos") and not writes_products:
            key = "curve_arc"
        elif token.kind == ",":
            key = "curve_comma"
        elif is_parameter and token.text == "y":
            key = "curve_response"
        elif is_parameter and written in ("Pi", "PI"):
            key = "curve_pi"
        elif is_parameter and _opens(rest[0]) and _looks_like_function(written):
            key = "curve_function"
        elif _is_index(typed[at:]):
            key = "typed_unexpected"
        elif token.kind == "function" and token.text in WAVES and (factors := _factors_of_bracket(rest, variables)):
            last = factors[-1]
            is_one_word = text[token.start : last.end].isalpha() and text[token.start : last.end].isascii()
            key = "curve_function" if is_one_word else "curve_ambiguous"
        elif _is_open_fraction(typed[at:], is_exponent):
            key, last = "curve_ambiguous", rest[1]
        if key:
            raise FormulaError(key, text, token.start, last.end)


def _opens(token: Token) -> bool:
    return token.kind == "(" and token.is_joined


def _looks_like_function(word: str) -> bool:
    if word.lower() in (*FUNCTIONS, "log", "lg"):
        return True
    is_symbol = word.rstrip("0123456789_") in GREEK.values() or "_" in word
    return len(word) > 2 and word.islower() and not is_symbol


def _is_index(typed: Sequence[Token]) -> bool:
    """As in p[0], which is no product."""
    return typed[0].text == "[" and typed[0].is_joined and [token.kind for token in typed[1:3]] == ["number", ")"]


def _factors_of_bracket(typed: Sequence[Token], variables: Sequence[str]) -> list[Token]:
    """The ω of `sin ω(t − t0)`, which may or may not be the whole argument."""
    factors = list(takewhile(lambda token: token.kind in ("name", "number") and token.text not in variables, typed))
    return factors if _opens(typed[len(factors)]) else []


def _is_open_fraction(typed: Sequence[Token], is_exponent: bool) -> bool:
    """The 1/2 of `1/2at²` and of `x^1/2`, but not the 2/2 of `x^2/2σ²`."""
    if [token.kind for token in typed[:3]] != ["number", "/", "number"]:
        return False
    if is_exponent:
        return typed[0].text == "1"
    return typed[3].kind == "name" and typed[3].is_joined

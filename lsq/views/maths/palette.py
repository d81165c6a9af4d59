"""The keys for a problem's mathematics, and how to type them without the keys."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from lsq.core.formula import Node, read_expression
from lsq.derivation.checker.letters import Letters, letters
from lsq.derivation.checker.verdicts import mark_sheet
from lsq.derivation.latex.formula_printer import GREEK_WORDS
from lsq.derivation.problem import Problem

_FIRST = ("S", "b1", "b2", "b3", "h1", "h2", "t2", "g1", "g2", "X", "Y", "Z", "Xbar", "Ybar", "Xbarw", "Ybarw", "Zbar")
"""Any other symbol follows these."""
_SIGNS = ["(", ")", "²", "/", "=", "+", "−"]
_NEEDED_BY = {
    "Σ": {"sum"},
    "∂": {"derivative"},
    "(": {"brackets", "sum", "call"},
    ")": {"brackets", "sum", "call"},
    "²": {"power"},
    "/": {"divide", "derivative"},
    "+": {"add"},
    "−": {"subtract", "negate"},
}
"""The kinds of node that each key writes."""
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_GREEK = GREEK_WORDS | {"β": "b", "ε": "eps"}


@dataclass(frozen=True)
class Palette:
    symbols: dict[str, str]
    """The key of each, by its name in the setting."""
    keys: list[str]
    """The browser adds the hat, the cursor keys and Delete."""
    typed: dict[str, str]
    """What to type for one key of each kind that a keyboard lacks."""


@lru_cache(maxsize=256)
def palette(problem: Problem, notation: str) -> Palette:
    """What the question and its model answer are written with, and the letters that any route may want."""
    shown, parts = letters(problem.setting, notation), _parts(problem)
    names = {part.text for part in parts if part.kind == "name"} & problem.setting.names | _always(problem)
    symbols = _symbols(names, shown)
    operators = {"Σ": "sum", "∂": "d"} if problem.setting.is_to_minimise else {"Σ": "sum"}
    keys = [*operators, *_functions(parts), *symbols.values(), *_SIGNS, *_rare_signs(parts)]
    keys += sorted({*"012", *_digits(parts)})
    return Palette(symbols, keys, _one_of_each_kind(list(symbols.values()), shown) | operators)


@lru_cache(maxsize=1024)
def keys_for(texts: tuple[str, ...], problem: Problem, notation: str) -> list[str]:
    """Just those that these expressions, which are in the default notation, are written with."""
    vocabulary = letters(problem.setting).vocabulary()
    parts = [part for text in texts for part in read_expression(text, vocabulary).walk()]
    kinds = {part.kind for part in parts}
    symbols = _symbols({part.text for part in parts if part.kind == "name"}, letters(problem.setting, notation))
    operators = [key for key, needed_by in _NEEDED_BY.items() if key not in _SIGNS and kinds & needed_by]
    signs = [key for key in _SIGNS if kinds & _NEEDED_BY.get(key, set())]
    return [*operators, *_functions(parts), *symbols.values(), *signs, *_rare_signs(parts), *sorted(_digits(parts))]


def _symbols(names: set[str], shown: Letters) -> dict[str, str]:
    ordered = [name for name in _FIRST if name in names] + sorted(names.difference(_FIRST), key=_order)
    return {name: _key(name, shown) for name in ordered}


def _functions(parts: list[Node]) -> list[str]:
    return [f"{name}(".replace("sqrt", "√") for name in sorted({part.text for part in parts if part.kind == "call"})]


def _rare_signs(parts: list[Node]) -> list[str]:
    has_two_arguments = any(part.kind == "call" and len(part.parts) > 1 for part in parts)
    has_other_power = any(part.kind == "power" and part.parts[1].bare.text != "2" for part in parts)
    return [key for key, is_needed in ((",", has_two_arguments), ("^", has_other_power)) if is_needed]


def _digits(parts: list[Node]) -> set[str]:
    """A square has a key of its own."""
    exponents = [part.parts[1].bare.text for part in parts if part.kind == "power"]
    numbers = Counter(part.text for part in parts if part.kind == "number") - Counter({"2": exponents.count("2")})
    return {*"".join(numbers)}


def _order(name: str) -> tuple[bool, str]:
    return name not in ("Yhat", "e", "ehat"), name


def _parts(problem: Problem) -> list[Node]:
    lines = mark_sheet([(text, "beta") for text in (*problem.given, *problem.model_answer)], problem).lines
    return [part for line in lines for chain in line.written for member in chain for part in member.walk()]


def _always(problem: Problem) -> set[str]:
    setting = problem.setting
    names = {"n", "Y", "Yhat", setting.synonyms.get("e", "e")}
    names |= setting.inputs_of(setting.definitions["Yhat"]) & {"X"}
    means = {"Xbarw", "Ybarw"} & setting.names or {"Xbar", "Ybar"} & setting.names
    return names if len(setting.to_derive) == 1 else names | means


def _key(name: str, shown: Letters) -> str:
    others = {"epsbar": "ε\u0304", "Smin": f"{shown.notation.squares}min"}
    others |= {f"{mean}w": f"{shown.printed.get(mean)}w" for mean in ("Xbar", "Ybar")}
    return shown.printed.get(name) or others.get(name, name)


def _one_of_each_kind(keys: list[str], shown: Letters) -> dict[str, str]:
    """A kind is a Greek letter or an accent."""
    typed: dict[str, str] = {}
    seen: set[str] = set()
    for key in keys:
        characters = unicodedata.normalize("NFKD", key.removesuffix("ᵢ"))
        kinds = {one for one in characters if not one.isascii()}
        if kinds - seen:
            greek = GREEK_WORDS if shown.setting.is_typed_model else _GREEK
            plain = "".join(greek.get(one, _ACCENTS.get(one, one)) for one in characters)
            typed[key] = re.sub("(hat|tilde)([0-9]+)", r"\2\1", plain)
        seen |= kinds
    return typed

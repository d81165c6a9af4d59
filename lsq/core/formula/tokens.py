"""Typed text as tokens, each of which remembers where it was typed.

Full-width characters, subscripts, superscripts, accents and the commonest LaTeX are first brought to one spelling:
`β̂₁`, `\\hat{\\beta}_1` and `ｂｅｔａ１ｈａｔ` differ only in where the vocabulary finds the hat.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from lsq.core.caching import cached_property
from lsq.core.errors import DataError, excerpt
from lsq.core.numbers import LONG_VOWEL

MAX_LENGTH = 400
MAX_TOKENS = 160
MAX_LINES = 80
"""Of a sheet of formulas."""

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_ALIKE = {
    **dict.fromkeys("−–—‐‑ー", "-"),
    **dict.fromkeys("×·⋅∙・∗", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("⇒⇔→⟹⟺∴、", ";"),
    **dict.fromkeys("\u0304\u0305¯‾￣", "bar"),
    **{"\u0302": "hat", "∑": "Σ", "。": ".", "「": "[", "」": "]", "′": "'", "’": "'", "\u200b": "", "$": ""},
}
_SYMBOL = r"(?:beta|gamma|sigma|(?:var)?epsilon|[^\W\d_])"
_INDEXED = _SYMBOL + "(?:_?[0-9i])?"
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_POWER_OF_TEN = r"10\^(?:[({][-+]?[0-9]+[)}]|[-+]?[0-9]+(?![.0-9]))"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:left|right|[,;! ])", " "),
        (r"\\(?:cdot|times)", "*"),
        (r"\\partial ?", "∂"),
        (r"\\sum", "Σ"),
        (r"\\(?:mathrm|mathbb|operatorname|text)\{(\w+)\}", r" \1"),
        (r"\\overline", r"\\bar"),
        (r"\\wide(hat|tilde)", r"\\\1"),
        (rf"\\(bar|hat|tilde)[ \\]+({_SYMBOL})", r"\\\1{\2}"),
        (r"\\bar(?=\{(?!\w\}))", " mean"),
        (r"\\", ""),
        (r"(Σ|sum)_?[{(]?i ?= ?1[})]?\^[{(]?[nN](?:(?<=[{(][nN])[})])?", r"\1"),
        (r"(Σ|sum)_?(?:i|\{i\})", r"\1"),
        (r"_\{(\w+)\}", r"_\1"),
        (r"log_(?=[0-9])", "log"),
        (r"(?<![^\W\d])(?<![^\W\d]\d)(bar|hat)\((" + _INDEXED + r")\)", r"\2\1"),
        (r"(bar|hat|tilde)\{(" + _INDEXED + r")\}", r"\2\1"),
        (r"\*\*", "^"),
        (rf"(?<![\w.^])({_NUMBER.pattern}) ?[xX] ?({_POWER_OF_TEN})", r"(\1*\2)"),  # The x of 3x10^8 is a times sign.
        (r"(?<![0-9])([0-9])⁄([0-9])(?![0-9])", r"(\1/\2)"),  # What ½ has become.
        (r"<?=>", ";"),
        (r"[.,;\s]+$", ""),
    )
]
_SCIENTIFIC = re.compile(_NUMBER.pattern + r"(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?")
_TEN_TO = r"10\^(?:[({]([-+]?[0-9]{1,2})[)}]|([-+]?[0-9]{1,2})(?![.0-9]))(?! *\^)"
_TIMES_TEN = re.compile(rf"({_NUMBER.pattern}) *\* *{_TEN_TO}")
_POWERS_WITH_UNITS = (re.compile(f"(){_TEN_TO}"), re.compile(rf"\({_TIMES_TEN.pattern}\)"))
_UNIT = re.compile(r" *\[ *(1|(?:1/|10\^|[^]\d\s[(+-])[^][+]*?) *\]")
_NEGATIVE_POWER = re.compile(r"\^[({]?-|(?:[^\W\d][ *][^\W\d]+|\b(?:s|min|cm|mol))-(?=[1-4]\b)|-[1-4][ *]\w+-")
_INDEX = re.compile(r"(?:(?<=_)|(?<=_[{(]))[ijk]|[ᵢⱼₖ]")
_WORD = re.compile(r"\w+")
_SIGNS = {**{sign: sign for sign in "+-*/^=,;"}, **dict.fromkeys("([{", "("), **dict.fromkeys(")]}", ")")}
_CALCULUS = {"Σ": "Σ", "sum": "sum", "Sum": "sum", "SUM": "sum", "∂": "∂", "d": "∂", "diff": "∂"}
_CALCULUS |= dict.fromkeys(("mean", "bar"), "mean")


class FormulaError(DataError):
    """A slip in typed mathematics, at `text[start:end]`."""

    def __init__(self, key: str, text: str, start: int, end: int, **arguments: object) -> None:
        super().__init__(key, text=excerpt(text[start:end]), **arguments)
        self.start, self.end = start, end


class FormulaQuestion(FormulaError):
    """Typed mathematics that may not mean what it says. The student answers by choosing one of `offers`.

    Each offer is the whole of `text`, rewritten so that it has one reading. The likeliest comes first.
    """

    def __init__(self, key: str, text: str, start: int, end: int, offers: Sequence[str], **arguments: object) -> None:
        super().__init__(key, text, start, end, **arguments)
        self.offers = tuple(offers)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    names: Mapping[str, str]
    """The name that each spelling stands for. Underscores in what is typed are ignored."""
    functions: Mapping[str, str] = field(default_factory=dict)
    """The same for functions. √ is `sqrt`."""
    per_point: frozenset[str] = frozenset()
    """The names that a Σ runs over. If there are any, Σ, ∂ and means are read, `n` counts the points,
    and `2e-1` is not a number."""
    has_units: bool = False
    """Whether `9.8[m/s^2]` is a number with a unit, and `1.6*10^-19` one number."""

    @cached_property
    def words(self) -> dict[str, tuple[str, str]]:
        """The kind and text of the token that each plain spelling gives."""
        words = {"frac": ("frac", "")} | {
            spelling: (kind, "") for spelling, kind in _CALCULUS.items() if self.per_point
        }
        words |= {spelling: ("name", name) for spelling, name in self.names.items()}
        words |= {spelling: ("function", name) for spelling, name in self.functions.items()}
        if "sqrt" in self.functions:
            words["√"] = words["sqrt"]
        return {_plain_word(spelling): word for spelling, word in words.items()}

    @cached_property
    def longest(self) -> int:
        """With room for underscores."""
        return max(map(len, self.words)) + 2


class Token(NamedTuple):
    kind: str
    """`number`, `name`, `function`, `frac`, `sum`, `mean`, `end`, or the sign itself."""
    text: str
    start: int
    end: int
    is_joined: bool
    """No space comes before it."""
    unit: str = ""


def tokens(text: str, vocabulary: Vocabulary) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise FormulaError("typed_long", text, MAX_LENGTH, len(text))
    found = list(_scan(text, vocabulary))
    if len(found) > MAX_TOKENS:
        raise FormulaError("typed_long", text, found[MAX_TOKENS].start, len(text))
    return [*found, Token("end", "", len(text), len(text), False)]


def respelled(text: str, vocabulary: Vocabulary, spellings: Mapping[str, str]) -> str:
    """The same formula, with some names in other letters."""
    for token in reversed(tokens(text, vocabulary)):
        if token.kind == "name" and token.text in spellings:
            text = text[: token.start] + spellings[token.text] + text[token.end :]
    return text


def plain_text(text: str) -> str:
    """In the one spelling that is scanned."""
    return _normalised(text)[0]


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    parts = character if character in _ALIKE else unicodedata.normalize("NFD", character)
    if unicodedata.east_asian_width(character) == "W":  # Kana keep their voicing marks.
        parts = character
    narrow = (part if part in _ALIKE else unicodedata.normalize("NFKC", part) for part in parts)
    return "".join(_ALIKE.get(part, part) for part in narrow)


def _characters(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each in its one spelling, and where it was. A run of superscripts counts as one."""
    for match in re.finditer(f"(?P<raised>[{_RAISED}]+)|(?P<vowel>{LONG_VOWEL})|.", text, re.DOTALL):
        piece = "ー" if match["vowel"] else "".join(map(_plain, match[0]))
        yield f"^({piece})" if match["raised"] else piece, match.span()


@lru_cache(maxsize=1024)
def _plain_word(spelling: str) -> str:
    return "".join(piece for piece, _ in _characters(spelling)).replace("_", "")


def _normalised(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The text in one spelling, and the stretch of the original that each of its characters came from."""
    plain, spans = "", []
    for piece, span in _characters(text):
        plain += piece
        spans += [span] * len(piece)
    for pattern, replacement in _REWRITES:
        for match in reversed(list(pattern.finditer(plain))):
            piece, (start, end) = match.expand(replacement), match.span()
            plain = plain[:start] + piece + plain[end:]
            spans[start:end] = [(spans[start][0], spans[end - 1][1])] * len(piece)
    return plain, spans


def _indexed_by_i(text: str) -> str:
    """One index is as good as another. Two on a line may mean a double sum, which is left unreadable."""
    indexes = set(map(_plain, _INDEX.findall(text)))
    return _INDEX.sub("i", text) if len(indexes) == 1 else text


def _scan(text: str, vocabulary: Vocabulary) -> Iterator[Token]:
    plain, spans = _normalised(_indexed_by_i(text) if vocabulary.per_point else text)
    at, before, operator = 0, "", ""
    run: Counter[str] = Counter()
    while at < len(plain):
        if plain[at].isspace():
            at, before = at + 1, ""
            continue
        kind, meaning, end = _token_at(plain, at, vocabulary)
        unit = ""
        if vocabulary.has_units and (quantity := _quantity_at(plain, at, operator)):
            kind, (meaning, end, bracket) = "number", quantity
            unit = text[spans[bracket.start(1)][0] : spans[bracket.end(1) - 1][1]] if bracket else ""
        if before != "name":
            run.clear()
        run[meaning] += 1
        # `x2` may be x², 2x or another notation's letter; and `banana` is no product, though a, b and n are names.
        has_stray_index = kind == "name" and (plain[end : end + 1].isdigit() or plain[end : end + 1] == "_")
        if not kind or has_stray_index or (kind == "name" and run[meaning] > 2):
            word = next((w for w in _WORD.finditer(plain) if w.start() <= at < w.end()), None)
            first, last = word.span() if word else (at, at + 1)
            key = "typed_inequality" if plain[at] in "<>≤≥≦≧≠≈" else "typed_unknown"
            key = "typed_degrees" if plain[at] == "°" else key
            raise FormulaError(key, text, spans[first][0], spans[last - 1][1])
        yield Token(kind, meaning, spans[at][0], spans[end - 1][1], bool(before), unit)
        at, before, operator = end, kind, operator if kind == "-" else kind


def _quantity_at(plain: str, at: int, after: str) -> tuple[str, int, re.Match[str] | None] | None:
    """A number's digits with any power of ten, where it ends, and its unit. `after` is the kind of token before it."""
    is_free = after not in ("/", "^", "function")
    power = _TIMES_TEN.match(plain, at) if is_free else None
    for pattern in _POWERS_WITH_UNITS if after not in ("^", "function") else ():
        if (found := pattern.match(plain, at)) and _unit_at(plain, found.end()):
            power = found
    if not (digits := power or _SCIENTIFIC.match(plain, at)):
        return None
    unit = _unit_at(plain, digits.end())
    return f"{power[1] or 1}e{power[2] or power[3]}" if power else digits[0], (unit or digits).end(), unit


def _unit_at(plain: str, at: int) -> re.Match[str] | None:
    """Square brackets that hold a sum, a difference or a function are only brackets."""
    found = _UNIT.match(plain, at)
    return found if found and not re.search(r"[-|,]|[^\W\d]\(", _NEGATIVE_POWER.sub("", found[1])) else None


def _token_at(plain: str, at: int, vocabulary: Vocabulary) -> tuple[str, str, int]:
    """Its kind, its text and where it ends. The kind is empty if there is no such token."""
    if plain[at] in _SIGNS:
        return _SIGNS[plain[at]], plain[at], at + 1
    if plain[at] == "|" and "abs" in vocabulary.functions:
        return "|", "|", at + 1
    if digits := (_NUMBER if vocabulary.per_point else _SCIENTIFIC).match(plain, at):
        return "number", digits[0], digits.end()
    for end in range(min(len(plain), at + vocabulary.longest), at, -1):
        spelling = plain[at:end]
        if spelling == spelling.strip("_") and (word := vocabulary.words.get(spelling.replace("_", ""))):
            return *word, end
    return "", "", at

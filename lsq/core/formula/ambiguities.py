"""What the grammar would read, but perhaps not as it was meant.

Each rule looks at one token, and gives the ways to write that place with one reading: the likeliest first, and the
literal one last. To add a rule, write a method of `_Rules`, and list it in `first`.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from lsq.core.caching import cached_property
from lsq.core.formula.calculus import EXTREMES, FUNCTIONS, WAVES
from lsq.core.formula.names import GREEK, letters_of
from lsq.core.formula.reader import Reader
from lsq.core.formula.tokens import FormulaError, Token, plain_text
from lsq.core.formula.tree import name

_MISREAD_LOGARITHM = re.compile(r"(?:In|(?<![\w.])1n|[I1]og|[lI1]0g|\blg)(?P<base>10|2)?")
_SHORT_UNITS = ("m", "mm", "nm", "h", "g", "kg", "L", "K", "M", "F", "V", "N", "J")
_EXPONENTIAL_END = re.compile(r"(?:[^\W\d_]_?\d*)?e")


class Ambiguity(NamedTuple):
    key: str
    start: int
    end: int
    readings: list[str]
    """The whole text, rewritten."""


def first_ambiguity(text: str, reader: Reader, known: Collection[str], has_quantity_e: bool) -> Ambiguity | None:
    return _Rules(text, reader, known, has_quantity_e).first()


@dataclass
class _Rules:
    text: str
    reader: Reader
    known: Collection[str]
    has_quantity_e: bool

    def first(self) -> Ambiguity | None:
        rules = (
            self.logarithm,
            self.misread_logarithm,
            self.inverse_wave,
            self.decimal_comma,
            self.capital_pi,
            self.misspelled_exponential,
            self.unknown_function,
            self.lost_power,
            self.minus_as_vowel,
            self.joined_names,
            self.split_name,
            self.open_exponent,
            self.open_angle,
            self.open_fraction,
            self.open_power_of_ten,
            self.unit_or_difference,
            self.index,
        )
        return next(
            (ambiguity for rule in rules for at in range(len(self.tokens) - 1) if (ambiguity := rule(at))), None
        )

    @property
    def tokens(self) -> list[Token]:
        return self.reader.tokens

    @cached_property
    def names(self) -> list[str]:
        return [token.text for token in self.tokens if token.kind == "name"]

    def kinds(self, at: int, count: int) -> list[str]:
        return [token.kind for token in self.tokens[at : at + count]]

    def written(self, first: int, last: int | None = None) -> str:
        return self.text[self.tokens[first].start : self.tokens[first if last is None else last].end]

    def is_new(self, at: int) -> bool:
        return self.tokens[at].kind == "name" and self.tokens[at].text not in (*self.known, "pi")

    def has_known(self, first: int, last: int) -> bool:
        return any(token.kind == "name" and token.text in self.known for token in self.tokens[first : last + 1])

    def opens(self, at: int) -> bool:
        return self.tokens[at].kind == "(" and self.tokens[at].is_joined

    def last_of(self, at: int, read: Callable[[], object]) -> int:
        """The last token that the grammar takes, from this one on. If it takes none, that is the one before."""
        self.reader.move_to(at)
        try:
            read()
        except FormulaError:
            return at - 1
        return self.reader.at - 1

    def last_factor(self, last: int) -> int:
        """How far the product that has reached `last` goes on, short of any function or other exponential."""
        while True:
            at = last + 1 + (self.tokens[last + 1].kind in ("*", "/"))
            is_exponential = self.tokens[at].text == "e" and self.tokens[at + 1].kind == "^"
            is_factor = self.tokens[at].kind in ("name", "number", "(") and not is_exponential
            if not is_factor or (end := self.last_of(at, self.reader.power)) < at:
                return last
            last = end

    def ambiguity(self, key: str, first: int, last: int, *pieces: str) -> Ambiguity:
        return self.ambiguity_in(key, self.tokens[first].start, self.tokens[last].end, *pieces)

    def ambiguity_in(self, key: str, start: int, end: int, *pieces: str) -> Ambiguity:
        return Ambiguity(key, start, end, [self.text[:start] + piece + self.text[end:] for piece in pieces])

    def logarithm(self, at: int) -> Ambiguity | None:
        is_bare = self.tokens[at][:2] == ("function", "log")
        return self.ambiguity("formula_log", at, at, "ln", "log10") if is_bare else None

    def misread_logarithm(self, at: int) -> Ambiguity | None:
        """`In(x)`, `1n(x)`, `l0g x`."""
        token = self.tokens[at]
        found = _MISREAD_LOGARITHM.search(self.text, token.start)
        if not found or found.start() >= token.end or token.text in self.known:
            return None
        rest = self.text[found.end() :].lstrip()
        if not rest.startswith("(") and re.split(r"\W", rest)[0] not in self.known:
            return None
        meant = "ln" if found[0].endswith("n") else "log10" if found[0] == "lg" else f"log{found['base'] or ''}"
        return self.ambiguity_in("formula_function", *found.span(), meant, f"{found[0]}*")

    def inverse_wave(self, at: int) -> Ambiguity | None:
        """`asin(bx)`, which may be a times the sine; and `sin^-1(x)`."""
        word = self.written(at)
        if word in ("asin", "acos") and all(token.kind != "*" for token in self.tokens):
            may_be_product = "a" in self.known or any(map(self.is_new, range(len(self.tokens))))
            return self.ambiguity("formula_arc", at, at, f"a*{word[1:]}", f"arc{word[1:]}") if may_be_product else None
        if word in WAVES and self.tokens[at + 1].kind == "^":
            last = self.last_of(at + 2, lambda: self.reader.accept("-") and self.reader.accept("number"))
            last = last if last > at + 1 else self.last_of(at + 2, self.reader.primary)
            if plain_text(self.written(at + 1, last)).strip("^(){}") == "-1":
                return self.ambiguity("formula_inverse", at, last, f"arc{word}")
        return None

    def decimal_comma(self, at: int) -> Ambiguity | None:
        if self.tokens[at].kind != "," or self.separates_arguments(at):
            return None
        is_in_number = self.tokens[at - 1].kind == self.tokens[at + 1].kind == "number"
        may_mark_thousands = is_in_number and len(self.tokens[at + 1].text) == 3 and self.tokens[at - 1].text != "0"
        return self.ambiguity("formula_comma", at, at, *["."] * is_in_number, *[""] * may_mark_thousands)

    def separates_arguments(self, comma: int) -> bool:
        depth = 0
        for at in reversed(range(comma)):
            depth += {"(": 1, ")": -1}.get(self.tokens[at].kind, 0)
            if depth == 1:
                return self.tokens[at - 1].text.endswith(EXTREMES)
        return False

    def capital_pi(self, at: int) -> Ambiguity | None:
        word = self.written(at)
        if not self.is_new(at) or word not in ("Pi", "PI"):
            return None
        if self.kinds(at + 1, 2) == ["(", ")"]:
            return self.ambiguity("formula_pi", at, at + 2, "pi")
        return self.ambiguity("formula_pi", at, at, "pi", f"P_{word[1]}")

    def misspelled_exponential(self, at: int) -> Ambiguity | None:
        """`exp^(kx)`, `E^(kx)`, `Ae(-kt)`, `Ae-kt`."""
        word, after = self.written(at), self.tokens[at + 1]
        if word == "exp" and after.kind == "^" and self.tokens[at + 2].kind != "number":
            return self.ambiguity("formula_exponential", at, at, "e")
        if not self.is_new(at):
            return None
        if word.endswith("E") and _EXPONENTIAL_END.fullmatch(word[:-1] + "e") and self.has_known_exponent(at):
            return self.ambiguity("formula_exponential", at, at, f"{word[:-1]}e", f"({word})")
        if not (_EXPONENTIAL_END.fullmatch(word) and after.is_joined):
            return None
        base = f"{word[:-1]}*e".lstrip("*")
        if self.kinds(at + 1, 2) == ["(", "-"]:
            return self.ambiguity("formula_exponential", at, at, f"{base}^", f"{word}*")
        if after.kind == "-" and (last := self.last_factor(at + 1)) > at + 2 and self.has_known(at + 2, last):
            rest = self.written(at + 2, last)
            return self.ambiguity("formula_exponential", at, last, f"{base}^(-{rest})", f"{word} - {rest}")
        return None

    def has_known_exponent(self, at: int) -> bool:
        if self.tokens[at + 1].kind != "^":
            return False
        return self.has_known(at + 2, self.last_of(at + 2, lambda: self.reader.exponent(name("e"))))

    def unknown_function(self, at: int) -> Ambiguity | None:
        """`sqr(x)`, and a function that is joined to its factor, as in `Aerf(x)`."""
        word = self.written(at)
        if not (self.is_new(at) and self.opens(at + 1)):
            return None
        self.reader.move_to(at + 1)
        endings = "max|min" if self.reader.holds_a_comma() else "erf|exp|sin|cos|tan|ln|sqrt"
        if joined := re.fullmatch(f"(.+)({endings})", word, re.IGNORECASE):
            return self.ambiguity("formula_function", at, at, f"{joined[1]}*{joined[2].lower()}", f"{word}*")
        if word in EXTREMES:
            return self.ambiguity("formula_two_values", at, at, f"{word}*")
        is_symbol = word.rstrip("0123456789_") in GREEK.values() or "_" in word or word.endswith(EXTREMES)
        is_other_function = word.startswith(tuple({*FUNCTIONS, "log"} - {*EXTREMES}))  # As erfc and log_3 are.
        if is_other_function or (len(word) > 2 and word.islower() and not is_symbol):
            nearest = [] if is_other_function else get_close_matches(word, FUNCTIONS, 1)
            return self.ambiguity("formula_function", at, at, *nearest, f"{word}*")
        return None

    def lost_power(self, at: int) -> Ambiguity | None:
        """`ax2` and `(x - c)2`, as a pasted square arrives. Beside x1, x2 is a name."""
        word, after = self.written(at), self.tokens[at + 1]
        if self.tokens[at].kind == ")" and after.is_joined and self.written(at + 1) in ("2", "3"):
            return self.ambiguity("formula_power", at + 1, at + 1, f"^{after.text}", f"*{after.text}")
        stem, digit = word[:-1], word[-1:]
        if not (self.is_new(at) and stem.isalpha() and digit in "23456789") or f"{stem}1" in self.names:
            return None
        if letters_of(stem, self.known)[-1] not in self.known or (len(stem) > 2 and stem not in self.known):
            return None
        return self.ambiguity("formula_power", at, at, f"{stem}^{digit}", _as_one_name(word))

    def minus_as_vowel(self, at: int) -> Ambiguity | None:
        """グラムー1, where グラム is known."""
        word = self.written(at)
        first, vowel, rest = word.rpartition("ー")
        if not (self.is_new(at) and vowel and first in self.known):
            return None
        return self.ambiguity("formula_minus", at, at, f"{first}-{rest}", _as_one_name(word))

    def joined_names(self, at: int) -> Ambiguity | None:
        """One new name that looks like a product: `ab^x`, `VmaxS`, `mgh`."""
        word = plain_text(self.written(at))
        if not self.is_new(at) or "{" in self.written(at) or not (factors := self.factors_of(word, at)):
            return None
        product = "*".join(factors)
        is_bound = self.tokens[at - 1].kind in ("/", "^", "function") or self.kinds(max(at - 2, 0), 2) == ["^", "-"]
        return self.ambiguity("formula_joined", at, at, f"({product})" if is_bound else product, _as_one_name(word))

    def factors_of(self, word: str, at: int) -> list[str]:
        letters = letters_of(word.replace("_", ""), self.known)
        is_plain_subscript = "_" in word and not re.search("_[a-z]+[A-Z]|max.|min.", word)
        if len(letters) < 2 or is_plain_subscript or not all(letter[0].isalpha() for letter in letters):
            return []
        first, last = letters[0], letters[-1]
        stem, rest = word.removesuffix(last), word.removeprefix(first)
        lacks_known = not self.has_known(0, len(self.tokens))
        if last in self.known and not word.endswith("max"):
            has_no_vowel = not re.search("[aeiouy_]", stem[1:]) and stem.isascii()
            if has_no_vowel:
                return letters if stem.islower() else [stem, last]
            is_set_off = stem.endswith(EXTREMES) or (stem[-1].islower() and last[0].isupper())
            if is_set_off or (lacks_known and len(stem) < 3):
                return [stem, last]
        if first in self.known and first not in self.names:
            is_pair = len(letters) == 2 and (lacks_known or (word.isupper() and word.isalpha()))
            if is_pair:
                return letters
        has_capitals = first.islower() and rest.isupper() and (len(rest) > 1 or first in GREEK)
        if first == "π" or (first in self.known and (has_capitals or (len(rest) > 2 and rest.istitle()))):
            return [first, rest]
        is_raised_pair = len(letters) == 2 and self.has_known_exponent(at)
        return letters if is_raised_pair or set(letters) <= set(self.names) - set(self.known) else []

    def split_name(self, at: int) -> Ambiguity | None:
        """`(x - x0)/dx` and `vt*t`, which as products would have their variable twice."""
        variable = self.tokens[at + 1]
        if not (self.is_new(at) and variable.is_joined and self.has_known(at + 1, at + 1)):
            return None
        is_divisor = at > 0 and self.tokens[at - 1].kind == "/" and self.tokens[at + 2].kind not in ("name", "^")
        others = self.term_before(at - 1) if is_divisor else self.tokens[at + 3 : at + 4]
        if not (is_divisor or self.tokens[at + 2].kind == "*") or variable[:2] not in [one[:2] for one in others]:
            return None
        word, product = self.written(at, at + 1), f"{self.written(at)}*{self.written(at + 1)}"
        ambiguity = self.ambiguity("formula_joined", at, at + 1, f"({product})" if is_divisor else product)
        everywhere = re.sub(rf"(?<![^\W\d]){re.escape(word)}(?!\w)", lambda _: _as_one_name(word), self.text)
        return ambiguity._replace(readings=[everywhere, *ambiguity.readings])

    def term_before(self, end: int) -> list[Token]:
        depth = 0
        for at in reversed(range(end)):
            depth += {")": 1, "(": -1}.get(self.tokens[at].kind, 0)
            if depth < 0 or (depth == 0 and self.tokens[at].kind in ("+", "-", ",")):
                return self.tokens[at + 1 : end]
        return self.tokens[:end]

    def open_exponent(self, at: int) -> Ambiguity | None:
        """`e^-k*t` and `e^t/tau`, whose exponent may or may not go on."""
        base = self.tokens[at]
        if self.tokens[at + 1].kind != "^" or self.tokens[at + 2].kind == "(":
            return None
        is_negative, is_e = self.tokens[at + 2].kind == "-", base[:2] == ("name", "e")
        if not (is_e or (base.kind == "number" and is_negative)):
            return None
        last = self.last_of(at + 2, lambda: self.reader.exponent(name(base.text)))
        if last < at + 2 or (end := self.last_factor(last)) == last:
            return None
        is_number = all(token.kind != "name" for token in self.tokens[at + 2 : last + 1])
        if is_number and (self.has_quantity_e or not is_e):
            return None
        lacks_its_variable = self.has_known(last + 1, end) and not self.has_known(at + 2, last)
        may_lack_its_rate = is_e and (self.tokens[last + 1].kind == "/" or (is_negative and last == at + 3))
        if not (lacks_its_variable or (may_lack_its_rate and not self.has_known(last + 1, end))):
            return None
        return self.bracketed(at + 2, last, end)

    def open_angle(self, at: int) -> Ambiguity | None:
        """`sin ω(t − t0)` and `sin w*t`."""
        if self.tokens[at].kind != "function" or self.tokens[at].text not in WAVES:
            return None
        if self.tokens[at + 1].kind not in ("name", "number"):
            return None
        last = self.last_of(at + 1, self.reader.argument)
        if last <= at or self.has_known(at + 1, last) or self.tokens[last + 1].kind == "/":
            return None
        end = self.last_factor(last)
        return self.bracketed(at + 1, last, end) if self.has_known(last + 1, end) else None

    def bracketed(self, first: int, last: int, end: int) -> Ambiguity:
        """Brackets as far as `end`, or only as far as `last`."""
        short, whole = self.written(first, last), self.written(first, end)
        return self.ambiguity("formula_ambiguous", first, end, f"({whole})", f"({short}){whole[len(short) :]}")

    def open_fraction(self, at: int) -> Ambiguity | None:
        """`1/2at²`, `a/2t`, `(u + v)/2t` and `x^1/2`, but not the 2/2 of `x^2/2σ²`."""
        kinds = self.kinds(at, 4)
        is_fraction = kinds[0] in ("number", "name", ")") and kinds[1:3] == ["/", "number"]
        if not is_fraction or self.tokens[at].start == self.tokens[at + 2].start:
            return None
        top, bottom = self.written(at), self.written(at + 2)
        sign = at - 1 if self.tokens[at - 1].kind == "-" else at
        if self.tokens[sign - 1].kind == "^":
            return self.bracketed(sign, at, at + 2) if top == "1" else None
        if kinds[3] != "name" or not self.tokens[at + 3].is_joined:
            return None
        last = self.last_of(at + 2, lambda: self.reader.with_joined_letters(self.reader.power()))
        rest = self.written(at + 3, last)
        if kinds[0] != "number":
            return self.ambiguity("formula_ambiguous", at + 2, last, f"{bottom}*{rest}", f"({bottom}{rest})")
        return self.ambiguity("formula_ambiguous", at, last, f"({top}/{bottom}){rest}", f"{top}/({bottom}{rest})")

    def open_power_of_ten(self, at: int) -> Ambiguity | None:
        """`h/1.6*10^-19`, in which only the 1.6 divides."""
        if self.tokens[at].kind not in ("/", "function") or self.kinds(at + 1, 3) != ["number", "*", "number"]:
            return None
        last = self.last_of(at + 3, self.reader.power)
        digits, power = self.written(at + 1), self.written(at + 3, last)
        if not plain_text(power).startswith("10^") or self.has_known(at + 3, last):
            return None
        return self.ambiguity("formula_ambiguous", at + 1, last, f"({digits}*{power})", f"{digits}*({power})")

    def unit_or_difference(self, at: int) -> Ambiguity | None:
        """`2[h-1]`."""
        if self.kinds(at, 6) != ["number", "(", "name", "-", "number", ")"] or self.written(at + 1) != "[":
            return None
        word, digits = self.written(at + 2), self.written(at + 4)
        if word not in _SHORT_UNITS:
            return None
        return self.ambiguity("formula_ambiguous", at + 1, at + 5, f"[{word}^-{digits}]", f"({word}-{digits})")

    def index(self, at: int) -> Ambiguity | None:
        """A program's p[0], which is no product."""
        if self.kinds(at, 4) != ["name", "(", "number", ")"] or not self.opens(at + 1) or self.written(at + 1) != "[":
            return None
        return self.ambiguity("formula_index", at, at + 3, f"{self.written(at)}_{self.written(at + 2)}")


def _as_one_name(word: str) -> str:
    """A subscript in braces is never taken for anything else."""
    return f"{word[0]}_{{{word[1:].replace('_', '')}}}"

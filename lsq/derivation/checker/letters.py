"""A problem's symbols as a student may type them in each notation, and a typed line printed back in those letters."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations, product

from lsq.core.caching import cached_property
from lsq.core.formula import FormulaError, Node, Vocabulary, respelled
from lsq.core.formula.calculus import FUNCTIONS
from lsq.core.formula.names import GREEK
from lsq.derivation.latex import formula_printer
from lsq.derivation.latex.markup import COLOURS, coloured, hatted, indexed
from lsq.derivation.latex.notation import NOTATIONS
from lsq.derivation.setting import HATS, Setting

AMBIGUOUS = ("Sx", "Sy", "Sr")
"""Refused, not read as products: Sx is a sum in one course and a standard deviation in another."""
OWN = "_"
"""Starts the name of a letter that the student has defined. The name of one that varies by point also ends with it."""
NAMES_FOR_SQUARES = ("S", "Q", "RSS")
"""The first that a typed model leaves free is printed."""

_ERRORS = "ε epsilon varepsilon eps"
_SPELLINGS = {
    "n": "n N",
    "X": "X x",
    "Y": "Y y",
    "Xbar": "Xbar xbar mean(X) mean(x)",
    "Ybar": "Ybar ybar mean(Y) mean(y)",
    "Yhat": "Yhat yhat Yfit yfit",
    "e": f"e {_ERRORS}",
    "Yhatbar": "Yhatbar yhatbar Ybarhat ybarhat",
    "ebar": "ebar ehatbar ebarhat uhatbar",
    "ehat": "ehat εhat uhat",
    "S": "S Q RSS SSE Se",
    "Smin": "Smin Qmin RSSmin",
    "Sxx": "Sxx SXX SSxx SSx",
    "Sxy": "Sxy SXY Syx SSxy",
    "Syy": "Syy SYY SSyy SSy TSS SST",
    "sx": "sx sX",
    "sy": "sy sY",
    "sxx": "sxx sXX",
    "syy": "syy sYY",
    "covXY": "sxy sXY syx covXY",
    "r": "r rxy rXY",
    "R2": "R2 R^2 R^(2)",
    "eps": f"{_ERRORS} u",
    "epsj": "εj epsilonj varepsilonj epsj uj",
    "epsbar": "εbar epsilonbar varepsilonbar epsbar ubar",
    "sigma": "σ sigma",
    "shat": "σhat sigmahat shat s",
    "shat2": " ".join(map("".join, product(("σhat", "sigmahat", "shat", "s"), ("^2", "^(2)", "^{2}")))),
    "lambda": "λ lambda lam",
    "Xbarw": "Xbarw xbarw Xwbar xwbar",
    "Ybarw": "Ybarw ybarw Ywbar ywbar",
    "Z": "Z z",
    "Zbar": "Zbar zbar",
    "Szz": "Szz SZZ",
    "Szy": "Szy SZY Syz",
    **{f"g{k}": f"g{k} γ{k} gamma{k} γhat{k} γ{k}hat gammahat{k} gamma{k}hat" for k in (1, 2)},
}
"""Any other symbol is spelt as it is named."""
_OF_THE_DATA = {
    **{
        f"{word}({letter})": name
        for word in ("var", "Var")
        for letter, name in zip("XxYy", ("sxx",) * 2 + ("syy",) * 2)
    },
    **{f"{word}({pair})": "covXY" for word in ("cov", "Cov") for pair in ("X,Y", "X, Y", "x,y", "x, y")},
}
"""Where there are errors, Var and Cov are over those instead."""
_MOMENTS = {"E": "E", "Var": "Var", "var": "Var", "V": "Var", "Cov": "Cov", "cov": "Cov"}
_PRINTED = {
    **{"Yhat": "Ŷᵢ", "e": "eᵢ", "ehat": "êᵢ", "eps": "εᵢ", "sigma": "σ", "lambda": "λ", "R2": "R²"},
    **{"g1": "γ̂₁", "g2": "γ̂₂", "w": "wᵢ", "c": "cᵢ", "d": "dᵢ", "Z": "Zᵢ", "Zbar": "Z\u0304"},
}
_SIGNS = {"add": " + ", "subtract": " − ", "multiply": "·", "divide": "/", "power": "^"}
_ACCENTS = {"hat": r"\hat", "bar": r"\overline", "tilde": r"\tilde", "\u0303": r"\tilde"}


class Letters:
    def __init__(self, setting: Setting, notation: str) -> None:
        self.setting, self.notation = setting, NOTATIONS[notation]

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The symbol that each stands for."""
        setting = self.setting
        spelt = {name: _SPELLINGS.get(name, name).split() for name in setting.names - {"b1", "b2", "h1", "h2", "t2"}}
        found = {one: name for name in sorted(spelt, key=lambda name: name == "eps") for one in spelt[name]}
        found |= {name: name for name in AMBIGUOUS} | ({} if setting.has_errors else _OF_THE_DATA) | setting.spellings
        found |= self._of_the_model() if setting.is_typed_model else self._of_the_notation()
        for spelling, name in list(found.items()):
            if name in setting.per_point or name == "Yhat":  # A fitted constant may have an index too.
                found = dict.fromkeys(with_index(spelling), name) | found
        letters = [[spelling for spelling in found if found[spelling] == name] for name in ("b1", "b2", "b3")]
        for ordered in permutations(filter(None, letters)):
            lists = (comma.join(chosen) for chosen in product(*ordered) for comma in (",", ", "))
            squares = [spelling for spelling in _SPELLINGS["S"].split() if found[spelling] == "S"]
            found |= {f"{head}({arguments})": "S" for arguments in lists for head in squares}
        hats = [[spelling for spelling in found if found[spelling] == HATS[name]] for name in setting.to_derive]
        for spelt_alike, comma, head in product(zip(*hats), (",", ", "), ("S", "Q", "RSS")):
            found |= {f"{head}({comma.join(order)})": "Smin" for order in permutations(spelt_alike)}
        return found

    def _of_the_notation(self) -> dict[str, str]:
        found = {}
        for plain, letter in (("b1", self.notation.intercept), ("b2", self.notation.slope)):
            stem, index = letter[0], letter[1:]
            for spelling in ("β", "b", "B", "beta") if stem == "β" else (stem,):
                found[spelling + index] = plain
                for accent, name in (("hat", HATS[plain]), ("tilde", f"t{plain[1]}"), ("\u0303", f"t{plain[1]}")):
                    found[spelling + accent + index] = found[spelling + index + accent] = name
            if index:
                found[f"h{index}"] = HATS[plain]
        return {spelling: name for spelling, name in (found | {"t2": "t2"}).items() if name in self.setting.names}

    def _of_the_model(self) -> dict[str, str]:
        found = {"pi": "pi", "π": "pi"}
        for name, letter in self.setting.own_letters.items():
            for spelling in (letter, _in_greek(letter)):
                found[spelling] = name
                accented = HATS.get(name, "Yhat" if name == "Y" else "")
                stem = spelling.rstrip("0123456789_")
                if accented:
                    found[f"{spelling}hat"] = found[f"{stem}hat{spelling.removeprefix(stem)}"] = accented
                if f"{name}bar" in self.setting.names:
                    found[f"{spelling}bar"] = f"{name}bar"
        return found

    @lru_cache(maxsize=256)  # noqa: B019 (`letters` keeps as many of these)
    def vocabulary(self, own: frozenset[str] = frozenset()) -> Vocabulary:
        """With the letters that the student has defined."""
        names = dict(self.spellings)
        for name in sorted(own):
            spelling = name.strip(OWN)
            names |= dict.fromkeys((spelling, _in_greek(spelling)), name)
            if name.endswith(OWN):
                names |= dict.fromkeys((f"{spelling}i", f"{_in_greek(spelling)}i"), name)
        if self.setting.has_errors:
            functions = {"sqrt": "sqrt"} | {word: name for word, name in _MOMENTS.items() if word not in names}
        else:
            functions = FUNCTIONS if self.setting.has_functions else {"sqrt": "sqrt"}
        return Vocabulary(names, functions, self.setting.per_point | {name for name in own if name.endswith(OWN)})

    @cached_property
    def printed(self) -> dict[str, str]:
        """Symbols as plain text that reads back."""
        letters = self.notation
        plain = {"b1": letters.intercept, "b2": letters.slope, "X": letters.x, "Y": letters.y}
        plain |= {name: formula_printer.parameter_text(letter) for name, letter in self.setting.own_letters.items()}
        plain |= {name: letter for name, letter in self.setting.own_letters.items() if name in self.setting.columns}
        found = _PRINTED | plain | {name: f"{plain[name]}ᵢ" for name in self.setting.columns if name in plain}
        found |= {HATS[name]: _accented(plain[name], "\u0302") for name in HATS if name in plain}
        found |= {"Xbar": f"{plain['X']}\u0304", "Ybar": f"{plain['Y']}\u0304", "Yhat": f"{plain['Y']}\u0302ᵢ"}
        found |= {"t2": _accented(plain["b2"], "\u0303")}
        found["S"] = next(one for one in (letters.squares, *NAMES_FOR_SQUARES) if self.spellings.get(one) == "S")
        found["n"] = "n" if self.spellings["n"] == "n" else "N"
        return {name: text for name, text in found.items() if name in self.setting.names}

    @cached_property
    def words(self) -> dict[str, str]:
        """For the placeholders in sentences, where a letter has no index."""
        return self.notation.words | {name: text.removesuffix("ᵢ") for name, text in self.printed.items()}

    def translated(self, text: str, into: "Letters", own: frozenset[str] = frozenset()) -> str:
        """A line in another notation's letters; or as it is, if it cannot be read."""
        differing = {name: letter for name, letter in into.printed.items() if name not in _PRINTED}
        with suppress(FormulaError):
            return text if into is self else respelled(text, self.vocabulary(own), differing)
        return text

    def equations_latex(self, chains: Sequence[Sequence[Node]], carries_on: bool = False) -> str:
        written = [[self.latex(member) for member in chain[carries_on and k == 0 :]] for k, chain in enumerate(chains)]
        if carries_on:
            written[0].insert(0, "{}")
        return r",\quad ".join(" = ".join(members) for members in written)

    def latex(self, node: Node, colour: bool = True) -> str:
        return formula_printer.latex(node, lambda name, power: self._letter(name, power, colour))

    def _letter(self, name: str, power: str, colour: bool) -> str:
        letter = self._latex.get(name) or (_own_latex(name.strip(OWN)) if name.startswith(OWN) else name)
        if "^" in letter and power:
            return f"({letter}){power}"
        if name != "epsj" and (name in self.setting.per_point or name.endswith(OWN)):
            letter = indexed(letter)
        has_role = colour and not (self.setting.is_typed_model and name[0] in "bh")
        return coloured(letter + power, COLOURS.get(name)) if has_role else letter + power

    @cached_property
    def _latex(self) -> dict[str, str]:
        found = self.notation.latex | {"pi": r"\pi", "n": self.printed["n"], "ebar": r"\overline{e}"}
        if self.printed["S"] != self.notation.squares:
            found["S"] = self.printed["S"]
        for name, letter in self.setting.own_letters.items():
            is_column = name in self.setting.columns
            found[name] = (formula_printer.variable_latex if is_column else formula_printer.parameter_latex)(letter)
            found[HATS.get(name, f"{name}hat")] = hatted(found[name])
            found[f"{name}bar"] = rf"\overline{{{found[name]}}}"
        return found | {"Yhatbar": rf"\overline{{{found['Yhat']}}}"}

    def plain_text(self, node: Node) -> str:
        """For use inside a sentence."""
        parts = [self.plain_text(part) for part in node.parts]
        match node.kind:
            case "name":
                return self.printed.get(node.text, node.text.strip(OWN))
            case "number":
                return node.text
            case "negate":
                return f"−{parts[0]}"
            case "power" if parts[1] == "2":
                return f"({parts[0]})²" if node.parts[0].kind == "sum" else f"{parts[0]}²"
            case "sum":
                return f"Σ({parts[0]})" if node.parts[0].kind in formula_printer.TERMS else f"Σ{parts[0]}"
            case "brackets" | "call" | "derivative":
                head = "∂" if node.kind == "derivative" else node.text.replace("sqrt", "√")
                return f"{head}({', '.join(parts)})"
        return _SIGNS[node.kind].join(parts)


@lru_cache(maxsize=256)
def letters(setting: Setting, notation: str = "beta") -> Letters:
    return Letters(setting, notation)


def with_index(spelling: str) -> Collection[str]:
    """The i may come before or after a hat."""
    return {f"{spelling}i", re.sub("hat$", "ihat", spelling)}


def _in_greek(spelling: str) -> str:
    """tau1 as τ1."""
    words = {word: letter for letter, word in formula_printer.GREEK_WORDS.items()} | {v: k for k, v in GREEK.items()}
    return re.sub("^[A-Za-z]+", lambda found: words.get(found[0], found[0]), spelling)


def _accented(letter: str, accent: str) -> str:
    stem = letter.rstrip("₀₁₂₃₄₅₆₇₈₉")
    return stem + accent + letter.removeprefix(stem)


def _own_latex(spelling: str) -> str:
    if spelling.endswith("'"):
        return f"{{{_own_latex(spelling[:-1])}'}}"
    for accent, command in _ACCENTS.items():
        stem, found, rest = spelling.partition(accent)
        if stem and found:
            return f"{command}{{{_own_latex(stem)}}}" + (f"_{{{_own_latex(rest)}}}" if rest else "")
    return spelling if spelling.isdecimal() else formula_printer.parameter_latex(spelling)

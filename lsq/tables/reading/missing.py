"""The numbers that a file writes for a missing value."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from lsq.core.numbers import fold
from lsq.tables.reading.grid import Grid
from lsq.tables.reading.values import is_comment, is_failed, is_value
from lsq.tables.table import Column, number_in

_MISSING = (
    r"missing|no[ _]?(?:data|reading|value)|not (?:available|measured)|fill[ _]?value|(?:null|bad) value|invalid"
    r"|(?<![a-z])(?:n/?a|nan)(?![a-z])|欠[測損]|manquante?s?|faltantes?|sin datos?"
    r"|fehl(?:wert|kennung|ende?r? werte?)|keine? (?:mess)?(?:wert|daten)"
)
_NUMBER = r"(?<![\w.])[-+]?[0-9]+(?:[.,][0-9]+)?(?:e[-+]?[0-9]+)?(?![0-9])"
_TIES = r"(?:\W|_|values?|data|code|flag|is|are|as|by|with|marked|coded|denoted|indicated|set to|値|は)*?"
_MEANS = r"\W*(?:[=:]|means|denotes|indicates|marks|represents|stands for|for|if|は)\W*(?:an? )?"
_AFTER_WORDS = re.compile(rf"(?P<words>(?:{_MISSING}){_TIES})(?P<code>{_NUMBER})(?![.,][0-9]| *[a-z%個件])", re.A)
_BEFORE_WORDS = re.compile(rf"({_NUMBER}){_MEANS}(?:{_MISSING})", re.A)
_SAYS_CODE = re.compile(r"value(?!s)|code|flag|marked|denoted|indicated|set to|\bas\b|wert(?!e)|kennung|値は")
"""Without one of these, a plain whole number may say how many are missing."""
_SODIUM = re.compile(r"\bNa\b")
_NINES = re.compile(r"-?9{3,}(?:[.,][09]+)?|-9+[.,]9+0*|-99")
"""A code by its look, wherever it stands in a sentence about missing values."""
_CUSTOMARY = re.compile(r"^(?:-9{3,}(?:\.[09]+)?|\+?9\.91?0*[eE]\+?0?37)$", re.MULTILINE)
"""-999, and what a meter sends when it is overloaded."""
_ROWS = 300


class Mentions(NamedTuple):
    """The numbers that a file's notes give for missing values."""

    codes: set[Decimal]
    doubtful: set[Decimal]
    """Each may be no code, as in `Invalid: 3` or a lens's `NA = 0.25`."""


def mentions(grid: Grid) -> Mentions:
    """From the notes above and below the data."""
    codes: list[str] = []
    doubtful: list[str] = []
    for row in grid.rows[:_ROWS] + grid.rows[_ROWS:][-_ROWS:]:
        note = _SODIUM.sub("", fold(" ".join(row[:40])[:400])).lower()
        if not re.search(_MISSING, note) or _is_reading(row):
            continue
        for found in _AFTER_WORDS.finditer(note):
            could_be_count = found["code"].isdecimal() and not _SAYS_CODE.search(found["words"])
            could_be_aperture = found["words"].startswith("na") and not found["code"].startswith("-")
            (doubtful if could_be_count or could_be_aperture else codes).append(found["code"])
        codes += _BEFORE_WORDS.findall(note)
        codes += [code for code in re.findall(_NUMBER, note, re.A) if _NINES.fullmatch(code)]
    return Mentions(_numbers(codes), _numbers(doubtful) - _numbers(codes))


def _is_reading(row: list[str]) -> bool:
    """In `4, NA, -7` and `Ann, 4, NA, -7`, the NA is a cell and declares nothing."""
    has_failed_cell = any(map(is_failed, row[1:]))
    return not is_comment(row) and (has_failed_cell or (is_value(row[0]) and any(map(is_value, row[1:3]))))


def _numbers(texts: Iterable[str]) -> set[Decimal]:
    return {number for text in texts if (number := number_in(text.replace(",", "."))) is not None}


def evident_codes(column: Column, doubtful: set[Decimal]) -> set[Decimal]:
    """Customary or doubtful codes, where they lie far from all the column's other numbers."""
    codes = _numbers(set(_CUSTOMARY.findall("\n".join(column.cells)))) | doubtful
    others = [value for value in column.values if value is not None and value not in codes] if codes else []
    if len(others) < 3:
        return set()
    least, most = min(others), max(others)
    margin = 3 * (most - least)
    return {code for code in codes if code < min(least - margin, 2 * least) or code > most + margin > 0}

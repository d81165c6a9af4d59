"""The number that a file says it writes for a missing value."""

import re
from decimal import Decimal

from lsq.core.numbers import fold
from lsq.tables.reading.grid import Grid
from lsq.tables.reading.values import is_value
from lsq.tables.table import number_in

_MISSING = r"missing|no[ _]?data|not (?:available|measured)|fill[ _]?value|(?:null|bad) value|invalid|欠[測損]"
_NUMBER = r"(?<![\w.])[-+]?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?(?![0-9])"
_TIES = r"(?:\W|_|values?|data|code|flag|is|are|as|by|with|marked|coded|denoted|indicated|set to|値|は)*?"
_MEANS = r"\W*(?:[=:]|means|denotes|indicates|marks|represents|stands for|for|if|は)\W*(?:an? )?"
_DECLARED = re.compile(rf"(?:{_MISSING}){_TIES}({_NUMBER})(?! *[a-z%個件])|({_NUMBER}){_MEANS}(?:{_MISSING})", re.A)
_NINES = re.compile(r"-?9{3,}(?:\.[09]+)?|-9+\.9+0*|-99")
"""A code by its look, wherever it stands in a sentence about missing values."""
_ROWS = 300


def declared_codes(grid: Grid) -> set[Decimal]:
    """From the notes above and below the data."""
    rows = grid.rows[:_ROWS] + grid.rows[_ROWS:][-_ROWS:]
    found = []
    for row in rows:
        note = fold(" ".join(row[:40])[:400]).lower()
        if re.search(_MISSING, note) and not (is_value(row[0]) and any(map(is_value, row[1:3]))):
            found += [code for pair in _DECLARED.findall(note) for code in pair if code]
            found += [code for code in re.findall(_NUMBER, note, re.A) if _NINES.fullmatch(code)]
    return {code for text in found if (code := number_in(text)) is not None}

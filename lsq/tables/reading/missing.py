"""The numbers that a file writes for a missing value."""

import re
from decimal import Decimal

from lsq.core.numbers import fold
from lsq.tables.reading.grid import Grid
from lsq.tables.reading.values import is_value
from lsq.tables.table import Column, number_in

_MISSING = r"missing|no[ _]?data|not (?:available|measured)|fill[ _]?value|(?:null|bad) value|invalid|欠[測損]"
_MISSING += r"|fehl(?:wert|kennung|ende?r? werte?)|keine? (?:mess)?(?:wert|daten)"
_NUMBER = r"(?<![\w.])[-+]?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?(?![0-9])"
_TIES = r"(?:\W|_|values?|data|code|flag|is|are|as|by|with|marked|coded|denoted|indicated|set to|値|は)*?"
_MEANS = r"\W*(?:[=:]|means|denotes|indicates|marks|represents|stands for|for|if|は)\W*(?:an? )?"
_DECLARED = re.compile(rf"(?:{_MISSING}){_TIES}({_NUMBER})(?! *[a-z%個件])|({_NUMBER}){_MEANS}(?:{_MISSING})", re.A)
_NINES = re.compile(r"-?9{3,}(?:\.[09]+)?|-9+\.9+0*|-99")
"""A code by its look, wherever it stands in a sentence about missing values."""
_CUSTOMARY = re.compile(r"^(?:-9{3,}(?:\.[09]+)?|\+?9\.91?0*[eE]\+?0?37)$", re.MULTILINE)
"""-999, and what a meter sends when it is overloaded."""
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


def evident_codes(column: Column) -> set[Decimal]:
    """Customary codes that the file does not declare, where they lie far from all the column's other numbers."""
    codes = {code for text in set(_CUSTOMARY.findall("\n".join(column.cells))) if (code := number_in(text))}
    others = [value for value in column.values if value is not None and value not in codes] if codes else []
    if len(others) < 3:
        return set()
    least, most = min(others), max(others)
    margin = 3 * (most - least)
    return {code for code in codes if code < min(least - margin, 2 * least) or code > most + margin > 0}

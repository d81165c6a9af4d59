"""Tell the heading of an uncertainty from that of a measurement."""

import re
from collections.abc import Iterable

from lsq.tables.headings import split_unit

_WORD = re.compile(
    r"[σ±]|\+/-|^u\(|sigma|uncert|incert|standard dev|fehler|unsicherheit|standardabw|erreur|écart.type"
    r"|(?<![a-z])(?:errors?|[a-z]?err|unc|s\.?[de]\.?|sem|st[d.]? ?dev|std(?:err)?)(?![a-z])|誤差|不確か|標準偏差",
    re.IGNORECASE,
)
_CHEMISTRY = re.compile(r"(?i:\bstd\.? +(?:conc|sol))|^Se\b")
"""A standard solution, and selenium."""
_TOLERANCE = re.compile(r"(?<=.)(?:±|\+/-) ?[0-9]")
"""`L (±0.1 cm)` is L."""


def names_uncertainty(heading: str, of: Iterable[str]) -> bool:
    """By a word such as σ, SD or error; or as dx, Δx or u(x), where x is the quantity under a heading in `of`."""
    if _WORD.search(_TOLERANCE.sub("", heading)) and not _CHEMISTRY.search(heading):
        return True
    quantities = filter(None, (split_unit(other)[0] for other in of))
    return any(re.match(rf"[dDusΔδ∆][ _(]?{re.escape(name)}(?![^\W_])", heading) for name in quantities)

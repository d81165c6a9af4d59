"""Tell the heading of an uncertainty from that of a measurement."""

import re
from collections.abc import Iterable, Mapping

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


def uncertainty_of(place: int, heading: str, others: Mapping[int, str]) -> int | None:
    """Which of the other headings is this one's σ: one that names it, as σ_V does, or a bare σ just after it."""
    quantity = split_unit(heading)[0]
    mention = re.compile(rf"(?:^[du]?|[\W_σδ]){re.escape(quantity)}(?![^\W_])")
    found = {k: text for k, text in others.items() if k != place and names_uncertainty(text, [heading])}
    # Without its unit, since σ_I (V) is no σ of V; but in u(V) the brackets hold the name.
    names = {
        k: text if text.endswith(f"({quantity})") and " (" not in text else split_unit(text)[0]
        for k, text in found.items()
    }
    named = (k for k, text in names.items() if quantity and mention.search(text))
    is_next_bare = place + 1 in found and _WORD.fullmatch(split_unit(found[place + 1])[0])
    return next(named, place + 1 if is_next_bare else None)

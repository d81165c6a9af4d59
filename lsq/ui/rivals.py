"""The table of other meanings of "best"."""

import pandas as pd
import streamlit as st

from lsq.core.errors import DataError
from lsq.core.line import LineFit, digits_to_redraw
from lsq.core.rivals import RIVALS, Rival
from lsq.core.rounding import show
from lsq.ui import text
from lsq.ui.session import go, notation, reason, t
from lsq.ui.widgets import one_of


def _contest(name: str, fit: LineFit) -> Rival | DataError:
    try:
        return RIVALS[name](fit)
    except DataError as error:
        return error


def is_vertical(result: Rival | DataError) -> bool:
    return isinstance(result, DataError) and result.key == "rival_vertical"


def _line_and_score(result: Rival | DataError, fit: LineFit) -> tuple[str, str]:
    if isinstance(result, Rival):
        equation = notation().equation(result.line, digits_to_redraw(result.line, fit.x, fit.y))
        return equation + ("" if result.unique else t("minimum.tied")), show(result.score).marked
    if is_vertical(result):
        # Each distance, horizontal or perpendicular, is then a deviation of x from its mean.
        return f"{notation().x} {show(fit.sums.mean_x, fit.digits).stated}", show(fit.sums.sxx).marked
    return "—", "—"


def compare(fit: LineFit, chosen: str) -> Rival | DataError:
    """Show every rival's line and score, and return the one chosen for the board."""
    results = {name: _contest(name, fit) for name in RIVALS}
    labels = {name: t(f"minimum.name_{name}") for name in RIVALS}
    choice = one_of("rival", labels, chosen, lambda name: go(minimum=name))
    st.segmented_control(t("minimum.choose"), required=True, label_visibility="collapsed", **choice)
    text.paragraph(t(f"minimum.about_{chosen}"))
    rows = [(labels[name], *_line_and_score(result, fit)) for name, result in results.items()]
    text.table(pd.DataFrame(rows, columns=[t(f"minimum.{name}") for name in ("measure", "winner", "score")]), "prose")
    result = results[chosen]
    if isinstance(result, DataError):
        text.paragraph(reason(result), "notice")
    elif not result.unique:
        text.paragraph(t("minimum.not_unique"), "notice")
    return result

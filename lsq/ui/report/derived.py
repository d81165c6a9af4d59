"""The panel for quantities that are derived from the coefficients."""

import streamlit as st

from lsq.report.results import Results
from lsq.ui import text
from lsq.ui.report.fields import entry
from lsq.ui.report.statement import state
from lsq.ui.session import t


def formula_entry(results: Results) -> None:
    """For a quantity that is derived from the coefficients."""
    key = "report.formula" if results.is_line else "report.model_formula"
    names = results.fit.names
    letters = {"names": t("report.comma").join(names), "name": names[-1]}
    advice = t("report.space").join([t(f"{key}_help", **letters), t("report.formula_grammar")])
    entry("formula", t(key), placeholder=t(f"{key}_example", **letters), help=text.markdown_text(advice))


def panel(results: Results) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        formula_entry(results)
        entry("unit", width=120)
        entry("reference", width=120)
    state(*results.own_parts())

"""The panel for x from y."""

from contextlib import suppress

import streamlit as st

from lsq.core.errors import DataError
from lsq.report.results import Results, with_unit
from lsq.report.unknowns import check_invertible, typed_readings, unknown_parts
from lsq.ui import text
from lsq.ui.report.rows import Rows
from lsq.ui.report.statement import state
from lsq.ui.session import reason, t
from lsq.workspace.requests import Unknown


def panel(results: Results) -> None:
    try:
        check_invertible(results)
    except DataError as error:
        text.paragraph(reason(error), "notice")
        return
    rows, parts = Rows("unknowns", Unknown()), unknown_parts(results)
    label = text.markdown_text(t("find.readings", y=results.analysis.original("y")))
    for row, unknown in enumerate(rows.shown):
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
            rows.entry(row, "readings", label, placeholder=t("find.readings_example"), help=t("find.readings_help"))
            if not _lists_several(unknown):
                rows.entry(row, "count", t("find.count"), placeholder=t("find.count_blank"), width=100)
            if results.fit.weights:
                rows.entry(row, "sigma", _sigma_label(results), placeholder=t("find.sigma_blank"), width=130)
            rows.remover(row)
        state(*parts[row : row + 1])
    rows.adder(t("find.add_unknown"))


def _lists_several(unknown: Unknown) -> bool:
    with suppress(DataError):
        return len(typed_readings(unknown)) > 1
    return False


def _sigma_label(results: Results) -> str:
    unit = results.analysis.original("sigma").unit
    return text.markdown_text(with_unit(t("find.sigma"), f"({unit})" if unit else ""))

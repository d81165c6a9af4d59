"""What if it is not a line?"""

import streamlit as st

from lsq.core.errors import DataError
from lsq.session.payload import aside
from lsq.ui import beyond, text
from lsq.ui.session import place, reason, t, work

text.title(t("beyond.title"), beyond.lesson_remark() or t("beyond.lead"))
beyond.lessons()
is_curve = place().beyond == "curve"
left, right = st.container(key="report").columns([38, 62] if is_curve else [54, 46], gap="medium")
try:
    with right:
        fit, names = beyond.chosen_fit()
except DataError as error:
    with left:
        text.paragraph(reason(error), "notice")
else:
    with left:
        beyond.picture(fit, names)
        text.paragraph(aside(work(), t, fit.n), "quiet")
    table, *beside = right.columns([55, 45] if is_curve else 1)
    with table:
        beyond.coefficients(fit, names)
    for column in beside:
        with column:
            beyond.overfitting()
    beyond.derivation(fit, is_curve)
text.onward("data")

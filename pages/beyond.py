"""What if it is not a line?"""

import streamlit as st

from lsq.core.errors import DataError
from lsq.data.examples import credit
from lsq.ui import beyond, text
from lsq.ui.session import reason, t, work

text.title(t("beyond.title"), beyond.lesson_remark() or t("beyond.lead"))
beyond.lessons()
left, right = st.container(key="report").columns([54, 46], gap="medium")
try:
    with right:
        fit, names = beyond.chosen_fit()
except DataError as error:
    with left:
        text.paragraph(reason(error), "notice")
else:
    is_curve = work().settings.beyond == "curve"
    with left:
        beyond.picture(fit, names)
        text.paragraph(credit(work().table.example, t), "quiet")
    with right:
        beyond.coefficients(fit, names)
    with left if fit.size > 4 else right:
        if is_curve:
            beyond.overfitting()
    beyond.derivation(fit, is_curve)
text.onward("data")

"""What if it is not a line?"""

import streamlit as st

from lsq.core.errors import DataError
from lsq.session import views
from lsq.session.model.words import why_no_fit
from lsq.ui import beyond, model, model_derivation, text
from lsq.ui.component import mount
from lsq.ui.session import lang, t, visit

text.title(t("beyond.title"), beyond.lead())
model.choose()
has_board = visit().fitting.analysis.is_of_x_alone
if has_board:
    mount(views.CurveBoard())
result = st.container()
beyond.lessons()
analysis = model.analysis()
try:
    analysis.find()
except DataError as error:
    if not has_board:
        with result:
            text.paragraph(why_no_fit(error, t, lang()), "notice")
else:
    with result:
        if not has_board:
            beyond.without_board(analysis)
        beyond.advice(analysis)
    model_derivation.show(analysis)
text.onward("practice")

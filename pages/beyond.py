"""What if it is not a line?"""

import streamlit as st

from lsq.core.errors import DataError
from lsq.ui import curve_fitting, model, model_sheet, text
from lsq.ui.component import mount
from lsq.ui.session import lang, t, visit
from lsq.views.model.fitted import CurveBoard
from lsq.views.model.words import why_no_fit

text.title(t("curve_fitting.title"), curve_fitting.lead(), slide=curve_fitting.lesson_name())
model.choose()
has_board = visit().fitting.analysis.is_of_x_alone
if has_board:
    mount(CurveBoard())
result = st.container()
curve_fitting.lessons()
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
            curve_fitting.without_board(analysis)
        curve_fitting.advice(analysis)
    model_sheet.read_or_write(analysis)
text.next_page_link("data")

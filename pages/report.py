"""What do I hand in?"""

import streamlit as st

from lsq.core.errors import DataError
from lsq.report import document
from lsq.report.law import law_as_measured
from lsq.report.results import Results
from lsq.ui import model, text
from lsq.ui.component import mount
from lsq.ui.report.find import find_panels
from lsq.ui.report.notices import ask_if_typed_over, cautions, say_what_is_aside
from lsq.ui.report.options import data_menus, layout_menu
from lsq.ui.report.output import downloads, figure, show_blocks, show_results, workings
from lsq.ui.session import lang, notation, t, visit, work
from lsq.ui.widgets import chart
from lsq.views.derivation import maths
from lsq.views.maths import Maths
from lsq.views.model.words import why_no_fit

text.title(t("report.heading"), t("report.lead"))
model.choose()
data_menus()
with st.container(key="earlier"):
    ask_if_typed_over()
    say_what_is_aside()
analysis = model.analysis()
cautions(analysis)
try:
    results = Results(analysis, work().report, notation(), t)
except DataError as error:
    text.paragraph(why_no_fit(error, t, lang()), "notice")
    show_blocks(document.left_out(analysis, t, lang(), most_rows=50))
else:
    plot = figure(results)
    left, right = st.container(key="report").columns([54, 46], gap="medium")
    with left:
        chart(plot, "figure", t("report.figure"))
    with right:
        show_results(results.coefficients, lambda: law_as_measured(results))
        text.paragraph(results.notes(), "quiet")
        find_panels(results)
        layout_menu(results, plot)
        downloads(results, plot)
    with st.container(key="sheet"):
        show_blocks(workings(results))
        if (step := results.presenter.proof()) and st.toggle(t("report.show_derivation"), key="derive"):
            mount(Maths("model", maths.equations(visit(), step)))

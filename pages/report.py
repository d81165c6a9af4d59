"""What do I hand in?"""

import streamlit as st

from lsq.algebra.working import formulas_for
from lsq.core.errors import DataError
from lsq.core.line import LineFit
from lsq.report import document
from lsq.report.prediction import predicted
from lsq.report.results import Results
from lsq.session import maths, views
from lsq.session.model_words import why_no_fit
from lsq.ui import model, report, text
from lsq.ui.component import mount
from lsq.ui.report_options import entry, formula_entry, options
from lsq.ui.session import lang, notation, t, visit, work
from lsq.ui.widgets import chart

text.title(t("report.heading"), t("report.lead"))
model.choose()
options()
analysis = model.analysis()
report.cautions(analysis)
try:
    results = Results(analysis, work().report, notation(), t)
except DataError as error:
    text.paragraph(why_no_fit(error, t, lang()), "notice")
    report.show(document.left_out(analysis, t, lang(), most_rows=50))
else:
    figure = report.figure(results)
    left, right = st.container(key="report").columns([54, 46], gap="medium")
    with left:
        chart(figure, "figure", t("report.figure"))
    with right:
        report.state(results.coefficients, results.restated, lambda: predicted(results))
        text.paragraph(results.notes(), "quiet")
        with st.container(horizontal=True, gap="xsmall"):
            formula_entry(results)
            entry("unit", width=120)
            entry("reference", width=120)
        report.state(*results.own_parts())
        report.downloads(results, figure)
    with st.container(key="sheet"):
        report.show(document.workings(results, lang(), most_rows=50))
        if isinstance(results.fit, LineFit) and st.toggle(t("report.show_derivation"), key="derive"):
            step = formulas_for(results.fit, work().report.deviations).derivation
            mount(views.Maths("model", maths.equations(visit(), step, with_numbers=False)))
text.onward("practice")

"""The parts of the page on other models."""

from functools import partial

import streamlit as st

from lsq.core.errors import DataError, excerpt
from lsq.core.inference import estimates
from lsq.core.linear import MAX_TERMS
from lsq.core.overfitting import errors_by_degree
from lsq.core.rounding import show
from lsq.derivation.latex.formula_printer import parameter_latex
from lsq.figures import models as figures
from lsq.report.blocks import NumberTable, Tex, Words
from lsq.report.coefficients import stated_units
from lsq.report.results import Results
from lsq.tables import predictors
from lsq.teaching.model_lessons import LESSONS
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.report.output import show_results
from lsq.ui.session import cached, lang, notation, t, visit, work
from lsq.ui.widgets import chart, explained_chart, palette
from lsq.views.maths import Maths
from lsq.views.shell.payload import footnote
from lsq.workspace.analysis import Analysis

_OVERFITTING = "anscombe-1"


def _open_lesson(name: str) -> None:
    visit().change(partial(LESSONS[name].opened, lang=lang()))


def lessons() -> None:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="lessons"):
        text.paragraph(t("curve_fitting.lessons"), "quiet", width="content")
        for name in LESSONS:
            st.button(t(f"curve_fitting.lesson_{name}"), key=f"lesson-{name}", on_click=_open_lesson, args=(name,))


def _lesson() -> str | None:
    activity = visit().work.activity
    return activity.name if activity and activity.kind == "lesson" and activity.name in LESSONS else None


def lesson_name() -> str:
    return t(f"curve_fitting.lesson_{name}") if (name := _lesson()) else ""


def lead() -> str:
    return t(f"curve_fitting.look_{name}" if (name := _lesson()) else "curve_fitting.lead")


def without_board(analysis: Analysis) -> None:
    """A fit to other columns than x, which cannot be dragged."""
    fit, names = analysis.fit, [source.heading for source in analysis.sources]
    is_plane = analysis.model.definition.chooses_predictors and len(names) == 3
    draw = figures.curve if len(names) == 2 else figures.plane if is_plane else figures.against_fitted
    if analysis.groups:
        draw = figures.groups
    figure = cached((analysis, lang(), palette()), lambda: draw(fit, names, t, palette()))
    left, right = st.container(key="report").columns([54, 46], gap="medium")
    with left:
        chart(figure, draw.__name__, t("curve_fitting.fit"))
        text.paragraph(footnote(work(), t, fit.n), "quiet")
    with right:
        if analysis.groups:
            results = Results(analysis, work().report, notation(), t)
            show_results(results.coefficients)
            text.paragraph(results.notes(), "quiet")
        else:
            _coefficients(analysis)


def _coefficients(analysis: Analysis) -> None:
    fit, units = analysis.fit, stated_units(analysis)
    terms = [t("curve_fitting.constant"), *(excerpt(label, 20) for label in fit.data.labels)]
    stated = [estimate.apart(fit.digits) for estimate in estimates(fit).values()]
    columns: dict[str, list[Words]] = {
        "coefficient": [(Tex(parameter_latex(name)),) for name in fit.names],
        "multiplies": list(terms) if analysis.model.definition.chooses_predictors else [],
        "value": [value if is_exact else f"≈ {value}" for value, _, is_exact in stated],
        "error": [error or "—" for _, error, _ in stated],
        "unit": [str(units[name]) for name in fit.names],
    }
    filled = {t(f"curve_fitting.{name}"): cells for name, cells in columns.items() if any(cells)}
    mount(Maths("coefficients", [NumberTable(list(filled), list(zip(*filled.values())))]))
    squares = {} if fit.weights is None else {"S": "χ²"}
    sentences = [t("curve_fitting.score", rss=show(fit.rss).stated, n=fit.n, **squares), *analysis.remarks(t)]
    if fit.noise is None:
        sentences.append(t("curve_fitting.no_freedom"))
    if unused := len(analysis.unusable) + len(analysis.excluded):
        sentences.append(t("curve_fitting.unused", count=unused))
    text.paragraph(t("report.space").join(sentences), "quiet")


def advice(analysis: Analysis) -> None:
    """What this kind of model calls for."""
    table, model = analysis.table, analysis.model
    if model.definition.chooses_predictors and len(predictors.candidates(table)) == 1:
        text.paragraph(t("curve_fitting.one_column"), "quiet")
    if model.definition.has_degree and (
        _lesson() == _OVERFITTING or st.toggle(t("curve_fitting.compare"), key="compare")
    ):
        _overfitting(analysis)


def _overfitting(analysis: Analysis) -> None:
    fit = analysis.fit
    (x,) = fit.data.predictors
    try:
        predictors.check_effort(fit.data.integer_columns[:-1], 2 * MAX_TERMS)
    except DataError:
        text.paragraph(t("curve_fitting.no_comparison"), "quiet")
        return
    errors = cached((x, fit.y), lambda: errors_by_degree(x, fit.y))
    figure = figures.by_degree(errors, analysis.model.degree, t, palette())
    remark = "" if fit.weights is None else t("curve_fitting.compared_unweighted")
    with st.container(key="overfitting"):
        explained_chart(figure, "by-degree", t("curve_fitting.about_degree"), remark)

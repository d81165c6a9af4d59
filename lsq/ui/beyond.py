"""The parts of the page on more coefficients."""

from functools import partial

import streamlit as st

from lsq.algebra.matrices import elided, system
from lsq.algebra.typeset import symbols
from lsq.core.errors import DataError, excerpt
from lsq.core.linear import MAX_TERMS, LinearFit
from lsq.core.overfitting import errors_by_degree
from lsq.core.rounding import root, show
from lsq.figures import beyond as figures
from lsq.lesson.beyond import LESSONS
from lsq.session import views
from lsq.session.blocks import Equation, Grid, Tex, Words
from lsq.tables import predictors
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import change, go, lang, notation, place, remembered, t, visit, work
from lsq.ui.widgets import bound, chart, one_of, palette, view_switch
from lsq.workspace.edits import Remodel


def _open_lesson(name: str) -> None:
    visit().change(partial(LESSONS[name].opened, lang=lang()))


def lessons() -> None:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for name in LESSONS:
            st.button(t(f"beyond.lesson_{name}"), key=f"lesson-{name}", on_click=_open_lesson, args=(name,))


def lesson_remark() -> str:
    name = work().table.example or ""
    return t(f"beyond.look_{name}") if name in LESSONS and LESSONS[name].view == place().beyond else ""


def chosen_fit() -> tuple[LinearFit, list[str]]:
    """Ask for the model and fit it; also the names of its variables, y last. Raises DataError."""
    table, model = work().table, work().model
    kinds = {name: t(f"beyond.{name}") for name in ("curve", "columns")}
    view_switch(one_of("beyond", kinds, place().beyond, lambda name: go(beyond=name)))
    if place().beyond == "curve":
        st.slider(
            t("beyond.degree"),
            1,
            MAX_TERMS,
            **bound("degree", model.degree, lambda degree: change(Remodel({"degree": degree}))),
        )
        fit = remembered("beyond", (table, model.degree), lambda: predictors.curve(table, model.degree))
        return fit, [table.column("x").name, table.column("y").name]
    labels = {k: table.column_label(k) for k in predictors.candidates(table)}
    chosen = predictors.chosen(table, model.predictors)
    choice = one_of("predictors", labels, chosen, lambda columns: change(Remodel({"predictors": columns})))
    st.multiselect(t("beyond.predictors"), max_selections=MAX_TERMS, select_all=False, **choice)
    fit = remembered("beyond", (table, chosen), lambda: predictors.plane(table, chosen))
    if len(labels) == 1:
        text.paragraph(t("beyond.one_column"), "quiet")
    return fit, [table.columns[k].name for k in (*chosen, table.y)]


def picture(fit: LinearFit, names: list[str]) -> None:
    draw = {2: figures.curve, 3: figures.plane}.get(len(names), figures.against_fitted)
    figure = remembered("beyond-figure", (fit, names, lang(), palette()), lambda: draw(fit, names, t, palette()))
    chart(figure, draw.__name__, t("beyond.fit"))


def coefficients(fit: LinearFit, names: list[str]) -> None:
    is_polynomial = len(names) == 2
    model = system(notation(), len(fit.names) - 1, is_polynomial)
    labels = [""] * len(fit.names) if is_polynomial else ["", *fit.data.labels]
    rows: list[list[Words]] = [
        [
            (Tex(model.latex(b)),),
            t("beyond.constant")
            if term == 1
            else (Tex(model.latex(term)), "" if is_polynomial else f" {excerpt(name, 20)}"),
            show(value, fit.digits).marked,
            "—" if variance is None else show(root(variance), 2, 0).text,
        ]
        for b, term, name, value, variance in zip(model.unknowns, model.terms, labels, fit.coefficients, fit.variances)
    ]
    headings = [t(f"beyond.{name}") for name in ("coefficient", "multiplies", "value", "error")]
    mount(views.Maths("coefficients", [Grid(headings, rows)]))
    unused = len(work().table.ids) - fit.n
    sentences = [t("beyond.score", rss=show(fit.rss).stated, n=fit.n)]
    if not fit.dof:
        sentences.append(t("beyond.no_freedom"))
    if unused:
        sentences.append(t("beyond.unused", count=unused))
    text.paragraph(t("report.space").join(sentences), "quiet")


def overfitting() -> None:
    table = work().table
    try:
        predictors.check_effort([table.points.x], 2 * MAX_TERMS)
    except DataError:
        text.paragraph(t("beyond.no_comparison"), "quiet")
    else:
        errors = remembered("by-degree", table, lambda: errors_by_degree(table.points.x, table.points.y))
        chart(figures.by_degree(errors, work().model.degree, t, palette()), "by-degree", t("beyond.about_degree"))
        text.paragraph(t("beyond.about_degree"), "quiet")


def derivation(fit: LinearFit, is_polynomial: bool) -> None:
    model = system(notation(), len(fit.names) - 1, is_polynomial)
    shown = (model.squares, *elided(model.derivatives))
    squares, *derivatives = (symbols(e, notation()) if e else r"\vdots" for e in shown)
    gathered = t("beyond.gathered") + " ", Tex(model.matrix_form())
    text.section(t("beyond.same_idea"), t("beyond.known" if len(fit.names) == 2 else "beyond.general"))
    lines = [
        Equation(t("rule.define_aim"), [squares]),
        Equation(t("beyond.one_each"), derivatives),
        Equation(gathered, [model.in_symbols()], model.in_numbers(fit)),
    ]
    mount(views.Maths("matrices", lines))

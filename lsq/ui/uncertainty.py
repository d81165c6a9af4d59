"""The three views of the page on uncertainty."""

from dataclasses import replace
from fractions import Fraction

import streamlit as st

from lsq.core.errors import DataError
from lsq.core.influence import leverage, without
from lsq.core.line import LineFit
from lsq.core.rounding import show
from lsq.core.sampling import Samples
from lsq.figures import influence, sampling
from lsq.lesson.standard_error import standard_error_steps
from lsq.report.significance import p_text
from lsq.session import maths, views
from lsq.session.payload import aside
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import notation, t, visit, work
from lsq.ui.widgets import chart, listed, palette, view_choice

_MANY = 1000
_SLIDERS: dict[str, tuple[float, float, float, float]] = {
    "intercept": (-5.0, 5.0, 2.0, 0.5),
    "slope": (-2.0, 2.0, 0.6, 0.1),
    "noise": (0.1, 3.0, 1.0, 0.1),
    "n": (3, 100, 8, 1),
    "spread": (1.0, 10.0, 8.0, 0.5),
}
"""Least, most, first value and step."""


def _number(value: float) -> str:
    return show(Fraction(value), 3, 0).text


def _draw(count: int) -> None:
    st.session_state["count"] = count
    st.session_state["seed"] = (st.session_state["seed"] + 1) % 10**6


def repeated() -> None:
    controls, results = st.columns([1, 5], gap="medium")
    with controls.container(key="sliders"):
        chosen = {
            name: st.slider(
                t(f"uncertainty.choose_{name}"), *limits, format="%g", key=f"true-{name}", persist_state="session"
            )
            for name, limits in _SLIDERS.items()
        }
    with results.container(horizontal=True, vertical_alignment="center"):
        st.button(t("uncertainty.draw_one"), key="draw-one", on_click=_draw, args=(1,))
        st.button(
            t("uncertainty.draw_many", count=_MANY), key="draw-many", on_click=_draw, args=(_MANY,), type="primary"
        )
        st.session_state.setdefault("seed", 1)
        with st.container(horizontal=True, vertical_alignment="center", width="content", wrap=False):
            text.paragraph(t("uncertainty.seed"), "quiet", width="content")
            seed = st.number_input(
                t("uncertainty.seed"),
                0,
                10**6,
                key="seed",
                persist_state="session",
                width=130,
                label_visibility="collapsed",
            )
    samples = Samples(n=int(chosen.pop("n")), seed=seed, count=st.session_state.get("count", 1), **chosen)
    if samples.count == 1:
        errors, residuals = map(_number, samples.squares)
        panels = [
            (
                sampling.one_sample,
                t("uncertainty.about_one", slope=_number(samples.slopes[0]), margin=_number(samples.margins[0])),
            ),
            (sampling.side_by_side, t("uncertainty.about_errors", errors=errors, residuals=residuals)),
        ]
    else:
        panels = [
            (sampling.fan, t("uncertainty.about_fan", count=samples.count)),
            (
                sampling.histogram,
                t(
                    "uncertainty.about_histogram",
                    seen=_number(samples.observed_error),
                    theory=_number(samples.true_error),
                ),
            ),
            (
                sampling.intervals,
                t("uncertainty.about_intervals", caught=int(samples.caught.sum()), count=samples.count),
            ),
        ]
    for column, (draw, sentence) in zip(results.columns(len(panels)), panels):
        with column:
            chart(draw(samples, t, palette()), draw.__name__, sentence)
            text.paragraph(sentence)
    with results:
        if st.toggle(t("uncertainty.meaning_of_p"), key="meaning-of-p"):
            _meaning_of_p(replace(samples, count=_MANY))


def _meaning_of_p(samples: Samples) -> None:
    figures = {"slope": _number(samples.slopes[0]), "t": _number(samples.first_t), "count": samples.count}
    found = t("uncertainty.about_tails", far=int(samples.as_extreme.sum()), p=p_text(samples.first_p, "p"), **figures)
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="center")
    with left:
        chart(sampling.tails(samples, t, palette()), "tails", found)
    with right:
        text.paragraph(found)
        text.paragraph(t("uncertainty.about_p"))


def derived() -> None:
    for column, step in zip(st.columns(2, gap="large"), standard_error_steps()):
        with column:
            text.section(t(f"uncertainty.title_{step.name}"), t(f"uncertainty.reason_{step.name}"))
            mount(views.Maths(step.name, maths.equations(visit(), step)))
    text.paragraph(aside(work(), t), "quiet")


def own() -> None:
    table = work().table
    points, fit = table.points, table.points.fit
    if isinstance(fit, DataError) or fit.n < 3:
        text.paragraph(t("uncertainty.need_three"), "notice")
        return
    drawn = points.sample()
    labels = {k: table.label(points.rows[k]) for k in drawn}
    left, right = st.columns([3, 2], gap="medium")
    with right:
        strongest = max(drawn, key=lambda k: abs(Fraction(fit.x[k]) - fit.sums.mean_x))
        chosen = st.selectbox(t("uncertainty.leave_out"), **listed(view_choice("left-out", labels, strongest)))
        rest = _rest(fit, chosen)
        for what in ("residual", "leverage"):
            chart(influence.by_point(table, fit, chosen, what, t, palette()), what, t(f"uncertainty.{what}"))
    with left:
        text.paragraph(t("uncertainty.about_bands"))
        chart(influence.bands(table, fit, chosen, rest, t, palette()), "bands", t("uncertainty.about_bands"))
        text.paragraph(aside(work(), t, fit.n), "quiet")


def _rest(fit: LineFit, chosen: int) -> LineFit | None:
    """The fit without one point, with a sentence on the difference."""
    share = show(leverage(fit, fit.x[chosen]), 3, 0).text
    try:
        rest = without(fit, chosen)
    except DataError:
        text.paragraph(t("uncertainty.decides_all", share=share))
        return None
    before, after = (notation().equation(f.line, f.digits) for f in (fit, rest))
    text.paragraph(t("uncertainty.about_leverage", share=share, before=before, after=after))
    return rest

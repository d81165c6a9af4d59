"""The three views of the page on uncertainty."""

from fractions import Fraction

import streamlit as st

from lsq.core.errors import DataError
from lsq.core.influence import leverage, without
from lsq.core.line import LineFit
from lsq.core.rounding import show
from lsq.core.sampling import Samples
from lsq.derivation.problems import ABOUT_THE_ESTIMATOR, variance
from lsq.figures import influence, sampling
from lsq.figures.thinning import drawn_points
from lsq.report.results import p_text
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import cached, go, lang, notation, t, visit, work
from lsq.ui.widgets import chart, expander, explained_chart, palette, view_choice, with_index
from lsq.views.derivation import reading
from lsq.views.maths import Maths
from lsq.views.sampling import number, repeated_samples
from lsq.views.shell.payload import footnote
from lsq.workspace.state import Page

_MANY, _TRUE_INTERCEPT = 1000, 2.0
_SLIDERS: dict[str, tuple[float, float, float, float]] = {
    "noise": (0.1, 3.0, 1.0, 0.1),
    "n": (3, 100, 8, 1),
    "spread": (1.0, 10.0, 8.0, 0.5),
    "slope": (-2.0, 2.0, 0.6, 0.1),
}
"""Least, most, first value and step."""


def repeated() -> None:
    pictures = st.container()
    with st.container(gap=None):
        samples = _chosen_samples()
        for name, answer in (("errors", _errors), ("confidence", _confidence), ("p", _meaning_of_p)):
            question = expander(t(f"uncertainty.meaning_of_{name}"), f"meaning-of-{name}")
            if question.open:
                with question:
                    answer(samples)
    with pictures:
        mount(cached((samples, lang(), notation()), lambda: repeated_samples(visit(), samples)))


def _chosen_samples() -> Samples:
    with expander(t("uncertainty.change"), "change-experiment").container(key="sliders"):
        chosen = {
            name: st.slider(
                t(f"uncertainty.choose_{name}"), *limits, format="%g", key=f"true-{name}", persist_state="session"
            )
            for name, limits in _SLIDERS.items()
        }
    return Samples(_TRUE_INTERCEPT, n=int(chosen.pop("n")), seed=visit().sampling_seed, count=_MANY, **chosen)


def _errors(samples: Samples) -> None:
    errors, residuals = map(number, samples.squares)
    found = t("uncertainty.about_errors", errors=errors, residuals=residuals)
    explained_chart(sampling.side_by_side(samples, t, palette()), "side_by_side", found)


def _confidence(samples: Samples) -> None:
    found = t("uncertainty.about_intervals", caught=int(samples.caught.sum()), count=samples.count)
    explained_chart(sampling.intervals(samples, t, palette()), "intervals", found)


def _meaning_of_p(samples: Samples) -> None:
    figures = {"slope": number(samples.slopes[0]), "t": number(samples.first_t), "count": samples.count}
    found = t("uncertainty.about_tails", far=int(samples.as_extreme.sum()), p=p_text(samples.first_p, "p"), **figures)
    explained_chart(sampling.tails(samples, t, palette()), "tails", found, t("uncertainty.about_p"))


def derived() -> None:
    result, proofs = st.columns([3, 2], gap="large")
    with result:
        text.section(t("uncertainty.title_error"), t("uncertainty.reason_error"))
        mount(Maths("standard-error", reading.lines(visit(), variance.PROBLEM.steps["variance_3"])))
        text.paragraph(footnote(work(), t), "quiet")
    with proofs:
        text.section(t("uncertainty.title_proofs"), t("uncertainty.reason_proofs"))
        for problem in ABOUT_THE_ESTIMATOR:
            label, first_step = t(f"problem.name_{problem.name}"), problem.main_path[0].name
            st.button(label, key=f"proof-{problem.name}", on_click=_read, args=(first_step,), width="stretch")


def _read(step: str) -> None:
    go(step=step, way="read")
    visit().turn_to(Page.DERIVATION)


def own() -> None:
    table = work().table
    points, fit = table.points, table.points.fit
    if isinstance(fit, DataError) or fit.n < 3:
        text.paragraph(t("uncertainty.need_three"), "notice")
        return
    drawn = drawn_points(points)
    labels = {k: table.label(points.rows[k]) for k in drawn}
    left, right = st.columns([3, 2], gap="medium")
    with right:
        strongest = max(drawn, key=lambda k: abs(Fraction(fit.x[k]) - fit.sums.mean_x))
        chosen = st.selectbox(t("uncertainty.leave_out"), **with_index(view_choice("left-out", labels, strongest)))
        rest = _rest(fit, chosen)
        for what in ("residual", "leverage"):
            chart(
                influence.by_point(table, fit, chosen, what, notation(), t, palette()), what, t(f"uncertainty.{what}")
            )
    with left:
        chart(
            influence.bands(table, fit, chosen, rest, notation(), t, palette()), "bands", t("uncertainty.about_bands")
        )
        text.paragraph(t("uncertainty.about_bands"))
        text.paragraph(footnote(work(), t, fit.n), "quiet")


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

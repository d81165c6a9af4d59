"""The report's choices, each group behind one button."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from lsq.core.transforms import TRANSFORMS
from lsq.report.results import Results
from lsq.tables.table import MAX_CELL
from lsq.ui import text
from lsq.ui.session import change, t, work
from lsq.ui.widgets import bound, one_of, workspace_columns
from lsq.workspace.document import Model
from lsq.workspace.edits import Remodel, Restyle


def _amend(**changes: object) -> None:
    is_of_model = changes.keys() <= set(Model.__struct_fields__)
    change(Remodel(changes) if is_of_model else Restyle(changes))


def _value(name: str) -> object:
    return getattr(work().model if name in Model.__struct_fields__ else work().report, name)


def _field(name: str) -> dict[str, Any]:
    return bound(f"model-{name}", _value(name), lambda value: _amend(**{name: value}))


def entry(name: str, label: str = "", **options: Any) -> None:
    st.text_input(
        label or t(f"report.{name}"), max_chars=MAX_CELL if name != "unit" else 120, **options, **_field(name)
    )


def formula_entry(results: Results) -> None:
    """For a quantity that is derived from the coefficients."""
    key = "report.formula" if results.is_line else "report.model_formula"
    names = results.fit.names
    letters = {"names": t("report.comma").join(names), "name": names[-1]}
    advice = t("report.space").join([t(f"{key}_help", **letters), t("report.formula_grammar")])
    entry("formula", t(key), placeholder=t(f"{key}_example", **letters), help=text.markdown_text(advice))


def _switch(name: str) -> None:
    st.toggle(t(f"report.{name}"), **_field(name))


def _choice(name: str, labels: Mapping[Any, str]) -> dict[str, Any]:
    return one_of(f"model-{name}", labels, _value(name), lambda value: _amend(**{name: value}))


def _radio(name: str, values: Sequence[object]) -> None:
    st.segmented_control(
        t(f"report.{name}"), required=True, **_choice(name, {v: t(f"report.{name}_{v}") for v in values})
    )


def _exclude() -> None:
    table, excluded = work().table, work().model.excluded
    labels = {table.ids[row]: table.label(row) for row in table.points.rows}

    def exclude() -> None:
        row, why = st.session_state["exclude-row"], st.session_state["exclude-why"].strip()
        st.session_state["exclude-lacking"] = row is None or not why
        if row in labels and why:
            _amend(excluded=excluded | {row: why})

    with st.form("exclude", border=False):
        rows = [row for row in labels if row not in excluded]
        st.selectbox(t("report.which_point"), rows, None, labels.__getitem__, key="exclude-row", placeholder="")
        st.text_input(t("report.why"), max_chars=200, key="exclude-why")
        st.form_submit_button(t("report.exclude"), key="exclude-submit", on_click=exclude)
    if st.session_state.pop("exclude-lacking", False):
        text.paragraph(t("report.need_reason"), "fault")
    for row in (row for row in excluded if row in labels):
        others = {other: why for other, why in excluded.items() if other != row}
        label = text.markdown_text(t("report.restore", point=labels[row]))
        st.button(label, key=f"restore-{row}", on_click=_amend, kwargs={"excluded": others})


def _presentation() -> None:
    _radio("coverage", ("standard", "95", "probable"))
    _radio("digits", (2, 1))
    model = work().model
    if model.kind == "line" and not model.through_origin:
        _switch("deviations")
    if any(TRANSFORMS[name].power is None for name in (model.x, model.y)):
        _switch("log_axes")
    entry("title")


def _predict() -> None:
    entry("predict")
    if work().table.sigma is not None:
        entry("predict_sigma", placeholder=t("report.predict_sigma_blank"))


def options() -> None:
    groups: dict[str, Callable[[], None]] = {
        "columns": workspace_columns,
        "exclude": _exclude,
        "predict": _predict,
        "presentation": _presentation,
    }
    with st.container(horizontal=True, gap="xsmall"):
        for name, fill in groups.items():
            popover = st.popover(t(f"report.group_{name}"), key=f"group-{name}", on_change="rerun")
            if popover.open:
                with popover:
                    fill()

"""Where does the formula come from?"""

import streamlit as st

from lsq.lesson.course import steps
from lsq.session import views
from lsq.ui import steps as show
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import notation, place, preferences, t, work
from lsq.ui.widgets import setting_toggle

settings = preferences()
numbers = show.typesetter()


def options() -> None:
    with st.container(horizontal=True, key="options"):
        setting_toggle("operations")
        setting_toggle("fractions")
        setting_toggle("whole")


if settings.whole:
    with st.container(key="sheet"):
        text.title(t("step.whole_title"), t("step.whole_lead", mine=notation().equation(work().my_line, work().digits)))
        options()
        mount(views.Printer())
        for step in steps().values():
            text.section(show.heading(step), t(f"step.reason_{step.name}"))
            show.moves(step, numbers, settings.operations, key=step.name)
            if numbers and step.name in ("symbols", "1", "5"):
                show.sums(step, numbers)
else:
    step = steps()[place().step]
    mount(views.Stepper([(name, show.label(name), t(f"step.title_{name}")) for name in steps()]))
    board, words = st.container(key="lesson").columns([46, 54], gap="medium")
    with board:
        mount(views.Board(step.picture, gauges=step.gauges, caption=show.caption(step)))
    with words:
        text.title(show.heading(step), t(f"step.reason_{step.name}"))
        options()
        show.moves(step, numbers, settings.operations)
        if numbers:
            show.sigmas(step, numbers, settings.operations)
            show.sums(step, numbers)
        if not step.name.isdigit() and step.name != "symbols":
            text.onward("minimum")

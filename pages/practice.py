"""Can I do it myself?"""

import streamlit as st

from lsq.teaching.exercises import KINDS, exercise_named
from lsq.ui import homework, practice, text
from lsq.ui.session import go, place, t, visit
from lsq.ui.widgets import one_of, with_index

if assignment := visit().work.homework.opened:
    homework.show_homework(assignment)
else:
    exercise = exercise_named(place().exercise)
    text.title(t("practice.title"))
    labels = {kind: t(f"practice.kind_{kind}") for kind in KINDS}
    choice = one_of("kind", labels, exercise.kind, lambda kind: go(exercise=KINDS[kind](exercise.number).name))
    st.selectbox(
        t("practice.question"), width=360, filter_mode=None, label_visibility="collapsed", **with_index(choice)
    )
    practice.show_exercise(exercise)
    homework.offer_to_resume()
    if visit().practice.is_over:
        text.next_page_link("minimum")

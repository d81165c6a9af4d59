"""Can I do it myself?"""

import streamlit as st

from lsq.ui import practice, text
from lsq.ui.session import go, place, t
from lsq.ui.widgets import one_of

KINDS = {"eye": practice.by_eye, "sums": practice.sums, "missing": practice.missing, "mistake": practice.mistake}

kind, _, number = place().exercise.partition("-")
text.title(t("practice.title"))
with st.container(horizontal=True, vertical_alignment="center"):
    labels = {name: t(f"practice.kind_{name}") for name in KINDS}
    choice = one_of("kind", labels, kind, lambda name: go(exercise=f"{name}-{number}"))
    st.segmented_control(t("practice.title"), required=True, wrap=True, label_visibility="collapsed", **choice)
    st.button(
        t("practice.another"),
        key="another",
        on_click=go,
        kwargs={"exercise": f"{kind}-{(int(number) + 1) % 10**6}"},
    )
    text.paragraph(t("practice.number", number=number), "quiet", width="content")
KINDS[kind](int(number))

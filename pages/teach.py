"""How do I run a class with it?"""

import streamlit as st

from lsq.teaching import slides
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import go, log, place, t, visit
from lsq.ui.teach import homework, lesson
from lsq.ui.widgets import one_of, view_switch
from lsq.views.buttons import PresentButton
from lsq.views.teach import outline
from lsq.views.teach.recap import recap


def in_class() -> None:
    ready, more = st.columns([3, 2], gap="large")
    with ready:
        minutes = sum(map(slides.minutes, slides.lesson_parts().values()))
        text.section(t("teach.projector", minutes=minutes), t("teach.projector_lead"))
        mount(PresentButton(t("teach.present")))
        mount(outline.of_lesson(visit()))
    with more:
        lesson.show_room()
        text.section(t("teach.topics"))
        mount(outline.of_topics(visit()))
        with st.expander(t("teach.problems", count=len(slides.other_problems()))):
            mount(outline.of_problems(visit()))


VIEWS = {"class": in_class, "lesson": lesson.show, "homework": homework.show}

if place().teach == "recap":
    text.title(t("teach.recap"))
    if message := log().last:
        mount(recap(visit(), message.here))
else:
    text.title(t("teach.title"))
    labels = {name: t(f"teach.{name}") for name in VIEWS}
    view_switch(one_of("teach", labels, place().teach, lambda name: go(teach=name)) | {"wrap": True})
    VIEWS[place().teach]()

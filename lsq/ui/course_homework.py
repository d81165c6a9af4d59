"""The course as homework, as a student meets it: what was set, and at the ending a file to hand in."""

from datetime import UTC, datetime

import streamlit as st
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.session import addresses
from lsq.teaching import course
from lsq.teaching.homework import course_work, hand_in
from lsq.ui import buttons, text
from lsq.ui.session import reason, t, visit
from lsq.ui.signing import entered, number_and_name
from lsq.workspace.homework import Assignment
from lsq.workspace.state import CoursePlace


def introduce(assignment: Assignment) -> None:
    text.paragraph(course_work.extent(assignment, t))
    text.paragraph(t("homework.course_lead"))
    text.paragraph(t("homework.not_an_exam"), "notice")
    is_begun = any(paper.assignment == assignment for paper in visit().work.homework.papers)
    label = t("homework.carry_on" if is_begun else "homework.start")
    st.button(label, key="start", type="primary", on_click=_go_in, args=(assignment, is_begun))


def _go_in(assignment: Assignment, is_begun: bool) -> None:
    left = course.last_stop(course_work.begun(visit().work, assignment)) if is_begun else None
    # The front page says nothing of the homework.
    stop = left or next(stop for stop in course.part(assignment.course) if stop != course.DRAG)
    visit().change(lambda work: addresses.sent_to(course_work.begun(work, assignment), stop.place))
    visit().turn_to(stop.page)


def offer_hand_in(assignment: Assignment) -> None:
    text.section(t("homework.hand_in_titled", title=assignment.title), t("homework.hand_in_lead"))
    with st.form("sign", border=False, width=420):
        number_and_name(visit().work.homework)
        press = visit().presses.add
        st.form_submit_button(t("homework.download"), key="hand-in", type="primary", on_click=press, args=("hand-in",))
    buttons.on_press("hand-in", lambda: _download(assignment))
    if fault := st.session_state.get("hand-in-fault"):
        text.paragraph(reason(fault), "fault")
    st.button(t("homework.leave"), key="leave", type="tertiary", on_click=_leave)


def _download(assignment: Assignment) -> None:
    work = visit().work
    try:
        paper = work.homework.paper_for(assignment, *entered())
        homework = work.homework.adding(paper)
        file = hand_in.written(course_work.with_work(paper, work.notebook), datetime.now(UTC))
    except DataError as error:
        st.session_state["hand-in-fault"] = error.with_traceback(None)
        return
    st.session_state["hand-in-fault"] = None
    visit().change(lambda now: replace(now, homework=homework))
    buttons.send(hand_in.file_name(paper), file)


def _leave() -> None:
    visit().change(lambda work: replace(work, course=CoursePlace(stop=work.course.stop)))

"""Homework as a student does it: one task at a time, with no verdicts, and then a file to hand in."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

import pandas as pd
import streamlit as st
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.teaching.exercises.exercise import Exercise
from lsq.teaching.exercises.on_data import ByEye
from lsq.teaching.exercises.prompts import prompt_of
from lsq.teaching.homework import hand_in
from lsq.teaching.homework.gradebook import task_label
from lsq.teaching.homework.tasks import Task, check_can_be_done, tasks
from lsq.ui import buttons, course_homework, text
from lsq.ui.component import mount
from lsq.ui.practice import show_question
from lsq.ui.session import reason, t, visit
from lsq.ui.signing import entered, number_and_name
from lsq.ui.widgets import one_of
from lsq.views.board import Board
from lsq.views.derivation.writing import Writing, unmarked_sheet
from lsq.views.maths.blanks import blanks
from lsq.workspace.homework import Assignment, Homework, Paper
from lsq.workspace.state import Page


def amend(change: Callable[[Homework], Homework]) -> None:
    visit().change(lambda work: replace(work, homework=change(work.homework)))


def offer_to_resume() -> None:
    if begun := visit().work.homework.begun:
        last = begun[-1]
        label = text.markdown_text(t("homework.resume", title=last.assignment.title))
        st.button(label, key="resume", type="tertiary", on_click=_resume, args=(last,))


def _resume(paper: Paper) -> None:
    if paper.assignment.course:
        amend(lambda now: now.opening(paper.assignment))
    else:
        amend(lambda now: now.signed(paper.assignment, paper.student, paper.name))
    if visit().page != Page.PRACTICE:
        visit().turn_to(Page.PRACTICE)


def show_homework(assignment: Assignment) -> None:
    homework, refusal = visit().work.homework, _why_not_set(assignment)
    text.title(assignment.title)
    paper = None if refusal or assignment.course else homework.paper
    if refusal:
        text.paragraph(refusal, "fault")
    elif assignment.course:
        course_homework.introduce(assignment)
    elif paper:
        _work_on(paper, min(homework.task, len(assignment.tasks) + 1))
    else:
        _sign(assignment, homework)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if paper:
            text.paragraph(t("homework.whose", student=paper.student, name=paper.name), "quiet", width="content")
            _quiet(t("homework.change"), "change-student", lambda now: replace(now, student=""))
        _quiet(t("homework.leave"), "leave", lambda now: now.opening(None))


def _why_not_set(assignment: Assignment) -> str:
    """A link is checked as it is followed, but a paper may also come from a saved file."""
    try:
        check_can_be_done(assignment)
    except DataError as error:
        return reason(error)
    return ""


def _quiet(label: str, key: str, change: Callable[[Homework], Homework]) -> None:
    st.button(label, key=key, type="tertiary", on_click=amend, args=(change,))


def _sign(assignment: Assignment, homework: Homework) -> None:
    text.paragraph(t("homework.sign_lead"))
    text.paragraph(t("homework.not_an_exam"), "notice")

    def sign() -> None:
        try:
            signed = visit().work.homework.signed(assignment, *entered())
        except DataError as error:
            st.session_state["sign-fault"] = error.with_traceback(None)
        else:
            st.session_state["sign-fault"] = None
            amend(lambda _: signed)

    with st.form("sign", border=False, width=420):
        number_and_name(homework)
        st.form_submit_button(t("homework.start"), key="start", type="primary", on_click=sign)
    if any(paper.assignment == assignment for paper in homework.begun):
        text.paragraph(t("homework.change_note"), "quiet")
    if fault := st.session_state.get("sign-fault"):
        text.paragraph(reason(fault), "fault")


def _turn_to(task: int) -> None:
    amend(lambda now: replace(now, task=task))


def _work_on(paper: Paper, number: int) -> None:
    drawn = tasks(paper.assignment, paper.student)
    labels = {task: str(task) for task in drawn} | {len(drawn) + 1: t("homework.hand_in")}
    choice = one_of("task", labels, number, _turn_to)
    st.segmented_control(t("homework.tasks"), required=True, wrap=True, label_visibility="collapsed", **choice)
    if number not in drawn:
        _hand_in(paper, drawn)
        return
    exercise = drawn[number]
    text.section(task_label(paper.assignment, number, t))
    if exercise is None:
        mount(Writing(unmarked_sheet(visit(), paper)))
        _next(number)
    elif isinstance(exercise, ByEye):
        left, right = st.columns([3, 2], gap="medium")
        with left:
            text.paragraph(t("practice.eye_task"))
            mount(Board("eye", caption=t("practice.eye_look"), blind=True))
        with right:
            _next(number)
    else:
        _answer(paper, number, exercise)


def _answer(paper: Paper, number: int, exercise: Exercise) -> None:
    question, answers = prompt_of(exercise, t), paper.answers_to(number)
    verdicts = exercise.mark(answers).verdicts
    notes = {part: (t("homework.not_a_number"), True) for part in question.fields if verdicts[part] == "unreadable"}
    with show_question(question):
        mount(blanks(visit(), exercise, question, answers, notes, paper.key, number))
        _next(number)


def _next(number: int) -> None:
    st.button(t("homework.next"), key="next-task", type="primary", on_click=_turn_to, args=(number + 1,))


def _hand_in(paper: Paper, drawn: dict[int, Task]) -> None:
    rows = [(task_label(paper.assignment, number, t), _state(paper, number, task)) for number, task in drawn.items()]
    text.table(pd.DataFrame(rows, columns=[t("homework.tasks"), t("homework.state")]), "prose")
    text.paragraph(t("homework.hand_in_lead"))
    contents = partial(hand_in.written, paper, datetime.now(UTC))
    buttons.download(t("homework.download"), "hand-in", hand_in.file_name(paper), contents, type="primary")
    text.paragraph(t("homework.not_an_exam"), "quiet")


def _state(paper: Paper, number: int, task: Task) -> str:
    """How much is answered, and nothing of how well."""
    if task is None:
        verdicts = {line.verdict for line in unmarked_sheet(visit(), paper).lines} or {"blank"}
    else:
        verdicts = set(task.mark(paper.answers_to(number)).verdicts.values())
    if "unreadable" in verdicts:
        return t("homework.state_unreadable")
    if "blank" in verdicts:
        return t("homework.state_blank" if verdicts == {"blank"} else "homework.state_part")
    return t("homework.state_done") if task else t("homework.state_lines", count=len(paper.lines))

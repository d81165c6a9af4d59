"""The four kinds of exercise. Each offers a hint before its answer."""

from collections.abc import Iterator
from fractions import Fraction

import pandas as pd
import streamlit as st
from msgspec import structs
from streamlit.delta_generator import DeltaGenerator

from lsq.core.rounding import show
from lsq.derivation.latex.typeset import symbols
from lsq.report.blocks import Equation
from lsq.tables.table import Table
from lsq.teaching.exercises.exercise import Answers, Exercise
from lsq.teaching.exercises.gaps import FillTheGap, FindTheMistake
from lsq.teaching.exercises.on_data import ByEye, ByHand
from lsq.teaching.exercises.prompts import Prompt, prompt_of
from lsq.ui import buttons, text
from lsq.ui.component import mount
from lsq.ui.session import cached, go, notation, place, prefer, t, visit, work
from lsq.views.board import Board
from lsq.views.derivation.filling import one_gap
from lsq.views.maths import Maths
from lsq.views.maths.blanks import blanks, lines
from lsq.workspace.document import Document
from lsq.workspace.state import Activity, Page


def show_exercise(named: Exercise) -> None:
    exercise = cached(named, lambda: named)
    if isinstance(exercise, ByEye):
        _by_eye(exercise)
        return
    if isinstance(exercise, FillTheGap):
        _fill_the_gap(exercise)
        return
    question = prompt_of(exercise, t)
    with show_question(exercise, question):
        _answer(exercise, question)
        if isinstance(exercise, ByHand):
            _help(t("practice.sums_hint"), "5", exercise.table)
        elif isinstance(exercise, FindTheMistake):
            _mistake_help(exercise)


def show_question(exercise: Exercise, question: Prompt) -> DeltaGenerator:
    """Show what is asked. Returns the column for the answers."""
    left, right = st.columns([2, 3] if question.fields else [3, 2], gap="medium")
    with left:
        text.paragraph(question.task)
        if isinstance(exercise, ByHand):
            text.table(
                pd.DataFrame({notation().words[c.name.upper()]: c.cells for c in exercise.table.columns}), "given"
            )
        if question.lines:
            mount(lines(visit(), question))
    return right


def _help(hint: str, step: str, table: Table | None = None) -> None:
    """A hint, then the answer, then the worked solution in the derivation."""
    progress = visit().practice
    if progress.hinted:
        text.paragraph(hint, "notice")
    if not progress.hinted and not progress.revealed:
        st.button(t("practice.hint"), key="hint", on_click=setattr, args=(progress, "hinted", True))
    elif not progress.revealed:
        st.button(t("practice.reveal"), key="reveal", on_click=setattr, args=(progress, "revealed", True))
    else:
        st.button(t("practice.worked"), key="worked", on_click=_open_worked_solution, args=(step, table))


def _open_worked_solution(step: str, table: Table | None) -> None:
    if table:
        solution = Activity("lesson", place().exercise, Document(table))
        visit().change(lambda now: structs.replace(now, activity=solution))
    go(step=step, way="read")
    prefer(whole=False)
    visit().turn_to(Page.DERIVATION)


def _by_eye(exercise: ByEye) -> None:
    progress = visit().practice

    def check() -> None:
        line = work().my_line
        progress.check(exercise, {"intercept": str(line.intercept), "slope": str(line.slope)})

    left, right = st.columns([3, 2], gap="medium")
    with left:
        text.paragraph(t("practice.eye_task"))
        while_asking = "eyeHinted" if progress.hinted else "eye"
        picture = "parts" if progress.revealed else while_asking
        mount(Board(picture, caption=t("practice.eye_look"), blind=not progress.revealed))
    with right:
        if not progress.revealed:
            st.button(t("practice.check"), key="check", type="primary", on_click=check)
        if mark := progress.mark:
            grade = mark.verdicts["slope"]
            key = f"practice.eye_{grade}" if grade in ("right", "near") else "practice.eye_far"
            text.paragraph(t(key, score=int(100 * mark.score)), "notice")
        _help(t("practice.eye_hint"), "1", exercise.table)


def _answer(exercise: Exercise, question: Prompt) -> None:
    progress = visit().practice
    answers = progress.answers
    above_the_button = st.container()
    buttons.button(t("practice.check"), "check", lambda: progress.check(exercise, answers), type="primary")
    with above_the_button:
        mount(blanks(visit(), exercise, question, answers, dict(_notes(exercise, answers))))
    if progress.mark and progress.mark.is_blank and not (progress.revealed or answers):
        text.paragraph(t("practice.choose_first" if question.choices else "practice.type_first"), "quiet")


def _notes(exercise: Exercise, answers: Answers) -> Iterator[tuple[str, tuple[str, bool]]]:
    """A verdict goes once its answer is changed."""
    progress = visit().practice
    for part, right in exercise.key().items():
        is_as_checked = answers.get(part) == progress.checked.get(part)
        verdict = progress.mark.verdicts[part] if progress.mark and is_as_checked else "blank"
        sentences = [] if verdict == "blank" else [t(f"practice.verdict_{verdict}")]
        if progress.revealed and verdict != "right" and isinstance(exercise, ByHand):
            sentences.append(t("practice.answer_is", value=show(Fraction(right)).text))
        yield part, (t("report.space").join(sentences), verdict not in ("right", "blank"))


def _fill_the_gap(exercise: FillTheGap) -> None:
    view = one_gap(visit(), exercise)
    with st.container(width=720):
        text.paragraph(prompt_of(exercise, t).task)
        mount(view)
        if not view.filling.question:
            st.button(
                t("practice.worked"), key="worked", on_click=_open_worked_solution, args=(view.filling.step, None)
            )


def _mistake_help(exercise: FindTheMistake) -> None:
    site, lead = exercise.draw.location, t("practice.line_should_read", number=exercise.key()["line"])
    if visit().practice.revealed:
        mount(Maths("solution", [Equation(lead, [symbols(site.solution, notation(), marks=True)])]))
    _help(t("practice.mistake_hint"), site.step.name)

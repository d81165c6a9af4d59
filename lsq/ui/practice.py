"""An exercise on /practice. Each offers a hint before its answer."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

import streamlit as st
from msgspec import structs
from streamlit.delta_generator import DeltaGenerator

from lsq.core.rounding import show
from lsq.derivation.latex.typeset import symbols
from lsq.derivation.problems import LINE
from lsq.report.blocks import Equation
from lsq.tables.table import Table
from lsq.teaching.exercises.exercise import EARNING, Answers, Exercise
from lsq.teaching.exercises.gaps import FillTheGap, FindTheMistake, GapExercise
from lsq.teaching.exercises.numerical import Numerical
from lsq.teaching.exercises.on_data import ByEye, ByHand
from lsq.teaching.exercises.prompts import Prompt, prompt_of
from lsq.ui import buttons, text
from lsq.ui.component import mount
from lsq.ui.session import cached, go, notation, place, prefer, t, visit, work
from lsq.views.board import Board
from lsq.views.derivation.filling import one_gap
from lsq.views.maths import Maths
from lsq.views.maths.blanks import blanks, lines, solution
from lsq.workspace.document import Document
from lsq.workspace.state import Activity, Page


def show_exercise(named: Exercise) -> None:
    exercise = cached(named, lambda: named)
    if isinstance(exercise, ByEye):
        _by_eye(exercise)
    elif isinstance(exercise, FillTheGap):
        _fill_the_gap(exercise)
    else:
        question = prompt_of(exercise, t)
        with show_question(question):
            _answer(exercise, question)
            if visit().practice.hinted or visit().practice.revealed:
                with st.container(key="help"):
                    _help(exercise, question)


def take_check(exercise: Exercise) -> None:
    """Mark the typed answers if Check has been pressed. Call it before drawing anything that shows how they did."""
    progress = visit().practice
    buttons.on_press("check", lambda: progress.check(exercise, progress.answers))


def show_question(question: Prompt) -> DeltaGenerator:
    """Show what is asked. Returns the column for the answers."""
    left, right = st.columns(2 if question.fields else [3, 2], gap="medium")
    with left:
        text.paragraph(question.task)
        if question.lines or question.givens:
            mount(lines(visit(), question))
        for table in question.tables:
            text.table(table, "given" if len(question.tables) == 1 else "prose")
    return right


def _actions(exercise: Exercise) -> None:
    """Check, with a hint and then the answer beside it; and once that is over, another one."""
    progress = visit().practice
    with st.container(horizontal=True, vertical_alignment="center"):
        if progress.revealed:
            _another(exercise, is_next=True)
            if not isinstance(exercise, Numerical):
                _link_to_worked_solution(exercise)
            return
        buttons.noting_presses(t("practice.check"), "check", type="primary")
        name, state = ("reveal", "revealed") if progress.hinted else ("hint", "hinted")
        st.button(t(f"practice.{name}"), key=name, on_click=setattr, args=(progress, state, True))
        _another(exercise, is_next=False)


def _another(exercise: Exercise, is_next: bool) -> None:
    if visit().page != Page.PRACTICE:  # On the course, Next leads on.
        return
    following = {"exercise": exercise.another().name}
    kind: Literal["primary", "tertiary"] = "primary" if is_next else "tertiary"
    st.button(t("practice.another"), key="another", type=kind, on_click=go, kwargs=following)


def _help(exercise: Exercise, question: Prompt) -> None:
    progress = visit().practice
    if isinstance(exercise, FindTheMistake):
        _mistake_help(exercise)
    elif isinstance(exercise, Numerical):
        text.paragraph(t(f"exam.hint_{exercise.kind}"), "notice")
        mount(solution(visit(), exercise, question, with_numbers=progress.revealed))
    elif progress.hinted:
        text.paragraph(t("practice.sums_hint"), "notice")
        normal = LINE.steps["5"].lines[-1].shown
        mount(Maths("hint", [Equation(t(f"rule.{move.gist}"), [symbols(line, notation())]) for move, line in normal]))


def _link_to_worked_solution(exercise: Exercise) -> None:
    step = "1" if isinstance(exercise, ByEye) else "5"
    if isinstance(exercise, GapExercise):
        step = exercise.draw.location.step.name
    table = exercise.table if isinstance(exercise, ByEye | ByHand) else None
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
    line = work().my_line
    placed = {"intercept": str(line.intercept), "slope": str(line.slope)}
    buttons.on_press("check", lambda: progress.check(exercise, placed))

    left, right = st.columns([3, 2], gap="medium")
    with left:
        text.paragraph(t("practice.eye_task"))
        while_asking = "eyeHinted" if progress.hinted else "eye"
        picture = "parts" if progress.revealed else while_asking
        mount(Board(picture, caption=t("practice.eye_look"), blind=not progress.revealed))
    with right:
        _actions(exercise)
        if (mark := progress.mark) and placed == progress.checked:
            grade = mark.verdicts["slope"]
            key = f"practice.eye_{grade}" if grade in ("right", "near") else "practice.eye_far"
            text.paragraph(t(key, score=int(100 * mark.score)), "notice")
        if progress.hinted:
            with st.container(key="help"):
                text.paragraph(t("practice.eye_hint"), "notice")


def _answer(exercise: Exercise, question: Prompt) -> None:
    progress = visit().practice
    answers = progress.answers
    take_check(exercise)
    mount(blanks(visit(), exercise, question, answers, dict(_notes(exercise, answers))))
    _actions(exercise)
    if progress.mark and progress.mark.is_blank and not (progress.revealed or answers):
        text.paragraph(t("practice.choose_first" if question.choices else "practice.type_first"), "quiet")


def _notes(exercise: Exercise, answers: Answers) -> Iterator[tuple[str, tuple[str, bool]]]:
    """A verdict goes once its answer is changed."""
    progress = visit().practice
    for part, right in exercise.key().items():
        is_as_checked = answers.get(part) == progress.checked.get(part)
        verdict = progress.mark.verdicts[part] if progress.mark and is_as_checked else "blank"
        sentences = [] if verdict == "blank" else [t(f"practice.verdict_{verdict}")]
        if progress.revealed and verdict != "right" and isinstance(exercise, ByHand | Numerical):
            sentences.append(t("practice.answer_is", value=show(Fraction(right)).text))
        yield part, (t("report.space").join(sentences), verdict not in (*EARNING, "blank"))


def _fill_the_gap(exercise: FillTheGap) -> None:
    view = one_gap(visit(), exercise)
    with st.container(width=720):
        text.paragraph(prompt_of(exercise, t).task)
        mount(view)
        is_done = not view.filling.question
        with st.container(horizontal=True, vertical_alignment="center"):
            _another(exercise, is_next=is_done)
            if is_done:
                _link_to_worked_solution(exercise)


def _mistake_help(exercise: FindTheMistake) -> None:
    site, lead = exercise.draw.location, t("practice.line_should_read", number=exercise.key()["line"])
    if visit().practice.revealed:
        mount(Maths("solution", [Equation(lead, [symbols(site.solution, notation(), marks=True)])]))
    elif visit().practice.hinted:
        text.paragraph(t("practice.mistake_hint"), "notice")

"""The four kinds of exercise. Each offers a hint before its answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import pandas as pd
import streamlit as st
from msgspec import structs

from lsq.algebra.symbols import statement
from lsq.algebra.typeset import symbols
from lsq.core.rounding import show
from lsq.lesson.course import steps
from lsq.lesson.exercises.exercise import Answers, Exercise, Mark
from lsq.lesson.exercises.gaps import FillTheGap, FindTheMistake, Site
from lsq.lesson.exercises.on_data import ByEye, ByHand
from lsq.session import views
from lsq.session.blocks import Equation
from lsq.session.derivation import heading
from lsq.tables.table import Table
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import go, notation, place, prefer, remembered, t, visit, work
from lsq.workspace.document import Document
from lsq.workspace.state import Activity

_SUMS = {"sum_x": "sum(X)", "sum_y": "sum(Y)", "sum_xx": "sum(X^2)", "sum_xy": "sum(X*Y)"}
_COEFFICIENTS = ("slope", "intercept")


def show_exercise(exercise: Exercise) -> None:
    match remembered("exercise", exercise, lambda: exercise):
        case ByEye() as by_eye:
            _by_eye(by_eye)
        case ByHand() as by_hand:
            _by_hand(by_hand)
        case FillTheGap() as gap:
            _fill_the_gap(gap)
        case FindTheMistake() as mistake:
            _find_the_mistake(mistake)


@dataclass
class Progress:
    hinted: bool = False
    revealed: bool = False
    mark: Mark | None = None

    def check(self, exercise: Exercise, answers: Answers) -> None:
        self.mark = exercise.mark(answers)
        if self.mark.is_right:
            self.revealed = True


def _progress() -> Progress:
    return remembered("progress", place().exercise, Progress)


def _help(hint: str, step: str, table: Table | None = None) -> None:
    """A hint, then the answer, then the worked solution in the derivation."""
    progress = _progress()
    if progress.hinted:
        text.paragraph(hint, "notice")
    if not progress.hinted and not progress.revealed:
        st.button(t("practice.hint"), key="hint", on_click=setattr, args=(progress, "hinted", True))
    elif not progress.revealed:
        st.button(t("practice.reveal"), key="reveal", on_click=setattr, args=(progress, "revealed", True))
    elif st.button(t("practice.worked"), key="worked"):
        if table:
            solution = Activity("lesson", place().exercise, Document(table))
            visit().change(lambda now: structs.replace(now, activity=solution))
        go(step=step, way="read")
        prefer(whole=False)
        st.switch_page("pages/derivation.py")


def _maths(written: str) -> str:
    return text.markdown_maths(statement(written))


def _by_eye(exercise: ByEye) -> None:
    progress = _progress()

    def check() -> None:
        line = work().my_line
        progress.check(exercise, {"intercept": str(line.intercept), "slope": str(line.slope)})

    left, right = st.columns([3, 2], gap="medium")
    with left:
        while_asking = "eyeHinted" if progress.hinted else "eye"
        picture = "parts" if progress.revealed else while_asking
        mount(views.Board(picture, caption=t("practice.eye_look"), blind=not progress.revealed))
    with right:
        text.paragraph(t("practice.eye_task"))
        if not progress.revealed:
            st.button(t("practice.check"), key="check", type="primary", on_click=check)
        if mark := progress.mark:
            grade = mark.verdicts["slope"]
            key = f"practice.eye_{grade}" if grade in ("right", "near") else "practice.eye_far"
            text.paragraph(t(key, score=int(100 * mark.score)), "notice")
        _help(t("practice.eye_hint"), "1", exercise.table)


def _by_hand(exercise: ByHand) -> None:
    progress, table = _progress(), exercise.table
    labels = {part: _maths(written) for part, written in _SUMS.items()}
    labels |= {part: text.markdown_text(t(f"board.{part}")) for part in _COEFFICIENTS}
    keys = {part: f"answer-{part}-{exercise.number}" for part in exercise.parts}

    def check() -> None:
        progress.check(exercise, {part: st.session_state[key] for part, key in keys.items()})

    left, right = st.columns([2, 3], gap="large")
    with left:
        text.paragraph(t("practice.sums_task"))
        text.table(pd.DataFrame({notation().words[c.name.upper()]: c.cells for c in table.columns}))
        normal = steps()["5"].claims[-1].shown
        mount(views.Maths("normal", [Equation(t(f"rule.{move.gist}"), [symbols(e, notation())]) for move, e in normal]))
    with right:
        with st.form("answers", border=False):
            for row in (_SUMS, _COEFFICIENTS):
                with st.container(horizontal=True):
                    for part in row:
                        st.text_input(
                            labels[part],
                            key=keys[part],
                            max_chars=40,
                            width=150,
                            autocomplete="off",
                            persist_state="session",
                        )
            st.form_submit_button(t("practice.check"), key="check", type="primary", on_click=check)
        if progress.mark and progress.mark.is_blank and not progress.revealed:
            text.paragraph(t("practice.type_first"), "quiet")
        st.container(key="verdicts").markdown("\n".join(_remarks(exercise, labels)))
        _help(t("practice.sums_hint"), "5", table)


def _remarks(exercise: ByHand, labels: dict[str, str]) -> Iterator[str]:
    progress = _progress()
    for part, right in exercise.key().items():
        verdict = progress.mark.verdicts[part] if progress.mark else "blank"
        words = "" if verdict == "blank" else text.markdown_text(t(f"practice.verdict_{verdict}"))
        if progress.revealed and verdict != "right":
            words += " " + text.markdown_text(t("practice.answer_is", value=show(Fraction(right)).text))
        if words:
            yield f"- {labels[part]}&emsp;{words}"


def _choose_among(exercise: Exercise, labels: dict[str, str]) -> None:
    """`labels` has each answer that can be given."""
    progress, (part,) = _progress(), exercise.parts
    with st.form("choice", border=False):
        key = f"choice-{exercise.name}-{hash(tuple(labels.values()))}"
        chosen = st.radio(t("practice.your_answer"), list(labels), index=None, format_func=labels.__getitem__, key=key)
        if st.form_submit_button(t("practice.check"), key="check", type="primary"):
            progress.check(exercise, {part: chosen or ""})
    if not (mark := progress.mark):
        return
    if not mark.is_blank:
        text.paragraph(t(f"practice.verdict_{mark.verdicts[part]}"), "notice" if mark.is_right else "fault")
    elif not progress.revealed:
        text.paragraph(t("practice.choose_first"), "quiet")


def _solution(site: Site, lead: str) -> None:
    if _progress().revealed:
        st.markdown(f"{text.markdown_text(lead)} {text.markdown_maths(site.solution, marks=True)}")


def _fill_the_gap(exercise: FillTheGap) -> None:
    site = exercise.draw.site
    left, right = st.columns([3, 2], gap="large")
    with left:
        text.paragraph(t("practice.missing_task", step=heading(visit(), site.step)))
        before, after = (
            symbols(site.step.equations[site.position - 1], notation()),
            symbols(site.with_blank, notation()),
        )
        mount(views.Maths("gap", [Equation(t("practice.from"), [before]), Equation(t("practice.to"), [after])]))
    with right:
        _choose_among(exercise, {option: _maths(option) for option in exercise.draw.options})
        _solution(site, t("practice.should_read"))
        _help(t(f"rule.{site.move.rule}"), site.step.name)


def _find_the_mistake(exercise: FindTheMistake) -> None:
    draw = exercise.draw
    step = draw.site.with_part(draw.planted)
    left, right = st.columns([3, 2], gap="large")
    with left:
        text.paragraph(t("practice.mistake_task", step=heading(visit(), step)))
        lines = [
            Equation(f"({number}) {t(f'rule.{step.moves[k].rule}')}", [symbols(step.equations[k], notation())])
            for number, k in zip(exercise.line_numbers, draw.lines)
        ]
        mount(views.Maths("gap", lines))
    with right:
        _choose_among(exercise, {number: t("practice.line", number=number) for number in exercise.line_numbers})
        _solution(draw.site, t("practice.line_should_read", number=exercise.key()["line"]))
        _help(t("practice.mistake_hint"), step.name)

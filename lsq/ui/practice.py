"""The four kinds of exercise. Each offers a hint before its answer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

import pandas as pd
import streamlit as st
from msgspec import structs

from lsq.algebra.symbols import statement
from lsq.algebra.typeset import symbols
from lsq.core.line import LineFit
from lsq.core.observations import Observations
from lsq.core.rounding import show
from lsq.lesson.course import steps as course
from lsq.lesson.exercises import checker, data
from lsq.lesson.exercises.gaps import Gap
from lsq.session import views
from lsq.session.blocks import Equation
from lsq.session.derivation import heading
from lsq.tables.table import Table
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import go, notation, place, prefer, remembered, t, visit, work
from lsq.workspace.document import Document
from lsq.workspace.state import Activity

_GOOD = Fraction(97, 100)


@dataclass
class Progress:
    hinted: bool = False
    revealed: bool = False
    score: Fraction | None = None
    verdicts: dict[str, str] = field(default_factory=dict)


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
        go(step=step)
        prefer(operations=table is None, whole=False)
        st.switch_page("pages/derivation.py")


def _fit(table: Table) -> LineFit:
    return LineFit(Observations([table.points.x], table.points.y), table.points.sums)


def _maths(written: str) -> str:
    return text.markdown_maths(statement(written))


def by_eye(seed: int) -> None:
    progress, table = _progress(), work().table
    fit = _fit(table)

    def mark() -> None:
        progress.score = fit.rss / fit.sums.squares(work().my_line)
        progress.revealed |= progress.score >= _GOOD

    left, right = st.columns([3, 2], gap="medium")
    with left:
        picture = "parts" if progress.revealed else "eyeHinted" if progress.hinted else "eye"
        mount(views.Board(picture, caption=t("practice.eye_look"), blind=not progress.revealed))
    with right:
        text.paragraph(t("practice.eye_task"))
        if not progress.revealed:
            st.button(t("practice.check"), key="check", type="primary", on_click=mark)
        if progress.score is not None:
            grade = "fine" if progress.score >= _GOOD else "near" if progress.score >= Fraction(8, 10) else "far"
            text.paragraph(t(f"practice.eye_{grade}", score=int(100 * progress.score)), "notice")
        _help(t("practice.eye_hint"), "1", table)


def sums(seed: int) -> None:
    progress, table = _progress(), remembered("by-hand", seed, lambda: data.by_hand(seed))
    fit = _fit(table)
    labels = dict(zip(checker.FIELDS, map(_maths, ("sum(X)", "sum(Y)", "sum(X^2)", "sum(X*Y)"))))
    labels |= {name: text.markdown_text(t(f"board.{name}")) for name in ("slope", "intercept")}

    def mark() -> None:
        progress.verdicts = checker.check(fit, {name: st.session_state[f"answer-{name}-{seed}"] for name in labels})
        progress.revealed |= set(progress.verdicts.values()) == {"right"}

    left, right = st.columns([2, 3], gap="large")
    with left:
        text.paragraph(t("practice.sums_task"))
        text.table(pd.DataFrame({notation().words[c.name.upper()]: c.cells for c in table.columns}))
        normal = course()["5"].shown(opened=False)
        mount(views.Maths("normal", [Equation(t(f"rule.{move.gist}"), [symbols(e, notation())]) for move, e in normal]))
    with right:
        with st.form("answers", border=False):
            for names in (checker.FIELDS[:4], checker.FIELDS[4:]):
                with st.container(horizontal=True):
                    for name in names:
                        st.text_input(
                            labels[name],
                            key=f"answer-{name}-{seed}",
                            max_chars=40,
                            width=150,
                            autocomplete="off",
                            persist_state="session",
                        )
            st.form_submit_button(t("practice.check"), key="check", type="primary", on_click=mark)
        if set(progress.verdicts.values()) == {"blank"} and not progress.revealed:
            text.paragraph(t("practice.type_first"), "quiet")
        st.container(key="verdicts").markdown("\n".join(_remarks(fit, labels)))
        _help(t("practice.sums_hint"), "5", table)


def _remarks(fit: LineFit, labels: dict[str, str]) -> Iterator[str]:
    progress = _progress()
    for name, right in checker.right_answers(fit).items():
        verdict = progress.verdicts.get(name, "blank")
        words = "" if verdict == "blank" else text.markdown_text(t(f"practice.verdict_{verdict}"))
        if progress.revealed and verdict != "right":
            words += " " + text.markdown_text(t("practice.answer_is", value=show(right).text))
        if words:
            yield f"- {labels[name]}&emsp;{words}"


def _choose_among(labels: list[str], right: int, explanation: str, seed: int) -> None:
    progress = _progress()
    with st.form("choice", border=False):
        chosen = st.radio(
            t("practice.your_answer"),
            range(len(labels)),
            None,
            labels.__getitem__,
            key=f"choice-{seed}-{hash(tuple(labels))}",
        )
        checked = st.form_submit_button(t("practice.check"), key="check", type="primary")
    if checked and chosen is not None:
        progress.revealed |= chosen == right
        text.paragraph(
            t("practice.verdict_right" if chosen == right else "practice.verdict_wrong"),
            "notice" if chosen == right else "fault",
        )
    if progress.revealed:
        st.markdown(explanation)


def _rule(gap: Gap) -> str:
    return t(f"rule.{course()[gap.site.step].moves[gap.site.move].rule}")


def _solution(gap: Gap, lead: str) -> str:
    equation = course()[gap.site.step].equations[gap.site.move]
    return f"{text.markdown_text(lead)} {text.markdown_maths(equation, marks=True)}"


def missing(seed: int) -> None:
    gap = Gap.of(seed)
    site, holed = gap.site, gap.site.with_part("blank").equations
    left, right = st.columns([3, 2], gap="large")
    with left:
        text.paragraph(t("practice.missing_task", step=heading(visit(), course()[site.step])))
        before, after = symbols(holed[site.move - 1], notation()), symbols(holed[site.move], notation())
        mount(views.Maths("gap", [Equation(t("practice.from"), [before]), Equation(t("practice.to"), [after])]))
    with right:
        _choose_among(
            list(map(_maths, gap.options)),
            gap.options.index(site.right),
            _solution(gap, t("practice.should_read")),
            seed,
        )
        _help(_rule(gap), site.step)


def mistake(seed: int) -> None:
    gap = Gap.of(seed)
    step = gap.site.with_part(gap.planted)
    left, right = st.columns([3, 2], gap="large")
    with left:
        text.paragraph(t("practice.mistake_task", step=heading(visit(), step)))
        lines = [
            Equation(f"({number}) {t(f'rule.{step.moves[k].rule}')}", [symbols(step.equations[k], notation())])
            for number, k in enumerate(gap.lines, 1)
        ]
        mount(views.Maths("gap", lines))
    with right:
        labels = [t("practice.line", number=number) for number in range(1, len(gap.lines) + 1)]
        wrong = gap.lines.index(gap.site.move)
        _choose_among(labels, wrong, _solution(gap, t("practice.line_should_read", number=wrong + 1)), seed)
        _help(t("practice.mistake_hint"), gap.site.step)

"""Show a step: each equation beside the same one in the student's numbers."""

import streamlit as st

from lsq.data.workspace import Workspace
from lsq.derivation.course import live_slots
from lsq.derivation.numbers import Numbers
from lsq.derivation.step import Step
from lsq.derivation.symbols import statement
from lsq.derivation.typeset import Typesetter, symbols
from lsq.ui.payload import line_digits
from lsq.ui.session import notation, t
from lsq.ui.text import markdown_text


def typesetter(work: Workspace) -> Typesetter | None:
    """None while there are no points."""
    points = work.table.points
    if not points.rows:
        return None
    numbers = Numbers(points.x, points.y, points.sums, work.my_line)
    return Typesetter(numbers, notation(), work.settings.fractions, line_digits(points), live_slots())


def maths(latex: str) -> str:
    """Inline, because KaTeX wraps an inline equation on a phone and lets a displayed one overflow."""
    return rf"$\displaystyle {latex}$"


def rows(items: list[list[str]], key: str) -> None:
    """One Markdown list, which steps.css lays out: a caption, then up to two equations side by side."""
    st.container(key=f"moves-{key}").markdown("\n\n".join("- " + "\n\n  ".join(item) for item in items))


def moves(step: Step, numbers: Typesetter | None, opened: bool, key: str = "step") -> None:
    items = []
    for move, equation in zip(step.moves, step.equations):
        if opened or move.gist or move.numbers:
            caption = t(f"rule.{move.rule if opened else move.gist or move.rule}")
            item = [markdown_text(caption), maths(symbols(equation, notation(), marks=opened))]
            items.append([*item, _in_numbers(numbers, move.numbers)] if numbers and move.numbers else item)
    rows(items, key)


def _in_numbers(numbers: Typesetter, text: str) -> str:
    try:
        return maths(numbers.latex(statement(text)))
    except ZeroDivisionError:
        return markdown_text(t("step.no_spread_y" if numbers.numbers.sums.sxx else "step.no_spread_x"))

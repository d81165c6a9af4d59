"""Show a step: each equation beside the same one in the student's numbers."""

from contextlib import suppress

import pandas as pd
import streamlit as st

from lsq.algebra.numbers import Numbers
from lsq.algebra.step import Step
from lsq.algebra.sums import table_of_sums, written_out
from lsq.algebra.symbols import NAMES, Statement, statement
from lsq.algebra.typeset import Typesetter, symbols
from lsq.session.preview import live_slots
from lsq.ui.session import notation, preferences, t, work
from lsq.ui.text import markdown_text


def typesetter() -> Typesetter | None:
    """None while there are no points."""
    now = work()
    points = now.table.points
    if not points.rows:
        return None
    numbers = Numbers(points.x, points.y, points.sums, now.my_line)
    return Typesetter(numbers, notation(), preferences().fractions, now.digits, live_slots())


def label(name: str) -> str:
    return name if name.isdigit() else t(f"step.label_{name}")


def heading(step: Step) -> str:
    title = t(f"step.title_{step.name}")
    return f"{step.name}. {title}" if step.name.isdigit() else title


def caption(step: Step) -> str:
    """What to look for on the board."""
    points = work().table.points
    is_recentred = step.picture == "sums" and points.rows and points.sums.is_far_from_zero
    return t("step.look_far" if is_recentred else f"step.look_{step.name}")


def maths(latex: str) -> str:
    """Inline, because KaTeX wraps an inline equation on a phone and lets a displayed one overflow."""
    return rf"$\displaystyle {latex}$"


def rows(items: list[list[str]], key: str) -> None:
    """One Markdown list, which steps.css lays out: a caption, then up to two equations side by side."""
    st.container(key=f"moves-{key}").markdown("\n\n".join("- " + "\n\n  ".join(item) for item in items))


def moves(step: Step, numbers: Typesetter | None, opened: bool, key: str = "step") -> None:
    items = []
    for move, equation in step.shown(opened):
        rule = t(f"rule.{move.rule if opened else move.gist or move.rule}")
        item = [markdown_text(rule), maths(symbols(equation, notation(), marks=opened))]
        items.append([*item, _in_numbers(numbers, statement(move.numbers))] if numbers and move.numbers else item)
    rows(items, key)


def sigmas(step: Step, numbers: Typesetter, opened: bool) -> None:
    """Offer each Σ on show, and write out the one that is chosen."""
    labels = {f"${symbols((sigma,), notation(), colour=False)}$": sigma for sigma in step.sums(opened)}
    if labels and (chosen := st.pills(t("step.open_sum"), list(labels), key=f"sigma-{step.name}")) in labels:
        captions = t("step.sum_terms"), t("step.sum_numbers")
        rows(
            [[markdown_text(c), _in_numbers(numbers, s)] for c, s in zip(captions, written_out(labels[str(chosen)]))],
            "sigma",
        )


def sums(step: Step, numbers: Typesetter) -> None:
    with suppress(ZeroDivisionError):  # The step's own equations say why.
        calculation(table_of_sums(step.columns, numbers), step.name)


def calculation(frame: pd.DataFrame, key: str) -> None:
    """A table of sums: numbers under LaTeX headings."""
    markdown_table(frame.rename(columns="${}$".format), f"sums-{key}")


def markdown_table(frame: pd.DataFrame, key: str) -> None:
    """For a table with mathematics in it. Its cells are Markdown."""
    lines = [list(frame.columns), ["--:"] * frame.shape[1], *frame.to_numpy().tolist()]
    st.container(key=f"table-{key}").markdown("\n".join(f"|{'|'.join(cells)}|" for cells in lines))


def _in_numbers(numbers: Typesetter, equation: Statement) -> str:
    try:
        return maths(numbers.latex(equation))
    except ZeroDivisionError:
        sums = numbers.numbers.sums
        cause = (
            "no_spread_x"
            if not sums.sxx
            else "no_freedom"
            if equation[0].has(NAMES["shat"], NAMES["u2"])
            else "no_spread_y"
        )
        return markdown_text(t(f"step.{cause}"))

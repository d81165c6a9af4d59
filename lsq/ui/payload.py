"""What the browser is told after each rerun; web/types.d.ts gives its shape."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import islice

import msgspec
import streamlit as st

from lsq.core.errors import DataError
from lsq.core.rounding import DIGITS, show, significant, to_place
from lsq.core.sums import Line, scaled
from lsq.data.table import Points, Table
from lsq.data.workspace import Workspace
from lsq.derivation.course import HEADLINES
from lsq.derivation.numbers import Numbers
from lsq.derivation.symbols import expression
from lsq.ui.session import lang, log, notation, reason, t

DRAGGABLE = 2_000
_FAULTS_SENT = 200
_COEFFICIENTS = ("slope", "intercept", "mySlope", "myIntercept")


def payload() -> dict[str, object]:
    visitor = log()
    work = visitor.work
    table = work.table
    return {
        "token": visitor.token,
        "restored": visitor.restored,
        "acknowledged": visitor.acknowledged,
        "lang": lang(),
        "words": notation().words,
        "slopeFirst": notation().slope_first,
        "settings": work.settings,
        "canUndo": bool(visitor.history.past),
        "canRedo": bool(visitor.history.future),
        "refusal": reason(visitor.refusal) if visitor.refusal else "",
        "table": _encoded(table)[0],
        "faults": [
            (table.ids[row], role, t("page.row_fault", row=row + 1, cause=reason(fault)))
            for row, (role, fault) in islice(table.faults.items(), _FAULTS_SENT)
        ],
        "faultCount": len(table.faults),
        "mine": for_board(table, work.my_line),
        "numbers": _headlines(work),
        "digits": line_digits(table.points),
        "remark": _remark(table.points),
    }


def for_board(table: Table, line: Line) -> dict[str, float]:
    _, x0, y0 = _encoded(table)
    return {"x": 0, "y": float(line.at(x0) - y0), "slope": float(line.slope)}


def line_digits(points: Points) -> int:
    return DIGITS if isinstance(points.fit, DataError) else points.fit.digits


def _headlines(work: Workspace) -> dict[str, object]:
    points = work.table.points
    if not points.rows:
        return {}
    numbers = Numbers(points.x, points.y, points.sums, work.my_line)
    headlines: dict[str, object] = {}
    for name, text in HEADLINES.items():
        with suppress(ZeroDivisionError):
            value = numbers.of(expression(text))
            shown = show(value, line_digits(points) if name in _COEFFICIENTS else DIGITS)
            headlines[name] = {"value": str(significant(value, 17)), "text": shown.text, "exact": shown.exact}
    return headlines


def _remark(points: Points) -> str:
    if isinstance(points.fit, DataError):
        return reason(points.fit) if points.rows else t("page.empty")
    if len(points.rows) > DRAGGABLE:
        return t("page.thinned", count=len(points.rows), limit=DRAGGABLE)
    if not points.sums.syy:
        return t("page.same_y")
    return t("page.two_points") if len(points.rows) == 2 else ""


def _encoded(table: Table) -> tuple[msgspec.Raw, Fraction, Fraction]:
    """The table as JSON, and its origin. Kept until the table changes, since it may be large."""
    if st.session_state.get("encoded", (None,))[0] is not table:
        st.session_state["encoded"] = table, _encode(table)
    result: tuple[msgspec.Raw, Fraction, Fraction] = st.session_state["encoded"][1]
    return result


def _encode(table: Table) -> tuple[msgspec.Raw, Fraction, Fraction]:
    points, sums = table.points, table.points.sums
    drawn = _thinned(points)
    origin = {"x": _origin(points.x), "y": _origin(points.y)}
    x0, y0 = Fraction(origin["x"]), Fraction(origin["y"])
    xs, ys = _from(x0, [points.x[k] for k in drawn]), _from(y0, [points.y[k] for k in drawn])
    centred = sums.n and {
        "n": sums.n,
        "mx": float(sums.mean_x - x0),
        "my": float(sums.mean_y - y0),
        **{"Cxx": float(sums.sxx), "Cxy": float(sums.sxy), "Cyy": float(sums.syy)},
    }
    fields = {
        "names": {role: table.column(role).name for role in table.roles},
        "ids": table.ids,
        "cells": {role: table.column(role).cells for role in table.roles},
        "points": [(table.ids[points.rows[k]], x, y) for k, x, y in zip(drawn, xs, ys)],
        "draggable": len(points.rows) <= DRAGGABLE,
        "origin": {axis: f"{value:f}" for axis, value in origin.items()},
        "sums": centred or None,
        "far": bool(sums.n) and sums.is_far_from_zero,
    }
    return msgspec.Raw(msgspec.json.encode(fields)), x0, y0


def _thinned(points: Points) -> Sequence[int]:
    """Which points to draw: all, or an even sample and the outermost."""
    every = range(len(points.rows))
    if len(every) <= DRAGGABLE:
        return every
    extremes = {pick(every, key=values.__getitem__) for pick in (min, max) for values in (points.x, points.y)}
    return sorted({*every[:: -(-len(every) // DRAGGABLE)], *extremes})


def _origin(values: Sequence[Decimal]) -> Decimal:
    """0, or a round number near values that differ only in their last digits, as timestamps do."""
    if not values:
        return Decimal(0)
    low, high = Fraction(min(values)), Fraction(max(values))
    if low == high or abs(low) < 100_000 * (high - low):
        return Decimal(0)
    return to_place(low, significant(high - low, 1).adjusted() + 2)


def _from(origin: Fraction, values: Sequence[Decimal]) -> list[float]:
    (start, *units), scale = scaled([origin, *values])
    return [(value - start) / scale for value in units]

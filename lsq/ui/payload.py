"""What the browser is told after each rerun; web/types.d.ts gives its shape."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from itertools import islice

import msgspec
from msgspec.structs import asdict, replace

from lsq.core.errors import DataError, excerpt
from lsq.core.rounding import DIGITS, as_float, show, significant, to_place
from lsq.core.sums import Line, scaled
from lsq.data import saved
from lsq.data.examples import credit, example
from lsq.data.experiments import EXPERIMENTS
from lsq.data.table import DRAGGABLE, Points, Table
from lsq.data.workspace import Model, Settings, Trial, Workspace, worked_example
from lsq.derivation.course import HEADLINES
from lsq.derivation.numbers import Numbers
from lsq.derivation.symbols import expression
from lsq.ui.session import lang, log, notation, reason, remembered, t
from lsq.ui.sharing import share

_STORABLE = 2_000_000
"""Bytes. A browser gives a site about five million characters, for all its tabs."""
_FAULTS_SENT = 200
_COEFFICIENTS = ("slope", "intercept", "mySlope", "myIntercept")


def payload() -> dict[str, object]:
    visitor = log()
    own = visitor.work
    on_loan = visitor.page == "practice" and visitor.lent
    work = on_loan or own
    table = work.table
    return {
        "lent": bool(on_loan),
        "presentable": visitor.page in ("board", "derivation", "minimum"),
        "trial": own.trial and _trial(own.trial),
        "token": visitor.token,
        "restored": visitor.restored,
        "acknowledged": visitor.acknowledged,
        "record": _record(own) | {"link": visitor.link, "untouched": visitor.is_untouched},
        "share": share(own, visitor.page) if visitor.sharing else None,
        "example": table.example and t(f"example.look_{table.example}"),
        "aside": aside(work),
        "lang": lang(),
        "words": notation().words,
        "slopeFirst": notation().slope_first,
        "settings": asdict(own.settings),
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
        "digits": work.digits,
        "remark": _remark(table.points),
    }


def _trial(trial: Trial) -> dict[str, object]:
    name, explained = trial.name, trial.stage == "explain"
    return {
        "stage": trial.stage,
        "guess": trial.guess,
        "headroom": [0, float(max(EXPERIMENTS[name].table(raised=True).points.y))],
        "right": EXPERIMENTS[name].right if explained else None,
        "count": t("experiment.count", number=list(EXPERIMENTS).index(name) + 1, count=len(EXPERIMENTS)),
        "question": t(f"experiment.{name}_ask"),
        "options": [t(f"experiment.{name}_{letter}") for letter in "abc"],
        "words": t("experiment.predict" if trial.stage == "ask" else f"experiment.{name}_{trial.stage}"),
    }


def aside(work: Workspace) -> str:
    """The small print under the plain fit: that the report's line is another, and whose data these are."""
    other = "" if work.reports_plain_fit else t("page.other_model")
    return f"{other} {credit(work.table.example, t)}".strip()


def _record(work: Workspace) -> dict[str, object]:
    """What the browser stores. The digest tells copies of the same work, whatever their settings, from other work."""
    table = work.table
    x, y = (excerpt(table.column(role).name) for role in ("x", "y"))
    label = t("data.label", x=x, y=y, rows=len(table.ids))
    if sum(column.size for column in table.columns) > _STORABLE:
        return {"saved": None, "digest": "", "label": label, "own": True}
    digest = sha256(saved.save(replace(work, settings=Settings()))).hexdigest()[:16]
    return {"saved": saved.save(work, ids=True).decode(), "digest": digest, "label": label, "own": _is_own(work)}


def _is_own(work: Workspace) -> bool:
    """Whether there is anything in it that loading an example would not bring back."""
    table = work.table
    stock = (
        remembered("stock", table.example, lambda: example(table.example or "", "en"))
        if table.example
        else worked_example().table
    )
    edited = [column.cells for column in table.columns[:2]] != [column.cells for column in stock.columns[:2]]
    return bool(table.ids) and not work.trial and (edited or work.model != Model())


def for_board(table: Table, line: Line) -> dict[str, float]:
    _, x0, y0 = _encoded(table)
    return {"x": 0, "y": as_float(line.at(x0) - y0), "slope": as_float(line.slope)}


def _headlines(work: Workspace) -> dict[str, object]:
    points = work.table.points
    if not points.rows:
        return {}
    numbers = Numbers(points.x, points.y, points.sums, work.my_line)
    headlines: dict[str, object] = {}
    for name, text in HEADLINES.items():
        with suppress(ZeroDivisionError):
            value = numbers.of(expression(text))
            shown = show(value, work.digits if name in _COEFFICIENTS else DIGITS)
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
    return remembered("encoded", table, lambda: _encode(table))


def _encode(table: Table) -> tuple[msgspec.Raw, Fraction, Fraction]:
    points, sums = table.points, table.points.sums
    drawn = points.sample()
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
        "example": table.example,
        "sums": centred or None,
        "far": bool(sums.n) and sums.is_far_from_zero,
    }
    return msgspec.Raw(msgspec.json.encode(fields)), x0, y0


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

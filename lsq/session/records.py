"""What the browser is given to store: the current work, and any that has just been replaced."""

import msgspec

from lsq.core.errors import excerpt
from lsq.core.line import LineFit
from lsq.ui.session import log, notation, t
from lsq.workspace import shelf
from lsq.workspace.document import Workspace

_POINTS_LISTED = 3


def to_store() -> dict[str, object]:
    visitor = log()
    needed = {name: c for work in (visitor.work, *visitor.replaced) for name, c in shelf.columns(work).items()}
    return {
        "record": _record(visitor.work),
        "replaced": [_record(work) for work in visitor.replaced],
        "columns": {name: msgspec.json.encode(c).decode() for name, c in needed.items() if name not in visitor.held},
    }


def _record(work: Workspace) -> dict[str, object]:
    described = work.kept if work.kept and work.kept.is_own else work
    return {
        "saved": shelf.outline(work),
        "columns": list(shelf.columns(work)),
        "digest": shelf.digest(work),
        "own": work.is_own,
        "label": _label(described),
        "detail": _detail(described),
    }


def _label(work: Workspace) -> str:
    x, y = (excerpt(work.table.column(role).name) for role in ("x", "y"))
    table = t("data.label", x=x, y=y, rows=len(work.table.ids))
    return f"{excerpt(work.model.title, 40)} · {table}" if work.model.title.strip() else table


def _detail(work: Workspace) -> str:
    """Enough to tell two versions of one table apart: any changed point changes the line."""
    table, points = work.table, work.table.points
    first = " ".join(_point(*table.pair(row)) for row in range(min(len(table.ids), _POINTS_LISTED)))
    if len(table.ids) > _POINTS_LISTED:
        first += " …"
    line = notation().equation(points.fit.line, points.fit.digits) if isinstance(points.fit, LineFit) else ""
    return " · ".join(filter(None, (first, line.replace(" ", "\N{NO-BREAK SPACE}"), excerpt(work.model.formula, 40))))


def _point(x: str, y: str) -> str:
    separator = ";" if "," in x + y else ","
    return f"({excerpt(x)}{separator}\N{NO-BREAK SPACE}{excerpt(y)})"

"""What the browser is told after each rerun; web/types.d.ts gives its shape."""

from contextlib import suppress
from itertools import islice

from msgspec.structs import asdict

from lsq.algebra.numbers import Numbers
from lsq.algebra.symbols import expression
from lsq.core.errors import DataError
from lsq.core.rounding import DIGITS, show, significant
from lsq.lesson.course import HEADLINES
from lsq.lesson.experiments import EXPERIMENTS
from lsq.session.drawn import line_for_board, table_for_board
from lsq.session.records import to_store
from lsq.session.sharing import share
from lsq.tables.examples import caption, credit
from lsq.tables.table import DRAGGABLE, Points
from lsq.ui.session import lang, log, notation, reason, t
from lsq.workspace.document import Trial, Workspace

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
        "borrowed": bool(own.kept and own.kept.is_own)
        and visitor.page != "practice"
        and not (own.trial and visitor.page == "board"),
        "presentable": visitor.page in ("board", "derivation", "minimum"),
        "trial": own.trial and _trial(own.trial),
        "token": visitor.token,
        "restored": visitor.restored,
        "acknowledged": visitor.acknowledged,
        "connection": visitor.connection,
        "page": visitor.page,
        "place": visitor.place(),
        **to_store(),
        "share": share(visitor) if visitor.sharing else None,
        "example": caption(table, t),
        "aside": aside(work),
        "lang": lang(),
        "words": notation().words,
        "slopeFirst": notation().slope_first,
        "settings": asdict(own.settings),
        "canUndo": bool(visitor.history.past),
        "canRedo": bool(visitor.history.future),
        "refusal": reason(visitor.refusal) if visitor.refusal else "",
        "table": table_for_board(table),
        "faults": [
            (table.ids[row], role, t("page.row_fault", row=row + 1, cause=reason(fault)))
            for row, (role, fault) in islice(table.faults.items(), _FAULTS_SENT)
        ],
        "faultCount": len(table.faults),
        "mine": line_for_board(table, work.my_line),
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


def aside(work: Workspace, plotted: int = 0) -> str:
    """The small print under the plain fit: that the report's line is another, and whose data these are."""
    other = "" if work.reports_plain_fit else t("page.other_model")
    sampled = t("page.sampled", count=plotted) if plotted > DRAGGABLE else ""
    return " ".join(filter(None, (sampled, other, credit(work.table.example, t))))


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

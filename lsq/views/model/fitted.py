"""What the board on /beyond shows of the model: its curve, its coefficients, and the student's own values."""

from fractions import Fraction

from msgspec import field
from msgspec.structs import replace

from lsq.core import rounding
from lsq.core.errors import DataError
from lsq.core.fit import Fit
from lsq.core.inference import estimates
from lsq.core.numbers import parse_number
from lsq.core.rounding import DIGITS, as_float, show, significant, to_place
from lsq.json_types import JsonStruct
from lsq.report.coefficients import stated_units
from lsq.report.results import Results, with_unit
from lsq.session.visit import Visit
from lsq.tables.computed.descriptions import about_dragging
from lsq.tables.table import DRAGGABLE
from lsq.views import View
from lsq.views.board.coordinates import origin_of_board
from lsq.views.model.curve_data import CurveData, shape_of
from lsq.views.model.words import why_no_fit
from lsq.workspace.analysis import Analysis
from lsq.workspace.report_options import ReportOptions

_FIRST_MISS = Fraction(4, 5)
"""How far the student's values start from the best, as a share of a slider's travel, shared among them."""


class ShownNumber(JsonStruct):
    value: str
    text: str
    exact: bool


class Coefficient(JsonStruct):
    name: str
    letter: str
    best: ShownNumber
    digits: int
    detail: str
    """Its uncertainty and unit."""
    travel: float
    """How far its slider reaches on each side of the best value."""
    mine: str = ""
    my_value: float = 0
    """The student's own, as text and as a number, once they have asked to try one."""


class Fitted(JsonStruct):
    """The model on its board. Without a shape there is no fit, and the remark says why."""

    remark: str
    shape: CurveData | None = None
    coefficients: list[Coefficient] = field(default_factory=list)
    squares: str = ""
    """The letter for S."""
    rss: ShownNumber | None = None
    my_rss: ShownNumber | None = None


class CurveBoard(View):
    """The board for any model of one x. The payload holds the fit."""


def fitted(visit: Visit) -> Fitted | None:
    """None if the model needs other columns than x, and so has no board."""
    analysis, work = visit.fitting.finished(), visit.work
    if not analysis.is_of_x_alone:
        return None
    best = visit.cached((analysis, visit.lang, visit.notation), lambda: _best(visit, analysis))
    if not (best.shape and work.preferences.mine):
        return best
    return visit.cached((best, work.shown.guess), lambda: _with_mine(best, analysis.fit, work.shown.guess))


def fitted_so_far(visit: Visit) -> Fitted | None:
    """Without waiting for a search."""
    return fitted(visit) if visit.fitting.is_ready(patience=0) else Fitted(visit.say("model.no_curve_yet"))


def number(value: Fraction, digits: int, is_exact: bool) -> ShownNumber:
    rounded = show(value, digits)
    return ShownNumber(str(significant(value, 17)), rounded.text, rounded.exact and is_exact)


def _best(visit: Visit, analysis: Analysis) -> Fitted:
    table, say = analysis.table, visit.say
    if not table.points.rows:
        return Fitted(say("page.empty"))
    try:
        fit = analysis.fit
    except DataError as error:
        return Fitted(why_no_fit(error, say, visit.lang))
    letters = Results(analysis, ReportOptions(), visit.notation, say).presenter.letters
    units = stated_units(analysis)
    coefficients = []
    for (name, estimate), travel in zip(estimates(fit).items(), _travels(fit)):
        digits = _digits(fit, estimate.value, travel)
        value, width, is_exact = estimate.apart(digits)
        coefficients.append(
            Coefficient(
                name=name,
                letter=letters[name],
                best=ShownNumber(str(significant(estimate.value, 17)), value, is_exact and fit.exact),
                digits=digits,
                detail=with_unit(width and f"± {width}", units[name]),
                travel=as_float(travel),
            )
        )
    return Fitted(
        remark=_remark(visit, analysis),
        shape=shape_of(analysis, origin_of_board(visit)),
        coefficients=coefficients,
        squares=visit.notation.squares if fit.weights is None else "χ²",
        rss=number(fit.rss, DIGITS, fit.exact),
    )


def _remark(visit: Visit, analysis: Analysis) -> str:
    table, say = analysis.table, visit.say
    sentences = analysis.remarks(say)
    sentences += about_dragging(table, say)
    # The table beside the board names the rows that are not points at all.
    unusable = [row for row in analysis.unusable if row not in table.faults]
    if unusable or analysis.excluded:
        sentences.append(say("model.left_out"))
    if unusable:
        sentences.append(
            say("model.unusable", row=unusable[0] + 1, cause=analysis.unusable[unusable[0]].message(visit.lang))
        )
    if analysis.fit.noise is None:
        sentences.append(say("curve_fitting.no_freedom"))
    if len(table.points.rows) > DRAGGABLE:
        sentences.append(say("page.thinned", count=analysis.fit.n, limit=DRAGGABLE))
    return say("report.space").join(sentences)


def _travels(fit: Fit) -> list[Fraction]:
    """For each coefficient, the change that moves the curve by about half the data's height."""
    low, high = Fraction(min(fit.y)), Fraction(max(fit.y))
    height = high - low or abs(high) or Fraction(1)
    return [
        height / 2 / reach if reach else abs(value) or Fraction(1)
        for reach, value in zip(fit.reaches, fit.coefficients)
    ]


def digits_of_each(fit: Fit) -> list[int]:
    return [_digits(fit, value, travel) for value, travel in zip(fit.coefficients, _travels(fit))]


def _digits(fit: Fit, value: Fraction, travel: Fraction) -> int:
    """Enough to redraw the curve. A peak's place in a timestamp needs many more than its height."""
    needed = significant(value / travel * 1000 * len(fit.names), 1).adjusted() + 1
    return min(fit.digits, max(DIGITS, needed))


def _with_mine(best: Fitted, fit: Fit, guess: dict[str, str]) -> Fitted:
    coefficients, values = [], []
    for one, value in zip(best.coefficients, fit.coefficients):
        miss = Fraction(one.travel) * _FIRST_MISS / len(fit.names)
        first = to_place(value + miss, significant(miss, 1).adjusted())
        text = guess.get(one.name) or rounding.Shown(first, exact=True).text
        mine = Fraction(parse_number(text) if one.name in guess else first)
        values.append(mine)
        coefficients.append(replace(one, mine=text, my_value=as_float(mine)))
    try:
        squares = fit.squares_at(values)
    except (DataError, ArithmeticError):  # Their curve has no value at some point.
        return replace(best, coefficients=coefficients)
    return replace(best, coefficients=coefficients, my_rss=number(squares, DIGITS, fit.exact))

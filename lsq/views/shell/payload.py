"""What the browser is told after each rerun."""

from contextlib import suppress
from itertools import islice

from msgspec import Raw
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.core.rounding import DIGITS
from lsq.derivation.prover.symbols import expression
from lsq.json_types import BoardLine, JsonStruct
from lsq.locales import Say
from lsq.session import addresses
from lsq.session.log import Log, axes
from lsq.session.visit import Visit
from lsq.tables.computed.descriptions import about_dragging
from lsq.tables.computed.values import why_empty
from lsq.tables.examples import caption, credit
from lsq.tables.table import DRAGGABLE, Role
from lsq.teaching import slides
from lsq.teaching.homework import by_eye
from lsq.views import View
from lsq.views.board.coordinates import EncodedTable, line_for_board, table_for_board
from lsq.views.board.experiments import ExperimentState, LessonBar, experiment_state, lesson_bar
from lsq.views.board.preview import HEADLINES
from lsq.views.board.problems.pictures import PICTURES
from lsq.views.board.problems.view import ProblemPicture, problem_picture
from lsq.views.model.fitted import Fitted, ShownNumber, fitted_so_far, number
from lsq.views.model.words import other_model
from lsq.views.shell.course_start import CourseStart, course_start
from lsq.views.shell.records import StoredRecord, columns_to_send, record
from lsq.views.shell.sharing import Sharing, share
from lsq.workspace.document import Document, worked_example
from lsq.workspace.state import ActivityKind, Page, Place, Preferences, Workspace

_FAULTS_SENT = 200
_COEFFICIENTS = ("slope", "intercept", "mySlope", "myIntercept")
_OPENING = worked_example().table.columns


class Fault(JsonStruct):
    id: int
    role: Role
    message: str


class Payload(JsonStruct):
    """All that Python sends, after each rerun."""

    token: str
    restored: bool
    could_not_restore: bool
    """The stored work could not be opened, so the session began without it."""
    acknowledged: dict[str, int]
    """The number of each client's last gesture."""
    connection: int
    refusal: str

    record: StoredRecord
    replaced: list[StoredRecord]
    columns: dict[str, str]
    """The JSON of each column that the browser lacks, by its digest."""
    share: Sharing | None
    downloads: dict[str, tuple[str, bytes]]
    """Names and contents, by id. The contents travel as base64."""

    page: Page
    turns: int
    is_turning: bool
    """Python has turned the page, and waits to hear that the browser has followed."""
    presentable: bool
    start: CourseStart
    address: dict[str, str]
    place: Place
    preferences: Preferences
    lang: str
    words: dict[str, str]
    slope_first: bool
    uses_notation: bool
    """Whether the equation on screen is the line's. Another model has letters of its own."""

    board: str
    table_id: str
    axes: str
    activity: ActivityKind | None
    experiment: ExperimentState | None
    lesson: LessonBar | None
    can_undo: bool
    can_redo: bool
    table: EncodedTable
    """Null if the browser has it already. web/store.js puts it back."""
    table_digest: str
    is_opening: bool
    """The table is the one that a first visit opens on, untouched."""
    faults: list[Fault]
    fault_count: int
    mine: BoardLine
    numbers: dict[str, ShownNumber]
    digits: int
    caption: str
    remark: str
    footnote: str
    other_model: str
    """Says so, if the model is not the plain line."""
    fitted: Fitted | None
    picture: ProblemPicture | None


class Shell(View):
    """On every page. The edit log travels through it."""

    payload: Payload


def payload(log: Log) -> Payload:
    visit, last_message = log.visit, log.last
    work, shown, say = visit.work, visit.work.shown, visit.say
    experiment, preferences = work.prediction, work.preferences
    picture, table = problem_picture(visit), table_for_board(visit)
    if experiment:
        preferences = replace(preferences, mine=experiment.mine, hidden=experiment.hidden)
    return Payload(
        token=log.token,
        restored=last_message is not None,
        could_not_restore=log.could_not_restore,
        acknowledged=log.acknowledged,
        connection=last_message.connection if last_message else 0,
        refusal=visit.refusal.message(visit.lang) if visit.refusal else "",
        record=record(visit, work),
        replaced=[record(visit, earlier) for earlier in visit.replaced],
        columns=columns_to_send(visit, log.delivered),
        share=_sharing(visit, last_message.here) if last_message and visit.is_sharing else None,
        downloads=visit.downloads,
        page=visit.page,
        turns=visit.turns,
        is_turning=visit.sent_to is not None,
        presentable=slides.can_be_presented(work, visit.page),
        start=course_start(visit),
        address=addresses.address(work, visit.page),
        place=work.place,
        preferences=preferences,
        lang=visit.lang,
        words=visit.notation.words,
        slope_first=visit.notation.slope_first,
        uses_notation=visit.page != Page.BEYOND or shown.model.definition.is_line,
        board=work.shown_id,
        table_id=work.table_id,
        axes=axes(work.document.table),
        activity=work.activity.kind if work.activity else None,
        experiment=experiment_state(visit),
        lesson=lesson_bar(visit),
        can_undo=bool(visit.history.past),
        can_redo=bool(visit.history.future),
        table=Raw(b"null") if table.digest in log.delivered else table.encoded,
        table_digest=table.digest,
        is_opening=is_opening(work),
        faults=_faults(visit),
        fault_count=len(shown.table.faults),
        mine=line_for_board(visit, shown.my_line),
        numbers={} if by_eye.is_on_board(work) else visit.cached(shown, lambda: _headlines(visit)),
        digits=shown.digits,
        caption=caption(shown.table, say),
        remark=_remark(visit, picture),
        footnote=footnote(shown, say),
        other_model="" if picture and PICTURES[picture.name].has_own_model else other_model(shown, say),
        fitted=fitted_so_far(visit) if visit.page == Page.BEYOND else None,
        picture=picture,
    )


def note_sent(log: Log, sent: Payload) -> None:
    """Until it has greeted this session, the browser keeps nothing from it."""
    log.refusal_sent = log.visit.refusal
    if sent.restored:
        columns = (name for work in (sent.record, *sent.replaced) for name in work.columns)
        log.delivered = frozenset((sent.table_digest, *columns))


def footnote(document: Document, say: Say, plotted: int = 0) -> str:
    """The small print under a plot: whether all the points are drawn, and whose data these are."""
    sampled = say("page.sampled", count=plotted) if plotted > DRAGGABLE else ""
    return " ".join(filter(None, (sampled, credit(document.table.example, say))))


def _sharing(visit: Visit, here: str) -> Sharing:
    return visit.cached((visit.work, visit.page, here), lambda: share(visit, here))


def _faults(visit: Visit) -> list[Fault]:
    table, faults = visit.work.shown.table, []
    for row, (role, fault) in islice(table.faults.items(), _FAULTS_SENT):
        cause = why_empty(table, table.roles[role], row) if table.column(role).recipe else fault
        faults.append(
            Fault(table.ids[row], role, visit.say("page.row_fault", row=row + 1, cause=cause.message(visit.lang)))
        )
    return faults


def _headlines(visit: Visit) -> dict[str, ShownNumber]:
    numbers, document = visit.numbers, visit.work.shown
    if not numbers:
        return {}
    headlines = {}
    for name, text in HEADLINES.items():
        with suppress(ZeroDivisionError):
            value = numbers.of(expression(text))
            headlines[name] = number(value, document.digits if name in _COEFFICIENTS else DIGITS, is_exact=True)
    return headlines


def _remark(visit: Visit, picture: ProblemPicture | None) -> str:
    """A problem's picture has its own cases with no answer, in place of the line's."""
    points, say = visit.work.shown.table.points, visit.say
    if not points.rows:
        return say("page.empty")
    if picture and picture.remark:
        return picture.remark
    if not picture and isinstance(points.fit, DataError):
        return points.fit.message(visit.lang)
    if len(points.rows) > DRAGGABLE:
        return say("page.thinned", count=len(points.rows), limit=DRAGGABLE)
    if not picture and not points.sums.syy:
        return say("page.same_y")
    if not picture and len(points.rows) == 2:
        return say("page.two_points")
    return say("report.space").join(about_dragging(visit.work.shown.table, say))


def is_opening(work: Workspace) -> bool:
    """Whether the points are still those that a first visit opens on."""
    return not work.activity and work.shown.table.columns == _OPENING

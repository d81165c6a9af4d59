"""A workspace as a file, in browser storage or in a link; docs/reference.md has the format."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from lsq.core.errors import DataError
from lsq.core.sums import Line
from lsq.core.transforms import TransformName
from lsq.tables.computed.values import refreshed
from lsq.tables.examples import EXAMPLES
from lsq.tables.reading import MAX_FILE
from lsq.tables.table import MAX_ROWS, Column, RowId, Table, fault_in
from lsq.workspace import old_versions
from lsq.workspace.document import Document, Model, worked_example
from lsq.workspace.edits import Straighten
from lsq.workspace.homework import Homework
from lsq.workspace.lesson_plan import Plan, Progress
from lsq.workspace.notebook import Notebook, Studied
from lsq.workspace.ownership import exclusions
from lsq.workspace.report_options import ReportOptions, Values
from lsq.workspace.state import Activity, ActivityKind, CoursePlace, Place, Preferences, QuestionStage, Workspace

VERSION = 3
_Ratio = Annotated[str, Meta(pattern=r"^-?[0-9]{1,2000}(/[1-9][0-9]{0,1999})?$")]
_Position = Annotated[int, Meta(ge=0)]
WriteColumn = Callable[[Column], Any]


class _Form(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class _Line(_Form):
    intercept: _Ratio
    slope: _Ratio


class _Document(_Form):
    columns: Annotated[tuple[Column, ...], Meta(min_length=1)]
    x: _Position
    y: _Position
    sigma: _Position | None = None
    sigma_x: _Position | None = None
    group: _Position | None = None
    ids: tuple[RowId, ...] | None = None
    example: str | None = None
    line: _Line | None = None
    model: Model = field(default_factory=Model)
    report: ReportOptions = field(default_factory=ReportOptions)
    guess: Values = {}
    dragged: str = ""
    straighten: tuple[TransformName, TransformName] | None = None
    """Version 1's transforms of x and y, which become columns."""


class _Activity(_Form):
    kind: ActivityKind
    name: str
    scratch: _Document
    is_worth_keeping: bool = False
    stage: QuestionStage = "ask"
    guess: int | None = None
    mine: bool = False
    hidden: bool = False
    progress: Progress | None = None


class _Envelope(Struct):
    format: Literal["lsq"]
    version: int


class _Saved(_Envelope, omit_defaults=True, forbid_unknown_fields=True):
    document: _Document | None = None
    preferences: Preferences = field(default_factory=Preferences)
    place: Place = field(default_factory=Place)
    activity: _Activity | None = None
    notebook: Notebook | None = None
    homework: Homework | None = None
    plan: Plan | None = None
    studied: Studied | None = None
    table_id: str = ""
    own_preferences: dict[str, Any] = {}
    course: CoursePlace | None = None


def save(work: Workspace, *, activity_alone: bool = False) -> bytes:
    saved = _saved(work, lambda column: column.stored)
    return msgspec.json.encode(replace(saved, document=None) if activity_alone else saved)


def outline(work: Workspace, write_column: WriteColumn, write_ids: Callable[[Table], Any] | None = None) -> bytes:
    """For browser storage: with something else for each column, and for the row ids that unsent edits refer to."""
    saved = _saved(work, write_column, write_ids)
    return msgspec.json.encode(replace(saved, table_id=work.table_id, own_preferences=work.own_preferences))


def looks_saved(data: bytes) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', data))


def load(data: bytes, behind: Document | None = None, on_beyond: bool = False) -> Workspace:
    """An activity that was sent alone opens in front of `behind`. `on_beyond` is for a link to that page."""
    if len(data) > 2 * MAX_FILE:  # A document and an activity may each be of the largest size.
        raise DataError("too_large", limit=MAX_FILE // 2**20)
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Envelope).version
        if not 1 <= version <= VERSION:
            raise DataError("saved_version", version=version, known=VERSION)
        saved = msgspec.json.decode(old_versions.as_version_2(data, on_beyond) if version == 1 else data, type=_Saved)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise DataError("saved_damaged") from None
    if not (saved.document or saved.activity):
        raise DataError("saved_damaged")
    document = _opened(saved.document, version) if saved.document else behind or worked_example()
    activity = None
    if saved.activity:
        fields = asdict(saved.activity)
        fields["scratch"] = _opened(saved.activity.scratch, version)
        activity = Activity(**fields)
        if version < 3:
            activity = old_versions.with_todays_question(activity)
    return Workspace(
        document,
        saved.preferences,
        saved.place,
        activity,
        saved.notebook or Notebook(),
        saved.homework or Homework(),
        saved.plan,
        saved.studied or Studied(),
        saved.table_id,
        saved.own_preferences,
        saved.course or CoursePlace(),
    )


def _saved(work: Workspace, write_column: WriteColumn, write_ids: Callable[[Table], Any] | None = None) -> _Saved:
    def written(document: Document) -> _Document:
        table, line = document.table, document.line
        if exclusions(document):  # They are kept by row id, and saved by row position.
            document = document.with_ids({row_id: row for row, row_id in enumerate(table.ids)})
        return _Document(
            columns=tuple(map(write_column, table.columns)),
            x=table.x,
            y=table.y,
            sigma=table.sigma,
            sigma_x=table.sigma_x,
            group=table.group,
            ids=write_ids(table) if write_ids else None,
            example=table.example,
            line=_Line(str(line.intercept), str(line.slope)) if line else None,
            model=document.model,
            report=document.report,
            guess=document.guess,
            dragged=document.dragged if write_ids else "",
        )

    activity = None
    if work.activity:
        fields = asdict(work.activity)
        fields["scratch"] = written(work.activity.scratch)
        activity = _Activity(**fields)
    notebook = None if work.notebook == Notebook() else work.notebook
    homework = None if work.homework == Homework() else work.homework
    studied = None if work.studied == Studied() else work.studied
    return _Saved(
        "lsq",
        VERSION,
        written(work.document),
        work.preferences,
        work.place,
        activity,
        notebook,
        homework,
        work.plan,
        studied,
        course=None if work.course == CoursePlace() else work.course,
    )


def _opened(saved: _Document, version: int) -> Document:
    rows = len(saved.columns[0].cells)
    if rows > MAX_ROWS:
        raise DataError("too_many_rows", limit=MAX_ROWS)
    ids = tuple(range(rows)) if saved.ids is None else saved.ids
    line = Line(Fraction(saved.line.intercept), Fraction(saved.line.slope)) if saved.line else None
    has_an_id_a_row = len(ids) == len(set(ids)) == rows
    is_rectangular = all(len(column.cells) == rows for column in saved.columns if not column.recipe)
    has_its_columns = max(saved.x, saved.y, saved.sigma or 0, saved.sigma_x or 0, saved.group or 0) < len(saved.columns)
    can_be_drawn = not line or max(abs(line.intercept), abs(line.slope)) <= 10**300
    has_numbers_to_try = not any(map(fault_in, saved.guess.values()))
    is_table = has_an_id_a_row and is_rectangular and _is_computable(saved.columns) and has_its_columns
    if not (is_table and can_be_drawn and has_numbers_to_try):
        raise DataError("saved_damaged")
    example = saved.example if saved.example in EXAMPLES else None
    table = Table(
        saved.columns, ids, saved.x, saved.y, saved.sigma, example, sigma_x=saved.sigma_x, group=saved.group
    ).checked()
    table = refreshed(table)
    model = old_versions.with_letters(saved.model, table) if version < 3 else saved.model
    document = Document(table, line, model, saved.report, saved.guess, saved.dragged).with_ids(dict(enumerate(ids)))
    return replace(Straighten(*saved.straighten).apply(document), line=line) if saved.straighten else document


def _is_computable(columns: Sequence[Column]) -> bool:
    """Whether the measured columns come first, and each of the others needs only earlier ones."""
    recipes = {k: column.recipe for k, column in enumerate(columns) if column.recipe}
    is_last = min(recipes, default=len(columns)) + len(recipes) == len(columns)
    is_ordered = all(0 <= j < k for k, recipe in recipes.items() for j in recipe.needs)
    return is_last and is_ordered and all(r.kind != "sigma" or len(r.inputs) == 1 for r in recipes.values())

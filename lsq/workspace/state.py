"""All that is saved of a visit: the document, and beside it the preferences, the place and any activity."""

import secrets
from enum import StrEnum
from typing import Any, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from lsq.core.errors import DataError
from lsq.tables.table import Table
from lsq.workspace.document import Document, worked_example
from lsq.workspace.homework import Assignment, Homework
from lsq.workspace.lesson_plan import Plan, Progress, Question
from lsq.workspace.notebook import NotationName, Notebook, Studied

Language: TypeAlias = Literal["en", "ja"]
Way: TypeAlias = Literal["read", "fill", "write", "unaided", "variant", "numbers", "end"]
"""What /derivation shows: a step in one of two ways, a problem's sheet, or one of the course's last stops."""
MinimumView: TypeAlias = Literal["map", "surface", "signed", "absolute", "squares", "horizontal", "perpendicular"]
UncertaintyView: TypeAlias = Literal["repeated", "derived", "own"]
TeachView: TypeAlias = Literal["class", "lesson", "homework", "recap"]
ActivityKind: TypeAlias = Literal["experiment", "lesson", "exercise", "question", "plan", "curve"]
"""A teacher's own lesson is an experiment or a question while it asks one, and otherwise a plan."""
QuestionStage: TypeAlias = Literal["ask", "try", "explain"]
S = TypeVar("S", bound=Struct)


class Page(StrEnum):
    """In the order of the navigation. Each has a script in pages/."""

    BOARD = "board"
    DERIVATION = "derivation"
    PRACTICE = "practice"
    MINIMUM = "minimum"
    UNCERTAINTY = "uncertainty"
    BEYOND = "beyond"
    DATA = "data"
    REPORT = "report"
    TEACH = "teach"


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    """How the work is shown. Undo leaves these alone."""

    lang: Language | None = None
    """None follows the browser."""
    notation: NotationName = "beta"
    fractions: bool = False
    whole: bool = False
    mine: bool = False
    hidden: bool = False


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the student is on each page: what its address names."""

    step: str = "why"
    way: Way = "read"
    minimum: MinimumView = "map"
    uncertainty: UncertaintyView = "repeated"
    exercise: str = "eye-1"
    teach: TeachView = "class"


class CoursePlace(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the student is on the course. It stays while they are on a branch, and is never shared."""

    part: str = "all"
    """As a link named it."""
    stop: str = ""
    homework: Assignment | None = None
    """What is handed in at the ending."""


class Activity(Struct, frozen=True):
    """An experiment, a lesson or an exercise. It works on scratch data, and never touches the document."""

    kind: ActivityKind
    name: str
    scratch: Document
    is_worth_keeping: bool = False
    """The student has worked on the scratch data, so the browser stores them when the activity ends."""
    stage: QuestionStage = "ask"
    guess: int | None = None
    mine: bool = False
    hidden: bool = False
    """An experiment or a question has its own two switches."""
    progress: Progress | None = None
    """Through the teacher's lesson that it belongs to."""


class Workspace(Struct, frozen=True):
    document: Document = field(default_factory=worked_example)
    preferences: Preferences = field(default_factory=Preferences)
    place: Place = field(default_factory=Place)
    activity: Activity | None = None
    notebook: Notebook = field(default_factory=Notebook)
    homework: Homework = field(default_factory=Homework)
    plan: Plan | None = None
    """The lesson that a teacher is making."""
    studied: Studied = field(default_factory=Studied)
    table_id: str = ""
    """Changes when the document's table is replaced, and not when it is edited."""
    own_preferences: dict[str, Any] = {}
    """The student's own values of the preferences that a link has set."""
    course: CoursePlace = field(default_factory=CoursePlace)

    @property
    def shown(self) -> Document:
        """What the pages show, and what edits change."""
        return self.activity.scratch if self.activity else self.document

    @property
    def documents(self) -> list[Document]:
        """All that it holds."""
        return [self.document, self.shown]

    @property
    def shown_id(self) -> str:
        """A name for `shown`, by which an edit says what it was made on. The document's is empty."""
        return f"{self.activity.kind}:{self.activity.name}" if self.activity else ""

    @property
    def experiment(self) -> Activity | None:
        return self.activity if self.activity and self.activity.kind == "experiment" else None

    @property
    def progress(self) -> Progress | None:
        return self.activity.progress if self.activity else None

    @property
    def prediction(self) -> Activity | None:
        """An experiment or a teacher's question. Each asks for a prediction, beside the board."""
        return self.activity if self.activity and self.activity.kind in ("experiment", "question") else None

    @property
    def question(self) -> Question | None:
        """The teacher's own, while it is on show."""
        item = self.progress.item if self.progress and self.prediction and not self.experiment else None
        return item if isinstance(item, Question) else None

    @property
    def is_locked(self) -> bool:
        """Nothing can be dragged under a question or its answer, so that the board shows what they describe."""
        if self.question:
            return bool(self.question.options)
        return self.experiment is not None and self.experiment.stage != "try"

    @property
    def own_work(self) -> list[Document]:
        """What would be missed if it were lost."""
        documents = [self.document] if self.document.is_own else []
        return [*documents, self.activity.scratch] if self.activity and self.activity.is_worth_keeping else documents

    @property
    def has_answers_or_lesson(self) -> bool:
        return bool(self.notebook.lines or self.homework.begun or self.plan)

    def showing(self, changed: Document) -> "Workspace":
        """With `shown` changed."""
        if not self.activity:
            return replace(self, document=changed)
        is_worth_keeping = self.activity.is_worth_keeping
        if self.activity.kind == "lesson":
            is_worth_keeping = changed.is_own
        elif self.activity.kind == "plan":  # A drag on a teacher's slide is no loss, but a report would be.
            is_worth_keeping = changed.has_report_choices
        return replace(self, activity=replace(self.activity, scratch=changed, is_worth_keeping=is_worth_keeping))

    def opening(self, document: Document) -> "Workspace":
        """With another document, and no activity in front of it."""
        table_id = self.table_id if document is self.document else new_table_id()
        return replace(self, document=document, table_id=table_id, activity=None)

    def with_new_table(self, table: Table) -> "Workspace":
        return self.opening(self.document.starting(table))

    def preferring(self, changes: dict[str, Any]) -> "Workspace":
        """With preferences that the student has chosen."""
        own = {name: value for name, value in self.own_preferences.items() if name not in changes}
        return replace(self, preferences=amended(self.preferences, changes), own_preferences=own)

    def with_link_preferences(self, changes: dict[str, Any]) -> "Workspace":
        """With preferences that last until the next address is opened."""
        now = asdict(self.preferences)
        own = {name: now[name] for name, value in changes.items() if value != now[name]} | self.own_preferences
        return replace(self, preferences=amended(self.preferences, changes), own_preferences=own)

    def without_link_preferences(self) -> "Workspace":
        return self.preferring(self.own_preferences)

    def joined(self, opened: "Workspace") -> "Workspace":
        """With the data of work that has been opened. What was written and studied in either is kept."""
        return replace(
            self.opening(opened.document),
            activity=opened.activity,
            notebook=self.notebook.joined(opened.notebook),
            homework=self.homework.joined(opened.homework),
            plan=self.plan or opened.plan,
            studied=self.studied.joined(opened.studied),
        )


def new_table_id() -> str:
    return secrets.token_hex(8)


def amended(value: S, changes: dict[str, Any]) -> S:
    """With some fields changed, and checked as a saved file's would be."""
    try:
        return msgspec.convert(asdict(value) | changes, type(value))
    except msgspec.ValidationError:
        raise DataError("bad_edit") from None

"""Homework as the browser keeps it: what was set, and a student's answers. Marks are never kept."""

import re
import unicodedata
from collections.abc import Collection
from hashlib import sha256
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from lsq.core.errors import DataError, excerpt
from lsq.core.formula import MAX_LINES
from lsq.workspace.notebook import Notebook, Typed, WrittenLine

MAX_PAPERS = 50
MAX_TITLE, MAX_NAME, MAX_NUMBER, MAX_ANSWER = 80, 60, 30, 100
MIN_POINTS, MAX_POINTS, LONGEST_CELL, LONGEST_HEADING = 3, 20, 12, 40
NumericalKind: TypeAlias = Literal["totals", "residuals", "interval", "table", "units", "weighted"]
TaskKind: TypeAlias = Literal["eye", "sums", "missing", "mistake", NumericalKind, "derive"]
NUMERICAL_KINDS: tuple[NumericalKind, ...] = get_args(NumericalKind)
MOST_OF_A_KIND: dict[TaskKind, int] = {
    "eye": 2,
    "sums": 3,
    "missing": 2,
    "mistake": 2,
    **dict.fromkeys(NUMERICAL_KINDS, 1),
    "derive": 1,
}
LINE, TYPED = "line", "typed"
"""An assignment's problem unless it names another, and its problem when the teacher has typed a model."""
AnswerText: TypeAlias = Annotated[str, Meta(max_length=MAX_ANSWER)]
_AnswerName: TypeAlias = Annotated[str, Meta(max_length=30)]
_Cells: TypeAlias = Annotated[tuple[Annotated[str, Meta(max_length=LONGEST_CELL)], ...], Meta(max_length=MAX_POINTS)]
_Heading: TypeAlias = Annotated[str, Meta(max_length=LONGEST_HEADING)]
_MAX_ANSWERS = 100
"""More than the longest homework asks for."""
_DASHES = re.compile("[\u2010-\u2015\u2212\u30fc]")


class _SavedStruct(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class QuestionData(_SavedStruct, frozen=True):
    """The points of a numerical question."""

    x: _Cells
    y: _Cells
    sigma: _Cells = ()
    x_name: _Heading = "x"
    y_name: _Heading = "y"

    def __post_init__(self) -> None:
        if len(self.x) < MIN_POINTS or len(self.y) != len(self.x) or len(self.sigma) not in (0, len(self.x)):
            raise DataError("bad_edit")


class Assignment(_SavedStruct, frozen=True):
    title: Annotated[str, Meta(max_length=MAX_TITLE)]
    tasks: tuple[TaskKind, ...]
    problem: Annotated[str, Meta(max_length=30)] = LINE
    """What is to be derived."""
    model: Typed = ""
    data: QuestionData | None = None
    """The teacher's own, for every numerical question. Otherwise each student's are drawn."""
    course: Annotated[str, Meta(max_length=60)] = ""
    """The part of the course that is set in place of tasks. Only a draft has both."""

    def __post_init__(self) -> None:
        if any(self.tasks.count(kind) > most for kind, most in MOST_OF_A_KIND.items()):
            raise DataError("bad_edit")

    @property
    def can_be_set(self) -> bool:
        return bool(self.title) and bool(self.tasks) != bool(self.course)

    @property
    def code(self) -> str:
        """The same title and tasks are the same homework, on any server. Each student's data are drawn from it."""
        derived = [] if self.problem == LINE else [self.problem, self.model]
        data = [self.data] if self.data else []
        course = [self.course] if self.course else []
        return sha256(msgspec.json.encode([self.title, self.tasks, *derived, *data, *course])).hexdigest()[:8]

    @property
    def has_derivation(self) -> bool:
        return "derive" in self.tasks

    @property
    def numerical(self) -> tuple[TaskKind, ...]:
        return tuple(kind for kind in self.tasks if kind in NUMERICAL_KINDS)

    def with_numerical(self, kinds: Collection[TaskKind]) -> "Assignment":
        """With these and no other numerical questions. Without any, it needs no data."""
        changed = self if kinds else replace(self, data=None)
        for kind in NUMERICAL_KINDS:
            changed = changed.with_count(kind, int(kind in kinds))
        return changed

    def with_count(self, kind: TaskKind, count: int) -> "Assignment":
        counts = {one: self.tasks.count(one) for one in MOST_OF_A_KIND} | {kind: count}
        return replace(self, tasks=tuple(one for one in MOST_OF_A_KIND for _ in range(counts[one])))

    def deriving(self, problem: str) -> "Assignment":
        """With this problem as its derivation or, if it is empty, with none."""
        return replace(self.with_count("derive", 1 if problem else 0), problem=problem or LINE, model="")


class Paper(_SavedStruct, frozen=True):
    """One student's work on one assignment."""

    assignment: Assignment
    student: Annotated[str, Meta(max_length=MAX_NUMBER)]
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    answers: Annotated[dict[_AnswerName, AnswerText], Meta(max_length=_MAX_ANSWERS)] = {}
    """By the task's number and the part, as in `2.slope`."""
    lines: Annotated[tuple[WrittenLine, ...], Meta(max_length=MAX_LINES)] = ()
    """The written derivation."""
    notebook: Notebook | None = None
    """The work on a part of the course. It is copied here only in the file that is handed in."""

    @property
    def key(self) -> str:
        return f"{self.assignment.code}:{self.student}"

    @property
    def is_begun(self) -> bool:
        return bool(self.answers or self.lines or self.assignment.course)

    def answers_to(self, task: int) -> dict[str, str]:
        prefix = f"{task}."
        return {name.removeprefix(prefix): text for name, text in self.answers.items() if name.startswith(prefix)}

    def answering(self, task: int, parts: dict[str, str]) -> "Paper":
        answers = self.answers | {f"{task}.{part}": text for part, text in parts.items()}
        return replace(self, answers={name: text for name, text in answers.items() if text.strip()})


class Homework(_SavedStruct, frozen=True):
    opened: Assignment | None = None
    """What Practice shows in place of its own exercises."""
    student: str = ""
    """Whose paper is open. Empty until they have said."""
    task: Annotated[int, Meta(ge=1)] = 1
    """The one on show. After the last comes handing in."""
    papers: tuple[Paper, ...] = ()
    draft: Assignment | None = None
    """What a teacher is setting."""

    @property
    def paper(self) -> Paper | None:
        return self.find(f"{self.opened.code}:{self.student}") if self.opened else None

    @property
    def begun(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.is_begun]

    def find(self, key: str) -> Paper | None:
        return next((paper for paper in self.papers if paper.key == key), None)

    def opening(self, assignment: Assignment | None) -> "Homework":
        return self if assignment == self.opened else replace(self, opened=assignment, task=1)

    def paper_for(self, assignment: Assignment, number: str, name: str) -> Paper:
        """Another number has another paper. The first is still there for its own number."""
        blank = Paper(assignment, student_number(number), one_line(name))
        if not blank.name:
            raise DataError("student_name")
        return replace(self.find(blank.key) or blank, name=blank.name)

    def signed(self, assignment: Assignment, number: str, name: str) -> "Homework":
        paper = self.paper_for(assignment, number, name)
        return replace(self.adding(paper), opened=assignment, student=paper.student, task=1)

    def adding(self, paper: Paper) -> "Homework":
        """With this as its latest paper."""
        others = [other for other in self.begun if other.key != paper.key]
        if len(others) >= MAX_PAPERS:
            raise DataError("too_many_papers", limit=MAX_PAPERS)
        return replace(self, papers=(*others, paper))

    def keeping(self, changed: Paper) -> "Homework":
        return replace(self, papers=tuple(changed if paper.key == changed.key else paper for paper in self.papers))

    def joined(self, opened: "Homework") -> "Homework":
        """With the papers of opened work. Where both have an answer, its own stays."""
        papers = {paper.key: paper for paper in self.papers}
        for other in opened.papers:
            own = papers.get(other.key, other)
            papers[own.key] = replace(own, answers=other.answers | own.answers, lines=own.lines or other.lines)
        return replace(self, papers=tuple(papers.values()), draft=self.draft or opened.draft)


def one_line(text: str) -> str:
    """Without control characters, and with single spaces."""
    return " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())


def student_number(text: str) -> str:
    """The same however it is typed: full-width or not, in either case, with spaces or without."""
    number = _DASHES.sub("-", one_line(unicodedata.normalize("NFKC", text))).replace(" ", "").upper()
    if not number:
        raise DataError("no_student")
    if not re.fullmatch(r"[A-Z0-9][A-Z0-9._/-]*", number) or len(number) > MAX_NUMBER:
        raise DataError("student_number", text=excerpt(text), limit=MAX_NUMBER)
    return number

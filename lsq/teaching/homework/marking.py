"""A class's marks, worked out from the answers alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from lsq.core.errors import DataError, excerpt
from lsq.derivation.checker.reasons import slip_key
from lsq.derivation.checker.verdicts import mark_sheet
from lsq.derivation.problem import Problem
from lsq.teaching.course import Outcome
from lsq.teaching.homework import course_work, hand_in
from lsq.teaching.homework.derivation_task import problem_in
from lsq.teaching.homework.files import File, unzipped
from lsq.teaching.homework.hand_in import HandIn
from lsq.teaching.homework.tasks import Task, tasks
from lsq.workspace.homework import MAX_TITLE, Assignment, Paper
from lsq.workspace.notebook import WrittenLine

UncountedFile = tuple[str, DataError]
"""A file that does not count, and why."""


@dataclass(frozen=True)
class HandIns:
    hand_ins: list[tuple[str, HandIn]]
    unread: list[UncountedFile]

    @property
    def assignments(self) -> list[Assignment]:
        """The one that most students did comes first."""
        done = dict.fromkeys((one.paper.assignment, one.paper.student) for _, one in self.hand_ins)
        return [assignment for assignment, _ in Counter(assignment for assignment, _ in done).most_common()]


@dataclass(frozen=True)
class TaskResult:
    score: Fraction
    """From 0 to 1."""
    slips: set[str]
    """The key of each one's sentence."""
    outcome: Outcome | None = None
    """At a stop of the course."""


@dataclass(frozen=True)
class Row:
    file: str
    hand_in: HandIn
    results: list[TaskResult]

    @property
    def score(self) -> Fraction:
        return sum((result.score for result in self.results), Fraction(0)) / len(self.results)


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    rows: list[Row]
    set_aside: list[UncountedFile]

    @property
    def slips(self) -> list[tuple[str, int]]:
        """With the number of students who made each, commonest first."""
        made = (sorted({slip for result in row.results for slip in result.slips}) for row in self.rows)
        return Counter(slip for slips in made for slip in slips).most_common()


def read_hand_ins(files: Iterable[File]) -> HandIns:
    hand_ins, unread = [], []
    for name, data in unzipped(files):
        try:
            if isinstance(data, DataError):
                raise data
            hand_ins.append((name, hand_in.read(data)))
        except DataError as error:
            unread.append((name, error.with_traceback(None)))
    return HandIns(sorted(hand_ins, key=lambda pair: pair[0]), sorted(unread, key=lambda pair: pair[0]))


def gradebook(
    handed_in: HandIns, assignment: Assignment, tell: Callable[[float], object] = lambda _: None
) -> Gradebook:
    """Of a student's several files, the one saved last counts. `tell` hears the share done, and may raise to stop."""
    rows: dict[str, Row] = {}
    set_aside = list(handed_in.unread)
    latest_first = sorted(handed_in.hand_ins, key=lambda pair: pair[1].saved, reverse=True)
    for count, (name, one) in enumerate(latest_first):
        paper, done = one.paper, one.paper.assignment
        if done != assignment:
            set_aside.append((name, DataError("hand_in_other", title=excerpt(done.title, MAX_TITLE), code=done.code)))
        elif counted := rows.get(paper.student):
            cause = "hand_in_copy" if paper == counted.hand_in.paper else "hand_in_repeated"
            set_aside.append((name, DataError(cause, student=paper.student, name=paper.name, file=counted.file)))
        else:
            tell(count / len(latest_first))
            rows[paper.student] = Row(name, one, results(paper))
    return Gradebook(assignment, [rows[student] for student in sorted(rows)], sorted(set_aside, key=lambda a: a[0]))


def results(paper: Paper) -> list[TaskResult]:
    if paper.assignment.course:
        return [TaskResult(_worth(outcome), set(), outcome) for outcome in course_work.outcomes(paper)]
    return [_result(paper, number, task) for number, task in tasks(paper.assignment, paper.student).items()]


def _worth(outcome: Outcome) -> Fraction:
    if outcome.is_as_meant:
        return Fraction(1)
    return (1 - outcome.shown_share) / 2 if outcome.is_done else Fraction(0)


def _result(paper: Paper, number: int, task: Task) -> TaskResult:
    if task is None:
        return _derivation(paper.lines, problem_in(paper.assignment))
    mark = task.mark(paper.answers_to(number))
    return TaskResult(mark.score, {f"practice.verdict_{slip}" for slip in mark.slips})


def _derivation(lines: Sequence[WrittenLine], problem: Problem) -> TaskResult:
    """A false line counts as one more goal missed, so that writing every guess does not pay."""
    sheet = mark_sheet([(line.text, line.notation) for line in lines], problem)
    wrong = [line for line in sheet.lines if line.verdict == "wrong"]
    slips = {slip_key(line.slip, problem) for line in wrong if line.slip}
    if any(line.verdict == "early" for line in sheet.lines):
        slips.add("homework.slip_early")
    return TaskResult(Fraction(len(sheet.reached), len(problem.goals) + len(wrong)), slips)

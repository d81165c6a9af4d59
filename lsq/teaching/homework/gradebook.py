"""A gradebook in words, and as a file for a spreadsheet."""

import csv
import io
import re
from fractions import Fraction
from math import floor

from lsq.core.errors import excerpt
from lsq.derivation.checker.reasons import Wording, in_letters
from lsq.locales import Say
from lsq.tables.export import inert
from lsq.teaching import course
from lsq.teaching.homework.course_work import extent, task_stops
from lsq.teaching.homework.derivation_task import problem_in, problem_title
from lsq.teaching.homework.marking import Gradebook, Row, TaskResult, UncountedFile
from lsq.workspace.homework import MAX_TITLE, Assignment, one_line

_SLIPS_LISTED = 8
_MONTH = "(JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)[A-Z]*"
_CONVERTED = re.compile(rf"[\d.,:/ %$()-]+|[\d.]+E[+-]?\d+|[\d/ -]*{_MONTH}[\d/ -]+|\d+[/ -]?{_MONTH}|TRUE|FALSE", re.I)
"""What a spreadsheet takes for a number, a date or a truth value."""
_UNCHANGED_BY_CONVERSION = re.compile(r"[1-9][0-9]{0,10}")


def task_label(assignment: Assignment, number: int, say: Say) -> str:
    kind = assignment.tasks[number - 1]
    if kind == "derive":
        return say("homework.derive_task", number=number, problem=problem_title(assignment, say))
    return f"{number}. {say(f'practice.kind_{kind}')}"


def described(assignment: Assignment, say: Say) -> str:
    return say("homework.described", title=excerpt(assignment.title, MAX_TITLE), code=assignment.code)


def percent(score: Fraction) -> int:
    return floor(100 * score + Fraction(1, 2))


def marks(book: Gradebook, say: Say) -> list[list[str]]:
    """The headings, and then a row for each student."""
    headings = [say("homework.student"), say("homework.name"), say("homework.total"), *_labels(book.assignment, say)]
    return [headings, *(_cells(row, say) for row in book.rows)]


def _labels(assignment: Assignment, say: Say) -> list[str]:
    if assignment.course:
        return [course.label(stop, say) for stop in task_stops(assignment)]
    return [task_label(assignment, number, say) for number, _ in enumerate(assignment.tasks, 1)]


def _cells(row: Row, say: Say) -> list[str]:
    paper = row.hand_in.paper
    return [paper.student, paper.name, str(percent(row.score)), *(_cell(result, say) for result in row.results)]


def _cell(result: TaskResult, say: Say) -> str:
    if not (outcome := result.outcome):
        return str(percent(result.score))
    helps = say("write.comma").join(say(f"course.note_{name}") for name in outcome.helps)
    return say(f"homework.result_{outcome.result}", helps=helps)


def as_csv(book: Gradebook, say: Say) -> bytes:
    """With a byte-order mark, which Excel needs in order to read UTF-8."""
    headings, *rows = marks(book, say)
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)  # Or Excel in some countries would split a name at a semicolon.
    writer.writerow([*headings, say("homework.file")])
    for (student, name, *scores), row in zip(rows, book.rows):
        writer.writerow([_as_text(student), _as_text(name), *scores, _as_text(one_line(row.file))])
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """An apostrophe keeps 00123 from becoming 123, and 12-3 a date."""
    would_change = cell.startswith("+") or (_CONVERTED.fullmatch(cell) and not _UNCHANGED_BY_CONVERSION.fullmatch(cell))
    return f"'{cell}" if would_change else inert(cell)


def summary(book: Gradebook, say: Say) -> str:
    mean = sum((row.score for row in book.rows), Fraction(0)) / len(book.rows)
    assignment = book.assignment
    sentences = [say("homework.summary", homework=described(assignment, say), count=len(book.rows), mean=percent(mean))]
    if assignment.course:
        sentences += [extent(assignment, say), say("homework.course_scheme")]
    if assignment.has_derivation:
        sentences.append(say("homework.summary_problem", problem=problem_title(assignment, say)))
    return say("report.space").join(sentences)


def commonest_slips(book: Gradebook, notation: str, lang: str) -> list[tuple[int, str]]:
    """Those of the derivation are in its problem's letters. The other tasks are about the line."""
    of_problem, of_line = Wording(problem_in(book.assignment), notation, lang).say, in_letters(notation, lang)
    return [
        (count, (of_problem if slip.startswith("write.") else of_line)(slip).removeprefix("✗ "))
        for slip, count in book.slips[:_SLIPS_LISTED]
    ]


def reasons(set_aside: list[UncountedFile], lang: str) -> list[tuple[str, str]]:
    return [(one_line(name), one_line(error.message(lang))) for name, error in set_aside]

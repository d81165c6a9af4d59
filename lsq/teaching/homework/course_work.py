"""The course as homework: its tasks, and the part of a student's notebook that is handed in."""

from msgspec.structs import replace

from lsq.core.errors import DataError, excerpt
from lsq.locales import Say
from lsq.teaching import course
from lsq.teaching.course import Outcome, Stop
from lsq.teaching.exercises.gaps import asked_in
from lsq.workspace.homework import Assignment, Paper
from lsq.workspace.notebook import NAME_LISTS, Notebook, Studied
from lsq.workspace.state import CoursePlace, Workspace


def limits() -> list[Stop]:
    """Where a homework can begin or end. A step includes its gaps."""
    return [stop for stop in course.stops() if stop.way != "fill"]


def part_between(first: Stop, last: Stop) -> str:
    """Its name. A last stop that comes before the first gives way to it."""
    last = max(first, last, key=limits().index)
    return course.WHOLE if (first, last) == (limits()[0], limits()[-1]) else f"{first.name}..{last.name}"


def ends_of(part: str) -> tuple[Stop, Stop]:
    stops = [stop for stop in course.part(part) if stop in limits()] or course.part(part)
    return stops[0], stops[-1]


def task_stops(assignment: Assignment) -> list[Stop]:
    """The stops that are marked. Raises DataError if there are none, or the course has no such part."""
    try:
        stops = [stop for stop in course.part(assignment.course) if stop.way != "read"]
    except DataError:
        raise DataError("homework_course", part=excerpt(assignment.course)) from None
    if not stops:
        raise DataError("homework_only_reading")
    return stops


def extent(assignment: Assignment, say: Say) -> str:
    first, last = (course.label(stop, say) for stop in ends_of(assignment.course))
    return say("homework.course_extent", first=first, last=last, count=len(task_stops(assignment)))


def begun(work: Workspace, assignment: Assignment) -> Workspace:
    """On its part of the course. A paper with no number lets every tab offer the way back to it."""
    homework = work.homework.opening(None)
    if all(paper.assignment != assignment for paper in homework.papers):
        homework = homework.adding(Paper(assignment, "", ""))
    return replace(work, homework=homework, course=CoursePlace(assignment.course, work.course.stop, assignment))


def with_work(paper: Paper, notebook: Notebook) -> Paper:
    """With what was typed and the help that was taken at its tasks, and nothing else."""
    stops = task_stops(paper.assignment)
    steps = [stop.problem.steps[stop.step] for stop in stops if stop.way == "fill"]
    sheets = {stop.sheet for stop in stops if stop.sheet}
    names = sheets | {location.gap.name for step in steps for location in asked_in(step)}
    lines = tuple(line for line in notebook.lines if line.problem in sheets)
    lists = {field: tuple(sorted(names.intersection(getattr(notebook, field)))) for field in NAME_LISTS}
    solving = notebook.solving if course.NUMBERS in stops else None
    return replace(paper, notebook=replace(Notebook(lines, solving=solving), **lists))


def outcomes(paper: Paper) -> list[Outcome]:
    return course.outcomes(task_stops(paper.assignment), paper.notebook or Notebook(), Studied())

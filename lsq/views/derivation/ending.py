"""The course's last screen: what was done unaided, what needed help, and what to try next."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from lsq.derivation.problems import problem_named
from lsq.json_types import JsonStruct
from lsq.session.visit import Visit
from lsq.teaching import course
from lsq.teaching.course import Outcome
from lsq.teaching.exercises import exercise_named
from lsq.views.derivation import asking
from lsq.views.derivation.route import Destination, destination, to_problem, to_whole_course
from lsq.workspace.state import Page

_GROUPS = {"unaided": ("unaided",), "helped": ("helped",), "left": ("unfinished", "skipped")}
_PAGES = (Page.MINIMUM, Page.UNCERTAINTY, Page.DATA)
_MOST_SKIPPED_ROWS = 2


class NotedLink(JsonStruct):
    to: Destination
    note: str = ""
    again: str = ""
    """The step whose gaps are emptied on the way there."""


class LinkGroup(JsonStruct):
    name: str
    label: str
    links: Sequence[NotedLink]


class Ending(JsonStruct):
    title: str
    summary: str
    results: Sequence[LinkGroup]
    suggestion: NotedLink | None = None
    """Its note says why."""
    branches: LinkGroup | None = None
    """Homework has neither: what comes next is to hand it in."""


def ending(visit: Visit) -> Ending:
    work, say = visit.work, visit.say
    results = course.outcomes(course.assigned(work), work.notebook, work.studied)
    tasks = [one for one in results if one.stop.way != "read"]
    rows = list(_rows(visit, tasks))
    groups = [
        LinkGroup(name, say(f"course.group_{name}"), [link for result, link in rows if result in kinds])
        for name, kinds in _GROUPS.items()
    ]
    done = Ending(say("course.stop_end"), _summary(visit, results), [group for group in groups if group.links])
    if work.course.homework:
        return replace(done, summary=done.summary + say("report.space") + say("homework.hand_in_below"))
    suggestion = _suggestion(visit, course.to_work_on(results))
    branches = [NotedLink(to) for to in _branches(visit) if to.name != suggestion.to.name]
    return replace(done, suggestion=suggestion, branches=LinkGroup("branches", say("course.group_branches"), branches))


def _summary(visit: Visit, results: Sequence[Outcome]) -> str:
    steps = [one.is_done for one in results if one.stop.way == "read"]
    tasks = [one.result == "unaided" for one in results if one.stop.way != "read"]
    counted = {"course.count_read": steps, "course.count_unaided": tasks}
    sentences = [visit.say(key, done=sum(done), count=len(done)) for key, done in counted.items() if done]
    return visit.say("report.space").join(sentences)


def _rows(visit: Visit, tasks: Sequence[Outcome]) -> Iterator[tuple[course.Result, NotedLink]]:
    """A long run of skipped tasks is one row, which leads to its first."""
    for result, alike in groupby(tasks, lambda one: one.result):
        run = list(alike)
        if result == "skipped" and len(run) > _MOST_SKIPPED_ROWS:
            note = visit.say("course.note_skipped_run", count=len(run) - 1)
            yield result, NotedLink(destination(visit, run[0].stop), note)
        else:
            yield from ((result, _result(visit, one)) for one in run)


def _result(visit: Visit, outcome: Outcome) -> NotedLink:
    notes = [] if outcome.is_done else [outcome.result]
    words = (visit.say(f"course.note_{name}") for name in (*notes, *outcome.helps))
    return NotedLink(destination(visit, outcome.stop), visit.say("write.comma").join(words))


def _suggestion(visit: Visit, weakest: Outcome | None) -> NotedLink:
    """A question whose answer has been seen is followed by a fresh one of its kind."""
    say = visit.say
    if not weakest:
        return NotedLink(_onward(visit), say("course.because_done"))
    if weakest.is_done and weakest.stop == course.NUMBERS:
        return NotedLink(_another_question(say("course.another_question")), say("course.because_numbers"))
    if weakest.is_done and weakest.stop == course.VARIANT:
        fresh = problem_named("mean")
        to_sheet = replace(destination(visit, course.writing(fresh)), label=asking.title(visit, fresh))
        return NotedLink(to_sheet, say("course.because_variant"))
    reason = say(f"course.because_{weakest.result}")
    return NotedLink(destination(visit, weakest.stop), reason, again=weakest.stop.step if weakest.is_done else "")


def _onward(visit: Visit) -> Destination:
    return to_whole_course(visit) or to_problem(visit, problem_named("weighted"))


def _another_question(words: str) -> Destination:
    return Destination(
        Page.PRACTICE, words, Page.PRACTICE, {"exercise": exercise_named(course.EXERCISE).another().name}
    )


def _branches(visit: Visit) -> list[Destination]:
    say = visit.say
    return [
        _onward(visit),
        to_problem(visit, problem_named("unbiased")),
        _another_question(say("course.more_questions")),
        *(Destination(page, say(f"course.branch_{page}"), page, {}) for page in _PAGES),
    ]

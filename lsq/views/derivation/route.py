"""Where Back, Next and the menu lead from the stop on screen."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from lsq.derivation.problem import Problem
from lsq.derivation.problems import ABOUT_THE_ESTIMATOR, ABOUT_THE_FIT, FITS, LINE, PROBLEMS, first_step
from lsq.json_types import JsonStruct
from lsq.session.visit import Visit
from lsq.teaching import course
from lsq.teaching.course import Stop
from lsq.views.derivation import asking
from lsq.workspace.state import Page

_GROUPS = {"fits": FITS, "fit": ABOUT_THE_FIT, "estimator": ABOUT_THE_ESTIMATOR}


class Destination(JsonStruct):
    name: str
    label: str
    page: Page
    place: Annotated[dict[str, str], Meta(title="Partial<Place>")]
    next_label: str = ""
    """What Next says when it leads here, if not just that."""


class MenuGroup(JsonStruct):
    label: str
    entries: Sequence[Destination]


class Route(JsonStruct):
    label: str
    stops: Sequence[Destination]
    before: Destination | None
    after: Destination | None
    """Where Back and Next lead from the two ends of a branch."""
    branches: Sequence[MenuGroup]
    is_unanswered: bool = False
    """The stop on screen has a button of its own that comes before Next."""


def route(visit: Visit, here: Stop) -> Route:
    work = visit.work
    on_course = here in course.assigned(work)
    left = None if on_course else (here, course.stop_to_open(work))
    inputs = visit.lang, visit.notation, work.course.part, work.course.homework, left
    found = visit.cached(inputs, lambda: _of_course(visit) if on_course else _of_branch(visit, here))
    asks = here.way not in ("read", "end")
    return replace(found, is_unanswered=asks and not course.outcome(here, work.notebook, work.studied).is_done)


def destination(visit: Visit, stop: Stop) -> Destination:
    next_label = "" if stop.way == "read" else visit.say(f"course.to_{stop.way}")
    return Destination(stop.name, label(visit, stop), stop.page, stop.place, next_label)


def to_problem(visit: Visit, problem: Problem) -> Destination:
    start = destination(visit, course.reading(first_step(problem)))
    return replace(start, label=asking.title(visit, problem), next_label=visit.say("course.to_problem"))


def to_whole_course(visit: Visit) -> Destination | None:
    """From a part: the stop after it or, if it runs to the end, the first step."""
    own = course.assigned(visit.work)
    following = course.stops()[course.stops().index(own[-2]) + 1 :]
    outside = [stop for stop in (*following, *course.stops()) if stop not in own and stop != course.DRAG]
    return replace(destination(visit, outside[0]), label=visit.say("course.rest")) if outside else None


def label(visit: Visit, stop: Stop) -> str:
    is_hand_in = stop == course.END and visit.work.course.homework
    return visit.say("homework.hand_in") if is_hand_in else course.label(stop, visit.say)


def _of_course(visit: Visit) -> Route:
    rest = to_whole_course(visit)
    branches = [MenuGroup("", [rest] if rest else []), _optional(visit, LINE), *_problems(visit, LINE)]
    title = visit.say("course.part" if rest else "course.title")
    return Route(title, _destinations(visit, course.assigned(visit.work)), None, None, branches)


def _of_branch(visit: Visit, here: Stop) -> Route:
    """Another problem, or the optional steps."""
    problem, left = here.problem, course.stop_to_open(visit.work)
    back = replace(
        destination(visit, left),
        label=visit.say("course.carry_on", stop=label(visit, left)),
        next_label=visit.say("course.to_course"),
    )
    others = [MenuGroup("", [back]), *_problems(visit, problem)]
    if here in course.optional_stops(problem):
        stops = _destinations(visit, course.optional_stops(problem))
        return Route(visit.say("course.optional"), stops, back, back, others)
    after = back if problem is PROBLEMS[-1] else to_problem(visit, PROBLEMS[PROBLEMS.index(problem) + 1])
    stops = _destinations(visit, course.stops_of(problem))
    return Route(asking.title(visit, problem), stops, back, after, [_optional(visit, problem), *others])


def _destinations(visit: Visit, stops: Iterable[Stop]) -> list[Destination]:
    return [destination(visit, stop) for stop in stops]


def _optional(visit: Visit, problem: Problem) -> MenuGroup:
    steps = (stop for stop in course.optional_stops(problem) if stop.way == "read")
    return MenuGroup(visit.say("course.optional"), _destinations(visit, steps))


def _problems(visit: Visit, opened: Problem) -> list[MenuGroup]:
    return [
        MenuGroup(
            visit.say(f"problem.group_{name}"), [to_problem(visit, one) for one in group if one not in (LINE, opened)]
        )
        for name, group in _GROUPS.items()
    ]

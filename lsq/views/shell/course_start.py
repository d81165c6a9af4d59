"""Where the course starts or carries on, for the front page and the navigation."""

from lsq.json_types import JsonStruct
from lsq.session.visit import Visit
from lsq.teaching import course
from lsq.views.derivation.route import Destination, destination


class CourseStart(JsonStruct):
    to: Destination
    title: str
    progress: str
    """Empty until the course is begun."""


def course_start(visit: Visit) -> CourseStart:
    stop, stops = course.stop_to_open(visit.work), course.assigned(visit.work)
    to = destination(visit, stop)
    if not course.last_stop(visit.work):
        return CourseStart(to, visit.say("course.start"), "")
    progress = visit.say("course.progress", number=stops.index(stop) + 1, count=len(stops))
    return CourseStart(to, visit.say("course.carry_on", stop=to.label), progress)

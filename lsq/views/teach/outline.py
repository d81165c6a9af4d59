"""Lists of what can be presented, made from the slides themselves."""

from collections.abc import Sequence

from lsq.json_types import JsonStruct
from lsq.session.visit import Visit
from lsq.teaching import slides
from lsq.views import View
from lsq.views.derivation import asking
from lsq.workspace.state import Page


class OutlineRow(JsonStruct):
    start: str
    """For `slides.first_slide`."""
    title: str
    contents: str = ""
    time: str = ""


class Outline(View):
    """Each row starts presenting."""

    name: str
    rows: Sequence[OutlineRow]

    @property
    def key(self) -> str:
        return f"outline-{self.name}"


def of_lesson(visit: Visit) -> Outline:
    rows = []
    for name, part in slides.lesson_parts().items():
        time = visit.say("teach.minutes", count=slides.minutes(part))
        rows.append(OutlineRow(f"part:{name}", visit.say(f"teach.part_{name}"), _contents(visit, name, part), time))
    return Outline("lesson", rows)


def of_topics(visit: Visit) -> Outline:
    rows = [
        OutlineRow(f"topic:{page}", visit.say(f"shell.page_{page}"), visit.say(f"teach.topic_{page}"))
        for page in slides.TOPICS
    ]
    return Outline("topics", rows)


def of_problems(visit: Visit) -> Outline:
    rows = [OutlineRow(f"problem:{one.name}", asking.title(visit, one)) for one in slides.other_problems()]
    return Outline("problems", rows)


def _contents(visit: Visit, name: str, part: list[slides.Slide]) -> str:
    names = list(dict.fromkeys(slide.name for slide in part))
    if part[0].page == Page.DERIVATION and len(names) > 1:
        return " · ".join(visit.say(f"step.label_{step}") for step in names)
    return visit.say(f"teach.about_{name}", count=len(names))

"""Addresses: what a query does to a workspace, and the query that names what is on screen."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec.structs import asdict, replace

from lsq.core.errors import DataError, excerpt
from lsq.derivation.problem import Problem
from lsq.derivation.problems import LINE, PROBLEMS, first_step, problem_named, problem_of, step_named
from lsq.tables.examples import example
from lsq.teaching import course, opening_curve, own_lesson
from lsq.teaching.exercises import is_exercise
from lsq.teaching.experiments import EXPERIMENTS, as_opened, at_stage
from lsq.teaching.homework import tasks
from lsq.teaching.model_lessons import LESSONS
from lsq.workspace import links, saved
from lsq.workspace.document import Document
from lsq.workspace.edits import ChangeModel, Straighten
from lsq.workspace.state import CoursePlace, Page, Place, TeachView, UncertaintyView, Workspace, amended

_PLACE = ("problem", "step", "way", "view", "exercise", "homework")
_WAYS_WITH_A_STEP = ("read", "fill", "write")
_PREFERENCES = ("lang", "notation")
_KIND_OF_VIEW = {"curve": "polynomial", "columns": "predictors"}
"""These views name a model, and not a place."""
_PAGE_OF_VIEW = dict.fromkeys(get_args(UncertaintyView), "uncertainty") | dict.fromkeys(get_args(TeachView), "teach")


def follow(query: Mapping[str, str], work: Workspace, lang: str, page: Page | None = None) -> Workspace:
    """The workspace that a link asks for. Unknown names are ignored."""
    work = opening_curve.closed(work.without_link_preferences())
    if "w" in query:
        sent = open_saved(links.unpacked(query["w"]), work.document, on_beyond=page == Page.BEYOND)
        preferences = asdict(sent.preferences) | {"lang": work.preferences.lang or sent.preferences.lang}
        if sent.document is not work.document:
            work = work.opening(sent.document.signed_as(work.document))
        work = replace(work, place=sent.place, activity=sent.activity)
        work = work.with_link_preferences(preferences)
    elif page == Page.DERIVATION and not query.keys() & {"problem", "step", "course"}:
        is_on_a_branch = course.stop_at(work.place).problem is not LINE
        returns_to_course = is_on_a_branch and "way" not in query
        work = moved(work, course.stop_to_open(work).place) if returns_to_course else _on_problem(work, LINE)
    if "course" in query:
        work = _on_part(work, query["course"])
    work = _with_settings(_with_step_of_problem(query), _PREFERENCES + _PLACE, work)
    if "example" in query:
        work = work.with_new_table(example(query["example"], work.preferences.lang or lang))
    if "x" in query or "y" in query:
        work = work.with_new_table(links.points(query.get("x", ""), query.get("y", "")))
    if "lesson" in query:
        if query["lesson"] not in LESSONS:
            raise DataError("link_setting", name="lesson", value=excerpt(query["lesson"]))
        work = LESSONS[query["lesson"]].opened(work, work.preferences.lang or lang)
    if query.get("view") in _KIND_OF_VIEW:
        work = _with_model(work, kind=_KIND_OF_VIEW[query["view"]])
    if "model" in query:
        work = _with_model(work, kind="formula", curve=query["model"])
    if "experiment" in query:
        if query["experiment"] not in EXPERIMENTS:
            raise DataError("link_setting", name="experiment", value=excerpt(query["experiment"]))
        work = replace(work, activity=at_stage(None, query["experiment"], "ask"))
    return work


def names_data_or_model(query: Mapping[str, str]) -> bool:
    return not query.keys().isdisjoint(("w", "example", "x", "y", "model", "view"))


def return_to(query: Mapping[str, str], work: Workspace) -> Workspace:
    """After a reload or Back, an address gives its place and nothing else."""
    return _with_settings(query, _PLACE, work)


def address(work: Workspace, page: Page) -> dict[str, str]:
    place, activity = work.place, work.activity
    assignment = work.homework.opened
    way = {} if place.way == "read" else {"way": str(place.way)}
    step = {"step": place.step} if place.way in _WAYS_WITH_A_STEP else {}
    problem = problem_of(place.step)
    whole_sheet = {} if problem is LINE else {"problem": problem.name}
    queries: dict[Page, dict[str, str]] = {
        Page.BOARD: {"experiment": work.experiment.name} if work.experiment and not work.progress else {},
        Page.DERIVATION: whole_sheet if work.preferences.whole else step | way,
        Page.MINIMUM: {"view": place.minimum},
        Page.UNCERTAINTY: {"view": place.uncertainty},
        Page.BEYOND: {"lesson": activity.name} if activity and activity.kind == "lesson" else {},
        Page.PRACTICE: {"homework": tasks.token(assignment)} if assignment else {"exercise": place.exercise},
        Page.TEACH: {} if place.teach == "class" else {"view": place.teach},
    }
    return queries.get(page, {})


def moved(work: Workspace, changes: dict[str, Any]) -> Workspace:
    place = amended(work.place, changes)
    if not _is_taught(place):
        raise DataError("bad_edit")
    return replace(work, place=place)


def sent_to(work: Workspace, changes: dict[str, Any]) -> Workspace:
    """At a place, with nothing in front of it: neither the sheet of all the steps, nor homework."""
    work = moved(work, changes)
    if "exercise" in changes:
        work = replace(work, homework=work.homework.opening(None))
    return work.preferring({"whole": False}) if "step" in changes else work


def open_saved(data: bytes, behind: Document | None = None, on_beyond: bool = False) -> Workspace:
    """A saved form, if the lesson has the step, the exercise and the experiment that it names."""
    work = saved.load(data, behind, on_beyond)
    has_unknown_experiment = work.experiment and work.experiment.name not in EXPERIMENTS
    if has_unknown_experiment or not _is_taught(work.place):
        raise DataError("saved_damaged")
    has_unusable_plan = work.plan and not own_lesson.can_be_taught(work.plan)
    if has_unusable_plan or (work.activity and not own_lesson.is_on_a_slide(work.activity)):
        raise DataError("saved_damaged")
    return replace(work, activity=as_opened(work.experiment)) if work.experiment else work


def _with_step_of_problem(query: Mapping[str, str]) -> Mapping[str, str]:
    """A link to a problem opens its first step, unless it names another of them."""
    problem = next((problem for problem in PROBLEMS if problem.name == query.get("problem")), None)
    if not problem:
        return query
    step = query.get("step", first_step(problem))
    if problem_of(step) is not problem:
        raise DataError("link_setting", name="step", value=excerpt(step))
    return {**query, "step": step}


def _on_part(work: Workspace, name: str) -> Workspace:
    """At the first stop of a part of the course. If that is the front page, it still offers to carry on."""
    first = course.part(name)[0]
    return sent_to(replace(work, course=CoursePlace(name, work.course.stop), activity=None), first.place)


def _on_problem(work: Workspace, problem: Problem) -> Workspace:
    """At its first step, unless the student is on it already. The course's last stops are the line's."""
    place = work.place
    is_past_writing = place.way not in _WAYS_WITH_A_STEP
    if problem is (LINE if is_past_writing else problem_of(place.step)):
        return work
    return moved(work, {"step": first_step(problem), "way": "read" if is_past_writing else place.way})


def _with_model(work: Workspace, **changes: str) -> Workspace:
    return work.showing(ChangeModel(dict(changes)).apply(Straighten("none", "none").apply(work.shown)))


def _is_taught(place: Place) -> bool:
    return step_named(place.step) is not None and is_exercise(place.exercise)


def _with_settings(query: Mapping[str, str], names: tuple[str, ...], work: Workspace) -> Workspace:
    for name in names:
        try:
            work = _with_setting(name, query[name], work) if name in query else work
        except DataError as error:
            if error.key in ("link_damaged", "homework_problem", "homework_data", "homework_course"):
                raise
            raise DataError("link_setting", name=name, value=excerpt(query[name])) from None
    return work


def _with_setting(name: str, value: str, work: Workspace) -> Workspace:
    if name in _PREFERENCES:
        return work.with_link_preferences({name: value})
    if name == "problem":
        return _on_problem(work, problem_named(value))
    if name == "homework":
        return replace(work, homework=work.homework.opening(tasks.assignment_in(value)))
    if name == "exercise":
        work = replace(work, homework=work.homework.opening(None))
    if name == "step":  # One step is named, not the sheet of them all. It is read, unless `way` follows.
        work = replace(work, preferences=replace(work.preferences, whole=False), place=replace(work.place, way="read"))
    if name == "way":
        work = replace(work, preferences=replace(work.preferences, whole=False))
    if name == "view":
        return work if value in _KIND_OF_VIEW else moved(work, {_PAGE_OF_VIEW.get(value, "minimum"): value})
    return moved(work, {name: value})

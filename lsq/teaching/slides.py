"""What a clicker steps through: the ready lesson, in parts, and the topics that are presented by themselves."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import get_args

from msgspec.structs import replace

from lsq.derivation.problem import Problem
from lsq.derivation.problems import LINE, PROBLEMS, problem_named, problem_of
from lsq.teaching import opening_curve
from lsq.teaching.experiments import EXPERIMENTS, at_stage
from lsq.teaching.model_lessons import LESSONS
from lsq.workspace.state import Page, QuestionStage, UncertaintyView, Workspace, amended

_SECONDS_A_SLIDE, _SECONDS_A_LINE, _SECONDS_TO_OPEN_OR_CLOSE = 30, 30, 120
_PART_FROM_STEP = {"why": "squares", "3": "conditions", "6": "solving", "summary": "summary"}
"""Each part of the derivation runs from its step to the next part's."""
TOPICS = {
    Page.MINIMUM: ("map", "surface", "signed", "absolute", "horizontal", "perpendicular"),
    Page.UNCERTAINTY: get_args(UncertaintyView),
    Page.BEYOND: tuple(LESSONS),
}


@dataclass(frozen=True)
class Slide:
    page: Page
    name: str = ""
    """Of an experiment, a step, a view or a lesson on another model."""
    stage: QuestionStage = "ask"


_OPENING, _RECAP = Slide(Page.BOARD), Slide(Page.TEACH, "recap")


@cache
def lesson_parts() -> dict[str, list[Slide]]:
    parts = {
        "board": [_OPENING],
        "experiments": [Slide(Page.BOARD, name, stage) for name in EXPERIMENTS for stage in get_args(QuestionStage)],
    }
    for slide in _steps(LINE):
        if slide.name in _PART_FROM_STEP:
            steps = parts[_PART_FROM_STEP[slide.name]] = []
        steps.append(slide)
    return parts | {"recap": [_RECAP]}


def minutes(slides: Iterable[Slide]) -> int:
    """An estimate, from the number of presses that the slides take."""
    lines = {step.name: len(step.lines) for step in LINE.main_path}

    def seconds(slide: Slide) -> int:
        if slide in (_OPENING, _RECAP):
            return _SECONDS_TO_OPEN_OR_CLOSE
        return _SECONDS_A_SLIDE + (_SECONDS_A_LINE * lines[slide.name] if slide.page == Page.DERIVATION else 0)

    return ceil(sum(map(seconds, slides)) / 60)


def other_problems() -> list[Problem]:
    return [problem for problem in PROBLEMS if problem is not LINE]


def first_slide(start: str) -> Slide:
    """Of a part of the lesson, a topic or a problem, by a name such as `part:solving`."""
    kind, _, name = start.partition(":")
    if kind == "part" and name in lesson_parts():
        return lesson_parts()[name][0]
    if kind == "topic" and name in TOPICS:
        return _topic(Page(name))[0]
    return _steps(problem_named(name))[0] if kind == "problem" else _OPENING


def begun(work: Workspace, slide: Slide, lang: str) -> Workspace:
    """With nothing hidden."""
    return _showing(slide, replace(work.preferring({"hidden": False}), activity=None), lang)


def at_first_step(work: Workspace, lang: str) -> Workspace:
    return _showing(_steps(LINE)[0], work, lang)


def is_recap(work: Workspace, page: Page) -> bool:
    return Slide(page, work.place.teach) == _RECAP


def can_be_presented(work: Workspace, page: Page) -> bool:
    return page in (Page.BOARD, Page.DERIVATION, *TOPICS) or is_recap(work, page)


def advance(work: Workspace, page: Page, by: int, lang: str) -> tuple[Workspace, Page]:
    """The work and the page one slide on, or back."""
    if opening_curve.is_shown(work) and by > 0:
        return _showing(_topic(Page.BEYOND)[0], work, lang), Page.BEYOND
    slide = _current(work, page)
    slides = _sequence_of(slide)
    if slide not in slides or (position := slides.index(slide) + by) not in range(len(slides)):
        return work, page
    return _showing(slides[position], work, lang), slides[position].page


def _steps(problem: Problem) -> list[Slide]:
    return [Slide(Page.DERIVATION, step.name) for step in problem.main_path]


def _topic(page: Page) -> list[Slide]:
    return [Slide(page, name) for name in TOPICS[page]]


def _sequence_of(slide: Slide) -> list[Slide]:
    if slide.page in TOPICS:
        return _topic(slide.page)
    if slide.page == Page.DERIVATION and problem_of(slide.name) is not LINE:
        return _steps(problem_of(slide.name))
    return [slide for part in lesson_parts().values() for slide in part]


def _current(work: Workspace, page: Page) -> Slide:
    """A step or a view that is not in a sequence counts as the one before it. One's own model is in none."""
    experiment, place = work.experiment, work.place
    match page:
        case Page.BOARD if experiment:
            return Slide(page, experiment.name, experiment.stage)
        case Page.DERIVATION:
            steps = _steps(problem_of(place.step))
            return Slide(page, place.step) if Slide(page, place.step) in steps else steps[-1]
        case Page.MINIMUM:
            return Slide(page, place.minimum if place.minimum in TOPICS[page] else "absolute")
        case Page.UNCERTAINTY:
            return Slide(page, place.uncertainty)
        case Page.BEYOND if work.activity:
            return Slide(page, work.activity.name)
        case Page.TEACH:
            return Slide(page, place.teach)
    return Slide(page)


def _showing(slide: Slide, work: Workspace, lang: str) -> Workspace:
    if slide.page == Page.BOARD and slide.name:
        return replace(work, activity=at_stage(work.experiment, slide.name, slide.stage))
    if slide.page == Page.BEYOND:
        return LESSONS[slide.name].opened(work, lang)
    work = replace(work, activity=None) if work.experiment else work
    if slide.page == Page.BOARD:
        return work.preferring({"mine": False})
    place = {"step": slide.name, "way": "read"} if slide.page == Page.DERIVATION else {slide.page.value: slide.name}
    return replace(work.preferring({"whole": False}), place=amended(work.place, place))

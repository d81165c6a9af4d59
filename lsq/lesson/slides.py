"""The lesson as one sequence, which a clicker steps through: the experiments, the derivation, then the minimum."""

from typing import Any, get_args

from msgspec.structs import replace

from lsq.lesson.experiments import EXPERIMENTS, at_stage
from lsq.workspace.document import Stage, Workspace
from lsq.workspace.edits import Set

_SLIDES = [
    ("board", None),
    *(("board", (name, stage)) for name in EXPERIMENTS for stage in get_args(Stage)),
    *(("derivation", step) for step in ("symbols", *map(str, range(1, 11)), "summary")),
    *(("minimum", view) for view in ("map", "surface", "signed", "absolute", "horizontal", "perpendicular")),
]


def advance(work: Workspace, page: str, by: int) -> tuple[Workspace, str]:
    """The work and the page one slide on, or back."""
    place: dict[str, Any] = {
        "board": work.trial and (work.trial.name, work.trial.stage),
        "derivation": {"r2": "summary", "likelihood": "summary"}.get(work.settings.step, work.settings.step),
        "minimum": work.settings.view.replace("squares", "absolute"),
    }
    position = _SLIDES.index((page, place[page])) + by if page in place else -1
    if not 0 <= position < len(_SLIDES):
        return work, page
    page, slide = _SLIDES[position]
    if isinstance(slide, tuple):
        return at_stage(work, *slide), page
    work = work.given_back() if work.trial else work
    if slide is None:
        return replace(work, settings=replace(work.settings, mine=False)), page
    return Set({"step" if page == "derivation" else "view": slide}).apply(work), page

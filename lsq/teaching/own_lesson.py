"""Going through a teacher's own lesson. It is an activity, so the student's document waits behind it."""

from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.derivation.problems import LINE
from lsq.tables.examples import EXAMPLES, example
from lsq.tables.table import Table
from lsq.teaching.experiments import EXPERIMENTS, at_stage
from lsq.teaching.slides import other_problems
from lsq.workspace.document import Document, worked_example
from lsq.workspace.lesson_plan import MAX_POINTS, Item, Plan, Progress, Question
from lsq.workspace.state import Activity, MinimumView, Page, QuestionStage, Workspace, amended

_PAGES = {"experiment": Page.BOARD, "step": Page.DERIVATION, "view": Page.MINIMUM}


def ready_items() -> list[str]:
    names: dict[str, Iterable[str]] = {"experiment": EXPERIMENTS, "step": LINE.steps, "view": get_args(MinimumView)}
    of_others = [f"step:{step.name}" for problem in other_problems() for step in problem.main_path]
    return [f"{kind}:{name}" for kind in names for name in names[kind]] + of_others


def can_be_taught(plan: Plan) -> bool:
    ready = ready_items()
    has_its_items = all(_has_its_answer(item) if isinstance(item, Question) else item in ready for item in plan.items)
    lengths = {len(column.cells) for column in plan.columns or ()}
    is_a_table = len(lengths) <= 1 and max(lengths, default=0) <= MAX_POINTS
    return has_its_items and is_a_table and plan.example in ("", *EXAMPLES)


def is_on_a_slide(activity: Activity) -> bool:
    """Whether a saved activity is what its place in a lesson says that it is."""
    progress = activity.progress
    if not progress:
        return activity.kind not in ("question", "plan")
    if not can_be_taught(progress.plan) or progress.position > len(progress.plan.items):
        return False
    return activity.kind != "question" or isinstance(progress.item, Question)


def with_points_of(table: Table, plan: Plan) -> Plan:
    """Only x and y are copied, so that no other column reaches the class."""
    rows = table.points.rows
    if len(rows) > MAX_POINTS:
        raise DataError("lesson_points", limit=MAX_POINTS)
    axes = table.column("x"), table.column("y")
    x, y = Table.of([(axis.name, [axis.cells[row] for row in rows]) for axis in axes]).columns
    return replace(plan, example="", columns=(x, y))


def data(plan: Plan, lang: str) -> Document:
    if plan.columns:
        return Document(Table.of([(column.name, column.cells) for column in plan.columns]).checked())
    return Document(example(plan.example, lang)) if plan.example else worked_example()


def page_of(progress: Progress) -> Page:
    item = progress.item
    return Page.BOARD if isinstance(item, Question) else _PAGES[item.partition(":")[0]]


def begun(work: Workspace, plan: Plan, lang: str) -> Workspace:
    return _showing(work, Progress(plan), "ask", lang)


def advance(work: Workspace, progress: Progress, by: int, lang: str) -> Workspace:
    """One slide on, or back."""
    slides, now = _slides(work, progress)
    if now + by not in range(len(slides)):
        return work
    position, stage = slides[now + by]
    return _showing(work, replace(progress, position=position), stage, lang)


def is_finished(work: Workspace, progress: Progress) -> bool:
    slides, now = _slides(work, progress)
    return now == len(slides) - 1


def between_questions(progress: Progress, lang: str) -> Activity:
    """The lesson's data, for any page to show."""
    return Activity("plan", "", data(progress.plan, lang), progress=progress)


def _has_its_answer(question: Question) -> bool:
    return question.right is None or question.right < len(question.options)


def _stages(item: Item) -> tuple[QuestionStage, ...]:
    if isinstance(item, Question):
        has_an_answer = item.options or item.explanation or item.hides_fit
        return ("ask", "explain") if has_an_answer else ("ask",)
    return get_args(QuestionStage) if item.startswith("experiment:") else ("ask",)


def _slides(work: Workspace, progress: Progress) -> tuple[list[tuple[int, QuestionStage]], int]:
    """Each slide's position and stage, and which of them is on show."""
    positions = range(len(progress.plan.items) + 1)
    slides = [(k, stage) for k in positions for stage in _stages(replace(progress, position=k).item)]
    stage = work.prediction.stage if work.prediction and work.prediction.stage in _stages(progress.item) else "ask"
    return slides, slides.index((progress.position, stage))


def _showing(work: Workspace, progress: Progress, stage: QuestionStage, lang: str) -> Workspace:
    item, running = progress.item, work.activity if work.progress == progress else None
    if isinstance(item, Question):
        asked = Activity("question", str(progress.position), data(progress.plan, lang), progress=progress)
        # The title must not give away a line that a question is to hide.
        hides_fit = item.hides_fit if progress.position else progress.plan.hides_fit
        guess = running.guess if running and stage == "explain" else None
        return replace(work, activity=replace(asked, stage=stage, guess=guess, hidden=hides_fit and stage == "ask"))
    kind, _, name = item.partition(":")
    if kind == "experiment":
        return replace(work, activity=replace(at_stage(running, name, stage), progress=progress))
    # Points that were dragged on one step stay where they are for the next.
    kept = work.activity if work.activity and work.activity.kind == "plan" else between_questions(progress, lang)
    place = amended(work.place, {"step": name, "way": "read"} if kind == "step" else {"minimum": name})
    preferences = replace(work.preferences, whole=False)
    return replace(work, activity=replace(kept, progress=progress), place=place, preferences=preferences)

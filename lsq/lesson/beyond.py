"""The ready lessons on more coefficients. Their words are in the locale files' beyond.toml."""

from dataclasses import dataclass

from msgspec.structs import replace

from lsq.tables.examples import example
from lsq.workspace.document import Document, Model
from lsq.workspace.state import Activity, BeyondView, Workspace


@dataclass(frozen=True)
class Lesson:
    example: str
    view: BeyondView
    model: Model

    def opened(self, work: Workspace, lang: str) -> Workspace:
        scratch = Document(example(self.example, lang), model=self.model)
        activity = Activity("lesson", self.example, scratch)
        return replace(work, activity=activity, place=replace(work.place, beyond=self.view))


LESSONS = {
    lesson.example: lesson
    for lesson in (
        Lesson("cars", "curve", Model(degree=2)),
        Lesson("japan", "columns", Model(predictors=(0, 2))),
        Lesson("anscombe-1", "curve", Model(degree=5)),
    )
}

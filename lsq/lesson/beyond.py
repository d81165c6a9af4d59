"""The ready lessons on other models. Their words are in the locale files' beyond.toml."""

from dataclasses import dataclass

from msgspec.structs import replace

from lsq.tables.examples import example
from lsq.workspace.document import Document, Model
from lsq.workspace.state import Activity, Workspace


@dataclass(frozen=True)
class Lesson:
    example: str
    model: Model

    def opened(self, work: Workspace, lang: str) -> Workspace:
        scratch = Document(example(self.example, lang), model=self.model)
        activity = Activity("lesson", self.example, scratch)
        return replace(work, activity=activity)


LESSONS = {
    lesson.example: lesson
    for lesson in (
        Lesson("cars", Model("polynomial", degree=2)),
        Lesson("japan", Model("predictors", predictors=(0, 2))),
        Lesson("anscombe-1", Model("polynomial", degree=5)),
    )
}

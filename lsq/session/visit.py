"""One visitor: their workspace, its undo history, and the page that they are on."""

from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any, TypeVar

from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.derivation.latex.notation import NOTATIONS, Notation
from lsq.derivation.latex.numbers import Numbers
from lsq.json_types import JsonStruct
from lsq.locales import say, sentences_under
from lsq.session import exercise_progress
from lsq.session.background import Fitting, Job
from lsq.session.exercise_progress import ExerciseProgress
from lsq.teaching import course, opening_curve, own_lesson
from lsq.teaching.exercises import table_on_board
from lsq.teaching.exercises.gaps import Attempt
from lsq.teaching.homework import by_eye
from lsq.workspace import browser_records
from lsq.workspace.document import Document
from lsq.workspace.history import History, Version
from lsq.workspace.notebook import Solving, Studied
from lsq.workspace.state import Activity, Page, QuestionStage, Workspace

T = TypeVar("T")


class Visit:
    def __init__(self, browser_lang: str = "en") -> None:
        self.browser_lang = browser_lang
        self.page = Page.BOARD
        self.sent_to: Page | None = None
        """A page that a slide or a link has turned to, until the browser has got there."""
        self.turns = 0
        """Counts those turns, since the name of a page cannot tell going back from never having left."""
        self.is_sharing = False
        self.unfolded: Mapping[str, str] = {}
        """The choice that is open in each `Fold`."""
        self.draft = ""
        """The mathematics that is being typed."""
        self.preview_of: Callable[[str], JsonStruct] | None = None
        """Reads text as the field for mathematics that was drawn last does. It is called between reruns."""
        self.sampling_seed = 1
        self.attempt: Attempt | None = None
        self.refusal: DataError | None = None
        """Why a change was not made."""
        self.replaced: list[Workspace] = []
        """Work that other work has taken the place of, and that the browser has yet to store."""
        self.presses: set[str] = set()
        """The buttons that have been pressed, and have yet to act."""
        self.downloads: dict[str, tuple[str, bytes]] = {}
        """The name and contents of each file that the browser has yet to receive, by an id."""
        self._fitting: Fitting | None = None
        self.deriving: Job[Any] | None = None
        """The derivation of the model."""
        self._practice = ExerciseProgress("")
        self._solving: Solving | None = None
        """The stored work on the course's question that `_practice` agrees with."""
        self._cache: dict[tuple[str, CodeType], tuple[object, Any]] = {}
        self.start_from(Workspace())

    def start_from(self, work: Workspace) -> None:
        """With nothing to undo."""
        self.work = work
        self.settled_on: Page | None = None
        """The page that has been opened on this work. Another one is being arrived at."""
        self.document_history, self._scratch_history = History(), History()

    @property
    def history(self) -> History:
        """Of what is shown: an activity has its own."""
        return self._scratch_history if self.work.activity else self.document_history

    @property
    def lang(self) -> str:
        return self.work.preferences.lang or self.browser_lang

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.work.preferences.notation]

    @property
    def numbers(self) -> Numbers | None:
        """Of what is shown; None while there are no points. Shared, so that each value is worked out once."""
        shown = self.work.shown
        points = shown.table.points
        if not points.rows:
            return None
        return self.cached(shown, lambda: Numbers(points.x, points.y, points.sums, shown.my_line))

    @property
    def fitting(self) -> Fitting:
        """Of what is shown. Nothing is fitted until a page asks."""
        shown = self.work.shown
        if not self._fitting or self._fitting.inputs != (shown.model, shown.table):
            self._fitting = Fitting(shown, self._fitting)
        return self._fitting

    def say(self, key: str, /, **arguments: object) -> str:
        """A sentence as plain text. The notation's letters, such as {b1} and {S}, are always available to it."""
        return say(self.lang, key, **(self.notation.words | arguments))

    def labels(self, file: str, **arguments: object) -> dict[str, str]:
        """A file's `ui_` sentences, which are sent with the view that shows them."""
        names = sentences_under(self.lang, f"{file}.ui_")
        return {name: self.say(f"{file}.ui_{name}", **arguments) for name in names}

    def change(self, change: Callable[[Workspace], Workspace], *, replaces: bool = False) -> None:
        """One undo step; or, if the change refuses, none and the reason.

        Undo does not outlive a reload, so the browser is given whatever a change `replaces`, or an ended activity held.
        """
        before = self.work
        try:
            after = change(before)
        except DataError as error:
            self.refusal = error.with_traceback(None)
            return
        self.document_history.record(Version(before.document, before.table_id), Version(after.document, after.table_id))
        if after.shown_id != before.shown_id or _stage(after) != _stage(before):
            self._scratch_history = History()
        elif after.activity:
            self._scratch_history.record(_shown(before), _shown(after))
        if replaces or after.shown_id != before.shown_id:
            self.archive(*map(Workspace, browser_records.lost(before, after)))
        self.work = after

    def archive(self, *replaced: Workspace) -> None:
        """Have the browser store this work. It offers the last back, so answers and lessons follow bare tables."""
        self.replaced = sorted([*self.replaced, *replaced], key=lambda work: work.has_answers_or_lesson)

    def edit(self, edit: Callable[[Document], Document]) -> None:
        if opening_curve.is_shown(self.work):
            self.change(opening_curve.adopted)
        self.change(lambda work: work.showing(edit(work.shown)))

    def undo(self) -> None:
        self._show(self.history.undo(_shown(self.work)))

    def redo(self) -> None:
        self._show(self.history.redo(_shown(self.work)))

    def _show(self, version: Version) -> None:
        self.work = replace(self.work.showing(version.document), table_id=version.table_id or self.work.table_id)

    def turn_to(self, page: Page) -> None:
        self.page = self.sent_to = page
        self.turns += 1

    def open(self, page: Page) -> None:
        """An experiment and an exercise each last only while their own page shows them."""
        self.page = page
        if page == Page.DERIVATION and not self.work.preferences.whole:
            self.work = course.at_its_stop(self.work)
        self.change(by_eye.with_line_copied)
        self.change(lambda work: replace(work, activity=_activity_on(page, work, self.lang)))
        is_arriving_at_curves = page == Page.BEYOND and self.settled_on != page  # An Undo never brings the curve up.
        if is_arriving_at_curves and not self.work.activity and opening_curve.is_wanted(self.work.document):
            self.change(lambda work: replace(work, activity=opening_curve.ACTIVITY))
        self.settled_on = page
        self.work = replace(self.work, studied=self.work.studied.joined(_studied_on(page, self.work)))
        if page != Page.TEACH:
            self.close_teachers_view()

    def close_teachers_view(self) -> None:
        """/teach opens on what is done in class, unless its address names another view."""
        self.work = replace(self.work, place=replace(self.work.place, teach="class"))

    @property
    def practice(self) -> ExerciseProgress:
        name, stored = self.work.place.exercise, self.work.notebook.solving
        if name == course.EXERCISE and (self._practice.name != name or stored != self._solving):
            self._practice, self._solving = exercise_progress.resumed(stored or Solving()), stored
        elif self._practice.name != name:
            self._practice = ExerciseProgress(name)
        return self._practice

    def store_practice(self) -> None:
        """What was done with the course's question outlasts the session, for the ending."""
        if self.work.place.exercise != course.EXERCISE:
            return
        solving = exercise_progress.stored(self.practice, self._solving or Solving())
        self._solving = None if solving == Solving() else solving
        self.work = replace(self.work, notebook=replace(self.work.notebook, solving=self._solving))

    def cached(self, inputs: object, compute: Callable[[], T]) -> T:
        """The last result of this function or lambda, if its `inputs` are unchanged. Only for what can be recomputed.

        Unlike Streamlit's caches, this belongs to one visitor, and needs no hash of a large table.
        """
        key = compute.__code__.co_filename, compute.__code__
        memo = self._cache.get(key)
        if memo is None or (memo[0] is not inputs and memo[0] != inputs):
            memo = self._cache[key] = inputs, compute()
        result: T = memo[1]
        return result


def _shown(work: Workspace) -> Version:
    return Version(work.shown, "" if work.activity else work.table_id)


def _stage(work: Workspace) -> QuestionStage | None:
    return work.prediction.stage if work.prediction else None


def _studied_on(page: Page, work: Workspace) -> Studied:
    if page == Page.DERIVATION and work.place.way == "read" and not work.preferences.whole:
        return Studied(steps=(work.place.step,))
    if work.experiment and work.experiment.stage == "explain":
        return Studied(experiments=(work.experiment.name,))
    return Studied()


def _activity_on(page: Page, work: Workspace, lang: str) -> Activity | None:
    activity, exercise = work.activity, work.place.exercise
    if opening_curve.is_shown(work) and page != Page.BEYOND:
        activity = None
    if page == Page.PRACTICE and work.homework.opened:
        if on_board := by_eye.activity(work):
            return on_board
    elif page == Page.PRACTICE:
        if activity and (activity.kind, activity.name) == ("exercise", exercise):
            return activity
        if table := table_on_board(exercise):
            return Activity("exercise", exercise, Document(table))
    if work.prediction and work.progress and page != Page.BOARD:
        return own_lesson.between_questions(work.progress, lang)
    has_been_left = activity and (activity.kind == "exercise" or (activity.kind == "experiment" and page != Page.BOARD))
    return None if has_been_left else activity

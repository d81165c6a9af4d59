"""What the browser can ask for, other than an edit to the board. Each is JSON, tagged by `type`."""

from typing import Annotated, Any, Literal, TypeAlias
from urllib.parse import parse_qsl

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.derivation.problems import step_named
from lsq.session import addresses
from lsq.session.visit import Visit
from lsq.tables.examples import example
from lsq.tables.table import DRAGGABLE, Table
from lsq.teaching import course, opening_curve, own_lesson, slides
from lsq.teaching.exercises import exercise_named
from lsq.teaching.exercises.gaps import Attempt, GapLocation, asked_in, gap_named
from lsq.teaching.experiments import EXPERIMENTS, OPTIONS, at_stage
from lsq.teaching.homework import answering, by_eye
from lsq.workspace import browser_records, tabs
from lsq.workspace.document import worked_example
from lsq.workspace.homework import AnswerText
from lsq.workspace.notebook import LINE_SHEET, Notebook, ProblemName, Typed, WrittenLine
from lsq.workspace.report_options import Text
from lsq.workspace.state import Page, Workspace, amended

_SWITCHES: tuple[str, ...] = ("mine", "hidden")
_FOLDS_REMEMBERED = 100


class Command(Struct, frozen=True):
    """Each kind names its `tag`, which must never change: browsers store the gestures that they have yet to send."""

    def perform(self, visit: Visit) -> None:
        raise NotImplementedError


class Draft(Command, frozen=True, tag="draft"):
    """The mathematics being typed, to be typeset."""

    text: Typed

    def perform(self, visit: Visit) -> None:
        visit.draft = self.text


class WriteLine(Command, frozen=True, tag="inscribe"):
    """Add a line to the student's own derivation, correct one or, with no text, remove one."""

    line: WrittenLine
    """It names the problem that was on screen."""
    before: int | None = None
    paper: str = ""
    """The homework that it belongs to, if any."""

    def perform(self, visit: Visit) -> None:
        if self.paper:
            line = replace(self.line, problem=LINE_SHEET)  # A paper has one sheet, whatever its problem.
            visit.change(lambda work: answering.with_line(work, self.paper, line, self.before))
            return
        visit.change(lambda work: replace(work, notebook=work.notebook.with_line(self.line, self.before)))


class AnswerGap(Command, frozen=True, tag="supply"):
    """Answer a gap; or, with no text, ask to be shown."""

    gap: str
    text: Typed = ""
    chosen: bool = False
    exercise: str = ""
    """The name of the one that asks for it, if any. Its answer is not kept in the student's notebook."""

    def perform(self, visit: Visit) -> None:
        if self.exercise not in ("", visit.work.place.exercise):
            return
        notebook = visit.practice.notebook if self.exercise else visit.work.notebook
        if not (location := self._location(notebook)):
            return
        visit.attempt = Attempt(location, self.text, visit.work.preferences.notation, self.chosen, self.exercise)
        notebook = visit.attempt.recorded_in(notebook)
        if self.exercise:
            visit.practice.notebook = notebook
        else:
            visit.change(lambda work: replace(work, notebook=notebook))

    def _location(self, notebook: Notebook) -> GapLocation | None:
        """An answer that was typed before the last one's verdict had come is for the step's next gap."""
        named = gap_named(self.gap)
        if not named:
            return None
        possible = asked_in(named.step) if self.text and not (self.chosen or self.exercise) else []
        return next((location for location in (named, *possible) if not notebook.has_answered(location.gap.name)), None)


class TakeHint(Command, frozen=True, tag="hint"):
    """The browser has shown a hint."""

    name: ProblemName
    """Of the gap or the sheet."""

    def perform(self, visit: Visit) -> None:
        if not visit.work.notebook.has_answered(self.name):
            visit.change(lambda work: replace(work, notebook=work.notebook.with_help(self.name)))


class EraseWriting(Command, frozen=True, tag="wipe"):
    """Empty one step's gaps; or, with no step, one problem's sheet."""

    step: str = ""
    paper: str = ""
    problem: ProblemName = LINE_SHEET

    def perform(self, visit: Visit) -> None:
        if self.paper:
            visit.change(lambda work: answering.without_lines(work, self.paper))
        elif not self.step:
            visit.change(lambda work: replace(work, notebook=work.notebook.without_sheet(self.problem)))
        elif step := step_named(self.step):
            gaps, visit.attempt = [gap.name for move in step.moves for gap in move.gaps], None
            visit.change(lambda work: replace(work, notebook=work.notebook.without_answers(gaps)))


class AnswerExercise(Command, frozen=True, tag="pencil"):
    """Answer one part of a homework's task, by its number; or, with no paper, of an exercise, by its name."""

    paper: str
    question: str
    part: str
    text: AnswerText

    def perform(self, visit: Visit) -> None:
        if self.paper:
            visit.change(lambda work: answering.with_answer(work, self.paper, self.question, self.part, self.text))
        elif self.question == visit.work.place.exercise and self.part in exercise_named(self.question).parts:
            visit.practice.answers[self.part] = self.text
            visit.store_practice()  # Next may come in the same message, and the ending reads what is stored.


class Undo(Command, frozen=True, tag="undo"):
    def perform(self, visit: Visit) -> None:
        visit.undo()


class Redo(Command, frozen=True, tag="redo"):
    def perform(self, visit: Visit) -> None:
        visit.redo()


class ShowSharing(Command, frozen=True, tag="share"):
    """Open or close the dialog."""

    shown: bool

    def perform(self, visit: Visit) -> None:
        visit.is_sharing = self.shown


class Unfold(Command, frozen=True, tag="unfold"):
    """Open one choice of a `Fold`; or, with none, close it."""

    name: Annotated[str, Meta(max_length=100)]
    choice: Annotated[str, Meta(max_length=1000)] = ""

    def perform(self, visit: Visit) -> None:
        others = [(name, choice) for name, choice in visit.unfolded.items() if name != self.name]
        visit.unfolded = dict([*others[-_FOLDS_REMEMBERED:], (self.name, self.choice)])


class Resample(Command, frozen=True, tag="resample"):
    """Draw other samples on the page on uncertainty."""

    def perform(self, visit: Visit) -> None:
        visit.sampling_seed += 1


class OpenPage(Command, frozen=True, tag="onward"):
    """Go to another page."""

    page: Page
    place: Annotated[dict[str, Any], Meta(title="Partial<Place>")] = {}

    def perform(self, visit: Visit) -> None:
        visit.change(lambda work: addresses.sent_to(work, self.place))
        visit.turn_to(self.page)


class ChangePreferences(Command, frozen=True, tag="prefer"):
    changes: Annotated[dict[str, Any], Meta(title="Partial<Preferences>")]

    def perform(self, visit: Visit) -> None:
        visit.change(self._applied)

    def _applied(self, work: Workspace) -> Workspace:
        if not work.prediction:
            return work.preferring(self.changes)
        preferences = amended(work.preferences, self.changes)
        free = _SWITCHES
        if work.is_locked:  # An answer may still be hidden, and shown again.
            free = ("hidden",) if work.prediction.stage == "explain" else ()
        switched = {name: getattr(preferences, name) for name in free if name in self.changes}
        others = {name: value for name, value in self.changes.items() if name not in _SWITCHES}
        return replace(work.preferring(others), activity=replace(work.prediction, **switched))


class ChangePlace(Command, frozen=True, tag="go"):
    changes: Annotated[dict[str, Any], Meta(title="Partial<Place>")]

    def perform(self, visit: Visit) -> None:
        visit.change(lambda work: addresses.moved(work, self.changes))


class FollowAddress(Command, frozen=True, tag="arrive"):
    """The browser has loaded an address, or come back to one."""

    query: str
    afresh: bool
    """False after a reload or Back, when only the place counts."""

    def perform(self, visit: Visit) -> None:
        query = dict(parse_qsl(self.query, keep_blank_values=True))

        def followed(work: Workspace) -> Workspace:
            try:
                return (
                    addresses.follow(query, work, visit.browser_lang, visit.page)
                    if self.afresh
                    else addresses.return_to(query, work)
                )
            except DataError as error:
                raise DataError("link", cause=error) from None

        visit.change(followed, replaces=True)
        if self.afresh:
            visit.settled_on = Page.BEYOND if addresses.names_data_or_model(query) else None
        if self.afresh and "experiment" in query and visit.work.experiment:
            visit.turn_to(Page.BOARD)
        elif self.afresh and query.get("course") == visit.work.course.part:
            visit.turn_to(course.assigned(visit.work)[0].page)
        elif self.afresh and "w" in query and visit.work.progress:
            visit.turn_to(own_lesson.page_of(visit.work.progress))


class TurnSlide(Command, frozen=True, tag="turn"):
    """One slide on, or back."""

    by: Literal[-1, 1]

    def perform(self, visit: Visit) -> None:
        if progress := visit.work.progress:
            visit.change(lambda work: own_lesson.advance(work, progress, self.by, visit.lang))
            visit.turn_to(own_lesson.page_of(visit.work.progress or progress))
            return
        work, page = slides.advance(visit.work, visit.page, self.by, visit.lang)
        visit.change(lambda _: work, replaces=True)
        visit.turn_to(page)


class BeginLesson(Command, frozen=True, tag="begin"):
    """Go to the first slide of the teacher's own lesson, of the ready one, or of a row of its outline."""

    own: bool
    start: Text = ""

    def perform(self, visit: Visit) -> None:
        if self.own and (plan := visit.work.plan):
            visit.change(lambda work: own_lesson.begun(work, plan, visit.lang))
            visit.turn_to(Page.BOARD)
            return
        slide = slides.first_slide(self.start)
        visit.change(lambda work: slides.begun(work, slide, visit.lang))
        visit.turn_to(slide.page)


class OpenExample(Command, frozen=True, tag="example"):
    name: str

    def perform(self, visit: Visit) -> None:
        visit.change(lambda work: work.with_new_table(example(self.name, visit.lang)), replaces=True)


class UseClassPoints(Command, frozen=True, tag="gather"):
    """Take the points that a class has sent to the derivation."""

    names: tuple[Text, Text]
    points: Annotated[list[tuple[Text, Text]], Meta(min_length=1, max_length=DRAGGABLE)]

    def perform(self, visit: Visit) -> None:
        table = Table.of(zip(self.names, zip(*self.points)))
        visit.change(lambda work: slides.at_first_step(work.with_new_table(table.checked()), visit.lang), replaces=True)
        visit.turn_to(Page.DERIVATION)


class OpenStored(Command, frozen=True, tag="open"):
    """Other work from this browser's storage."""

    saved: str
    was_replaced: bool = field(default=False, name="wasReplaced")
    """It holds only what was taken away, so any answers or lesson in it take the place of the present ones."""

    def perform(self, visit: Visit) -> None:
        def opened(work: Workspace) -> Workspace:
            stored = addresses.open_saved(self.saved.encode(errors="replace"), work.document)
            if not self.was_replaced:
                return work.joined(stored)
            work = work.opening(stored.document if stored.document.is_own else work.document)
            stored = replace(stored, document=work.document, table_id=work.table_id)
            restored, unmerged = tabs.merged(work, stored, None)
            visit.archive(*unmerged)
            return restored

        visit.change(opened, replaces=True)


class ArchiveAnswers(Command, frozen=True, tag="keepanswers"):
    """Have the browser keep the homework and the derivation as they are now, with the table, to be brought back."""

    def perform(self, visit: Visit) -> None:
        work = visit.work
        if work.notebook.lines or work.homework.begun:
            visit.archive(Workspace(work.document, notebook=work.notebook, homework=work.homework))


class Merge(Command, frozen=True, tag="merge"):
    """Take in what another tab has stored."""

    theirs: str
    base: str | None
    """The work that both tabs started from, if there is any. Both are outlines, which name their columns."""
    columns: dict[str, str]

    def perform(self, visit: Visit) -> None:
        try:
            theirs = self._opened(self.theirs)
            base = self._opened(self.base) if self.base else None
        except DataError:  # The record stays in the list of stored work, where opening it gives the reason.
            return
        before = by_eye.with_line_copied(visit.work)
        after, unmerged = tabs.merged(before, theirs, base)
        if by_eye.is_on_board(after) and after.homework.paper != before.homework.paper:
            after = replace(after, activity=None)  # It is made again from the answers.
        if not opening_curve.is_wanted(after.document):
            after = opening_curve.closed(after)
        visit.change(lambda _: after, replaces=after.table_id != before.table_id)
        visit.archive(*unmerged)

    def _opened(self, outline: str) -> Workspace:
        return addresses.open_saved(browser_records.assembled(outline, self.columns))


class Restart(Command, frozen=True, tag="restart"):
    """Start an experiment again; put a teacher's points back; leave a lesson; or go back to the opening example."""

    def perform(self, visit: Visit) -> None:
        def restarted(work: Workspace) -> Workspace:
            if work.experiment:
                return replace(work, activity=at_stage(work.experiment, work.experiment.name, "ask"))
            if work.progress:
                return work.showing(own_lesson.data(work.progress.plan, visit.lang))
            if opening_curve.is_shown(work):
                return work.showing(opening_curve.ARCH)
            if work.activity:
                return replace(work, activity=None)
            opening = worked_example()
            return work.opening(replace(work.document.starting(opening.table), line=opening.line))

        visit.change(restarted, replaces=True)


class AnswerPrediction(Command, frozen=True, tag="predict"):
    """Answer the question beside the board; or, with none there, start the first experiment that is not done."""

    guess: Annotated[int, Meta(ge=0)] | None = None

    def perform(self, visit: Visit) -> None:
        running, question = visit.work.prediction, visit.work.question
        if not running:
            to_do = [name for name in EXPERIMENTS if name not in visit.work.studied.experiments] or list(EXPERIMENTS)
            visit.change(lambda work: replace(work, activity=at_stage(None, to_do[0], "ask")))
        elif running.stage != "ask" or self.guess not in range(len(question.options) if question else OPTIONS):
            return
        elif question:
            answered = replace(running, stage="explain", guess=self.guess, hidden=False)
            visit.change(lambda work: replace(work, activity=answered))
        else:
            visit.change(lambda work: replace(work, activity=at_stage(running, running.name, "try", self.guess)))


class EndActivity(Command, frozen=True, tag="finish"):
    def perform(self, visit: Visit) -> None:
        visit.change(lambda work: replace(work, activity=None))


AnyCommand: TypeAlias = (
    Draft
    | AnswerExercise
    | WriteLine
    | AnswerGap
    | TakeHint
    | EraseWriting
    | Undo
    | Redo
    | ShowSharing
    | Unfold
    | Resample
    | OpenPage
    | ChangePreferences
    | ChangePlace
    | FollowAddress
    | TurnSlide
    | BeginLesson
    | OpenExample
    | UseClassPoints
    | OpenStored
    | ArchiveAnswers
    | Merge
    | Restart
    | AnswerPrediction
    | EndActivity
)

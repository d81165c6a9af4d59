"""How far the student has got with an exercise, and what is stored of the course's question."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from lsq.teaching import course
from lsq.teaching.exercises import exercise_named
from lsq.teaching.exercises.exercise import Answers, Exercise, Mark
from lsq.workspace.notebook import MAX_CHECKS, Notebook, Solving


@dataclass
class ExerciseProgress:
    """How far the student has got with the exercise that they are practising."""

    name: str
    answers: dict[str, str] = field(default_factory=dict)
    hinted: bool = False
    revealed: bool = False
    mark: Mark | None = None
    checked: Answers = field(default_factory=dict)
    notebook: Notebook = field(default_factory=Notebook)
    """For an exercise that is a gap."""

    @property
    def is_over(self) -> bool:
        return self.revealed or bool(self.notebook.filled or self.notebook.shown)

    def check(self, exercise: Exercise, answers: Answers) -> None:
        self.mark, self.checked = exercise.mark(answers), dict(answers)
        if self.mark.is_right:
            self.revealed = True


def resumed(solving: Solving) -> ExerciseProgress:
    progress = ExerciseProgress(course.EXERCISE, dict(solving.answers), hinted=solving.hinted, revealed=solving.shown)
    for answers in solving.checks:
        progress.check(exercise_named(course.EXERCISE), answers)
    return progress


def stored(progress: ExerciseProgress, before: Solving) -> Solving:
    """Once it has been solved, nothing that follows counts as help."""
    if any(map(course.solves_the_question, before.checks[-1:])):
        return replace(before, answers=dict(progress.answers))
    # Right answers that were typed before the solution was opened are the student's own, checked or not.
    is_solved_unchecked = progress.revealed and not before.shown and course.solves_the_question(progress.answers)
    checks, last = before.checks, dict(progress.answers if is_solved_unchecked else progress.checked)
    if last and checks[-1:] != (last,):
        checks = (*checks[: MAX_CHECKS - 1], last)
    is_solved = is_solved_unchecked or bool(progress.mark and progress.mark.is_right)
    shown = before.shown or (progress.revealed and not is_solved)
    return Solving(dict(progress.answers), checks, progress.hinted, shown)

"""One room's question and answers, and what each member may see of them."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from lsq.core.caching import cached_property
from lsq.core.errors import DataError
from lsq.rooms.messages import MAX_STUDENTS, AcceptedAnswer, AnyAnswer, Outcome, Round, StudentState, TeacherState
from lsq.rooms.polls import translated
from lsq.rooms.questions import QuestionKind, kind_of


class RoomAnswers:
    def __init__(self) -> None:
        self.round: Round | None = None
        self._kind = QuestionKind()
        self._marks: dict[str, AcceptedAnswer] = {}
        self._answered_at: dict[str, int] = {}

    def set_round(self, round_: Round | None, answers: Mapping[str, AnyAnswer]) -> None:
        """The teacher's copy of the `answers` is used only for a round that the room is not already in."""
        is_the_same = round_ and self.round and (round_.id, round_.ask) == (self.round.id, self.round.ask)
        if round_ and not is_the_same:
            self._kind, self._marks, self._answered_at = kind_of(round_), {}, {}
            for who, answer in answers.items():
                with suppress(DataError):
                    self._marks[who] = self._kind.checked(who, answer)
        self.round = round_
        self._recount()

    def accept(self, who: str, round_id: str | None, answer: AnyAnswer, answered_at: int) -> None:
        """A student's answer takes the place of their last. One that is late, or for another round, is dropped."""
        if not self.round or self.round.id != round_id or self.round.stage != "open":
            return
        if answered_at < self._answered_at.get(who, 0):  # From a tab that was left behind.
            return
        if who not in self._marks and len(self._marks) >= MAX_STUDENTS:
            raise DataError("room_full", limit=MAX_STUDENTS)
        self._marks[who] = self._kind.checked(who, answer)
        self._answered_at[who] = answered_at
        self._recount()

    def teacher_state(self, present: int) -> TeacherState:
        if not self.round:
            return TeacherState(present, None, [], Outcome())
        return TeacherState(present, self.round.id, list(self._marks.values()), self._outcome)

    def student_state(self, who: str, lang: str, serial: int, refusal: str) -> StudentState:
        if not self.round:
            return StudentState(serial, refusal, None, [], None, False, {}, None)
        mark, is_revealed = self._marks.get(who), self.round.stage == "revealed"
        figures = {}
        if mark:
            figures = (
                self._kind.figures_after_reveal(mark, self._counted)
                if is_revealed
                else self._kind.figures_before_reveal(mark)
            )
        solution = self.round.solution if is_revealed else None
        return StudentState(
            serial=serial,
            refusal=refusal,
            round=translated(replace(self.round, removed=[], solution=solution), lang),
            sample=self._kind.sample(who),
            mark=mark if is_revealed or not mark else replace(mark, squares=0),
            is_removed=mark is not None and mark.key in self.round.removed,
            figures=figures,
            outcome=self._outcome if is_revealed else None,
        )

    @cached_property
    def _counted(self) -> list[AcceptedAnswer]:
        removed = set(self.round.removed if self.round else ())
        return [mark for mark in self._marks.values() if mark.key not in removed]

    @cached_property
    def _outcome(self) -> Outcome:
        return self._kind.outcome(self._counted)

    def _recount(self) -> None:
        for name in ("_counted", "_outcome"):
            vars(self).pop(name, None)

import random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from lsq.rooms import codes, registry
from lsq.rooms.messages import (
    AimedLine,
    ChosenOption,
    Closed,
    DrawSample,
    FitSample,
    FromStudent,
    FromTeacher,
    GuessLine,
    MeasuredPoint,
    MeasurePoint,
    Poll,
    PollSolution,
    Round,
    Scatter,
)
from lsq.rooms.registry import Member, RoomRegistry
from lsq.session.visit import Visit
from lsq.tables.examples import EXAMPLES
from lsq.views.buttons import room_button
from lsq.workspace.lesson_plan import MAX_POINTS, Plan, Question
from tests.support import run_async

NOW = 1_800_000_000
SECRET = codes.new_secret(NOW)
CODE = codes.code_of(SECRET)
SCATTER = Scatter("x", "y", [(1, 2), (2, 4), (3, 5), (4, 4), (5, 5)])
GUESS, MEASURE, SAMPLE = Round("1", GuessLine(SCATTER)), Round("1", MeasurePoint("x", "y")), Round("1", DrawSample())
POLL = Round("1", Poll("Which?", ["a", "b"], SCATTER), solution=PollSolution(1, "Because.", SCATTER))


class Lecture:
    def __init__(self, round_, answers=None):
        self.rooms, self.teacher, self.round = RoomRegistry(), Member(), round_
        self.from_teacher(self.teacher, FromTeacher(SECRET, round_, answers or {}))

    def from_teacher(self, member, message, code=CODE, now=NOW):
        """By way of JSON, so that the limits on a message apply."""
        message = msgspec.json.decode(msgspec.json.encode(message), type=FromTeacher)
        run_async(self.rooms.from_teacher(member, code, message, now))
        return member.news()

    def amend(self, **changes):
        self.round = replace(self.round, **changes)
        return self.from_teacher(self.teacher, FromTeacher(SECRET, self.round))

    def answer(self, token, answer=None, round_id="1"):
        student = Member()
        self.rooms.from_student(student, CODE, FromStudent(token, round=round_id, answer=answer))
        return student


def test_each_student_learns_how_close_they_came_only_at_the_reveal():
    lecture = Lecture(GUESS)
    level, diagonal = lecture.answer("a", AimedLine(3, 4, 0)), lecture.answer("b", AimedLine(0, 0, 1))
    before = level.news()
    assert (before.outcome, before.figures, before.mark.squares) == (None, {}, 0)
    assert lecture.amend(stage="revealed").outcome.figures == {"least": "= 2.4", "closest": "= 6", "median": "= 7.5"}
    assert level.news().figures == {"mine": "= 6", "rank": "1", "count": "2"}
    assert diagonal.news().figures == {"mine": "= 9", "rank": "2", "count": "2"}


def test_a_poll_keeps_its_solution_until_the_reveal_and_drops_late_votes():
    lecture = Lecture(POLL)
    student = lecture.answer("a", ChosenOption(0))
    lecture.answer("for another round", ChosenOption(0), round_id="0")
    lecture.amend(stage="closed")
    lecture.answer("late", ChosenOption(1))
    assert student.news().round.solution is None and student.news().outcome is None
    lecture.amend(stage="revealed")
    assert student.news().round.solution.right == 1 and student.news().outcome.counts == [1, 0]


@pytest.mark.parametrize("seed", range(5))
def test_only_each_students_last_answer_counts_and_a_restart_keeps_it(seed):
    rng, lecture, last = random.Random(seed), Lecture(POLL), {}
    for _ in range(100):
        token = str(rng.randrange(30))
        last[token] = rng.randrange(2)
        lecture.answer(token, ChosenOption(last[token]))
    restarted = Lecture(POLL, {mark.who: mark.answer for mark in lecture.teacher.news().marks})
    restarted.answer(token, ChosenOption(last[token]))
    assert restarted.teacher.news().outcome.counts == [list(last.values()).count(option) for option in (0, 1)]


@pytest.mark.parametrize(
    ("round_", "answer"),
    [
        (GUESS, ChosenOption(0)),
        (GUESS, AimedLine(0, 0, 1e9)),
        (GUESS, AimedLine(1e20, 1e100, 1e80)),
        (POLL, ChosenOption(2)),
        (SAMPLE, AimedLine(0, 0, 1)),
        (MEASURE, MeasuredPoint("<b>", "1")),
        (MEASURE, MeasuredPoint("1", "1e99")),
        (MEASURE, MeasuredPoint("1", "1,234")),
        (MEASURE, MeasuredPoint("1", "." + "1" * 29)),
    ],
)
def test_what_was_not_asked_for_is_refused(round_, answer):
    lecture = Lecture(round_)
    assert lecture.answer("a", answer).news().refusal
    assert lecture.teacher.news().marks == []


def test_a_removed_point_is_left_out_until_it_is_corrected():
    lecture = Lecture(MEASURE)
    for token, x, y in [("a", "1", "2,5"), ("b", "３", "6.5"), ("c", "2", "450")]:
        student = lecture.answer(token, MeasuredPoint(x, y))
    outcome = lecture.amend(removed=[student.news().mark.key]).outcome
    assert outcome.figures == {"slope": "= 2", "intercept": "= 0.5"} and student.news().is_removed
    assert not lecture.answer("c", MeasuredPoint("2", "4.50")).news().is_removed
    assert len(lecture.teacher.news().outcome.points) == 3


def test_the_slopes_spread_as_the_standard_error_predicts():
    lecture = Lecture(SAMPLE)
    states = [lecture.answer(str(number), FitSample()).news() for number in range(300)]
    slopes = [np.polyfit(*zip(*state.sample), 1)[0] for state in states]
    assert [state.mark.line.slope for state in states] == pytest.approx(slopes)
    outcome, predicted = lecture.teacher.news().outcome, 1 / np.sqrt(8 * np.var(np.linspace(1, 9, 8)))
    assert sum(outcome.counts) == 300 and outcome.figures["predicted"] == f"≈ {predicted:.3f}"
    assert np.std(slopes) == pytest.approx(predicted, rel=0.15)


def test_only_the_secret_steers_even_after_a_restart():
    lecture, other = Lecture(POLL), FromTeacher(codes.new_secret(NOW), is_over=True)
    assert lecture.from_teacher(Member(), other) == Closed("unknown")
    assert lecture.answer("a").news().round.id == "1"
    lecture.rooms = RoomRegistry()
    assert lecture.from_teacher(Member(), other) == lecture.answer("a").news() == Closed("unknown")


def test_a_room_expires_and_cannot_be_brought_back():
    lecture, later = Lecture(POLL), NOW + codes.LIFETIME + 1
    student = lecture.answer("a")
    lecture.rooms.close_expired(later)
    assert student.news() == lecture.from_teacher(Member(), FromTeacher(SECRET), now=later) == Closed("ended")


def test_a_room_outlives_its_teacher_for_a_while():
    lecture = Lecture(POLL)
    student = lecture.answer("a")
    lecture.teacher.leave(NOW)
    lecture.rooms.close_expired(NOW + registry.UNATTENDED)
    assert student.news().round
    lecture.rooms.close_expired(NOW + registry.UNATTENDED + 1)
    assert student.news() == Closed("ended")


def test_the_limits_on_students_and_rooms(monkeypatch):
    monkeypatch.setattr(registry, "MAX_ROOMS", 1)
    lecture, secret = Lecture(POLL), codes.new_secret(NOW)
    students = [lecture.answer(str(number), ChosenOption(0)) for number in range(501)]
    assert students[-1].news() == Closed("full")
    students[0].leave(NOW)
    assert "500" in lecture.answer("next", ChosenOption(0)).news().refusal
    assert lecture.from_teacher(Member(), FromTeacher(secret), codes.code_of(secret)) == Closed("busy")
    lecture.teacher.leave(NOW)
    assert lecture.from_teacher(Member(), FromTeacher(secret), codes.code_of(secret)).present == 0


def test_the_teachers_own_questions_come_first_among_the_polls():
    visit = Visit()
    items = (Question("A prompt"), Question("Steeper?", ("Yes", "No"), right=1, hides_fit=True))
    visit.work = replace(visit.work, plan=Plan(items=items))
    own, *experiments = room_button(visit).polls
    assert (own.ask.text, own.ask.scatter.fit, own.solution.right, len(experiments)) == ("Steeper?", None, 1, 7)
    assert own.solution.scatter.fit.slope == 0.6


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_question_about_any_example_can_be_put_to_the_room(example):
    visit = Visit()
    visit.work = replace(visit.work, plan=Plan(items=(Question("Steeper?", ("Yes", "No")),), example=example))
    poll = room_button(visit).polls[0]
    state = Lecture(Round("1", poll.ask, solution=poll.solution)).answer("a").news()
    assert state.round.ask.scatter.points == poll.ask.scatter.points


def test_a_line_is_guessed_through_no_more_points_than_the_limit():
    scatter = Scatter("x", "y", [(k, k) for k in range(MAX_POINTS + 1)])
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"type": "guess", "scatter": msgspec.to_builtins(scatter)}, GuessLine)


def test_a_student_whose_old_connection_lingers_gets_back_into_a_full_room():
    lecture = Lecture(POLL)
    for number in range(500):
        lecture.answer(str(number), ChosenOption(0))
    assert lecture.answer("0").news().mark.answer == ChosenOption(0)
    assert lecture.teacher.news().present == 500
    tabs = [lecture.answer("0") for _ in range(registry.MAX_CONNECTIONS - 500)]
    assert (tabs[-2].closed, tabs[-1].closed) == (None, "full")


def test_the_room_that_was_left_first_gives_way(monkeypatch):
    monkeypatch.setattr(registry, "MAX_ROOMS", 2)
    lecture, other = Lecture(POLL), Member()
    second, third = codes.new_secret(NOW), codes.new_secret(NOW)
    student = lecture.answer("a")
    lecture.from_teacher(other, FromTeacher(second), codes.code_of(second))
    other.leave(NOW)
    lecture.teacher.leave(NOW + 600)
    assert lecture.from_teacher(Member(), FromTeacher(third), codes.code_of(third)).present == 0
    assert student.news().round.id == "1"


@pytest.mark.parametrize("seed", range(5))
def test_every_tab_is_told_the_students_latest_answer_in_whatever_order_they_arrive(seed):
    rng, lecture, tabs = random.Random(seed), Lecture(MEASURE), [Member() for _ in range(3)]
    for tab in tabs:
        lecture.rooms.from_student(tab, CODE, FromStudent("a"))
    arrivals = rng.choices(range(1, 20), k=30)
    for count, time in enumerate(arrivals, 1):
        lecture.rooms.from_student(
            rng.choice(tabs), CODE, FromStudent("a", round="1", answer=MeasuredPoint("1", str(time)), answered_at=time)
        )
        assert all(tab.has_news.is_set() for tab in tabs)
        assert {tab.news().mark.answer.y for tab in tabs} == {str(max(arrivals[:count]))}


@pytest.mark.parametrize(("taught_in", "lang"), [("en", "ja"), ("ja", "en")])
def test_a_built_in_poll_reaches_a_phone_in_its_own_language(taught_in, lang):
    for sent, wanted in zip(room_button(Visit(taught_in)).polls, room_button(Visit(lang)).polls, strict=True):
        lecture, phone = Lecture(Round("1", sent.ask, "revealed", sent.solution)), Member()
        lecture.rooms.from_student(phone, CODE, FromStudent("a", lang))
        assert (phone.news().round.ask, phone.news().round.solution) == (wanted.ask, wanted.solution)

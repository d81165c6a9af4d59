"""The course's stops, its parts, and what it says of a student's work."""

import pytest
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.derivation.problems import LINE, PROBLEMS
from lsq.session.commands import (
    AnswerExercise,
    AnswerGap,
    ChangePlace,
    EraseWriting,
    FollowAddress,
    OpenPage,
    TakeHint,
    WriteLine,
)
from lsq.session.visit import Visit
from lsq.teaching import course
from lsq.teaching.exercises import exercise_named
from lsq.teaching.exercises.gaps import asked_in
from lsq.views.derivation.page import derivation
from lsq.views.shell.course_start import course_start
from lsq.workspace import saved, tabs
from lsq.workspace.notebook import WrittenLine
from lsq.workspace.state import Page, Place

QUESTION = exercise_named(course.EXERCISE)
STOPS = {stop.name: stop for stop in course.stops()}


def names(stops):
    return [stop.name for stop in stops]


def arrived(query, visit=None):
    visit = visit or Visit()
    FollowAddress(query, afresh=True).perform(visit)
    visit.open(visit.sent_to or Page.DERIVATION)
    visit.sent_to = None
    return visit


def go(visit, destination):
    OpenPage(destination.page, destination.place).perform(visit)
    visit.open(destination.page)
    visit.sent_to = None
    return visit


def reloaded(visit):
    fresh = Visit()
    fresh.start_from(saved.load(saved.save(visit.work)))
    return fresh


def result(visit, name):
    work = reloaded(visit).work
    found = course.outcome(STOPS[name], work.notebook, work.studied)
    return found.result, *found.helps


def fill(visit, step):
    for location in asked_in(LINE.steps[step]):
        AnswerGap(location.gap.name, location.gap.right).perform(visit)


def write(visit, name, count=None):
    for k, text in enumerate(STOPS[name].problem.model_answer[:count]):
        WriteLine(WrittenLine(k, text, "beta", STOPS[name].sheet)).perform(visit)


def check(visit, answers):
    ChangePlace(course.NUMBERS.place).perform(visit)
    visit.practice.answers.update(answers)
    visit.practice.check(QUESTION, visit.practice.answers)
    visit.store_practice()


def suggested(visit):
    return derivation(arrived("way=end", visit)).ending.suggestion.to


def test_each_step_is_read_and_then_filled_in_before_the_tests():
    order = names(course.stops())
    assert order[:2] == ["drag", "why"]
    assert order[-5:] == ["summary", "write", "unaided", "variant", "numbers"]
    assert order[order.index("3") :][:4] == ["3", "3-fill", "4", "4-fill"]
    assert len(set(order)) == len(order)


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_a_stops_place_leads_back_to_it(problem):
    last = (course.UNAIDED, course.VARIANT, course.NUMBERS, course.END)
    for stop in (*course.stops_of(problem), *course.optional_stops(problem), *last):
        assert course.stop_at(Place(**stop.place)) == stop


def test_a_part_includes_the_gaps_of_its_last_step():
    assert names(course.part("3..4")) == ["3", "3-fill", "4", "4-fill"]
    assert names(course.part("5")) == ["5", "5-fill"]
    assert names(course.part("unaided..numbers")) == ["unaided", "variant", "numbers"]
    assert course.part("all") == course.part("drag..numbers")


@pytest.mark.parametrize("text", ["", "6..3", "3..", "..3", "3..4..5", "r2", "end", "origin_1"])
def test_a_bad_part_is_named_and_changes_nothing(text):
    with pytest.raises(DataError):
        course.part(text)
    visit = arrived(f"course={text}", arrived("course=3..4"))
    assert "“course”" in visit.refusal.message("en") and visit.work.course.part == "3..4"


def test_a_link_to_a_part_opens_its_first_stop_and_ends_on_that_part_alone():
    visit = reloaded(arrived("course=3..4", arrived("step=8")))
    assert (visit.work.place.step, visit.work.place.way) == ("3", "read")
    assert names(derivation(visit).route.stops) == ["3", "3-fill", "4", "4-fill", "end"]
    fill(visit, "3")
    ending = derivation(arrived("way=end", visit)).ending
    listed = {group.name: [link.to.name for link in group.links] for group in ending.results}
    assert listed == {"unaided": ["3-fill"], "left": ["4-fill"]}
    fill(arrived("step=4", visit), "4")
    assert go(visit, suggested(visit)).work.course.stop == "5"
    assert visit.work.course.part == "all"


def test_a_link_to_all_of_it_opens_on_the_drag_and_still_offers_to_carry_on():
    visit = arrived("course=all", arrived("step=5"))
    assert (visit.page, course_start(visit).title) == (Page.BOARD, "Carry on: 5. Normal equations")


def test_a_branch_goes_back_to_where_it_left_the_course():
    visit = arrived("step=6&way=fill")
    for query in ("problem=ridge", "problem=mean&way=write", "step=r2"):
        assert derivation(arrived(query, visit)).route.before.name == "6-fill"
    assert course_start(reloaded(visit)).to.place == {"step": "6", "way": "fill"}
    assert arrived("", arrived("problem=ridge", visit)).work.course.stop == "6-fill"


def test_gaps_are_unaided_only_with_no_hint_no_wrong_try_and_nothing_shown():
    first = asked_in(LINE.steps["3"])[0].gap.name
    for help_taken, expected in [
        (TakeHint(first), "hint_or_tries"),
        (AnswerGap(first, "7n"), "hint_or_tries"),
        (AnswerGap(first), "shown"),
    ]:
        visit = Visit()
        assert result(visit, "3-fill") == ("skipped",)
        help_taken.perform(visit)
        assert result(visit, "3-fill") == ("unfinished", expected)
        for location in asked_in(LINE.steps["3"]):
            if not visit.work.notebook.has_answered(location.gap.name):
                AnswerGap(location.gap.name, location.gap.right).perform(visit)
        assert result(visit, "3-fill") == ("helped", expected)
        EraseWriting(step="3").perform(visit)
        fill(visit, "3")
        assert result(visit, "3-fill") == ("unaided",)


def test_the_sheet_without_hints_is_fresh_and_sends_none():
    visit = Visit()
    TakeHint("line").perform(visit)
    write(visit, "write")
    sheet = derivation(arrived("way=unaided", visit)).sheet
    assert (sheet.lines, sheet.hint, sheet.hinted_line, sheet.ending) == ([], "", "", "")
    assert (result(visit, "write"), result(visit, "unaided")) == (("helped", "hint"), ("skipped",))
    write(visit, "unaided", 2)
    assert result(visit, "unaided") == ("unfinished",)
    write(visit, "unaided")
    assert result(visit, "unaided") == ("unaided",)


def test_the_numerical_question_outlasts_a_reload_with_its_help():
    visit = Visit()
    check(visit, dict.fromkeys(QUESTION.parts, "12345"))
    visit = reloaded(visit)
    assert visit.practice.answers == dict.fromkeys(QUESTION.parts, "12345")
    assert result(visit, "numbers") == ("unfinished", "tries")
    check(visit, QUESTION.key())
    assert result(visit, "numbers") == ("helped", "tries")


def test_copying_a_revealed_answer_is_help_and_a_slip_after_solving_is_not():
    copier, solver = arrived("way=numbers"), Visit()
    copier.practice.revealed = True
    copier.store_practice()
    for visit in (copier, solver):
        check(visit, QUESTION.key())
    check(solver, dict.fromkeys(QUESTION.parts, "0"))
    assert (result(copier, "numbers"), result(solver, "numbers")) == (("helped", "shown"), ("unaided",))


def test_two_tabs_keep_each_others_work_and_their_own_places():
    mine, theirs = arrived("step=3"), arrived("step=7")
    TakeHint("line").perform(mine)
    check(theirs, QUESTION.key())
    merged, lost = tabs.merged(mine.work, theirs.work, Visit().work)
    mine.work = replace(merged, place=replace(merged.place, exercise=course.EXERCISE))
    mine.store_practice()
    assert (result(mine, "write"), result(mine, "numbers")) == (("unfinished", "hint"), ("unaided",))
    assert (mine.work.course.stop, lost) == ("3", [])


def test_the_suggestion_follows_from_the_result():
    visit = Visit()
    assert suggested(visit).name == "why"
    write(visit, "unaided")
    assert suggested(visit).name == "why"
    TakeHint(asked_in(LINE.steps["3"])[0].gap.name).perform(visit)
    for step in LINE.main_path:
        fill(arrived(f"step={step.name}", visit), step.name)
    write(visit, "write")
    assert suggested(visit).name == "variant"
    TakeHint("origin").perform(visit)
    write(visit, "variant")
    assert suggested(visit).name == "mean-write"
    EraseWriting(problem="origin").perform(visit)
    write(visit, "variant")
    assert suggested(visit).name == "numbers"
    check(visit, QUESTION.key())
    assert suggested(visit).name == "weighted_1"


def test_opening_the_solution_after_typing_the_right_answers_is_not_help():
    visit = arrived("way=numbers")
    visit.practice.answers, visit.practice.revealed = QUESTION.key(), True
    visit.store_practice()
    assert result(reloaded(visit), "numbers") == ("unaided",)


def test_a_long_run_of_skipped_tasks_is_one_row():
    visit = arrived("course=3..6")
    fill(visit, "3")
    _, left = derivation(arrived("way=end", visit)).ending.results
    assert [(link.to.name, link.note) for link in left.links] == [("4-fill", "skipped, with the next 2 tasks")]


def test_a_step_that_was_only_filled_in_has_not_been_read():
    visit = arrived("step=3&way=fill")
    assert result(visit, "3") == ("skipped",)
    assert result(arrived("step=3&way=read", visit), "3") == ("unaided",)


def test_a_typed_answer_is_stored_before_the_ending_is_drawn():
    visit = Visit()
    ChangePlace(course.NUMBERS.place).perform(visit)
    for part, text in QUESTION.key().items():
        AnswerExercise("", QUESTION.name, part, text).perform(visit)
    assert result(visit, "numbers") == ("unaided",)

"""Where does the formula come from?"""

from lsq.teaching import course
from lsq.teaching.exercises import exercise_named
from lsq.ui import course_homework, homework, model, practice, text
from lsq.ui.component import mount
from lsq.ui.session import place, preferences, t, visit
from lsq.views.derivation.page import derivation

is_numerical = course.stop_at(place()) == course.NUMBERS
if is_numerical:  # Next is drawn first, and shows whether the question is over.
    practice.take_check(exercise_named(course.EXERCISE))
    visit().store_practice()
mount(derivation(visit()))
if preferences().whole:  # A step's board says it.
    model.say_if_other()
elif is_numerical:
    text.title(t("course.stop_numbers"))
    practice.show_exercise(exercise_named(course.EXERCISE))
elif course.stop_at(place()) == course.END:
    if assignment := visit().work.course.homework:
        course_homework.offer_hand_in(assignment)
    else:
        homework.offer_to_resume()

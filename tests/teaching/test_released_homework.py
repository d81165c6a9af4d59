"""Homework and exercises on points keep the codes, questions and marks that they had at commit 54c5b66."""

import hashlib
from fractions import Fraction

from lsq.teaching.exercises import exercise_named
from lsq.teaching.homework.tasks import tasks, token
from lsq.workspace.homework import Assignment

LONGEST = Assignment(
    "第5回", ("eye", "eye", "sums", "sums", "sums", "missing", "missing", "mistake", "mistake", "derive")
)


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def drawn():
    names = [task.name for student in range(20) for task in tasks(LONGEST, str(student)).values() if task]
    return LONGEST.code, digest(token(LONGEST)), digest(names)


def marks(formats):
    """Of the right answers and of some near them, written in each of these ways."""
    found = []
    for number in range(30):
        exercise = exercise_named(f"sums-{number}")
        for factor in (1, 1.004, 1.03, -1, 1.25):
            values = {part: factor * float(Fraction(right)) for part, right in exercise.key().items()}
            found += [exercise.mark({part: form.format(v) for part, v in values.items()}) for form in formats]
    return found


def verdicts():
    return digest([dict(mark.verdicts) for mark in marks(("{:.1f}", "{:.3f}", "{:.1e}", "{:.0e}"))])


def whole_number_scores():
    return "".join(str(6 * mark.score) for mark in marks(("{:.0f}",)))


def test_a_homework_keeps_its_code_its_link_and_its_questions():
    assert drawn() == ("204fa3b5", "88b8d70f500ce207", "607e38f76dfebc9d")


def test_decimals_keep_their_verdicts():
    assert verdicts() == "22c2f7ba85ca8b88"


def test_whole_numbers_lose_no_mark():
    released = (
        "541005310055100531005310044100431004300043100542004410055100551004410054100"
        "420004410055200442004410044200442004200042000552004410053100552004410044100"
    )
    assert all(now >= then for now, then in zip(whole_number_scores(), released, strict=True))

import html
import re
from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from itertools import product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from lsq.core.errors import DataError
from lsq.derivation.checker.reasons import in_letters
from lsq.derivation.latex.notation import NOTATIONS
from lsq.derivation.latex.typeset import symbols
from lsq.locales import LANGUAGES, catalogue
from lsq.report.files.homework import Printer
from lsq.tables.table import Table
from lsq.teaching.exercises import KINDS, exercise_named
from lsq.teaching.exercises.numerical import NUMERICAL
from lsq.teaching.exercises.on_data import TypedAnswer
from lsq.teaching.exercises.prompts import prompt_of
from lsq.teaching.exercises.quantities import value_of
from lsq.teaching.exercises.worked import working
from lsq.teaching.homework import hand_in, marking
from lsq.teaching.homework.own_data import from_table
from lsq.teaching.homework.tasks import assignment_in, faults_in_data, tasks, token
from lsq.workspace.homework import MAX_POINTS, NUMERICAL_KINDS, Assignment, Paper, QuestionData
from tests.teaching.test_released_homework import digest

YEARS = QuestionData(
    ("2001", "2002", "2004", "2007", "2008", "2011"),
    ("-3.2", "-1.1", "0.4", "5.9", "6.1", "12.75"),
    ("0.3", "0.3", "0.7", "0.2", "1.1", "0.5"),
)
SMALL = QuestionData(tuple("12345"), tuple("24545"))
every_kind = pytest.mark.parametrize("kind", NUMERICAL_KINDS)


def seeded(kind, count):
    return [exercise_named(f"{kind}-{number}") for number in range(count)]


def by_scipy(exercise):
    """From the points, where the question starts from rounded results."""
    x, y = np.array(exercise.data.x, float), np.array(exercise.data.y, float)
    givens, n = {name: float(value) for name, value in exercise.calculation.givens.items()}, len(x)
    if exercise.kind == "units":
        x, y = givens["p"] * x + givens["q"], givens["k"] * y
    fit = stats.linregress(x, y)
    line, r_squared = np.poly1d([fit.slope, fit.intercept]), fit.rvalue**2
    rss, t = np.sum((y - line(x)) ** 2), fit.slope / fit.stderr
    match exercise.kind:
        case "totals":
            return [x.mean(), y.mean(), *(n * np.cov(x, y, bias=True)[0]), fit.slope, fit.intercept]
        case "residuals":
            k = int(givens["k"]) - 1
            return [line(x[k]), y[k] - line(x[k]), rss, n * y.var(), r_squared, line(givens["x_0"])]
        case "interval":
            return [rss / (n - 2), fit.stderr, t, *stats.t.interval(0.95, n - 2, fit.slope, fit.stderr)]
        case "table":
            return [fit.intercept, t, rss, n - 2, rss / (n - 2), t**2, r_squared]
        case "units":
            return [fit.slope, fit.intercept, fit.stderr, rss, r_squared]
    w = np.array(exercise.data.sigma, float) ** -2
    coefficients, covariance = np.polyfit(x, y, 1, w=w**0.5, cov="unscaled")
    means, sums = np.average([x, y], 1, w), w.sum() * np.cov(x, y, bias=True, aweights=w)[0]
    return [w.sum(), *means, *sums, *coefficients, covariance[0, 0] ** 0.5]


def worked_through(exercise, digits, instead=()):
    """As a student does who rounds each answer and goes on with it. `instead` has other formulas for some parts."""
    calculation, answers = exercise.calculation, {}
    values = dict(calculation.givens)
    for part in exercise.method:
        value = value_of(dict(instead).get(part.name, part.formula), values, calculation.columns)
        answers[part.name] = f"{float(value):.{digits - 1}e}"
        values[part.name] = Fraction(answers[part.name])
    return answers


@every_kind
def test_the_key_agrees_with_scipy(kind):
    for exercise in [*seeded(kind, 60), KINDS[kind](1, own_data=YEARS)]:
        key = [float(value) for value in exercise.key().values()]
        # The givens have four digits, and an end of an interval or a new intercept is a difference of them.
        tolerance = {"rel": 1e-7} if kind in ("totals", "weighted") else {"rel": 3e-3, "abs": 4e-3}
        if kind == "units":
            tolerance["abs"] = abs(key[0]) * 0.03
        assert key == pytest.approx(by_scipy(exercise), **tolerance)
        assert exercise.mark(exercise.key()).is_right


@every_kind
def test_rounding_and_going_on_is_right(kind):
    for exercise in seeded(kind, 40):
        assert exercise.mark(worked_through(exercise, 3)).is_right
        assert exercise.mark({part: f"{float(value):.2e}" for part, value in exercise.key().items()}).is_right


@every_kind
def test_every_slip_is_named_and_costs_one_mark(kind):
    for part in KINDS[kind].method:
        for formula, slip in part.slips.items():
            assert f"practice.verdict_{slip}" in catalogue("en")
            marks = [one.mark(worked_through(one, 6, {part.name: formula})) for one in seeded(kind, 8)]
            assert slip in [mark.verdicts[part.name] for mark in marks]
            assert "wrong" not in [mark.verdicts[part.name] for mark in marks]
            assert max(mark.score for mark in marks) >= 1 - Fraction(1, len(marks[0].verdicts))


def test_a_right_method_earns_its_mark_after_an_error():
    # The means are 3 and 4, Sxx is 10 and Sxy is 6. This student has Sxx = 12.
    exercise = KINDS["totals"](1, own_data=SMALL)
    mark = exercise.mark(dict(zip(exercise.parts, ("3", "4", "12", "6", "0.5", "2.5"))))
    assert list(mark.verdicts.values()) == ["right", "right", "wrong", "right", "follows", "follows"]
    assert (mark.score, mark.is_right, mark.slips) == (Fraction(5, 6), False, set())
    assert exercise.mark({"sxx": "12", "slope": "0.5", "intercept": "5.5"}).verdicts["intercept"] == "sign"


def test_a_slip_that_changes_nothing_is_not_named():
    centred = KINDS["totals"](1, own_data=QuestionData(("-1", "0", "1"), ("1", "2", "6")))
    assert centred.mark(dict(zip(centred.parts, ("0", "3", "2", "5", "2.5", "3")))).is_right


def test_a_rounding_that_ruins_the_result_is_not_called_right():
    # Σx² = 24132255 and the mean is 2005.5, so Sxx = 73.5.
    exercise = KINDS["totals"](1, own_data=YEARS)
    assert exercise.mark({"mean_x": "2005", "sxx": str(24132255 - 6 * 2005**2)}).verdicts["sxx"] == "drifted"
    assert exercise.mark({"mean_x": "2006", "sxx": str(24132255 - 6 * 2006**2)}).verdicts["sxx"] == "wrong"


@every_kind
@pytest.mark.parametrize("text", ["0", "1", "-1", "2", "100", "1e99"])
def test_one_number_everywhere_follows_from_nothing(kind, text):
    for exercise in seeded(kind, 10):
        mark = exercise.mark(dict.fromkeys(exercise.parts, text))
        assert not {"follows", "drifted"} & set(mark.verdicts.values())


def test_invented_numbers_that_agree_with_each_other_earn_nothing():
    exercise = exercise_named("totals-12")
    assert exercise.mark(dict(zip(exercise.parts, ("900", "7000", "2", "6", "3e0", "4300")))).score == 0


@pytest.mark.parametrize(
    ("text", "value", "is_meant"),
    [
        *((text, "123", True) for text in ("120", "1.2e2", "123")),
        *((text, "123", False) for text in ("100", "120.0", "1.20e2", "130")),
        *((text, "-2049", True) for text in ("-2000", "-2050")),
        ("2000", "2051", False),
    ],
)
def test_zeros_that_end_a_whole_number_may_only_fill_its_places(text, value, is_meant):
    assert TypedAnswer.read(text).means(Fraction(value)) == is_meant


def test_the_working_shows_digits_enough_for_a_calculator():
    exercise = KINDS["totals"](1, own_data=YEARS)
    numbers, result = working(exercise.calculation, exercise.method[-1], NOTATIONS["ab"])
    mean_y, slope, mean_x = map(float, re.findall(r"[\d.]+", numbers))
    assert round(mean_y - slope * mean_x) == int(result.split()[-1]) == round(by_scipy(exercise)[-1])


def test_links_keep_their_questions():
    assert tuple(kind.kind for kind in NUMERICAL) == NUMERICAL_KINDS
    drawn = [(one.data, one.key()) for kind in NUMERICAL_KINDS for one in seeded(kind, 20)]
    assert digest(drawn) == "1f4c6e55916430c0"


@pytest.mark.parametrize("data", [None, YEARS])
def test_homework_travels_in_its_link_and_is_marked(data):
    assignment = assignment_in(token(Assignment("Week 7", NUMERICAL_KINDS, data=data)))
    paper, drawn = Paper(assignment, "A1", "Aiko"), tasks(assignment, "A1")
    assert (drawn[1].data == tasks(assignment, "B2")[1].data) == bool(data)
    for number, exercise in drawn.items():
        paper = paper.answering(
            number, worked_through(exercise, 7, {"rss": "sum((Y - intercept)^2)"} if number == 2 else {})
        )
    handed_in = marking.read_hand_ins([("a.txt", hand_in.written(paper, datetime.now(UTC)))])
    (row,) = marking.gradebook(handed_in, assignment).rows
    # The wrong sum of squares gives a negative R², which earns nothing.
    assert [result.score for result in row.results] == [1, Fraction(4, 6), 1, 1, 1, 1]


def test_other_data_make_another_homework():
    assert len({Assignment("Week 7", ("totals",), data=data).code for data in (None, YEARS, SMALL)}) == 3


@pytest.mark.parametrize(
    ("x", "y", "refused"),
    [
        ("1234", "2468", set(NUMERICAL_KINDS) - {"totals"}),
        ("1234", "5555", set(NUMERICAL_KINDS) - {"totals"}),
        ("3333", "2458", set(NUMERICAL_KINDS)),
        ("1234", "2112", {"weighted"}),
        ("123", "131", {"weighted", "residuals"}),
    ],
)
def test_data_that_cannot_carry_a_kind_are_refused(x, y, refused):
    assignment = Assignment("Week 7", NUMERICAL_KINDS, data=QuestionData(tuple(x), tuple(y)))
    assert set(faults_in_data(assignment)) == refused
    with pytest.raises(DataError, match="data cannot be used"):
        assignment_in(token(assignment))


def test_any_data_that_are_accepted_can_be_marked_and_worked():
    rng = Random(1)
    for _ in range(60):
        n, scale = rng.randint(3, 6), rng.choice(["", "e-9", "e12", ".001"])
        x, y = (tuple(f"{rng.randint(-2, 3)}{scale}" for _ in range(n)) for _ in "xy")
        data = QuestionData(x, y, tuple(rng.choices(["0.3", "7"], k=n)))
        refused = faults_in_data(Assignment("Week 7", NUMERICAL_KINDS, data=data))
        for exercise in (kind(rng.randrange(99), own_data=data) for kind in NUMERICAL if kind.kind not in refused):
            assert exercise.mark(exercise.key()).is_right
            assert all(working(exercise.calculation, part, NOTATIONS["lab"]) for part in exercise.method)


def test_a_table_is_copied_within_its_limits():
    def table(y):
        return Table.of([("t (s)", list(map(str, range(len(y))))), ("v", y)])

    assert from_table(table(["1,5", "", "２", "3.0"])) == QuestionData(
        tuple("023"), ("1.5", "2", "3.0"), (), "t (s)", "v"
    )
    for y, key in [("12", "size"), ("1" * (MAX_POINTS + 1), "size"), (["1", "2", "0.123456789012"], "digits")]:
        with pytest.raises(DataError) as refusal:
            from_table(table(list(y)))
        assert refusal.value.key == f"question_{key}"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_key_has_the_answers_and_the_sheet_has_not(notation, lang):
    printer = Printer(Assignment("Week 7", NUMERICAL_KINDS, data=YEARS), notation, lang)
    sheet, key = (html.unescape(page(["A1"])) for page in (printer.sheets, printer.key))
    weighted_slope = f"{by_scipy(tasks(printer.assignment, 'A1')[6])[5]:.4g}"
    assert weighted_slope in key and weighted_slope not in sheet
    assert "\\" not in sheet + key and "24132255" in sheet


def usual_routes(exercise, r):
    """For each part, some ways to work it on a calculator. `r` rounds, and `v` has the givens and earlier answers."""
    x, y, sigma = (np.array(cells, float) for cells in (exercise.data.x, exercise.data.y, exercise.data.sigma))

    def each(terms):
        return np.array([r(term) for term in terms])

    return {
        "totals": {
            "sxx": [
                lambda v: v.sum_xx - r(v.sum_x**2 / v.n),
                lambda v: v.sum_xx - v.mean_x * v.sum_x,
                lambda v: v.sum_xx - v.n * r(v.mean_x**2),
            ],
            "sxy": [lambda v: v.sum_xy - r(v.sum_x * v.sum_y / v.n), lambda v: v.sum_xy - v.mean_x * v.sum_y],
            "intercept": [lambda v: v.mean_y - r(v.slope * v.mean_x)],
        },
        "residuals": {
            "fitted": [lambda v: v.intercept + r(v.slope * v.x_k)],
            "rss": [lambda v: sum(each(each(y - v.intercept - v.slope * x) ** 2))],
            "syy": [lambda v: sum(each((y - r(y.mean())) ** 2)), lambda v: sum(y**2) - r(sum(y) ** 2 / v.n)],
            "r_squared": [lambda v: 1 - r(v.rss / v.syy), lambda v: r(v.syy - v.rss) / v.syy],
            "prediction": [lambda v: v.intercept + r(v.slope * v.x_0)],
        },
        "interval": {
            "se": [lambda v: r(v.variance**0.5) / r(v.sxx**0.5), lambda v: r(v.variance / v.sxx) ** 0.5],
            "lower": [lambda v: v.slope - r(v.critical * v.se)],
            "upper": [lambda v: v.slope + r(v.critical * v.se)],
        },
        "table": {"r_squared": [lambda v: 1 - r(v.rss / v.syy)]},
        "units": {
            "new_slope": [lambda v: r(v.k / v.p) * v.slope, lambda v: v.k * r(v.slope / v.p)],
            "new_intercept": [lambda v: v.k * v.intercept - r(v.new_slope * v.q)],
            "new_se": [lambda v: r(v.k / v.p) * v.se],
        },
        "weighted": {
            "weighted_y": [lambda v: r(sum(y / sigma**2)) / v.sum_w],
            "sxx": [
                lambda v: sum(each((x - v.weighted_x) ** 2 / sigma**2)),
                lambda v: sum(x**2 / sigma**2) - r(v.sum_w * v.weighted_x**2),
            ],
            "sxy": [lambda v: sum(each((x - v.weighted_x) * (y - v.weighted_y) / sigma**2))],
            "intercept": [lambda v: v.weighted_y - r(v.slope * v.weighted_x)],
            "se": [lambda v: 1 / r(v.sxx**0.5)],
        },
    }[exercise.kind]


@every_kind
@pytest.mark.parametrize("digits", [3, 4])
def test_rounding_inside_a_part_earns_its_mark_however_many_digits_are_typed(kind, digits):
    def rounded(value, digits=digits):
        return float(Context(digits, ROUND_HALF_UP).create_decimal(f"{value:.12g}"))

    for exercise, (choice, typed) in product(seeded(kind, 40), enumerate((digits, digits + 1, 6))):
        routes, calculation, answers = usual_routes(exercise, rounded), exercise.calculation, {}
        values = dict(calculation.givens)
        for part in exercise.method:
            if ways := routes.get(part.name):
                value = ways[(choice + exercise.number) % len(ways)](
                    SimpleNamespace(**{name: float(one) for name, one in values.items()})
                )
            else:
                value = float(value_of(part.formula, values, calculation.columns))
            answers[part.name] = f"{rounded(value, typed):.{typed - 1}e}"
            values[part.name] = Fraction(answers[part.name])
        mark = exercise.mark(answers)
        assert set(mark.verdicts.values()) <= {"right", "drifted"}, (exercise.name, answers, mark.verdicts)


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("interval-2", {"upper": "-1.97"}),
        ("interval-1", {"se": "0.4195"}),
        ("units-8", {"new_slope": "-54.36", "new_se": "9.374"}),
        ("totals-24", {"mean_x": "6.88", "sxx": "82.6"}),
        ("residuals-18", {"rss": "8.748"}),
    ],
)
def test_rounding_inside_a_part_is_right(name, answers):
    verdicts = exercise_named(name).mark(answers).verdicts
    assert {verdicts[part] for part in answers} == {"right"}


def test_a_rounding_is_not_an_earlier_wrong_answer():
    exercise = exercise_named("weighted-33")
    answers = dict(zip(exercise.parts, ("6.25", "10.3", "28.2", "8.19", "-17.9", "-2.19", "50.8", "0.349")))
    assert set(exercise.mark(answers).verdicts.values()) <= {"right", "drifted"}


@pytest.mark.parametrize(
    ("kind", "part"),
    [("totals", "mean_y"), ("residuals", "fitted"), ("residuals", "prediction"), ("weighted", "weighted_y")],
)
def test_a_large_offset_hides_no_error(kind, part):
    data = QuestionData(YEARS.x, ("385.2", "387.1", "388.4", "393.9", "394.1", "399.7"), YEARS.sigma)
    exercise = KINDS[kind](1, own_data=data)
    for error in (-3, -1.5, 1.5, 3):
        assert exercise.mark({part: f"{float(exercise.key()[part]) + error:.2f}"}).verdicts[part] != "right"


def test_new_coefficients_follow_the_notation():
    exercise = exercise_named("units-1")
    sheet = Printer(Assignment("T", ("units",)), "beta0", "en").key(["A1"])
    assert "γ" not in html.unescape(sheet)
    symbol = prompt_of(exercise, in_letters("beta0", "en")).fields["new_slope"].symbol
    assert symbols(symbol, NOTATIONS["beta0"], colour=False) == r"\hat{\beta}_1^{\prime}"


def test_only_named_columns_are_introduced():
    named = QuestionData(SMALL.x, SMALL.y, (), "t (s)", "v")
    tasks = [prompt_of(KINDS["totals"](1, own_data=data), in_letters("beta", "en")).task for data in (SMALL, named)]
    assert ["Here X is" in task for task in tasks] == [False, True]


def test_a_thousands_comma_is_named():
    verdict = exercise_named("units-8").mark({"new_slope": "-3,780"}).verdicts["new_slope"]
    assert "no comma" in in_letters("beta", "en")(f"practice.verdict_{verdict}")


def test_weights_that_are_written_down_rounded_are_right():
    data = QuestionData(tuple("12345"), ("2.5", "3.9", "6.2", "8.4", "9.6"), ("0.4", "0.6", "0.2", "0.4", "0.3"))
    exercise, x, y = KINDS["weighted"](1, own_data=data), np.array(data.x, float), np.array(data.y, float)
    weights = np.array([6.25, 2.778, 25, 6.25, 11.11])
    mean_x, mean_y = (np.average(one, weights=weights) for one in (x, y))
    sxx, sxy = (weights @ ((x - mean_x) * one) for one in (x - mean_x, y - mean_y))
    values = weights.sum(), mean_x, mean_y, sxx, sxy, sxy / sxx, mean_y - sxy / sxx * mean_x, sxx**-0.5
    assert exercise.mark({part: f"{value:.3e}" for part, value in zip(exercise.parts, values)}).is_right

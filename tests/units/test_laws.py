"""The laws that units obey, over random formulas."""

import random

import pytest

from lsq import DataError
from lsq.core.formula import FormulaQuestion
from lsq.tables.computed.plans import plans
from lsq.tables.table import Table
from lsq.units.temperature import zero_of
from lsq.units.unit import Unit
from lsq.workspace.document import Document
from lsq.workspace.edits import AddFormulaColumn
from tests.report.support import results

SI = {"L": ("m", 0.3), "d": ("m", 0.07), "t": ("s", 90), "T": ("K", 310), "Tb": ("K", 290), "θ": ("rad", 0.4)}
ALIKE = {"m": ["m", "cm", "mm", "in"], "s": ["s", "ms", "min"], "K": ["K", "°C", "°F"], "rad": ["rad", "°", "度"]}
NUMBERS = ["2", "3", "0.5", "1.98", "9.81", "20", "100", "273.15", "1000"]


def some_units(rng):
    return {name: rng.choice(ALIKE[unit]) for name, (unit, _) in SI.items()}


def table_in(units):
    cells = {}
    for name, (si, value) in SI.items():
        unit = Unit.read(units[name])
        cells[f"{name} ({unit})"] = [f"{value * float(Unit.read(si).to(unit)) - float(zero_of(unit)):.14g}"]
    return Document(Table.of(cells.items()))


def some_formula(rng, depth, leaves, numbers):
    if not depth:
        return rng.choice(leaves)
    a, b = (some_formula(rng, rng.randrange(depth), leaves, numbers) for _ in "ab")
    n = rng.choice(numbers)
    with_numbers = [f"({a} + {n})", f"({a} - {n})"] if numbers is NUMBERS else []
    shapes = [f"({a}*{b})", f"({a}/{b})", f"({a} - {b})", f"({a} + {b})", f"({n}*{a})", f"({a}/{n})", f"(1/{a})"]
    return rng.choice([*shapes, *with_numbers, f"({a}^2)", f"sqrt({a})", f"sin({a})"])


def outcome(work, *formulas):
    """The last column's value and plan; None if it is refused, asked about or empty."""
    try:
        for formula in formulas:
            work = AddFormulaColumn(formula).apply(work)
    except DataError:
        return None
    (value,) = work.table.columns[-1].values
    return None if value is None else (float(value), plans(work.table)[-1])


def in_si(value, plan):
    unit = plan.variable.unit
    return (value + float(zero_of(unit) * (plan.term.zero_count or 0))) * float(unit.size)


@pytest.mark.parametrize("seed", range(3))
def test_a_formula_in_two_steps_equals_the_same_in_one(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(200):
        work, inner = table_in(some_units(rng)), some_formula(rng, rng.randint(1, 2), list(SI), NUMBERS)
        outer = some_formula(rng, 1, ["U", "U", *SI], NUMBERS)
        outer = rng.choice([outer, outer, f"ln({outer})", "ln(U)"])
        two, one = outcome(work, f"U = {inner}", f"W = {outer}"), outcome(work, f"W = {outer.replace('U', inner)}")
        if one and two and "U" in outer:
            compared += 1
            assert in_si(*two) == pytest.approx(in_si(*one), rel=1e-8, abs=1e-12), (work.table.columns, inner, outer)
    assert compared > 30


@pytest.mark.parametrize("seed", range(3))
def test_the_same_data_in_other_units_give_the_same_physical_result(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(150):
        formula = some_formula(rng, rng.randint(1, 3), list(SI), ["2", "0.7", "1.98", "9.81"])
        units = some_units(rng), some_units(rng)
        first, second = (outcome(table_in(chosen), formula) for chosen in units)
        if first and second:
            compared += 1
            assert in_si(*first) == pytest.approx(in_si(*second), rel=1e-8, abs=1e-9), (formula, units)
    assert compared > 50


@pytest.mark.parametrize("seed", range(3))
def test_a_small_change_in_a_number_never_changes_a_unit(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(150):
        work, formula = table_in(some_units(rng)), some_formula(rng, rng.randint(1, 2), list(SI), NUMBERS)
        numbers = [number for number in NUMBERS[2:] if number in formula]
        changed = formula
        for number in numbers[-1:]:
            changed = formula.replace(number, f"{float(number) * rng.uniform(0.98, 1.02):.5g}")
        first, second = outcome(work, formula), outcome(work, changed)
        if numbers and first and second:
            compared += 1
            assert first[1].variable.unit == second[1].variable.unit, (formula, changed)
    assert compared > 20


@pytest.mark.parametrize("seed", range(3))
def test_every_offer_is_accepted(seed):
    rng, asked = random.Random(seed), 0
    for _ in range(150):
        work, wanted = table_in(some_units(rng)), rng.choice(["", "(m)", "(K)", "(°C)", "(N)", "(°)", "(m/s)"])
        try:
            AddFormulaColumn(f"W {wanted} = {some_formula(rng, rng.randint(1, 2), list(SI), NUMBERS)}").apply(work)
        except FormulaQuestion as question:
            asked += 1
            assert question.message("ja")
            assert all(AddFormulaColumn(offer).apply(work).table.computed for offer in question.offers)
        except DataError as error:
            assert error.message("ja")
    assert asked > 15


@pytest.mark.parametrize("spare", ["R (Ω)", "g", "e (V)", "slope", "T0 (K)", "ΔT (°C)", "dT (K)", "dk", "Δk", "σ_V"])
def test_an_unused_column_changes_nothing(spare):
    def found(columns):
        edits = [AddFormulaColumn("u = 1000/T", "x"), AddFormulaColumn("z = ln(k)", "y")]
        report = results(columns, roles={}, edits=edits, formula="-slope*R*1000", unit="kJ/mol")
        return report.coefficients(), report.derived()

    columns = {"T (°C)": [20, 30, 40, 50], "k (1/s)": [0.00112, 0.00231, 0.00437, 0.00829]}
    assert found(columns | {spare: [0.1, 0.4, 0.2, 0.3]}) == found(columns)


def offered(work, *formulas):
    with pytest.raises(FormulaQuestion) as question:
        for formula in formulas:
            work = AddFormulaColumn(formula).apply(work)
    return work, question.value.offers


@pytest.mark.parametrize(
    ("heading", "formulas", "value", "unit"),
    [
        ("T (°C)", ["z = 1.8*T + 32"], 122, "°F"),
        ("T (°F)", ["z = (T - 32)*5/9"], 10, "°C"),
        ("T (°F)", ["z = (T - 32)/1.8 + 273.15"], 283.15, "K"),
        ("T (°F)", ["z = 1/((T - 32)/1.8 + 273.15)"], 1 / 283.15, "K⁻¹"),
        ("t (s)", ["z = t/60"], 50 / 60, "min"),
        ("t (min)", ["z = t/60"], 50 / 60, "h"),
        ("L (cm)", ["u = L/2.54", "z (in) = u"], 50 / 2.54, "in"),
        ("θ (°)", ["u = θ/180", "z = sin(pi*u)"], 0.766044443, ""),
    ],
)
def test_a_change_of_unit_by_hand_is_asked_about_and_made_once(heading, formulas, value, unit):
    work, offers = offered(Document(Table.of([(heading, ["50"]), ("y", ["1"])])), *formulas)
    found, plan = outcome(work, offers[0])
    assert (found, str(plan.variable.unit)) == (pytest.approx(value), unit)


def test_only_a_logarithm_may_be_headed_with_a_label_such_as_decibels():
    work = Document(Table.of([("U (V)", ["2"]), ("U0 (mV)", ["20"])]))
    assert outcome(work, "G (dB) = 20*log10(U/U0)")[0] == pytest.approx(40)
    assert outcome(work, "G (dB) = U/U0") is None
    assert outcome(work, "G (V) = 20*log10(U/U0)") is None


@pytest.mark.parametrize(
    ("heading", "formula", "values"),
    [
        ("T (°C)", "z = T/100[°C]", [0.5, 323.15 / 373.15]),
        ("T (°F)", "z = T/100[°F]", [0.5, 509.67 / 559.67]),
        ("T (°C)", "z = (T - 20[°C])/10[°C]", [3, 30 / 283.15]),
        ("ΔT (K)", "z = ΔT/10[°C]", [5, 50 / 283.15]),
        ("T (°C)", "z = T/(-10[°C])", [323.15 / 263.15]),
    ],
)
def test_a_ratio_to_a_typed_temperature_is_asked_about(heading, formula, values):
    work, offers = offered(Document(Table.of([(heading, ["50"]), ("y", ["1"])])), formula)
    assert [outcome(work, offer)[0] for offer in offers] == pytest.approx(values)


def test_a_temperature_coefficient_takes_the_reading_as_it_stands():
    work = Document(Table.of([("T (°C)", ["50"]), ("y", ["6"])]))
    assert outcome(work, "z (m/s) = 331 + 0.6[m/(s·°C)]*T")[0] == pytest.approx(361)
    _, (offer,) = offered(work, "z (m/s) = 331*sqrt(1 + T/273)")
    assert outcome(work, offer)[0] == pytest.approx(331 * (323 / 273) ** 0.5)


@pytest.mark.parametrize(
    ("heading", "formula", "readings"),
    [
        ("T (°C)", "c = 331 + 0.6*T", [(361, ""), (361, "°C")]),
        ("T (°C)", "c (m/s) = 331 + 0.6*T", [(361, "m/s")]),
        ("T (°C)", "z = y/(1 + 0.004*T)", [(5, ""), (5, "°C⁻¹")]),
        ("U (V)", "z (mV) = 2.5*U + 0.3", [(125.3, "mV"), (125_300, "mV")]),
    ],
)
def test_a_calibration_does_not_take_its_columns_unit_unasked(heading, formula, readings):
    work, offers = offered(Document(Table.of([(heading, ["50"]), ("y", ["6"])])), formula)
    found = [outcome(work, offer) for offer in offers]
    assert [(round(value, 6), str(plan.variable.unit)) for value, plan in found] == readings


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("p = 0.611*exp(17.27*T/(T + 237.3))", 2.33905),
        ("R (Ω) = 100[Ω] + 0.39[Ω/°C]*T - 0.00006[Ω/°C^2]*T^2", 107.776),
        ("U (mV) = 0.00004[mV/°C^2]*T^2", 0.016),
        ("Q (J) = 4.2[J/(g·°C)]*m*T", 504),
        ("u = 0.039*T + 0.00004[°C/K²]*T^2", 0.796),
        ("R (Ω) = 100[Ω]*(1 + 0.00385[1/K]*T)", 107.7),
        ("c (m/s) = 331[m/s] + 0.6[m/(s·K)]*T", 343),
    ],
)
def test_a_formula_made_for_celsius_is_not_put_in_kelvin_unasked(formula, value):
    work, offers = offered(Document(Table.of([("T (°C)", ["20"]), ("m (g)", ["6"])])), formula)
    assert outcome(work, offers[0])[0] == pytest.approx(value, rel=1e-5)


def test_a_typed_temperature_below_zero_is_a_reading():
    work = Document(Table.of([("T (°C)", ["50"]), ("y", ["6"])]))
    assert outcome(work, "z = y/(-10[°C])")[0] == pytest.approx(6 / 263.15)
    assert outcome(work, "z = y/(T - (-10[°C]))")[0] == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("z = -10[°C]*y", 263.15 * 6),
        ("z = -10[°C]*y/2", 263.15 * 3),
        ("z = -10[°C]/T", 263.15 / 323.15),
        ("z = y/(-10[°C] - T)", -0.1),
        ("z = -10[°C] - U", -60),
        ("z = min(U, -10[°C])", 263.15),
        ("z = y*sqrt(-10[°C])", 6 * 263.15**0.5),
        ("z (K) = -10[°C] + ΔT", 268.15),
        ("z = y/(-10[°C] + T)", 0.15),
    ],
)
def test_a_temperature_below_zero_needs_no_brackets(formula, value):
    work = Document(Table.of([("T (°C)", ["50"]), ("U (K)", ["323.15"]), ("ΔT (°C)", ["5"]), ("y", ["6"])]))
    assert outcome(work, formula)[0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("formula", "values"), [("z = T + 10[°C]", [310, 583.15]), ("z = T + (-9[°F])", [295, 300 + 450.67 / 1.8])]
)
def test_degrees_that_are_added_to_kelvin_are_asked_about(formula, values):
    work, offers = offered(Document(Table.of([("T (K)", ["300"]), ("y", ["1"])])), formula)
    assert [outcome(work, offer)[0] for offer in offers] == pytest.approx(values)


def test_a_number_per_kelvin_is_offered_with_either_zero():
    work = Document(Table.of([("T (°C)", ["20"]), ("m (g)", ["6"])]))
    work, offers = offered(work, "G = 50[kJ/mol] - T*0.1[kJ/mol/K]")
    assert [outcome(work, offer)[0] for offer in offers] == pytest.approx([48, 20.685])


def test_a_correction_in_kelvin_leaves_a_scaled_reading_in_celsius():
    value, plan = outcome(Document(Table.of([("T (°C)", ["20"]), ("m (g)", ["6"])])), "u = 0.98*T + 0.5[K]")
    assert (value, str(plan.variable.unit)) == (pytest.approx(20.1), "°C")


def test_a_formula_made_for_celsius_is_asked_about_in_two_steps_too():
    work = Document(Table.of([("T (°C)", ["20"]), ("m (g)", ["6"])]))
    work, offers = offered(AddFormulaColumn("u = T + 237.3").apply(work), "z = T/u")
    assert outcome(work, offers[0])[0] == pytest.approx(20 / 257.3)
    assert outcome(work, "K = T + 273.15", "z = T/K")[0] == pytest.approx(1)

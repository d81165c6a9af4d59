import copy
import json
import random
import zlib
from base64 import urlsafe_b64encode
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

from lsq import DataError
from lsq.core.sums import Line
from lsq.session import addresses
from lsq.tables.computed.arranging import straightening
from lsq.tables.examples import EXAMPLES, example
from lsq.tables.export import as_csv
from lsq.tables.reading import read
from lsq.tables.recipe import Recipe
from lsq.tables.table import Table
from lsq.views.shell.sharing import in_use
from lsq.workspace import links, saved
from lsq.workspace.document import Document, Model
from lsq.workspace.homework import Homework, Paper
from lsq.workspace.lesson_plan import Plan, Question
from lsq.workspace.notebook import Notebook, Studied
from lsq.workspace.report_options import Quantity, ReportOptions, Unknown
from lsq.workspace.state import Place, Preferences, Workspace

VERSION_1, VERSION_2 = ((Path(__file__).parent / f"version-{k}.lsq.json").read_bytes() for k in (1, 2))
VERSION_3 = json.loads((Path(__file__).parent / "version-3.lsq.json").read_bytes())


def version_1(**changes):
    """The sample, outside its experiment unless that is put back."""
    return json.loads(VERSION_1) | {"trial": None} | changes


def load(form):
    return saved.load(json.dumps(form).encode())


def follow(packed):
    return addresses.follow({"w": packed}, Workspace(), "en")


def test_version_1_opens_whole():
    work = load(version_1())
    table = work.document.table
    assert [column.name for column in table.columns[:4]] == ["T (s)", "長さ (m)", "σ", "note"]
    assert table.columns[1].cells == ("0.400", "0.600", "oops", "1.000")
    assert (straightening(table, "x"), straightening(table, "y")) == (("ln", 1, None), ("square", 0, 2))
    assert work.document.line == Line(Fraction(1, 3), Fraction(-2))
    assert work.document.model == Model(
        through_origin=True, scaled=True, excluded={1: "knocked"}, degree=3, predictors=(table.x, 2)
    )
    assert work.document.report == ReportOptions(
        title="振り子",
        digits=1,
        coverage="95",
        deviations=True,
        log_axes=False,
        quantities=(Quantity("g = 4*pi^2/slope", "m/s²", "9.8"),),
        predict="0.5",
    )
    assert work.preferences == Preferences("ja", "lab", fractions=True, whole=True, mine=True, hidden=True)
    assert work.place == Place(step="7", minimum="absolute", exercise="sums-12")


def test_version_1s_formulas_get_a_row_each_and_keep_their_meaning():
    model = {"formula": "K = 10^-intercept/slope；V = 1/intercept", "unit": "mM", "reference": "; 2"}
    rows = load(version_1() | {"model": model}).document.report.quantities
    assert rows == (Quantity("K = 10^-intercept /slope", "mM"), Quantity("V = 1/intercept", "", "2"))


def test_version_1_in_an_experiment_keeps_the_work_behind_it():
    points = {"columns": [{"name": "x", "cells": ["1", "2"]}, {"name": "y", "cells": ["3", "9"]}], "x": 0, "y": 1}
    trial = {"name": "middle", "stage": "try", "guess": 2}
    work = load({"format": "lsq", "version": 1, **points, "trial": trial, "kept": version_1()})
    assert work.document == load(version_1()).document
    assert (work.experiment.name, work.experiment.stage, work.experiment.guess) == ("middle", "try", 2)
    assert work.shown.table.points.y == [3, 9]
    lesson = load({"format": "lsq", "version": 1, **points, "kept": version_1()})
    assert (lesson.activity.kind, lesson.own_work) == ("lesson", [work.document, lesson.shown])


def test_version_2_is_what_version_1_becomes():
    assert saved.load(VERSION_2) == saved.load(VERSION_1)
    assert json.loads(saved.save(saved.load(VERSION_2))) == json.loads(VERSION_2) | {"version": saved.VERSION}


def test_version_3_as_the_browser_stores_it_opens_whole():
    again = json.loads(saved.outline(load(VERSION_3), lambda column: column.stored, lambda table: table.ids))
    assert {name: again[name] for name in VERSION_3} == VERSION_3


def test_a_file_of_version_3_leaves_out_only_what_is_the_browsers():
    """It numbers the rows afresh, and each exclusion follows its row."""
    expected = copy.deepcopy(VERSION_3)
    del expected["table_id"], expected["own_preferences"], expected["document"]["ids"]
    assert saved.load(saved.save(load(VERSION_3))) == load(expected)


def test_the_samples_have_every_field_of_a_report_and_version_2s_opens_whole():
    sample = json.loads((Path(__file__).parent / "version-2-report.lsq.json").read_bytes())
    document = sample["document"]
    recipes = {name for column in document["columns"] for name in column.get("recipe", ())}
    model, report = (document[part] | VERSION_3["document"][part] for part in ("model", "report"))
    notebook = sample["notebook"] | VERSION_3["notebook"]
    written = {Model: model, ReportOptions: report, Recipe: recipes, Notebook: notebook}
    for kind, fields in (written | {Quantity: report["quantities"][0], Unknown: report["unknowns"][0]}).items():
        assert set(fields) == set(kind.__struct_fields__)
    again = json.loads(saved.save(load(sample)))
    assert again["document"]["model"].pop("letters") == {"a": "fitted", "n": "fitted"}
    assert {name: again[name] for name in sample} == sample | {"version": saved.VERSION}


def test_the_samples_have_every_field_of_teaching_and_version_2s_opens_whole():
    data = (Path(__file__).parent / "version-2-teaching.lsq.json").read_bytes()
    sample = json.loads(data)
    homework, plan = sample["homework"], sample["plan"]
    lesson = sample["activity"]["progress"]["plan"]
    paper = homework["papers"][0] | VERSION_3["homework"]["papers"][0]
    written = {Homework: homework, Paper: paper, Plan: plan | lesson, Question: plan["items"][0]}
    for kind, fields in (written | {Studied: sample["studied"]}).items():
        assert set(fields) == set(kind.__struct_fields__)
    work = addresses.open_saved(data, Workspace().document)
    assert (work.homework.paper.answers_to(1)["slope"], work.question.text) == ("3/5", "Do cars stop in a line?")
    again = json.loads(saved.save(work))
    assert {name: again[name] for name in sample} == sample | {"version": saved.VERSION}


@pytest.mark.parametrize("form", [VERSION_1, VERSION_2])
def test_a_link_reproduces_the_work(form):
    assert saved.save(follow(links.packed(form))) == saved.save(saved.load(VERSION_2))


def test_damage_anywhere_is_refused_or_harmless():
    rng, packed = random.Random(0), links.packed(VERSION_2)
    for _ in range(300):
        k = rng.randrange(len(packed) - 2)
        with pytest.raises(DataError):
            follow(rng.choice([packed[:k], packed[:k] + packed[k + 1 :]]))
    new = json.loads(VERSION_2)
    for wrong in (-1, 99, "a", [], [{"name": "x", "cells": ["1"]}], {"slope": "1/0", "intercept": "1"}):
        damaged = [form | {name: wrong} for form in (version_1(), new) for name in form]
        damaged += [new | {"document": new["document"] | {name: wrong}} for name in new["document"]]
        for form in damaged:
            with pytest.raises(DataError):
                load(form)


def test_limits_hold_for_links_and_files():
    with pytest.raises(DataError, match="20 MB"):
        follow(urlsafe_b64encode(zlib.compress(b" " * 30_000_000)).decode())
    rng = random.Random(0)
    large = saved.save(
        Workspace(Document(Table.of((name, [str(rng.random()) for _ in range(20_001)]) for name in "xy")))
    )
    assert links.packed(large) is None
    with pytest.raises(DataError, match="20,000 rows"):
        saved.load(large)


def test_csv_keeps_formulas_as_text_and_reads_back():
    table = Table.of([("=1+1", ["-1.20", "2", "3"]), ("温度", ["1", "2", "4"]), ("n", ["@a", "", ""])])
    assert as_csv(table).decode("utf-8-sig").splitlines()[:2] == ["'=1+1,温度,n", "-1.20,1,'@a"]
    assert read(as_csv(table)).table.columns[:2] == table.columns[:2]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_examples_give_their_published_figures(lang):
    fits = {name: example(name, lang).points.fit for name in EXAMPLES}
    assert (round(float(fits["japan"].slope), 4), round(fits["japan"].r_squared, 3)) == (-0.8597, 0.928)
    assert {(round(float(fits[f"anscombe-{k}"].slope), 2), round(fits[f"anscombe-{k}"].r, 2)) for k in "1234"} == {
        (0.5, 0.82)
    }
    assert (fits["galton"].n, round(fits["forbes"].r_squared, 3)) == (928, 0.994)
    assert fits["cars"].intercept < 0 > fits["stars"].slope


def test_an_exclusion_follows_its_point_into_corrected_data():
    old = Document(Table.of([("x", "1234"), ("y", "5678")]), model=Model(scaled=True, excluded={1: "wet", 3: "typo"}))
    assert old.revise(Table.of([("x", "01234"), ("y", "45679")])).model == Model(scaled=True, excluded={2: "wet"})
    assert old.revise(Table.of([("x", "1234"), ("y", "1111")])).model == Model()
    twins = Document(Table.of([("x", "1112"), ("y", "5558")]), model=Model(excluded={0: "a", 1: "b"}))
    assert twins.revise(twins.table).model == twins.model


def test_only_the_columns_in_use_are_shared():
    table = Table.of([("name", "abcd"), ("id", "9876"), ("y", "2458"), ("x", "1234"), ("z", "0102")])
    table = replace(table, x=3, y=2)
    line, plane, curve = (
        in_use(Document(table, model=Model(kind, predictors=(4, 3), curve="a*x + b*z", letters={"z": 4})))
        for kind in ("line", "predictors", "formula")
    )
    assert [column.name for column in line.table.columns] == ["y", "x"]
    assert line.table.points.fit.slope == Fraction(19, 10)
    assert [plane.table.columns[k].name for k in plane.model.predictors] == ["z", "x"]
    assert [column.name for column in curve.table.columns] == ["y", "x", "z"]


def test_a_formula_its_starts_and_the_students_values_are_saved():
    model = Model("formula", curve="A*exp(-x/τ", start={"tau": "2"})
    work = Workspace(Document(Table.of([("x", "12"), ("y", "34")]), model=model, guess={"A": "1.5"}))
    assert saved.load(saved.save(work)) == work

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
from lsq.tables.examples import EXAMPLES, example
from lsq.tables.reading import read
from lsq.tables.table import Table
from lsq.workspace import links, saved
from lsq.workspace.document import Model, Settings, Workspace, worked_example

SAMPLE = (Path(__file__).parent / "version-1.lsq.json").read_bytes()


def test_version_1_opens_whole():
    work = saved.load(SAMPLE)
    assert [column.name for column in work.table.columns] == ["T (s)", "長さ (m)", "σ", "note"]
    assert (work.table.column("x").cells, work.table.sigma) == (("0.400", "0.600", "oops", "1.000"), 2)
    assert (work.model.excluded, work.model.y, work.model.title) == ({1: "knocked"}, "square", "振り子")
    assert work.line == Line(Fraction(1, 3), Fraction(-2))
    assert (work.settings.lang, work.settings.notation, work.settings.step) == ("ja", "lab", "7")
    assert json.loads(saved.save(work)) == json.loads(SAMPLE)


def test_a_link_reproduces_the_work():
    work = saved.load(SAMPLE)
    assert links.follow({"w": links.query_for(work)[2:]}, worked_example(), "en") == work


def test_damage_anywhere_is_refused_or_harmless():
    rng, work = random.Random(0), saved.load(SAMPLE)
    packed = links.query_for(work)[2:]
    for _ in range(300):
        k = rng.randrange(len(packed) - 2)
        with pytest.raises(DataError):
            links.follow({"w": rng.choice([packed[:k], packed[:k] + packed[k + 1 :]])}, work, "en")
    for name in json.loads(SAMPLE).keys() - {"example"}:
        for wrong in (-1, 99, "a", [], [{"name": "x", "cells": ["1"]}], {"slope": "1/0", "intercept": "1"}):
            with pytest.raises(DataError):
                saved.load(json.dumps(json.loads(SAMPLE) | {name: wrong}).encode())


def test_limits_hold_for_links_and_files():
    with pytest.raises(DataError, match="20 MB"):
        links.follow({"w": urlsafe_b64encode(zlib.compress(b" " * 30_000_000)).decode()}, worked_example(), "en")
    rng = random.Random(0)
    large = Workspace(Table.of((name, [str(rng.random()) for _ in range(20_001)]) for name in "xy"))
    assert links.query_for(large) is None
    with pytest.raises(DataError, match="20,000 rows"):
        saved.load(saved.save(large))


def test_csv_keeps_formulas_as_text_and_reads_back():
    table = Table.of([("=1+1", ["-1.20", "2", "3"]), ("温度", ["1", "2", "4"]), ("n", ["@a", "", ""])])
    assert saved.as_csv(table).decode("utf-8-sig").splitlines()[:2] == ["'=1+1,温度,n", "-1.20,1,'@a"]
    assert read(saved.as_csv(table)).table.columns[:2] == table.columns[:2]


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
    old = Workspace(Table.of([("x", "1234"), ("y", "5678")]), model=Model(y="ln", excluded={1: "wet", 3: "typo"}))
    assert old.revise(Table.of([("x", "01234"), ("y", "45679")])).model == Model(y="ln", excluded={2: "wet"})
    assert old.revise(Table.of([("x", "1234"), ("y", "1111")])).model == Model()
    twins = Workspace(Table.of([("x", "1112"), ("y", "5558")]), model=Model(excluded={0: "a", 1: "b"}))
    assert twins.revise(twins.table).model == twins.model


def test_only_the_columns_in_use_are_shared():
    table = Table.of([("name", "abcd"), ("id", "9876"), ("y", "2458"), ("x", "1234"), ("z", "0102")])
    work = Workspace(replace(table, x=3, y=2), settings=Settings(beyond="columns", predictors=(4, 3)))
    on_board, on_beyond = (saved.load(saved.save(links.in_use(work, page))) for page in ("board", "beyond"))
    assert [column.name for column in on_board.table.columns] == ["y", "x"]
    assert on_board.table.points.fit.slope == Fraction(19, 10)
    assert [on_beyond.table.columns[k].name for k in on_beyond.settings.predictors] == ["z", "x"]
    assert len(on_beyond.table.columns) == 3

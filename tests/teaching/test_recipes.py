"""Follow the recipes in lsq/derivation/__init__.py and docs/architecture.md, on a copy of the app."""

import re
import shutil
import subprocess
import sys

import pytest

import lsq.derivation
from tests.support import ROOT

pytestmark = pytest.mark.slow
STEP, GAP = re.findall(r"```\n(.*?)```", lsq.derivation.__doc__, re.DOTALL)
VISIT = """
from lsq.session.addresses import follow
from lsq.session.visit import Visit
visit = Visit("en")
def go(**query):
    visit.change(lambda work: follow(query, work, "en"))
"""


class Copy:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "lsq", folder / "lsq")

    def edit(self, path, old, new):
        file = self.folder / "lsq" / path
        source = file.read_text(encoding="utf-8")
        assert old in source
        file.write_text(source.replace(old, new, 1), encoding="utf-8")

    def add_sentences(self, name, *keys):
        for file in self.folder.glob(f"lsq/locales/*/{name}.toml"):
            added = "".join(f'{key} = "<{key}>"\n' for key in keys)
            file.write_text(added + file.read_text(encoding="utf-8"), encoding="utf-8")

    def add_step(self, step):
        self.edit("derivation/problems/line_steps.py", "    # The two derivatives", f"{step}    # The two derivatives")
        self.add_step_sentences("shift")

    def add_step_sentences(self, name):
        self.add_sentences("step", *(f"{part}_{name}" for part in ("title", "goal", "reason", "look", "label")))

    def run(self, *arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def printed(self, script):
        return self.run("-X", "utf8", "-c", VISIT + script)


@pytest.fixture
def app(tmp_path):
    return Copy(tmp_path)


def test_a_step(app):
    app.add_step(STEP)
    shown = app.printed("""
from lsq.derivation.problems import steps
from lsq.teaching.slides import advance
from lsq.views.derivation import page as derivation
from lsq.views.derivation import reading
from lsq.workspace.state import Page
go(step="2")
print(advance(visit.work, Page.DERIVATION, 1, "en")[0].place.step)
go(step="shift")
step = steps()[visit.work.place.step]
print(derivation.heading(visit, step), reading.lines(visit, step))
""")
    assert shown.startswith("shift\n<title_shift>")
    assert "Adding the same number n times" in shown and "15" in shown


def test_an_exercise(app):
    links = """
from lsq.teaching.exercises import exercise_named
for number in range(100):
    for kind in ("missing", "mistake"):
        draw = exercise_named(f"{kind}-{number}").draw
        print(draw.location.gap.name, draw.options, draw.mistake, draw.lines)
"""
    before = app.printed(links)
    app.add_step(STEP.replace("numbers=", f"{GAP} numbers="))
    new = """
go(exercise="mistake-shifted-1")
topics = exercise_named("missing-shifted-1").topics()
exercise = exercise_named(f"missing-{topics[topics.index('shifted') - 1]}-1").another()
print(exercise.name, exercise.mark({"part": "Xbar"}).slips, exercise_named(visit.work.place.exercise).key())
"""
    assert app.printed(links + new) == before + "missing-shifted-2 {'lost_n'} {'line': '2'}\n"


def test_a_problem(app):
    step = STEP.replace("numbers=", f"{GAP} numbers=")
    step = step.replace('"shift"', '"centring_1"').replace('"shifted"', '"centring.shifted"')
    (app.folder / "lsq/derivation/problems/centring.py").write_text(f"""
from dataclasses import replace
from lsq.derivation.problems.origin import PROBLEM as ORIGIN
from lsq.derivation.prover.moves import *
from lsq.derivation.prover.step import Step
PROBLEM = replace(ORIGIN, name="centring", solution=lambda: ({step}))
""")
    app.edit("derivation/problems/__init__.py", "    gauss_markov,\n", "    gauss_markov, centring,\n")
    app.edit("derivation/problems/__init__.py", "FITS = (LINE,", "FITS = (LINE, centring.PROBLEM,")
    app.add_step_sentences("centring_1")
    app.add_sentences("problem", "name_centring", "ask_centring")
    shown = app.printed("""
from lsq.derivation.problems import problem_of
from lsq.views.derivation.filling import filling
from lsq.views.derivation.page import derivation
from lsq.views.derivation.writing import sheet
for step in ("1", "centring_1"):
    go(step=step)
    page = str(derivation(visit))
    print("<title_centring_1>" in page, "likelihood" in page, len(sheet(visit, problem_of(step)).goals))
print(filling(visit).question.gap)
""")
    assert shown == "False True 6\nTrue False 3\ncentring.shifted\n"


def test_an_example(app):
    (app.folder / "lsq/tables/examples/spring.csv").write_text("load,stretch\n1,3\n2,5\n4,9\n")
    app.edit("tables/examples/__init__.py", "EXAMPLES = (\n", 'EXAMPLES = (\n"spring",\n')
    app.add_sentences("example", "name_spring", "look_spring", "credit_spring", "column_load", "column_stretch")
    shown = app.printed("""
from lsq.tables.examples import caption, credit
go(example="spring")
table = visit.work.shown.table
print(table.points.fit.slope, table.column("x").name, caption(table, visit.say), credit("spring", visit.say))
""")
    assert shown.startswith("2 <column_load> <look_spring>") and "<credit_spring>" in shown


def test_a_language(app):
    shutil.copytree(app.folder / "lsq/locales/en", app.folder / "lsq/locales/fr")
    app.edit("locales/fr/practice.toml", 'check = "Check"', 'check = "Corriger"')
    app.edit("locales/__init__.py", "LANGUAGES = {", 'LANGUAGES = {"fr": "Français", ')
    app.edit("workspace/state.py", 'Literal["en", ', 'Literal["en", "fr", ')
    app.run("-m", "lsq.web.protocol")
    assert '"fr"' in (app.folder / "lsq/web/protocol.d.ts").read_text(encoding="utf-8")
    shown = app.printed("""
from lsq.workspace import saved
go(lang="fr", example="japan")
print(visit.say("practice.check"), saved.load(saved.save(visit.work)).preferences.lang)
""")
    assert shown == "Corriger fr\n"

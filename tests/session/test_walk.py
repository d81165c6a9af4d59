"""A seeded random walk through edits, columns, models, links and restarts. Nothing raises, and no cell is lost."""

import random
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import msgspec
import pytest

from lsq.core.curve import NAMED_CURVES
from lsq.core.errors import DataError
from lsq.core.transforms import TRANSFORMS
from lsq.derivation.latex.notation import NOTATIONS
from lsq.report.results import Results
from lsq.session.log import Log
from lsq.session.visit import Visit
from lsq.tables.table import Table
from lsq.views.model.chooser import chooser
from lsq.views.shell.payload import payload
from lsq.views.shell.sharing import share
from lsq.views.table.columns import columns
from lsq.workspace import saved
from lsq.workspace.document import Document
from lsq.workspace.edits import ChangeReport
from lsq.workspace.state import Page, Workspace
from tests.report.test_assignments import handed_in
from tests.session.support import command, link, send
from tests.views.test_model_derivation import in_sight

MEASURED = {
    "t (s)": ["1", "2", "3", "4", "5", "6", "7", "8"],
    "U (V)": ["9.1", "6.4", "4.6", "3.1", "2.4", "1.5", "1.2", "0.7"],
    "σ (V)": ["0.2", "0.2", "0.1", "0.1", "0.1", "0.3", "0.1", "0.2"],
    "site": list("abababab"),
}
CELLS = ["0", "-2", "2021", "1e-9", "3.50", "7", "12", "", "oops"]
FORMULAS = [*NAMED_CURVES.values(), "a + b/t", "a*b*x", "a*ln(x - 3)", "A*exp(-t/tau) + c", "a*(", ""]
COLUMNS = ["1/t", "ln(U)", "U/t", "t + 273.15", "sqrt(U - 3)", "t^2", "U + t", "nothing"]
ASKED = [
    {"quantities": [{"formula": formula}]} for formula in ("1/slope", "tau*ln(2)", "slope*h/e", "A/intercept", "c2*2")
]
ASKED += [{"unknowns": [{"readings": "3 3.1", "sigma": "0.1"}]}, {"predict": "0"}, {"regression": True}]
ASKED += [{"to_x_axis": True, "figure_equation": True}, {"coverage": "95"}]


def cells(document):
    """What was measured, by row id. Computed columns come after it."""
    table = document.table
    return dict(zip(table.ids, zip(*(column.cells for column in table.columns[: len(MEASURED)]))))


class Walker:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.restart(saved.save(Workspace(Document(Table.of(MEASURED.items())))))
        self.expected = cells(self.document)

    @property
    def document(self):
        return self.log.visit.work.document

    def restart(self, stored):
        self.log, self.sent = Log(Visit()), 0
        self.log.receive({"token": self.log.token, "client": "a", "gestures": [], "stored": stored.decode()})
        assert not self.log.visit.refusal

    def send(self, action):
        """Twice, as a browser does until it is acknowledged."""
        self.sent += 1
        for _ in range(2):
            send(self.log, action, first=self.sent)

    def column(self):
        return self.rng.randrange(len(self.document.table.columns))

    def write(self):
        row, column = self.rng.choice([*self.expected, 100 + self.sent]), self.rng.randrange(3)
        text, old = self.rng.choice(CELLS), self.expected.get(row, ("",) * len(MEASURED))
        self.send([command("write", id=row, column=column, text=text)])
        self.expected[row] = (*old[:column], text, *old[column + 1 :])

    def remove(self):
        if len(self.expected) > 2:
            row = self.rng.choice(list(self.expected))
            self.send([command("remove", id=row)])
            del self.expected[row]

    def rearrange(self):
        pick = self.rng.choice
        edits = [
            command("compute", text=pick(COLUMNS), role=pick(["x", "y", None])),
            command("average", columns=[1, 2], role=pick(["y", None])),
            command("straighten", **{pick("xy"): pick(list(TRANSFORMS))}),
            command("drop", column=self.column()),
            command("choose", x=self.column(), y=self.column(), sigma=pick([None, 2])),
            command("choose", x=0, y=1, sigma=pick([None, 2])),
            command("assign", role="group", column=pick([None, 3])),
            command("assign", role="sigma_x", column=pick([None, 2, self.column()])),
        ]
        self.send([pick(edits)])

    def remodel(self):
        pick = self.rng.choice
        changes = [
            {"kind": "formula", "curve": pick(FORMULAS)},
            {"kind": "polynomial", "degree": pick([1, 2, 9])},
            {"kind": "predictors"},
            {"kind": "line", "through_origin": pick([False, True])},
            {"excluded": {str(pick(list(self.expected))): "knocked"}, "scaled": pick([False, True])},
        ]
        others = [command("plain"), command("include", column=self.column(), isIncluded=pick([False, True]))]
        self.send([pick([*others, *(command("remodel", changes=change) for change in changes)])])

    def ask(self):
        self.log.visit.edit(ChangeReport(self.rng.choice(ASKED)).apply)

    def regret(self):
        before = self.document
        self.send(self.rng.choice([[command("clear")], link("example=cars"), [command("put", rows=[[0, {"y": "5"}]])]]))
        if self.document != before:
            self.send(command("undo"))
        assert self.document == before

    def follow(self):
        pick = self.rng.choice
        settings = {"model": pick(FORMULAS), "lang": pick(["en", "ja"]), "notation": pick(list(NOTATIONS))}
        self.send(link(urlencode([pick(list(settings.items()))])))

    def digress(self):
        self.send(link(self.rng.choice(["lesson=logarithms", "experiment=middle"])))
        self.send([command("put", rows=[[0, {"y": "5"}]])])
        self.send(command("finish"))

    def reconnect(self):
        """The saved form numbers the rows afresh."""
        before, stored = outcome(self.log.visit), saved.save(self.log.visit.work)
        self.restart(stored)
        self.expected = dict(zip(self.document.table.ids, self.expected.values(), strict=True))
        assert (saved.save(self.log.visit.work), outcome(self.log.visit)) == (stored, close_to(before))

    def pass_on(self):
        """A friend who opens the link gets the same fit."""
        friend = Log(Visit())
        send(friend, link(urlsplit(share(self.log.visit, "http://127.0.0.1/").url).query))
        assert not friend.visit.refusal
        assert outcome(friend.visit) == close_to(outcome(self.log.visit))


def close_to(squares):
    return pytest.approx(squares, rel=1e-12, abs=1e-25)


def outcome(visit):
    """S, or −1 if there is no fit."""
    assert visit.fitting.is_ready(patience=60)
    with suppress(DataError):
        return float(visit.fitting.analysis.fit.rss)
    return -1


def show_everything(log):
    visit = log.visit
    visit.open(Page.BEYOND)
    views = [chooser(visit), columns(visit, with_grid=True)]
    if outcome(visit) >= 0:
        analysis = visit.fitting.analysis
        views += in_sight(visit)
        assert handed_in(Results(analysis, visit.work.document.report, visit.notation, visit.say))
    assert msgspec.json.encode([payload(log), *views])


@pytest.mark.parametrize("seed", range(6))
def test_a_random_walk_never_raises_or_loses_a_cell(seed):
    walker = Walker(seed)
    moves = [walker.write, walker.rearrange, walker.remodel] * 3
    moves += [walker.remove, walker.ask, walker.ask, walker.regret, walker.follow, walker.digress]
    moves += [walker.reconnect, walker.pass_on]
    for _ in range(25):
        walker.rng.choice(moves)()
        assert cells(walker.document) == walker.expected
        show_everything(walker.log)

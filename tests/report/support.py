from functools import partial

from msgspec.structs import replace

from lsq.algebra.notation import NOTATIONS
from lsq.locales import say
from lsq.report.results import Results
from lsq.tables.table import Table
from lsq.workspace.analysis import Analysis
from lsq.workspace.document import Model, ReportOptions
from tests.support import CASES

PENDULUM = {"L (m)": CASES["labs"][0]["L_m"], "T (s)": CASES["labs"][0]["T_s"]}
G = "g = 4*pi^2/slope"


def choices(**chosen):
    """The model and the report's options, from one list of their fields."""
    model = {name: chosen.pop(name) for name in Model.__struct_fields__ if name in chosen}
    return Model(**model), ReportOptions(**chosen)


def results(columns, lang="en", **chosen):
    """A third column is σ."""
    table = replace(
        Table.of((name, list(map(str, cells))) for name, cells in columns.items()),
        sigma=2 if len(columns) > 2 else None,
    )
    notation, (model, options) = NOTATIONS["beta"], choices(**chosen)
    return Results(Analysis(table, model), options, notation, partial(say, lang, **notation.words))


def values(found):
    return [result.value for result in found]

"""The derivation of the student's model, below its board."""

from lsq.lesson import logarithms
from lsq.session.anymodel.logarithms import lesson
from lsq.session.anymodel.page import derivation
from lsq.ui.component import mount
from lsq.ui.session import lang, notation, remembered, visit, work
from lsq.workspace.analysis import Analysis


def show(analysis: Analysis) -> None:
    """`analysis.fit` exists."""
    if visit().work.board == f"lesson:{logarithms.NAME}":
        mount(remembered("logarithms", (work().table, lang(), notation()), lambda: lesson(visit())))
    for view in derivation(visit(), analysis):
        mount(view)

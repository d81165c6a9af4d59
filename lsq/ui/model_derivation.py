"""The derivation of the student's model, below its board."""

from lsq.algebra.matrices import elided, system
from lsq.algebra.typeset import symbols
from lsq.core.linear import LinearFit, PolynomialFit
from lsq.session import views
from lsq.session.blocks import Equation, Tex
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import notation, t
from lsq.workspace.analysis import Analysis


def show(analysis: Analysis) -> None:
    """`analysis.fit` exists."""
    fit = analysis.fit
    if isinstance(fit, LinearFit) and fit.weights is None:
        _matrices(fit)


def _matrices(fit: LinearFit) -> None:
    model = system(notation(), len(fit.names) - 1, isinstance(fit, PolynomialFit))
    shown = (model.squares, *elided(model.derivatives))
    squares, *derivatives = (symbols(e, notation()) if e else r"\vdots" for e in shown)
    gathered = t("beyond.gathered") + " ", Tex(model.matrix_form())
    text.section(t("beyond.same_idea"), t("beyond.known" if len(fit.names) == 2 else "beyond.general"))
    lines = [
        Equation(t("rule.define_aim"), [squares]),
        Equation(t("beyond.one_each"), derivatives),
        Equation(gathered, [model.in_symbols()], model.in_numbers(fit)),
    ]
    mount(views.Maths("matrices", lines))

"""The whole derivation of a model, as the views that stand below its board."""

from fractions import Fraction
from functools import cache, partial
from uuid import uuid4

from lsq import locales
from lsq.core.curve import CurveFit
from lsq.core.curve.iterations import GaussNewton
from lsq.derivation.latex.notation import Notation
from lsq.derivation.prover import ProofError
from lsq.locales import Say
from lsq.report.blocks import AnyBlock, Equation, Heading
from lsq.report.results import Results
from lsq.session.background import Job
from lsq.session.visit import Visit
from lsq.views import View
from lsq.views.maths import Maths
from lsq.views.model.derivation import gauss_newton
from lsq.views.model.derivation.derived_fit import MAX_ROWS, DerivedFit
from lsq.views.model.derivation.equations import conditions, solution
from lsq.views.model.derivation.plots import Walk
from lsq.views.model.fitted import fitted
from lsq.workspace.analysis import Analysis
from lsq.workspace.report_options import ReportOptions


def derivation(visit: Visit, analysis: Analysis) -> Job[list[View]]:
    """`analysis.fit` exists. A long formula takes seconds, so this is worked out in a thread, from plain values."""
    lang, notation, own = visit.lang, visit.notation, _own_values(visit)
    inputs, say = (analysis, lang, notation), partial(locales.say, lang, **notation.words)
    # The student's own values change only the iterations, so the rest is written once.
    written = visit.cached(inputs, lambda: cache(partial(_written, analysis, notation, say)))
    # The iterations are far below the board, and cost as much as the fit. So the browser asks anew after each edit.
    ticket = visit.cached((inputs, own), lambda: uuid4().hex)
    deferred = None if visit.unfolded.get("iterations") == ticket else Walk("iterations", "", [], [], None, ticket)
    if not visit.deriving or visit.deriving.inputs != (ticket, deferred):
        visit.deriving = Job((ticket, deferred), lambda: _views(*written(), own, deferred), replaces=visit.deriving)
    return visit.deriving


def _views(
    derived: DerivedFit | None, blocks: list[AnyBlock], own: list[Fraction] | None, deferred: Walk | None
) -> list[View]:
    if not (derived and derived.equations.in_slopes and isinstance(fit := derived.fit, CurveFit)):
        return [Maths("derived", blocks)]
    return [Maths("derived", blocks), _iterations(derived, fit, own, deferred)]


def _written(analysis: Analysis, notation: Notation, say: Say) -> tuple[DerivedFit | None, list[AnyBlock]]:
    if own := Results(analysis, ReportOptions(), notation, say).presenter.own_derivation():
        return None, own
    try:
        derived = DerivedFit(analysis, notation, say)
    except ProofError:
        return None, [Heading(say("derive.title"), say("derive.unconfirmed"))]
    ending = gauss_newton.why_not_linear if derived.equations.in_slopes else solution
    return derived, [*conditions(derived), *ending(derived)]


def _iterations(derived: DerivedFit, fit: CurveFit, own: list[Fraction] | None, deferred: Walk | None) -> View:
    if fit.is_at_corner:  # Tangents step back and forth across it.
        return Maths("iterations", [Equation(derived.say("derive.corner"), [])])
    method = GaussNewton(fit) if fit.n <= MAX_ROWS else None
    if method and method.is_workable:
        return deferred or gauss_newton.walk(derived, method, method.descent(own))
    reason = derived.say("derive.no_start" if method else "derive.no_walk", limit=MAX_ROWS)
    return Maths("iterations", [Equation(reason, [])])


def _own_values(visit: Visit) -> list[Fraction] | None:
    """Those on the board, while the student is trying their own."""
    board = fitted(visit) if visit.work.preferences.mine else None
    return [Fraction(repr(one.my_value)) for one in board.coefficients] if board else None

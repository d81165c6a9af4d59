"""The formulas with which a browser previews numbers during a drag."""

from functools import cache

from sympy import Expr, Symbol, expand, jscode, preorder_traversal

from lsq.derivation.illustration import Illustration
from lsq.derivation.latex.numbers import formula
from lsq.derivation.matrices import LIVE, RATE_LIMIT
from lsq.derivation.problems import PROBLEMS
from lsq.derivation.prover.symbolic_model import mx, my, sxx, sxy, syy
from lsq.derivation.prover.symbols import NAMES, Val, b1, b2, expression, n, statement

HEADLINES = {
    "slope": "h2",
    "intercept": "h1",
    "rss": "Smin",
    "r": "r",
    "mySlope": "b2",
    "myIntercept": "b1",
    "myRss": "S",
    "dIntercept": "d(S, b1)",
    "dSlope": "d(S, b2)",
    "gapPart": "n*g^2",
    "tiltPart": "Sxx*k^2",
    "explained": "h2^2*Sxx",
}
"""The numbers that the board itself shows."""
_FIXED = {NAMES["p"]: Illustration.p, NAMES["q"]: Illustration.q}
_PREVIEWED = {n, b1, b2, mx, my, sxx, sxy, syy, *_FIXED}
"""What a browser knows during a drag. Its sums have no weights."""


@cache
def live_slots() -> dict[Expr, int]:
    """A number for the formula of each value in the steps that can follow a drag."""
    formulas = dict.fromkeys(
        formula(part.args[0], step.model)
        for problem in PROBLEMS
        for step in (*problem.main_path, *problem.side_steps())
        if not step.model.is_weighted
        for move in step.moves
        if move.numbers
        for member in statement(move.numbers)
        for part in preorder_traversal(member)
        if part.func == Val
    )
    formulas |= dict.fromkeys(formula(expression(text)) for text in LIVE)
    return {live: k for k, live in enumerate(f for f in formulas if f.free_symbols <= _PREVIEWED)}


def javascript(meaning: Expr) -> str:
    """A function of the centred sums. The line enters by its gap at x̄, so that floats survive a huge x."""
    centred = meaning.subs(_FIXED).subs(b1, my + Symbol("gap") - b2 * mx)
    # Sxy² alone can leave the range of a float.
    safe = expand(centred).subs(sxy**2 / sxx, sxy * Symbol("best"))
    return f"({{ n, mx, my, Cxx, Cxy, Cyy, gap, b2 }}, best = Cxy / Cxx) => {jscode(safe)}"


def preview_module() -> str:
    named = HEADLINES | {"rateLimit": RATE_LIMIT}
    headlines = ",\n".join(f"{name}: {javascript(formula(expression(text)))}" for name, text in named.items())
    slots = ",\n".join(map(javascript, live_slots()))
    return f"export const headlines = {{\n{headlines}\n}};\nexport const slots = [\n{slots}\n];\n"

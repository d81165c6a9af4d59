"""What an expression means, for symbolic n.

SymPy differentiates a Sum but cannot solve or compare equations that contain one. So each Σ is
rewritten by linearity into n, the two means and the three centred sums, where ordinary algebra decides.
"""

from functools import cached_property

from sympy import Add, Derivative, Expr, Pow, S, Sum, Symbol, cancel, diff, expand, expand_log, factor, log, solve, sqrt

from lsq.derivation.symbols import NAMES, Mark, Terms, Val, X, Y, b1, b2, expression, h1, h2, n

mx, my, sxy = (Symbol(name, real=True) for name in ("mx", "my", "Cxy"))
sxx, syy = (Symbol(name, positive=True) for name in ("Cxx", "Cyy"))
xi, yi = Symbol("xi", real=True), Symbol("yi", real=True)

_MOMENTS = {
    S.One: n,
    xi: n * mx,
    yi: n * my,
    xi**2: sxx + n * mx**2,
    xi * yi: sxy + n * mx * my,
    yi**2: syy + n * my**2,
}

DEFINITIONS = {
    "Yhat": "b1 + b2*X",
    "e": "Y - Yhat",
    "S": "sum(e^2)",
    "ehat": "Y - h1 - h2*X",
    "Smin": "sum(ehat^2)",
    "yfit": "h1 + h2*x",
    "Xbar": "sum(X)/n",
    "Ybar": "sum(Y)/n",
    "Sxx": "sum((X - Xbar)^2)",
    "Sxy": "sum((X - Xbar)*(Y - Ybar))",
    "Syy": "sum((Y - Ybar)^2)",
    "sx": "sqrt(Sxx/n)",
    "sy": "sqrt(Syy/n)",
    "sxy": "Sxy/n",
    "r": "sxy/(sx*sy)",
    "R2": "1 - Smin/Syy",
    "g": "b1 + b2*Xbar - Ybar",
    "k": "b2 - h2",
    "H": "d(S, b1, b1)*d(S, b2, b2) - d(S, b1, b2)^2",
    "p": "exp(-e^2/(2*sigma^2))/(sqrt(2*pi)*sigma)",
    "lnL": "sum(ln(p))",
}


class Algebra:
    """Reduces expressions to a canonical form under one model's definitions."""

    def __init__(self) -> None:
        self._definitions = {NAMES[name]: expression(text) for name, text in DEFINITIONS.items()}
        self._known: dict[Expr, Expr] = {X: xi, Y: yi}

    @cached_property
    def solution(self) -> dict[Expr, Expr]:
        """The coefficients with hats: SymPy's own solution of ∂S/∂β₁ = ∂S/∂β₂ = 0."""
        squares = self.meaning(NAMES["S"])
        solved = solve([diff(squares, b1), diff(squares, b2)], [b1, b2])
        return {h1: solved[b1], h2: solved[b2]}

    def meaning(self, expr: Expr) -> Expr:
        if expr not in self._known:
            self._known[expr] = self._reduce(expr)
        return self._known[expr]

    def is_zero(self, expr: Expr) -> bool:
        """Whether a meaning is identically 0."""
        expanded = expand(expr)
        return bool(expanded == 0 or cancel(expanded) == 0)

    def _reduce(self, expr: Expr) -> Expr:
        if expr in (h1, h2):
            return self.solution[expr]
        if expr in self._definitions:
            return expand(self.meaning(self._definitions[expr]))
        if expr.func in (Mark, Val):
            return self.meaning(expr.args[0])
        if expr.func in (Sum, Terms):
            return self._total(self.meaning(expr.args[0]))
        if isinstance(expr, Derivative):
            return diff(self.meaning(expr.expr), *expr.variables)
        if isinstance(expr, log):
            return expand_log(log(factor(self.meaning(expr.args[0]))), force=True)
        if isinstance(expr, Pow) and expr.exp == S.Half:
            return sqrt(factor(self.meaning(expr.base)))
        return expr if expr.is_Atom else expr.func(*map(self.meaning, expr.args))

    def _total(self, summand: Expr) -> Expr:
        """Σ of a polynomial in Xᵢ and Yᵢ: split the sum, and take each constant out."""
        parts = (term.as_independent(xi, yi, as_Add=False) for term in Add.make_args(expand(summand)))
        return expand(Add(*(constant * _MOMENTS[powers] for constant, powers in parts if constant != 0)))


PLAIN = Algebra()

"""What an expression means, for symbolic n.

SymPy differentiates a Sum but cannot solve or compare equations that contain one. So each Σ is
rewritten by linearity into n, the two means and the three centred sums, where ordinary algebra decides.
"""

from functools import cache, cached_property

from sympy import Add, Derivative, Expr, Pow, S, Sum, Symbol, cancel, diff, expand, expand_log, factor, log, solve, sqrt

from lsq.algebra.symbols import NAMES, Cov, Mark, Mean, Terms, Val, Var, X, Y, b1, b2, expression, h1, h2, n

mx, my, sxy = (Symbol(name, real=True) for name in ("mx", "my", "Cxy"))
sxx, syy = (Symbol(name, positive=True) for name in ("Cxx", "Cyy"))
xi, yi = Symbol("xi", real=True), Symbol("yi", real=True)

wi, total_weight = Symbol("wi", positive=True), Symbol("W", positive=True)
sigma = NAMES["sigma"]

DEFINITIONS = {
    "Yhat": "b1 + b2*X",
    "e": "Y - Yhat",
    "S": "sum(w*e^2)",
    "ehat": "Y - h1 - h2*X",
    "Yfit": "h1 + h2*X",
    "Smin": "sum(w*ehat^2)",
    "yfit": "h1 + h2*x",
    "Xbar": "sum(w*X)/sum(w)",
    "Ybar": "sum(w*Y)/sum(w)",
    "Sxx": "sum(w*(X - Xbar)^2)",
    "Sxy": "sum(w*(X - Xbar)*(Y - Ybar))",
    "Syy": "sum(w*(Y - Ybar)^2)",
    "sx": "sqrt(Sxx/n)",
    "sy": "sqrt(Syy/n)",
    "covXY": "Sxy/n",
    "r": "covXY/(sx*sy)",
    "R2": "1 - Smin/Syy",
    "g": "b1 + b2*Xbar - Ybar",
    "k": "b2 - h2",
    "H": "d(S, b1, b1)*d(S, b2, b2) - d(S, b1, b2)^2",
    "p": "exp(-e^2/(2*sigma^2))/(sqrt(2*pi)*sigma)",
    "lnL": "sum(ln(p))",
    "c": "w*(X - Xbar)/Sxx",
    "shat": "sqrt(Smin/(n - 2))",
    "u1": "noise*sqrt(var(h1)/sigma^2)",
    "u2": "noise*sqrt(var(h2)/sigma^2)",
    "c12": "noise^2*cov(h1, h2)/sigma^2",
    "uf": "sqrt(noise^2*var(f1*h1 + f2*h2)/sigma^2)",
}
_THROUGH_ORIGIN = {"Yhat": "b2*X", "shat": "sqrt(Smin/(n - 1))", "R2": "1 - Smin/sum(w*Y^2)"}


class Algebra:
    """Reduces expressions to a canonical form under one model's definitions."""

    def __init__(self, weighted: bool, through_origin: bool, absolute: bool) -> None:
        """`absolute` takes each σᵢ as given, where otherwise the noise is estimated from the residuals."""
        self._w, size = (wi, total_weight) if weighted else (S.One, n)
        texts = DEFINITIONS | (_THROUGH_ORIGIN if through_origin else {})
        noise = "1" if absolute else "shat"
        self._definitions = {NAMES[name]: expression(text.replace("noise", noise)) for name, text in texts.items()}
        self._known: dict[Expr, Expr] = {X: xi, Y: yi, NAMES["w"]: self._w}
        sums = {1: size, xi: size * mx, yi: size * my}
        sums |= {xi**2: sxx + size * mx**2, xi * yi: sxy + size * mx * my, yi**2: syy + size * my**2}
        self._moments = {S.One: n} | {self._w * powers: total for powers, total in sums.items()}

    @cached_property
    def solution(self) -> dict[Expr, Expr]:
        """The coefficients with hats: SymPy's own solution of ∂S/∂β₁ = ∂S/∂β₂ = 0."""
        squares = self.meaning(NAMES["S"])
        unknowns = [b for b in (b1, b2) if squares.has(b)]
        (solved,) = solve([diff(squares, b) for b in unknowns], unknowns, dict=True)
        return {h1: solved.get(b1, S.Zero), h2: solved[b2]}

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
        if expr.func in (Var, Cov):
            return self._covariance(self.meaning(expr.args[0]), self.meaning(expr.args[-1]))
        if expr.func == Mean:
            return self._expectation(self.meaning(expr.args[0]))
        if isinstance(expr, Derivative):
            return diff(self.meaning(expr.expr), *expr.variables)
        if isinstance(expr, log):
            return expand_log(log(factor(self.meaning(expr.args[0]))), force=True)
        if isinstance(expr, Pow) and expr.exp == S.Half:
            return sqrt(factor(self.meaning(expr.base)))
        return expr if expr.is_Atom else expr.func(*map(self.meaning, expr.args))

    def _total(self, summand: Expr) -> Expr:
        """Σ of a polynomial in Xᵢ and Yᵢ: split the sum, and take each constant out."""
        parts = (term.as_independent(xi, yi, wi, as_Add=False) for term in Add.make_args(expand(summand)))
        return expand(Add(*(constant * self._moments[powers] for constant, powers in parts if constant != 0)))

    def _response(self, expr: Expr) -> Expr:
        """∂/∂Yᵢ: how much a result moves with one measurement."""
        moves = {my: 1 / self._moments[self._w], sxy: xi - mx, syy: 2 * (yi - my)}
        return diff(expr, yi) + self._w * Add(*(diff(expr, total) * move for total, move in moves.items()))

    def _covariance(self, a: Expr, b: Expr) -> Expr:
        """Of two results that are linear in the Yᵢ, whose errors are independent with variance σ²/wᵢ."""
        return sigma**2 * self._total(self._response(a) * self._response(b) / self._w)

    def _expectation(self, expr: Expr) -> Expr:
        """Of a result at most quadratic in the Yᵢ, which scatter about the true line β₁ + β₂X."""
        on_the_line = expr.subs({my: b1 + b2 * mx, sxy: b2 * sxx, syy: b2**2 * sxx})
        return on_the_line + sigma**2 / 2 * self._total(self._response(self._response(expr)) / self._w)


@cache
def algebra_of(weighted: bool, through_origin: bool, absolute: bool) -> Algebra:
    return Algebra(weighted, through_origin, absolute)


PLAIN = algebra_of(False, False, False)

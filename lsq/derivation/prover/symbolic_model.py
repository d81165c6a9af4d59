"""What an expression means, for symbolic n.

SymPy differentiates a Sum but cannot solve or compare equations that contain one. So each Σ is
rewritten by linearity into n, the two means and the three centred sums, where ordinary algebra decides.
"""

from collections.abc import Mapping
from functools import cache

from sympy import Add, Derivative, Expr, Pow, S, Sum, Symbol, cancel, diff, expand, expand_log, factor, log, solve, sqrt

from lsq.core.caching import cached_property
from lsq.derivation.prover import require
from lsq.derivation.prover.symbols import NAMES, Cov, Mark, Mean, Terms, Val, Var, X, Y, b1, b2, expression, h1, h2, n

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
    "density": "exp(-e^2/(2*sigma^2))/(sqrt(2*pi)*sigma)",
    "lnL": "sum(ln(density))",
    "Z": "p*X + q",
    "Zbar": "sum(Z)/n",
    "Szz": "sum((Z - Zbar)^2)",
    "Szy": "sum((Z - Zbar)*(Y - Ybar))",
    "c": "w*(X - Xbar)/Sxx",
    "shat": "sqrt(Smin/(n - 2))",
    "u1": "noise*sqrt(Var(h1)/sigma^2)",
    "u2": "noise*sqrt(Var(h2)/sigma^2)",
    "c12": "noise^2*Cov(h1, h2)/sigma^2",
    "uf": "sqrt(noise^2*Var(f1*h1 + f2*h2)/sigma^2)",
}
_THROUGH_ORIGIN = {"Yhat": "b2*X", "ehat": "Y - h2*X", "shat": "sqrt(Smin/(n - 1))", "R2": "1 - Smin/sum(w*Y^2)"}
_SECOND_FIT = NAMES["g1"], NAMES["g2"]


class SymbolicModel:
    """Reduces expressions to a canonical form under one model's definitions."""

    unobserved: tuple[Expr, ...] = (sigma,)
    """The symbols for which a student has no number."""

    def __init__(
        self,
        changes: Mapping[str, str] | None = None,
        *,
        squares: str = "S",
        second_squares: str = "",
        weighted: bool = False,
        absolute: bool = False,
    ) -> None:
        """`changes` take the place of the line's DEFINITIONS.

        h1 and h2 are the b1 and b2 that make `squares` least, and g1 and g2 those that make `second_squares` least.
        `absolute` takes each σᵢ as given, where otherwise the noise is estimated from the residuals.
        """
        self._squares, self._second_squares, self.is_weighted = squares, second_squares, weighted
        self.weight = NAMES["w"] if weighted else S.One
        texts = {**DEFINITIONS, **(changes or {})}
        noise = "1" if absolute else "shat"
        self.definitions = {
            NAMES[name]: expression(text.replace("noise", noise)).xreplace({NAMES["w"]: self.weight})
            for name, text in texts.items()
        }
        self._w, self._size = (wi, total_weight) if weighted else (S.One, n)
        self._known: dict[Expr, Expr] = {X: xi, Y: yi, NAMES["w"]: self._w}
        weighted_sums = {
            S.One: self._size,
            xi: self._size * mx,
            yi: self._size * my,
            xi**2: sxx + self._size * mx**2,
            xi * yi: sxy + self._size * mx * my,
            yi**2: syy + self._size * my**2,
        }
        self._moments = {S.One: n} | {self._w * powers: total for powers, total in weighted_sums.items()}

    @cached_property
    def unknowns(self) -> tuple[Expr, ...]:
        return tuple(filter(self.meaning(expression(self._squares)).has, (b1, b2)))

    @cached_property
    def solution(self) -> dict[Expr, Expr]:
        """The coefficients with hats."""
        return dict(zip((h1, h2), self._where_least(self._squares)))

    @cached_property
    def _second_solution(self) -> dict[Expr, Expr]:
        require(self._second_squares, "this model has no second fit")
        return dict(zip(_SECOND_FIT, self._where_least(self._second_squares)))

    def _where_least(self, text: str) -> tuple[Expr, Expr]:
        """SymPy's own solution of ∂/∂β₁ = ∂/∂β₂ = 0. A coefficient that is absent is 0."""
        squares = self.meaning(expression(text))
        unknowns = list(filter(squares.has, (b1, b2)))
        (solved,) = solve([diff(squares, b) for b in unknowns], unknowns, dict=True)
        return solved.get(b1, S.Zero), solved.get(b2, S.Zero)

    def meaning(self, expr: Expr) -> Expr:
        if expr not in self._known:
            self._known[expr] = self._reduce(expr)
        return self._known[expr]

    def is_zero(self, expr: Expr) -> bool:
        """Whether a meaning is identically 0."""
        expanded = expand(expr)
        return bool(expanded == 0 or cancel(expanded) == 0)

    def is_positive(self, expr: Expr) -> bool:
        """Whether a meaning is positive for any data in which two x differ, and two y."""
        return bool(factor(expr).is_positive)

    def is_never_zero(self, expr: Expr) -> bool:
        return bool(factor(expr).is_nonzero)

    def at_best_line(self, expr: Expr) -> Expr:
        """A meaning, with the solution in place of the unknowns."""
        return expr.xreplace({b1: self.solution[h1], b2: self.solution[h2]})

    def _reduce(self, expr: Expr) -> Expr:
        if expr in (h1, h2):
            return self.solution[expr]
        if expr in _SECOND_FIT:
            return self._second_solution[expr]
        if expr in self.definitions:
            return expand(self.meaning(self.definitions[expr]))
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
            return expand_log(log(factor(self.meaning(expr.args[0]))))
        if isinstance(expr, Pow) and expr.exp == S.Half:
            return sqrt(factor(self.meaning(expr.base)))
        return expr if expr.is_Atom else expr.func(*map(self.meaning, expr.args))

    def _total(self, summand: Expr) -> Expr:
        """Σ of a polynomial in Xᵢ and Yᵢ: split the sum, and take each constant out."""
        terms = []
        for term in Add.make_args(expand(summand)):
            constant, powers = term.as_independent(xi, yi, wi, as_Add=False)
            if constant != 0:
                require(powers in self._moments, f"the Σ of {powers} is not known from the five sums")
                terms.append(constant * self._moments[powers])
        return expand(Add(*terms))

    @property
    def _scatter(self) -> dict[tuple[Expr, Expr], Expr]:
        """The covariances, over σ², of what is linear in the measurements: one Yᵢ, their mean, and Sxy.

        The errors are independent, with variance σ²/wᵢ.
        """
        pairs = {
            (yi, yi): 1 / self._w,
            (my, my): 1 / self._size,
            (sxy, sxy): sxx,
            (yi, my): 1 / self._size,
            (yi, sxy): xi - mx,
        }
        return pairs | {(b, a): covariance for (a, b), covariance in pairs.items()}

    def _covariance(self, a: Expr, b: Expr) -> Expr:
        require(_has_degree_at_most(1, a) and _has_degree_at_most(1, b), "this is not linear in the measurements")
        return sigma**2 * Add(*(diff(a, u) * diff(b, v) * scatter for (u, v), scatter in self._scatter.items()))

    def _expectation(self, expr: Expr) -> Expr:
        """The measurements scatter about the true line, whose coefficients are the ones without hats."""
        require(_has_degree_at_most(2, expr), "this is more than quadratic in the measurements")
        true_y = self.meaning(NAMES["Yhat"])
        means = {yi: true_y, my: true_y.xreplace({xi: mx}), sxy: b2 * sxx, syy: b2**2 * sxx + (n - 1) * sigma**2}
        curvature = Add(*(diff(expr, u, v) * scatter for (u, v), scatter in self._scatter.items()))
        return expr.xreplace(means) + sigma**2 * curvature / 2


def _has_degree_at_most(degree: int, expr: Expr) -> bool:
    """As a polynomial in the measurements, in which Syy is of degree 2."""
    polynomial = expand(expr).as_poly(yi, my, sxy, syy)
    return polynomial is not None and all(a + b + c + 2 * d <= degree for a, b, c, d in polynomial.monoms())


@cache
def symbolic_model(weighted: bool, through_origin: bool, absolute: bool) -> SymbolicModel:
    return SymbolicModel(_THROUGH_ORIGIN if through_origin else {}, weighted=weighted, absolute=absolute)


PLAIN = symbolic_model(False, False, False)
FITTED = SymbolicModel({"Yhat": "h1 + h2*X", "ehat": "Y - Yhat"}, squares="sum((Y - b1 - b2*X)^2)")
"""The best line has been found, and Ŷ is its fitted value."""

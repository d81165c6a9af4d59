"""What an expression means when Y = β₁ + β₂X + ε. A β with no hat is then the true value."""

from sympy import Expr, S, Symbol, diff, expand

from lsq.derivation.prover import require
from lsq.derivation.prover.symbolic_model import SymbolicModel, my, sigma, sxy, syy, xi, yi
from lsq.derivation.prover.symbols import NAMES, b1, b2

di = Symbol("di", real=True)
sdd, sdy = Symbol("Cdd", nonnegative=True), Symbol("Cdy", real=True)
"""Σd² and ΣdY."""


class SamplingModel(SymbolicModel):
    unobserved = (sigma, b1, b2)

    def __init__(self, **definitions: str) -> None:
        super().__init__({"eps": "Y - b1 - b2*X", "epsbar": "sum(eps)/n", **definitions})


class OtherWeightsModel(SamplingModel):
    """It also knows d: any fixed numbers with Σd = 0 and ΣdX = 0."""

    def __init__(self, **definitions: str) -> None:
        super().__init__(**definitions)
        self._known[NAMES["d"]] = di

    def _total(self, summand: Expr) -> Expr:
        without_d, with_d = expand(summand).as_independent(di, as_Add=True)
        total = super()._total(without_d)
        sums = {di: S.Zero, di * xi: S.Zero, di * yi: sdy, di**2: sdd}
        for term in with_d.as_ordered_terms() if with_d else ():
            constant, powers = term.as_independent(xi, yi, di, as_Add=False)
            require(powers in sums, f"the Σ of {powers} is not known")
            total += constant * sums[powers]
        return total

    @property
    def _scatter(self) -> dict[tuple[Expr, Expr], Expr]:
        """ΣdY is uncorrelated with the mean of Y, since Σd = 0, and with Sxy, since ΣdX = 0 too."""
        return super()._scatter | {(sdy, sdy): sdd, (sdy, yi): di, (yi, sdy): di}

    def _covariance(self, a: Expr, b: Expr) -> Expr:
        _require_linear_in_sdy(a, b)
        return super()._covariance(a, b)

    def _expectation(self, expr: Expr) -> Expr:
        """E(ΣdY) = β₁Σd + β₂ΣdX = 0"""
        _require_linear_in_sdy(expr)
        return super()._expectation(expr).xreplace({sdy: S.Zero})


def _require_linear_in_sdy(*meanings: Expr) -> None:
    for meaning in meanings:
        require(not expand(diff(meaning, sdy)).has(yi, my, sxy, syy, sdy), "ΣdY is multiplied by a measurement")


SAMPLING = SamplingModel()

"""The quantities of the numerical questions, and formulas of them: read as SymPy, and worked out exactly."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from sympy import Expr, IndexedBase, Symbol

from lsq.derivation.latex.numbers import calculate
from lsq.derivation.prover.symbols import FUNCTIONS, Terms, Val, expression, i, read

Values = Mapping[str, Fraction]
Columns = Mapping[str, Sequence[Fraction]]

_AS_IN_THE_DERIVATION = {
    **{name: name for name in ("n", "p", "q", "k", "X", "Y")},
    **{"sum_x": "sum(X)", "sum_y": "sum(Y)", "sum_xx": "sum(X^2)", "sum_xy": "sum(X*Y)", "sum_w": "sum(w)"},
    **{"mean_x": "Xbar", "mean_y": "Ybar", "sxx": "Sxx", "sxy": "Sxy", "syy": "Syy"},
    **{"slope": "h2", "intercept": "h1"},
    **{"rss": "Smin", "r_squared": "R2", "variance": "shat^2"},
}
_IN_THE_NOTATION = {
    **{"x_k": "Xk", "y_k": "Yk", "fitted": "Yfitk", "x_0": "X0", "prediction": "Yfit0"},
    **{"weighted_x": "Xbarw", "weighted_y": "Ybarw", "new_rss": "Snew", "se_intercept": "se1", "se": "se2"},
    **{"new_intercept": "new1", "new_slope": "new2", "new_se": "newse2"},
}
_IN_LATEX = {
    **{"residual": r"\hat{e}_k", "t": "t", "t_intercept": "t_0", "critical": "t^{*}", "lower": "L", "upper": "U"},
    **{"explained": r"S_{\mathrm{reg}}", "dof": r"\nu", "f": "F", "new_r_squared": r"R^2_{\mathrm{new}}"},
}
SYMBOLS: dict[str, Expr] = {
    **{name: expression(text) for name, text in _AS_IN_THE_DERIVATION.items()},
    **{name: Symbol(letter) for name, letter in (_IN_THE_NOTATION | _IN_LATEX).items()},
    "sigma": IndexedBase("sigma")[i],
}
NAME_OF = {symbol: name for name, symbol in SYMBOLS.items()}
_PLACES = {name: Val(symbol) for name, symbol in SYMBOLS.items()}


@cache
def in_symbols(formula: str) -> Expr:
    return read(formula, SYMBOLS, FUNCTIONS)


@cache
def in_numbers(formula: str) -> Expr:
    """With a place for each quantity's number, and each Σ term by term."""
    return read(formula, _PLACES, FUNCTIONS | {"sum": Terms})


@cache
def with_totals(formula: str) -> Expr:
    """The same, with one place for each Σ."""
    return read(formula, _PLACES, FUNCTIONS | {"sum": lambda term: Val(Terms(term))})


@cache
def names_in(formula: str) -> list[str]:
    return sorted(NAME_OF[place.args[0]] for place in in_numbers(formula).atoms(Val))


def value_of(formula: str, values: Values, columns: Columns) -> Fraction:
    """Raises ZeroDivisionError, or ValueError for the root of a negative number."""
    return worked_out(in_numbers(formula), values, columns)


def worked_out(expr: Expr, values: Values, columns: Columns) -> Fraction:
    def leaf(part: Expr) -> Fraction:
        if isinstance(part, Val):
            return values[NAME_OF[part.args[0]]]
        rows = (dict(zip(columns, row)) for row in zip(*columns.values()))
        return sum((worked_out(part.args[0], {**values, **row}, columns) for row in rows), Fraction(0))

    return calculate(expr, leaf)

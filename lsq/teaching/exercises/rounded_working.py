"""What a formula gives on a calculator, when results on the way are written down rounded."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import prod

from sympy import Expr, Mul

from lsq.core.rounding import root, significant
from lsq.derivation.prover.symbols import Terms
from lsq.teaching.exercises.quantities import Columns, Values, in_numbers, worked_out


def has_inner_results(formula: str) -> bool:
    """Whether it takes more than one operation."""
    return _operations(in_numbers(formula)) > 1


def rounded_on_the_way(formula: str, values: Values, columns: Columns, digits: int) -> set[Fraction]:
    """With each inner result kept whole or rounded. Raises as `value_of` does."""

    def rounded(value: Fraction) -> Fraction:
        return Fraction(significant(value, digits))

    def operands(expr: Expr, known: Values) -> set[Fraction]:
        found = results(expr, known)
        return found | set(map(rounded, found)) if _operations(expr) else found

    def results(expr: Expr, known: Values) -> set[Fraction]:
        if isinstance(expr, Terms):
            rows = ({**known, **dict(zip(columns, row))} for row in zip(*columns.values()))
            terms = [worked_out(expr.args[0], row, columns) for row in rows]
            return {sum(terms, Fraction(0)), sum(map(rounded, terms), Fraction(0))}
        if expr.is_Add:
            return {sum(terms, Fraction(0)) for terms in product(*(operands(term, known) for term in expr.args))}
        if expr.is_Mul:
            return {
                prod(factors, start=Fraction(1))
                for grouping in _groupings(expr)
                for factors in product(*(operands(factor, known) for factor in grouping))
            }
        if expr.is_Pow:
            return {(base if expr.exp.q == 1 else root(base)) ** expr.exp.p for base in operands(expr.base, known)}
        return {worked_out(expr, known, columns)}

    return results(in_numbers(formula), values)


def _groupings(expr: Expr) -> Iterator[tuple[Expr, ...]]:
    """A product's factors; and the same with any two multiplied first."""
    factors = _factors(expr)
    yield factors
    for pair in combinations(factors, 2):
        if rest := [factor for factor in factors if factor not in pair]:
            yield (Mul(*pair, evaluate=False), *rest)


def _factors(expr: Expr) -> tuple[Expr, ...]:
    return tuple(factor for part in expr.args for factor in _factors(part)) if expr.is_Mul else (expr,)


def _operations(expr: Expr) -> int:
    """A minus sign and a reciprocal belong to their subtraction and division."""
    if isinstance(expr, Terms):
        return 1 + _operations(expr.args[0])
    if expr.is_Pow:
        return int(expr.exp != -1) + _operations(expr.base)
    if expr.is_Add or expr.is_Mul:
        parts = [part for part in expr.args if expr.is_Add or part != -1]
        return len(parts) - 1 + sum(map(_operations, parts))
    return 0

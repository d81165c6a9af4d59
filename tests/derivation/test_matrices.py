"""The lines in matrices, which the prover has no moves for, checked by SymPy on points that are letters."""

import pytest
import sympy as sp

from lsq.derivation import matrices
from lsq.derivation.prover.symbols import NAMES, expression

B1, B2 = NAMES["b1"], NAMES["b2"]


class Points:
    """Each symbol's textbook meaning, from S alone."""

    def __init__(self, count):
        self.x, self.y = (sp.Matrix(sp.symbols(f"{letter}:{count}", real=True)) for letter in "xy")
        beta = sp.Matrix([B1, B2])
        e = self.y - self.x.applyfunc(lambda x: B1 + B2 * x)
        self.squares = e.dot(e)
        gradient = sp.Matrix([self.squares.diff(b) for b in beta])
        solved = sp.solve(list(gradient), list(beta))
        self.best, self.ehat = beta.xreplace(solved), e.xreplace(solved)
        self.hessian = sp.hessian(self.squares, list(beta))
        self.values = {
            **{"X": sp.ones(count, 1).row_join(self.x), "y": self.y, "e": e, "ehat": self.ehat, "beta": beta},
            **{"best": self.best, "gradient": gradient, "H": self.hessian},
            "following": beta - matrices.eta * gradient,
        }

    def matrix(self, expr):
        if isinstance(expr, sp.MatrixSymbol):
            return self.values[expr.name]
        if isinstance(expr, sp.ZeroMatrix):
            return expr.as_explicit()
        if not expr.is_Matrix:
            return expr
        first, *others = map(self.matrix, expr.args)
        if isinstance(expr, sp.Transpose):
            return first.T
        if isinstance(expr, sp.Inverse):
            return first.adjugate() / first.det()
        return sum(others, first) if expr.is_MatAdd else sp.prod(others, first)

    def scalar(self, text):
        def total(summand, _limits):
            names = NAMES["X"], NAMES["Y"], NAMES["ehat"]
            return sum(summand.xreplace(dict(zip(names, row))) for row in zip(self.x, self.y, self.ehat))

        count = len(self.x)
        known = {"n": count, "h1": self.best[0], "h2": self.best[1], "S": self.squares}
        known["Sxx"] = sum((x - sum(self.x) / count) ** 2 for x in self.x)
        written = expression(text).replace(lambda part: isinstance(part, sp.Sum), lambda part: total(*part.args))
        return written.xreplace({NAMES[name]: sp.sympify(value) for name, value in known.items()}).doit()


@pytest.fixture(scope="module")
def points():
    return Points(3)


def is_zero(matrix):
    return all(sp.expand(sp.together(entry).as_numer_denom()[0]) == 0 for entry in matrix)


@pytest.mark.parametrize("name", matrices.EQUATIONS)
def test_each_equation_is_true(points, name):
    left, right = map(points.matrix, matrices.EQUATIONS[name])
    assert is_zero(left - right)


def test_each_matrix_has_the_entries_that_are_shown(points):
    for matrix, rows in matrices.ENTRIES.items():
        assert is_zero(points.matrix(matrix) - sp.Matrix([list(map(points.scalar, row)) for row in rows])), matrix


def test_the_residuals_make_a_right_triangle(points):
    e, ehat = points.values["e"], points.ehat
    assert is_zero([e.dot(e) - ehat.dot(ehat) - (e - ehat).dot(e - ehat)])


@pytest.mark.parametrize("xs", [(1, 2, 4), (1990, 2000, 2020), (-3, 0, 3), (0, sp.Rational(1, 9), sp.Rational(1, 5))])
def test_the_eigenvalues_are_those_of_the_hessian(points, xs):
    at = dict(zip(points.x, map(sp.S, xs)))
    least, most = sorted(points.hessian.xreplace(at).eigenvals(multiple=True))
    expected = {
        matrices.LARGEST_EIGENVALUE: most,
        matrices.RATE_LIMIT: 2 / most,
        matrices.EIGENVALUE_RATIO: most / least,
    }
    for text, value in expected.items():
        assert float(points.scalar(text).xreplace(at)) == pytest.approx(float(value), rel=1e-12)
    centred = points.hessian.xreplace({x: value - sum(at.values()) / 3 for x, value in at.items()})
    assert centred == sp.diag(*(points.scalar(text).xreplace(at) for text in matrices.CENTRED_EIGENVALUES))

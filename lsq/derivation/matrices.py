"""The line in matrices, for the steps `matrix` and `descent`.

The prover has no moves for matrices, so tests/derivation/test_matrices.py checks all of this with SymPy.
"""

from typing import TypeAlias

from sympy import Inverse, MatAdd, MatMul, MatrixExpr, MatrixSymbol, Symbol, Transpose, ZeroMatrix, latex

from lsq.derivation.prover.symbols import n

Entries: TypeAlias = tuple[tuple[str, ...], ...]
"""A matrix by its rows, in the vocabulary of prover/symbols.py."""

X = MatrixSymbol("X", n, 2)
y, e, ehat = (MatrixSymbol(name, n, 1) for name in ("y", "e", "ehat"))
beta, best, following, gradient = (MatrixSymbol(name, 2, 1) for name in ("beta", "best", "following", "gradient"))
H = MatrixSymbol("H", 2, 2)
eta = Symbol("eta", positive=True)
largest, smallest = Symbol(r"\lambda_{\max}"), Symbol(r"\lambda_{\min}")

EQUATIONS: dict[str, tuple[MatrixExpr, MatrixExpr]] = {
    "residuals": (e, MatAdd(y, -X * beta)),
    "normal": (X.T * X * best, X.T * y),
    "solution": (best, MatMul(Inverse(X.T * X), X.T, y)),
    "best_residuals": (ehat, MatAdd(y, -X * best)),
    "difference": (X.T * ehat, MatAdd(X.T * y, -X.T * X * best)),
    "perpendicular": (X.T * ehat, ZeroMatrix(2, 1)),
    "nearest": (e.T * e, MatAdd(ehat.T * ehat, MatMul(Transpose(MatAdd(e, -ehat)), MatAdd(e, -ehat)))),
    "update": (following, MatAdd(beta, -eta * gradient)),
    "hessian": (H, 2 * X.T * X),
    "gradient": (gradient, MatMul(H, MatAdd(beta, -best))),
    "error": (MatAdd(following, -best), MatAdd(MatAdd(beta, -best), MatMul(-eta, H, MatAdd(beta, -best)))),
}

AT_THE_BOTTOM = (gradient, ZeroMatrix(2, 1))
RATE_BOUNDS = (0, eta, 2 / largest)
"""Between these the descent converges."""

ENTRIES: dict[MatrixExpr, Entries] = {
    beta: (("b1",), ("b2",)),
    best: (("h1",), ("h2",)),
    gradient: (("d(S, b1)",), ("d(S, b2)",)),
    X.T * X: (("n", "sum(X)"), ("sum(X)", "sum(X^2)")),
    X.T * y: (("sum(Y)",), ("sum(X*Y)",)),
    X.T * ehat: (("sum(ehat)",), ("sum(X*ehat)",)),
    H: (("2*n", "2*sum(X)"), ("2*sum(X)", "2*sum(X^2)")),
}

LARGEST_EIGENVALUE = "n + sum(X^2) + sqrt((sum(X^2) - n)^2 + 4*sum(X)^2)"
"""Of H."""
RATE_LIMIT = f"2/({LARGEST_EIGENVALUE})"
# By the determinant: the quadratic's other root would cancel to nothing when x is far from 0.
EIGENVALUE_RATIO = f"({LARGEST_EIGENVALUE})^2/(4*n*Sxx)"
CENTRED_EIGENVALUES = ("2*n", "2*Sxx")

LIVE = (
    *(entry for matrix, rows in ENTRIES.items() if matrix != H for row in rows for entry in row),
    *(LARGEST_EIGENVALUE, RATE_LIMIT, EIGENVALUE_RATIO, *CENTRED_EIGENVALUES, "S", "Smin", "S - Smin"),
)
"""The numbers that follow a drag. Those of H are not shown."""


def printed(expr: MatrixExpr, squares: str) -> str:
    """As LaTeX. `squares` is the notation's name for S."""
    names = {
        **{symbol: rf"\mathbf{{{symbol.name}}}" for symbol in (X, y, e, H)},
        ehat: r"\hat{\mathbf{e}}",
        beta: r"\boldsymbol{\beta}",
        best: r"\hat{\boldsymbol{\beta}}",
        following: r"\boldsymbol{\beta}_{\mathrm{new}}",
        gradient: rf"\nabla {squares}",
    }
    written: str = latex(expr, symbol_names=names, order="none", mat_symbol_style="bold")
    return written.replace("+ -", "-").replace("^{T}", r"^{\mathsf{T}}")

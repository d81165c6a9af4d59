"""Two optional steps for other courses. These are the lines that they recall; matrices.py has the rest."""

from lsq.derivation.prover.moves import Recall
from lsq.derivation.prover.step import Step

MATRIX_STEPS = (
    Step(
        "matrix",
        picture="projection",
        task="best",
        columns=("X^2", "X*Y"),
        moves=(
            Recall("sum(Y) = n*b1 + b2*sum(X)", "normal", source="first_normal", brace="rows"),
            Recall("sum(X*Y) = b1*sum(X) + b2*sum(X^2)", "normal", source="second_normal", brace="rows"),
        ),
    ),
    Step(
        "descent",
        picture="descent",
        task="diverge",
        whose="mine",
        columns=("e", "X*e"),
        moves=(
            Recall("d(S, b1) = -2*sum(Y - b1 - b2*X)", "derivative", source="by_intercept", brace="gradient"),
            Recall("d(S, b2) = -2*sum(X*(Y - b1 - b2*X))", "derivative", source="by_slope", brace="gradient"),
        ),
    ),
)

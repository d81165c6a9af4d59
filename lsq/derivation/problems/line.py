"""Find the straight line with the least sum of squares. line_steps.py and line_side_steps.py have the steps."""

from importlib import import_module

from lsq.core.expressions import parse
from lsq.derivation.problem import Problem, coefficient, derivative, normal_equation
from lsq.derivation.setting import DEVIATIONS, Setting, defined, least_squares

PROBLEM = Problem(
    "line",
    Setting(
        least_squares(parse("b1 + b2*X")) | defined(R2="r^2", g="b1 + b2*Xbar - Ybar", k="b2 - h2", H="4*n*Sxx"),
        unknowns=("b1", "b2"),
        reusable=DEVIATIONS | dict.fromkeys(("g", "k", "H"), ""),
    ),
    given=["S = sum((Y - b1 - b2 X)^2)"],
    goals=[
        derivative("b1", "d(S, b1) = -2 sum(Y - b1 - b2 X)"),
        derivative("b2", "d(S, b2) = -2 sum(X (Y - b1 - b2 X))"),
        normal_equation("b1", "sum(Y - b1 - b2 X) = 0"),
        normal_equation("b2", "sum(X (Y - b1 - b2 X)) = 0"),
        coefficient("b1", {"separate": "sum(Y) = n b1 + b2 sum(X)", "solve": "b1 = Ybar - b2 Xbar"}),
        coefficient(
            "b2",
            {
                "separate": "sum(X Y) = b1 sum(X) + b2 sum(X^2)",
                "eliminate": "sum(X Y) = (Ybar - b2 Xbar) n Xbar + b2 sum(X^2)",
                "gather": "b2 = (sum(X Y) - n Xbar Ybar)/(sum(X^2) - n Xbar^2)",
            },
        ),
    ],
    solution=lambda: import_module("lsq.derivation.problems.line_steps").MAIN_PATH,
    side_steps=lambda: import_module("lsq.derivation.problems.line_side_steps").SIDE_STEPS,
)

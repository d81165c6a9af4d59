"""The two derivatives, each set to 0, and the normal equations that they become."""

from lsq.algebra.moves import (
    AddUp,
    ChainRule,
    ConstantOut,
    DerivativeOfSum,
    Differentiate,
    Divide,
    Expand,
    Gap,
    MoveTerms,
    Multiply,
    SetToZero,
    SplitSum,
    SumOfConstant,
    TermByTerm,
)
from lsq.algebra.step import Step
from lsq.lesson.derivation import E

STEPS = (
    Step(
        "3",
        picture="balance",
        columns=("e",),
        gauges=True,
        moves=(
            Differentiate(f"d(S, b1) = d(sum({E}^2), b1)"),
            DerivativeOfSum(f"= sum(mark(d({E}^2, b1)))"),
            ChainRule(f"= sum(mark(2)*{E}*mark(d({E}, b1)))"),
            TermByTerm(
                f"= sum(2*{E}*mark(0 - 1 - 0))",
                by="b1",
                gaps=[
                    Gap(
                        "inner_intercept",
                        "0 - 1 - 0",
                        {"0 + 1 - 0": "lost_minus", "0 - 1 - X": "other_unknown", "0 - b1 - 0": "not_differentiated"},
                    )
                ],
            ),
            Multiply(f"= sum(mark(-2)*{E})"),
            ConstantOut(
                f"= mark(-2)*sum({E})", numbers="d(S, b1) = -2*terms(val(e)) = val(d(S, b1))", gist="gist_intercept"
            ),
            SetToZero(f"-2*sum({E}) = mark(0)", headline=True, name="first_condition"),
            AddUp(
                "2*n*b1 + 2*b2*sum(X) - 2*sum(Y) = 0",
                "condition",
                numbers="val(2*n)*b1 + val(2*sum(X))*b2 - val(2*sum(Y)) = 0",
            ),
        ),
    ),
    Step(
        "4",
        picture="torque",
        columns=("e", "X*e"),
        gauges=True,
        moves=(
            Differentiate(f"d(S, b2) = d(sum({E}^2), b2)"),
            DerivativeOfSum(f"= sum(mark(d({E}^2, b2)))"),
            ChainRule(f"= sum(mark(2)*{E}*mark(d({E}, b2)))"),
            TermByTerm(
                f"= sum(2*{E}*mark(0 - 0 - X))",
                by="b2",
                gaps=[
                    Gap(
                        "slope_inside",
                        "0 - 0 - X",
                        {"0 - 0 + X": "lost_minus", "0 - 0 - 1": "lost_x", "0 - 0 - b2": "by_x"},
                    )
                ],
            ),
            Multiply(
                f"= sum(mark(-2*X)*{E})",
                gaps=[Gap("outer_factors", "-2*X", {"2*X": "lost_minus", "-X": "lost_two", "-2": "lost_x"})],
            ),
            ConstantOut(
                f"= mark(-2)*sum(X*{E})",
                numbers="d(S, b2) = -2*terms(val(X)*val(e)) = val(d(S, b2))",
                gist="gist_slope",
            ),
            SetToZero(f"-2*sum(X*{E}) = mark(0)", headline=True, name="second_condition"),
            AddUp(
                "2*b1*sum(X) + 2*b2*sum(X^2) - 2*sum(X*Y) = 0",
                "condition",
                numbers="val(2*sum(X))*b1 + val(2*sum(X^2))*b2 - val(2*sum(X*Y)) = 0",
            ),
        ),
    ),
    Step(
        "5",
        picture="sums",
        columns=("X^2", "X*Y"),
        gauges=True,
        prints_table=True,
        moves=(
            Divide(f"sum({E}) = 0", "first_condition", by="-2", source="first_condition"),
            SplitSum("mark(sum(Y)) - mark(sum(b1)) - mark(sum(b2*X)) = 0"),
            SumOfConstant(
                "sum(Y) - mark(n*b1) - sum(b2*X) = 0",
                gaps=[Gap("added_intercepts", "n*b1", {"b1": "lost_n", "n": "lost_constant", "b1*sum(X)": "stray_x"})],
            ),
            ConstantOut("sum(Y) - n*b1 - mark(b2)*sum(X) = 0"),
            MoveTerms(
                "sum(Y) = mark(n*b1 + b2*sum(X))",
                numbers="val(sum(Y)) = val(n)*b1 + val(sum(X))*b2",
                gist="gist_normal1",
                name="first_normal",
            ),
            Divide(f"sum(X*{E}) = 0", "second_condition", by="-2", source="second_condition"),
            Expand(
                "sum(mark(X*Y - b1*X - b2*X^2)) = 0",
                gaps=[
                    Gap(
                        "times_x",
                        "X*Y - b1*X - b2*X^2",
                        {
                            "X*Y + b1*X - b2*X^2": "lost_minus",
                            "X*Y - b1 - b2*X^2": "not_every_term",
                            "X*Y - b1*X - b2*X": "not_every_term",
                        },
                    )
                ],
            ),
            SplitSum(
                "mark(sum(X*Y)) - mark(sum(b1*X)) - mark(sum(b2*X^2)) = 0",
                gaps=[
                    Gap(
                        "products",
                        "sum(X*Y)",
                        {"sum(X)*sum(Y)": "product_of_sums", "sum(Y)": "lost_x", "n*Xbar*Ybar": "product_of_means"},
                    ),
                    Gap(
                        "added_squares",
                        "sum(b2*X^2)",
                        {"b2*sum(X)^2": "square_of_sum", "sum(b2*X)": "lost_x", "n*b2*Xbar^2": "square_of_mean"},
                    ),
                ],
            ),
            ConstantOut("sum(X*Y) - mark(b1)*sum(X) - mark(b2)*sum(X^2) = 0"),
            MoveTerms(
                "sum(X*Y) = mark(b1*sum(X) + b2*sum(X^2))",
                numbers="val(sum(X*Y)) = val(sum(X))*b1 + val(sum(X^2))*b2",
                gist="gist_normal2",
                name="second_normal",
            ),
        ),
    ),
)

"""The straight line's worked solution. prover/symbols.py has the vocabulary, and prover/moves.py the kinds of move."""

from lsq.derivation.prover.moves import (
    AddUp,
    ChainRule,
    Collect,
    ConstantOut,
    Define,
    DerivativeOfSum,
    Differentiate,
    Divide,
    Expand,
    Factor,
    Gap,
    MoveTerms,
    Multiply,
    PutHats,
    Recall,
    ScaleFraction,
    SetToZero,
    ShownLater,
    SpareGap,
    SplitSum,
    SquareOut,
    Substitute,
    SumOfConstant,
    TermByTerm,
    UseMean,
    WriteOut,
)
from lsq.derivation.prover.step import Step

E = "(Y - b1 - b2*X)"
"""The residual from any line."""
DX, DY = "(X - Xbar)", "(Y - Ybar)"
"""The deviations from the means."""
_HEIGHT = "(Y - b2*X)"
"""What is left of the residual without the intercept."""
_LOST_TWO = {"1": "lost_two", "-2": "lost_minus"}
_LOST_FACTORS = {"2": "lost_minus", "-1": "lost_two"}
_NOT_FLAT = {"1": "not_flat", "S": "not_flat"}


MAIN_PATH = (
    # Why anyone wants a line, the Σ that speaks of all the points at once, and what is to be made small.
    Step(
        "why",
        picture="guess",
        task="ends",
        whose="mine",
        moves=(
            Define(
                "Yhat = b1 + b2*X",
                "model",
                numbers="Yhat = val(b1) + val(b2)*X",
                introduces=["X", "Y", "b1", "b2", "Yhat"],
                name="model",
            ),
        ),
    ),
    Step(
        "symbols",
        picture="numbered",
        task="highest",
        columns=("X + Y",),
        moves=(
            WriteOut(
                "sum(Y) = terms(Y)", numbers="sum(Y) = terms(val(Y)) = val(sum(Y))", introduces=["n"], limits=True
            ),
            SplitSum(
                "sum(X + Y) = mark(sum(X) + sum(Y))",
                numbers="sum(X + Y) = val(sum(X)) + val(sum(Y)) = val(sum(X + Y))",
                gist="gist_rule_split",
                gaps=[
                    SpareGap("rule_split", "sum(X) + sum(Y)", {"sum(X) + Y": "lost_sum", "n*(X + Y)": "not_constant"})
                ],
            ),
            ConstantOut(
                "sum(b2*X) = mark(b2*sum(X))",
                numbers="sum(b2*X) = val(sum(X))*b2",
                gist="gist_rule_factor",
                gaps=[Gap("rule_factor", "b2*sum(X)", {"b2*X": "lost_sum", "n*b2*X": "not_constant"})],
            ),
            SumOfConstant(
                "sum(b1) = mark(n*b1)",
                numbers="sum(b1) = val(n)*b1",
                gist="gist_rule_constant",
                gaps=[Gap("rule_constant", "n*b1", {"b1": "lost_n", "n": "lost_constant"})],
            ),
        ),
    ),
    Step(
        "1",
        picture="arrows",
        task="below",
        whose="mine",
        columns=("Yhat", "e"),
        prints_table=True,
        moves=(
            Recall("Yhat = b1 + b2*X", "model", source="model", numbers="Yhat = val(b1) + val(b2)*X"),
            Define(
                "e = mark(Y - Yhat)",
                "residual",
                headline=True,
                gaps=[SpareGap("residual", "Y - Yhat", {"Yhat - Y": "reversed", "Y + Yhat": "lost_minus"})],
            ),
            Substitute("= Y - mark(b1 + b2*X)", "model", using=["Yhat"]),
            Expand(
                "= Y + mark(-b1 - b2*X)",
                "minus",
                numbers="e = Y - val(b1) - val(b2)*X",
                gist="gist_residual",
                name="residual",
                gaps=[Gap("minus_bracket", "-b1 - b2*X", {"-b1 + b2*X": "lost_minus", "-b1 - b2": "lost_x"})],
            ),
        ),
    ),
    Step(
        "2",
        picture="squared",
        task="shrink",
        whose="mine",
        columns=("e", "e^2"),
        moves=(
            Substitute(
                f"sum(e) = sum({E})", "signs_cancel", using=["residual"], numbers="sum(e) = terms(val(e)) = val(sum(e))"
            ),
            Define(
                "S = mark(sum(e^2))",
                "squares",
                numbers="S = terms(val(e)^2) = val(S)",
                limits=True,
                gaps=[Gap("criterion", "sum(e^2)", {"sum(e)^2": "added_first", "sum(e)": "not_squared"})],
            ),
            Substitute(
                "= sum(mark(Y - b1 - b2*X)^2)",
                "residual",
                using=["residual"],
                headline=True,
                name="squares",
                gaps=[
                    SpareGap("in_square", "Y - b1 - b2*X", {"Y - b1 + b2*X": "lost_minus", "b1 + b2*X": "not_residual"})
                ],
            ),
        ),
    ),
    # The two derivatives, each set to 0, and the normal equations that they become.
    Step(
        "3",
        picture="balance",
        task="flat_intercept",
        whose="mine",
        gauges=True,
        moves=(
            Recall(
                f"S = sum({E}^2)",
                "squares",
                source="squares",
                numbers=f"S = val(n)*b1^2 - val(2*sum({_HEIGHT}))*b1 + val(sum({_HEIGHT}^2))",
                gist="gist_parabola",
            ),
            SquareOut(f"= sum(mark(b1^2 - 2*b1*{_HEIGHT} + {_HEIGHT}^2))", aside=True),
            AddUp(
                f"= mark(n*b1^2) - 2*b1*sum({_HEIGHT}) + sum({_HEIGHT}^2)",
                aside=True,
                gaps=[SpareGap("parabola", "n*b1^2", {"b1^2": "lost_n", "n^2*b1^2": "n_twice"})],
            ),
            Differentiate(
                f"ordinary(S, b1) = mark(2*n*b1) - 2*sum({_HEIGHT})",
                "parabola",
                aside=True,
                gaps=[SpareGap("parabola_tangent", "2*n*b1", {"n*b1": "lost_two", "2*n*b1^2": "power_kept"})],
            ),
            Differentiate(f"d(S, b1) = d(sum({E}^2), b1)"),
            DerivativeOfSum(f"= sum(mark(d({E}^2, b1)))"),
            ChainRule(
                f"= sum(mark(2)*{E}*mark(d({E}, b1)))",
                headline=True,
                gist="gist_chain_intercept",
                introduces=["d(S, b1)"],
                gaps=[Gap("chain_intercept", "2", _LOST_TWO)],
            ),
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
                f"= mark(-2)*sum({E})",
                numbers="d(S, b1) = -2*terms(val(e)) = val(d(S, b1))",
                gist="gist_intercept",
                name="by_intercept",
                gaps=[SpareGap("derivative_intercept", "-2", _LOST_FACTORS)],
            ),
            SetToZero(
                f"-2*sum({E}) = mark(0)",
                headline=True,
                name="first_condition",
                gaps=[SpareGap("flat_intercept", "0", _NOT_FLAT)],
            ),
        ),
    ),
    Step(
        "4",
        picture="torque",
        task="flat_slope",
        whose="mine",
        gauges=True,
        moves=(
            Differentiate(f"d(S, b2) = d(sum({E}^2), b2)"),
            DerivativeOfSum(f"= sum(mark(d({E}^2, b2)))"),
            ChainRule(
                f"= sum(mark(2)*{E}*mark(d({E}, b2)))",
                headline=True,
                gist="gist_chain_slope",
                gaps=[SpareGap("chain_slope", "2", _LOST_TWO)],
            ),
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
                gaps=[SpareGap("outer_factors", "-2*X", {"2*X": "lost_minus", "-X": "lost_two", "-2": "lost_x"})],
            ),
            ConstantOut(
                f"= mark(-2)*sum(X*{E})",
                numbers="d(S, b2) = -2*terms(val(X)*val(e)) = val(d(S, b2))",
                gist="gist_slope",
                name="by_slope",
                gaps=[SpareGap("derivative_slope", "-2", _LOST_FACTORS)],
            ),
            SetToZero(
                f"-2*sum(X*{E}) = mark(0)",
                headline=True,
                name="second_condition",
                gaps=[SpareGap("flat_slope", "0", _NOT_FLAT)],
            ),
        ),
    ),
    Step(
        "5",
        picture="sums",
        task="best",
        columns=("X^2", "X*Y"),
        gauges=True,
        prints_table=True,
        moves=(
            Divide(f"sum({E}) = 0", "first_condition", by="-2", source="first_condition", brace="conditions"),
            SplitSum(
                "mark(sum(Y)) - mark(sum(b1)) - mark(sum(b2*X)) = 0",
                brace="split",
                gaps=[SpareGap("each_term", "sum(b1)", {"b1": "lost_sum", "sum(b1*X)": "stray_x"})],
            ),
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
                brace="normal",
                gaps=[
                    SpareGap(
                        "normal_first",
                        "n*b1 + b2*sum(X)",
                        {"b1 + b2*sum(X)": "lost_n", "n*b1 - b2*sum(X)": "lost_minus"},
                    )
                ],
            ),
            Divide(
                f"sum(mark(X)*{E}) = 0",
                "second_condition",
                by="-2",
                source="second_condition",
                brace="conditions",
                gaps=[SpareGap("second_condition", "X", {"X^2": "stray_square", "1": "lost_x"})],
            ),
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
                brace="split",
                gaps=[
                    SpareGap(
                        "products",
                        "sum(X*Y)",
                        {"sum(X)*sum(Y)": "product_of_sums", "sum(Y)": "lost_x", "n*Xbar*Ybar": "product_of_means"},
                    ),
                    SpareGap(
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
                brace="normal",
                gaps=[
                    Gap(
                        "normal_second",
                        "b1*sum(X) + b2*sum(X^2)",
                        {"b1*sum(X) + b2*sum(X)^2": "square_of_sum", "n*b1 + b2*sum(X^2)": "lost_x"},
                    )
                ],
            ),
        ),
    ),
    # Solve the normal equations, and write the solution in its usual forms.
    Step(
        "6",
        picture="pinned",
        task="through_mean",
        moves=(
            PutHats(
                "sum(Y) = n*mark(h1) + mark(h2)*sum(X)",
                "first",
                source="first_normal",
                headline=True,
                introduces=["h1", "h2"],
            ),
            Divide("sum(Y)/mark(n) = h1 + h2*(sum(X)/mark(n))", "first_normal", by="n"),
            UseMean(
                "mark(Ybar) = h1 + h2*mark(Xbar)",
                numbers="val(Ybar) = h1 + val(Xbar)*h2",
                gist="gist_means",
                introduces=["Xbar = sum(X)/n", "Ybar = sum(Y)/n"],
                gaps=[
                    SpareGap(
                        "mean_y", "Ybar", {"n*Ybar": "not_divided", "Ybar/n": "divided_twice", "sum(Y)": "not_divided"}
                    )
                ],
            ),
            MoveTerms(
                "h1 = Ybar + mark(-h2*Xbar)",
                "intercept",
                numbers="h1 = val(Ybar) - val(Xbar)*h2",
                name="intercept",
                gaps=[Gap("intercept", "-h2*Xbar", {"h2*Xbar": "sign", "-h2": "lost_factor"})],
            ),
            UseMean(
                "sum(X) = mark(n*Xbar)",
                "for_later",
                aside=True,
                gaps=[SpareGap("n_means", "n*Xbar", {"Xbar": "mean_for_sum", "Xbar/n": "mean_for_sum"})],
            ),
            UseMean("sum(Y) = mark(n*Ybar)", "likewise", aside=True),
        ),
    ),
    Step(
        "7",
        picture="pivot",
        task="best",
        moves=(
            PutHats("sum(X*Y) = mark(h1)*sum(X) + mark(h2)*sum(X^2)", "second", source="second_normal", headline=True),
            UseMean(
                "sum(X*Y) = h1*mark(n*Xbar) + h2*sum(X^2)",
                "times_n",
                gaps=[
                    SpareGap(
                        "total_x",
                        "n*Xbar",
                        {"Xbar": "mean_for_sum", "Xbar/n": "mean_for_sum", "n*Xbar^2": "stray_square"},
                    )
                ],
            ),
            Substitute(
                "sum(X*Y) = mark(Ybar - h2*Xbar)*n*Xbar + h2*sum(X^2)",
                "intercept",
                using=["intercept"],
                numbers="val(sum(X*Y)) = (val(Ybar) - val(Xbar)*h2)*val(n*Xbar) + val(sum(X^2))*h2",
                gist="gist_eliminate",
                gaps=[Gap("put_intercept", "Ybar - h2*Xbar", {"Ybar + h2*Xbar": "sign", "Xbar - h2*Ybar": "x_on_y"})],
            ),
            Expand(
                "sum(X*Y) = mark(n*Xbar*Ybar - h2*n*Xbar^2) + h2*sum(X^2)",
                gaps=[
                    Gap(
                        "eliminated",
                        "n*Xbar*Ybar - h2*n*Xbar^2",
                        {
                            "n*Xbar*Ybar + h2*n*Xbar^2": "lost_minus",
                            "n*Xbar*Ybar - h2*Xbar": "not_every_term",
                            "Ybar - h2*n*Xbar^2": "not_every_term",
                        },
                    )
                ],
            ),
            MoveTerms("sum(X*Y) + mark(-n*Xbar*Ybar) = h2*sum(X^2) - h2*n*Xbar^2"),
            Factor(
                "h2*mark(sum(X^2) - n*Xbar^2) = sum(X*Y) - n*Xbar*Ybar",
                "slope",
                numbers="(val(sum(X^2)) - val(n*Xbar^2))*h2 = val(sum(X*Y)) - val(n*Xbar*Ybar)",
                gist="gist_gather",
                gaps=[
                    Gap(
                        "gathered",
                        "sum(X^2) - n*Xbar^2",
                        {"sum(X^2) + n*Xbar^2": "lost_minus", "sum(X^2) - Xbar^2": "lost_factor"},
                    )
                ],
            ),
            Divide(
                "h2 = (sum(X*Y) - n*Xbar*Ybar)/mark(sum(X^2) - n*Xbar^2)",
                "bracket",
                by="sum(X^2) - n*Xbar^2",
                numbers="h2 = (val(sum(X*Y)) - val(n*Xbar*Ybar))/(val(sum(X^2)) - val(n*Xbar^2)) = val(h2)",
                name="slope",
                gaps=[
                    SpareGap(
                        "divisor",
                        "sum(X^2) - n*Xbar^2",
                        {"sum(X^2)": "part_of_bracket", "sum(X)^2 - n*Xbar^2": "square_of_sum"},
                    )
                ],
            ),
        ),
    ),
    Step(
        "8",
        picture="rectangles",
        task="largest_rectangle",
        prints_table=True,
        columns=(DX, DY, f"{DX}^2", f"{DX}*{DY}"),
        moves=(
            Expand(f"sum({DX}*{DY}) = sum(mark(X*Y - Ybar*X - Xbar*Y + Xbar*Ybar))", "deviations"),
            SplitSum("= mark(sum(X*Y)) - mark(sum(Ybar*X)) - mark(sum(Xbar*Y)) + mark(sum(Xbar*Ybar))"),
            ConstantOut("= sum(X*Y) - mark(Ybar)*sum(X) - mark(Xbar)*sum(Y) + sum(Xbar*Ybar)"),
            SumOfConstant(
                "= sum(X*Y) - Ybar*sum(X) - Xbar*sum(Y) + mark(n*Xbar*Ybar)",
                gaps=[
                    Gap(
                        "added_means",
                        "n*Xbar*Ybar",
                        {"Xbar*Ybar": "lost_n", "sum(X*Y)": "product_of_means", "n^2*Xbar*Ybar": "n_twice"},
                    )
                ],
            ),
            UseMean("= sum(X*Y) - mark(n*Xbar*Ybar) - mark(n*Xbar*Ybar) + n*Xbar*Ybar", "times_n"),
            Collect(
                "= sum(X*Y) - mark(n*Xbar*Ybar)",
                "numerator",
                name="numerator",
                gist="gist_numerator",
                numbers="Sxy = val(sum(X*Y)) - val(n*Xbar*Ybar) = val(Sxy)",
                introduces=["Sxy"],
                gaps=[
                    SpareGap("numerator", "n*Xbar*Ybar", {"2*n*Xbar*Ybar": "miscounted", "Xbar*Ybar": "lost_factor"})
                ],
            ),
            Expand(f"sum({DX}^2) = sum(mark(X^2 - 2*Xbar*X + Xbar^2))", "square"),
            SplitSum("= mark(sum(X^2)) - mark(sum(2*Xbar*X)) + mark(sum(Xbar^2))"),
            ConstantOut("= sum(X^2) - mark(2*Xbar)*sum(X) + sum(Xbar^2)"),
            SumOfConstant("= sum(X^2) - 2*Xbar*sum(X) + mark(n*Xbar^2)"),
            UseMean("= sum(X^2) - mark(2*n*Xbar^2) + n*Xbar^2", "times_n"),
            Collect(
                "= sum(X^2) - mark(n*Xbar^2)",
                "denominator",
                name="denominator",
                gist="gist_denominator",
                numbers="Sxx = val(sum(X^2)) - val(n*Xbar^2) = val(Sxx)",
                introduces=["Sxx"],
                gaps=[SpareGap("denominator", "n*Xbar^2", {"2*n*Xbar^2": "miscounted", "Xbar^2": "lost_factor"})],
            ),
            Substitute(
                f"h2 = sum({DX}*{DY})/mark(sum({DX}^2))",
                "deviations",
                source="slope",
                using=["numerator", "denominator"],
                numbers="h2 = val(Sxy)/val(Sxx) = val(h2)",
                name="slope_in_deviations",
                gaps=[Gap("centred", f"sum({DX}^2)", {"sum(X^2)": "not_centred", f"sum({DY}^2)": "x_on_y"})],
            ),
            Substitute("= mark(Sxy)/mark(Sxx)", "short_names", using=["Sxy", "Sxx"], name="slope_in_short"),
            ScaleFraction("= (Sxy/mark(n))/(Sxx/mark(n))", "n", by="n"),
            Substitute(
                "= mark(covXY)/mark(sx^2)",
                "variances",
                using=["covXY", "sx"],
                numbers="h2 = val(covXY)/val(sx^2) = val(h2)",
                gist="gist_variances",
                introduces=["covXY = Sxy/n", "sx^2 = Sxx/n"],
                gaps=[
                    SpareGap(
                        "variance_x", "sx^2", {"sum(X^2)/n": "not_centred", "sx": "root_for_variance", "sy^2": "x_on_y"}
                    )
                ],
            ),
            ScaleFraction("= (covXY/(sx*mark(sy)))*(mark(sy)/sx)", "sy", by="sy"),
            Substitute(
                "= mark(r)*mark(sy/sx)",
                "r",
                using=["r"],
                numbers="h2 = val(r)*(val(sy)/val(sx)) = val(h2)",
                gist="gist_r",
                name="slope_with_r",
                introduces=[f"sy^2 = sum({DY}^2)/n", "r = covXY/(sx*sy)"],
                gaps=[SpareGap("scales", "sy/sx", {"sx/sy": "x_on_y", "sy": "lost_factor"})],
            ),
        ),
    ),
    Step(
        "9",
        picture="standard",
        task="moved",
        whose="best",
        moves=(
            Recall(
                "h1 = Ybar - h2*Xbar",
                "intercept",
                source="intercept",
                numbers="h1 = val(Ybar) - val(h2)*val(Xbar) = val(h1)",
            ),
            Define(
                "yfit = mark(h1 + h2*x)",
                "fitted_line",
                numbers="yfit = val(h1) + val(h2)*x",
                introduces=["x"],
                name="fitted_line",
                gaps=[SpareGap("fitted_line", "h1 + h2*x", {"h2 + h1*x": "swapped", "h1 + h2": "lost_factor"})],
            ),
            Substitute("= mark(Ybar - h2*Xbar) + h2*x", "intercept", using=["intercept"]),
            Factor(
                "= Ybar + mark(h2*(x - Xbar))",
                "slope",
                numbers="yfit = val(Ybar) + val(h2)*(x - val(Xbar))",
                gist="gist_through_mean",
                gaps=[
                    Gap("from_mean", "h2*(x - Xbar)", {"h2*(x + Xbar)": "lost_minus", "h2*x - Xbar": "not_every_term"})
                ],
            ),
            MoveTerms("yfit + mark(-Ybar) = h2*(x - Xbar)", "mean_y"),
            Substitute("= mark(r*(sy/sx))*(x - Xbar)", "slope", using=["slope_with_r"]),
            Divide(
                "(yfit - Ybar)/mark(sy) = mark(r)*((x - Xbar)/sx)",
                "sy",
                by="sy",
                numbers="(yfit - val(Ybar))/val(sy) = val(r)*((x - val(Xbar))/val(sx))",
                gist="gist_standard",
                gaps=[SpareGap("in_standard_units", "r", {"r^2": "stray_square", "1": "lost_factor"})],
            ),
        ),
    ),
    Step(
        "summary",
        picture="fit",
        task="moved",
        moves=(
            Recall(f"S = sum({E}^2)", "aim", source="squares", headline=True, limits=True),
            SetToZero(
                f"d(S, b1) = mark(-2)*sum({E}) = 0",
                source="by_intercept",
                brace="exam_conditions",
                gaps=[SpareGap("exam_intercept_derivative", "-2", {"2": "lost_minus", "-1": "lost_two"})],
            ),
            SetToZero(
                f"d(S, b2) = -2*sum(mark(X)*{E}) = 0",
                source="by_slope",
                brace="exam_conditions",
                gaps=[SpareGap("exam_slope_derivative", "X", {"1": "lost_x", "b2": "by_x"})],
            ),
            Recall(
                "sum(Y) = mark(n*b1) + b2*sum(X)",
                "normal",
                source="first_normal",
                brace="exam_normal",
                numbers="val(sum(Y)) = val(n)*b1 + val(sum(X))*b2",
                gaps=[SpareGap("exam_first_normal", "n*b1", {"b1": "lost_n", "b1*sum(X)": "stray_x"})],
            ),
            Recall(
                "sum(X*Y) = b1*sum(X) + b2*mark(sum(X^2))",
                "normal",
                source="second_normal",
                brace="exam_normal",
                numbers="val(sum(X*Y)) = val(sum(X))*b1 + val(sum(X^2))*b2",
                gaps=[SpareGap("exam_second_normal", "sum(X^2)", {"sum(X)^2": "square_of_sum", "sum(X)": "lost_x"})],
            ),
            Recall(
                "h1 = mark(Ybar - h2*Xbar)",
                "intercept_from_first",
                source="intercept",
                numbers="h1 = val(Ybar) - val(h2)*val(Xbar) = val(h1)",
                gaps=[
                    SpareGap("exam_intercept", "Ybar - h2*Xbar", {"Ybar + h2*Xbar": "sign", "Xbar - h2*Ybar": "x_on_y"})
                ],
            ),
            Substitute(
                "h2 = (sum(X*Y) - n*Xbar*Ybar)/(sum(X^2) - n*Xbar^2) = Sxy/mark(Sxx)",
                "slope_from_second",
                source="slope",
                using=["Sxy", "Sxx", "numerator", "denominator"],
                numbers="h2 = val(Sxy)/val(Sxx) = val(h2)",
                gaps=[SpareGap("exam_slope", "Sxx", {"sum(X^2)": "not_centred", "Sxx^2": "stray_square"})],
            ),
            ShownLater(
                "S = n*(b1 + b2*Xbar - Ybar)^2 + mark(Sxx)*(b2 - h2)^2 + Smin",
                "minimum",
                aside=True,
                gaps=[SpareGap("exam_minimum", "Sxx", {"sum(X^2)": "not_centred", "1": "lost_factor"})],
            ),
        ),
    ),
)

"""Solve the normal equations, and write the solution in its usual forms."""

from lsq.algebra.moves import (
    Collect,
    ConstantOut,
    Define,
    Divide,
    Expand,
    Factor,
    Gap,
    MoveTerms,
    PutHats,
    Recall,
    ScaleFraction,
    SplitSum,
    Substitute,
    SumOfConstant,
    UseMean,
)
from lsq.algebra.step import Step
from lsq.lesson.derivation import DX, DY

STEPS = (
    Step(
        "6",
        picture="pinned",
        moves=(
            PutHats("sum(Y) = n*mark(h1) + mark(h2)*sum(X)", "first", source="first_normal"),
            Divide(
                "sum(Y)/mark(n) = h1 + h2*(sum(X)/mark(n))",
                "first_normal",
                by="n",
                numbers="val(sum(Y))/val(n) = h1 + (val(sum(X))/val(n))*h2",
            ),
            UseMean(
                "mark(Ybar) = h1 + h2*mark(Xbar)",
                gaps=[
                    Gap("mean_y", "Ybar", {"n*Ybar": "not_divided", "Ybar/n": "divided_twice", "sum(Y)": "not_divided"})
                ],
            ),
            MoveTerms(
                "h1 = Ybar + mark(-h2*Xbar)", "intercept", numbers="h1 = val(Ybar) - val(Xbar)*h2", name="intercept"
            ),
        ),
    ),
    Step(
        "7",
        picture="pivot",
        columns=("X^2", "X*Y"),
        moves=(
            PutHats("sum(X*Y) = mark(h1)*sum(X) + mark(h2)*sum(X^2)", "second", source="second_normal"),
            UseMean(
                "sum(X*Y) = h1*mark(n*Xbar) + h2*sum(X^2)",
                "times_n",
                gaps=[
                    Gap(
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
                "mark(h2)*(sum(X^2) - n*Xbar^2) = sum(X*Y) - n*Xbar*Ybar",
                "slope",
                numbers="(val(sum(X^2)) - val(n*Xbar^2))*h2 = val(sum(X*Y)) - val(n*Xbar*Ybar)",
            ),
            Divide(
                "h2 = (sum(X*Y) - n*Xbar*Ybar)/mark(sum(X^2) - n*Xbar^2)",
                "bracket",
                by="sum(X^2) - n*Xbar^2",
                numbers="h2 = (val(sum(X*Y)) - val(n*Xbar*Ybar))/(val(sum(X^2)) - val(n*Xbar^2)) = val(h2)",
                name="slope",
            ),
        ),
    ),
    Step(
        "8",
        picture="rectangles",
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
            Collect("= sum(X*Y) - mark(n*Xbar*Ybar)", "numerator", name="numerator"),
            Expand(f"sum({DX}^2) = sum(mark(X^2 - 2*Xbar*X + Xbar^2))", "square"),
            SplitSum("= mark(sum(X^2)) - mark(sum(2*Xbar*X)) + mark(sum(Xbar^2))"),
            ConstantOut("= sum(X^2) - mark(2*Xbar)*sum(X) + sum(Xbar^2)"),
            SumOfConstant("= sum(X^2) - 2*Xbar*sum(X) + mark(n*Xbar^2)"),
            UseMean("= sum(X^2) - mark(2*n*Xbar^2) + n*Xbar^2", "times_n"),
            Collect("= sum(X^2) - mark(n*Xbar^2)", "denominator", name="denominator"),
            Substitute(
                f"h2 = sum({DX}*{DY})/sum({DX}^2)",
                "deviations",
                source="slope",
                using=["numerator", "denominator"],
                numbers="h2 = val(Sxy)/val(Sxx) = val(h2)",
                name="slope_in_deviations",
            ),
            Substitute("= mark(Sxy)/mark(Sxx)", "short_names", using=["Sxy", "Sxx"], name="slope_in_short"),
            ScaleFraction("= (Sxy/mark(n))/(Sxx/mark(n))", "n", by="n"),
            Substitute(
                "= mark(covXY)/mark(sx^2)",
                "variances",
                using=["covXY", "sx"],
                numbers="h2 = val(covXY)/val(sx^2) = val(h2)",
                gaps=[
                    Gap(
                        "variance_x", "sx^2", {"sum(X^2)/n": "not_centred", "sx": "root_for_variance", "sy^2": "x_on_y"}
                    )
                ],
            ),
            ScaleFraction("= (covXY/(sx*mark(sy)))*(mark(sy)/sx)", "sy", by="sy"),
            Substitute(
                "= mark(r)*(sy/sx)",
                "r",
                using=["r"],
                numbers="h2 = val(r)*(val(sy)/val(sx)) = val(h2)",
                gist="gist_r",
                name="slope_with_r",
            ),
        ),
    ),
    Step(
        "9",
        picture="standard",
        columns=("ehat", "ehat^2"),
        moves=(
            Recall(
                "h1 = Ybar - h2*Xbar",
                "intercept",
                source="intercept",
                numbers="h1 = val(Ybar) - val(h2)*val(Xbar) = val(h1)",
            ),
            Define("yfit = h1 + h2*x", "fitted_line", numbers="yfit = val(h1) + val(h2)*x"),
            Substitute("= mark(Ybar - h2*Xbar) + h2*x", "intercept", using=["intercept"]),
            Factor(
                "= Ybar + mark(h2*(x - Xbar))",
                "slope",
                numbers="yfit = val(Ybar) + val(h2)*(x - val(Xbar))",
                gist="gist_through_mean",
            ),
            MoveTerms("yfit + mark(-Ybar) = h2*(x - Xbar)", "mean_y"),
            Substitute("= mark(r*(sy/sx))*(x - Xbar)", "slope", using=["slope_with_r"]),
            Divide(
                "(yfit - Ybar)/mark(sy) = r*((x - Xbar)/sx)",
                "sy",
                by="sy",
                numbers="(yfit - val(Ybar))/val(sy) = val(r)*((x - val(Xbar))/val(sx))",
            ),
            Define("Smin = sum(ehat^2)", "least", numbers="Smin = terms(val(ehat)^2) = val(Smin)"),
        ),
    ),
)

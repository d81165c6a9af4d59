"""The straight line's optional steps, which follow the summary."""

from lsq.derivation.problems.line_steps import DX, DY
from lsq.derivation.prover.moves import (
    Combine,
    CurvesUp,
    Define,
    Differentiate,
    Expand,
    Factor,
    Gap,
    SplitSum,
    Substitute,
)
from lsq.derivation.prover.step import Step

SIDE_STEPS = (
    Step(
        "r2",
        picture="explained",
        task="moved",
        whose="best",
        columns=(f"{DY}^2", "ehat^2"),
        moves=(
            Combine(
                f"Y - Ybar = h2*{DX} + ehat",
                "deviation_in_parts",
                using=["ehat", "intercept"],
                name="deviation_in_parts",
                headline=True,
            ),
            Substitute(f"Syy = sum((h2*{DX} + ehat)^2)", "into_squares", using=["Syy", "deviation_in_parts"]),
            Expand(f"= sum(mark(h2^2*{DX}^2 + 2*h2*{DX}*ehat + ehat^2))", "square"),
            Combine(f"= mark(h2^2*Sxx) + 2*h2*sum({DX}*ehat) + mark(Smin)", "sums_of_squares", using=["Sxx", "Smin"]),
            Substitute(
                "= mark(h2^2*Sxx) + Smin",
                "cross_term",
                using=["products_cancel"],
                numbers="Syy = val(h2^2*Sxx) + val(Smin) = val(Syy)",
                gist="gist_split",
                name="spread_in_parts",
                introduces=[f"Syy = sum({DY}^2)"],
                gaps=[Gap("explained", "h2^2*Sxx", {"h2*Sxx": "not_squared", "h2^2": "lost_factor"})],
            ),
            Define(
                "R2 = 1 - mark(Smin/Syy)",
                "r_squared",
                gaps=[Gap("left_over", "Smin/Syy", {"Syy/Smin": "upside_down", "Smin/Sxx": "x_on_y"})],
                numbers="R2 = 1 - val(Smin)/val(Syy) = val(R2)",
            ),
            Combine("= mark(h2^2*Sxx)/Syy", "one_denominator", using=["spread_in_parts"]),
            Substitute("= mark(Sxy^2)/(Sxx*Syy)", "slope", using=["slope_in_short"]),
            Substitute(
                "= mark(r^2)",
                "r",
                using=["r", "covXY", "sx", "sy"],
                numbers="R2 = val(r)^2 = val(R2)",
                gist="gist_r2",
                gaps=[Gap("r_squared", "r^2", {"r": "not_squared", "1/r^2": "upside_down"})],
            ),
        ),
    ),
    Step(
        "likelihood",
        picture="squared",
        task="best",
        whose="mine",
        columns=("e", "e^2"),
        moves=(
            Define(
                "density = (1/(sqrt(2*pi)*sigma))*exp(-e^2/(2*sigma^2))", "density", headline=True, introduces=["sigma"]
            ),
            Define("-lnL = sum(-ln(density))", "likelihood", headline=True),
            Combine("= sum(mark(e^2/(2*sigma^2) + ln(sqrt(2*pi)*sigma)))", "logarithm", using=["density"]),
            SplitSum("= mark(sum(e^2/(2*sigma^2))) + mark(sum(ln(sqrt(2*pi)*sigma)))"),
            Combine(
                "= mark(S)/(2*sigma^2) + mark(n)*ln(sqrt(2*pi)*sigma)",
                "only_s",
                using=["S"],
                numbers="-lnL = val(S)/(2*sigma^2) + val(n)*ln(sqrt(2*pi)*sigma)",
                gist="gist_likelihood",
                gaps=[Gap("likelihood_constant", "n", {"1": "lost_n", "n^2": "n_twice"})],
            ),
        ),
    ),
    Step(
        "hessian",
        picture="parts",
        task="best",
        columns=("X^2",),
        moves=(
            Differentiate(
                "d(S, b1, b1) = -2*sum(-1) = 2*n",
                numbers="d(S, b1, b1) = 2*val(n) = val(2*n)",
                name="twice_by_intercept",
            ),
            Differentiate(
                "d(S, b2, b2) = -2*sum(X*(-X)) = mark(2*sum(X^2))",
                name="twice_by_slope",
                headline=True,
                gaps=[Gap("curvature", "2*sum(X^2)", {"2*sum(X)^2": "square_of_sum", "-2*sum(X^2)": "lost_minus"})],
            ),
            Differentiate(
                "d(S, b1, b2) = -2*sum(-X) = mark(2*n*Xbar)",
                name="by_both",
                headline=True,
                gaps=[Gap("mixed_derivative", "2*n*Xbar", {"2*Xbar": "mean_for_sum", "-2*n*Xbar": "lost_minus"})],
            ),
            Define("H = d(S, b1, b1)*d(S, b2, b2) - d(S, b1, b2)^2", "hessian", headline=True),
            Substitute(
                "= mark(2*n)*mark(2*sum(X^2)) - mark(2*n*Xbar)^2",
                "second_derivatives",
                using=["twice_by_intercept", "twice_by_slope", "by_both"],
            ),
            Factor("= mark(4*n)*(sum(X^2) - n*Xbar^2)"),
            CurvesUp(
                "= 4*n*mark(Sxx)",
                using=["Sxx", "denominator"],
                numbers="H = 4*val(n)*val(Sxx) = val(H)",
                gist="gist_hessian",
                gaps=[Gap("determinant", "Sxx", {"sum(X^2)": "part_of_bracket", "Sxx^2": "stray_square"})],
            ),
        ),
    ),
)

"""No other line does better, and the summary."""

from lsq.algebra.moves import (
    Combine,
    CompleteSquare,
    CurvesUp,
    Define,
    Differentiate,
    Expand,
    Factor,
    Recall,
    Regroup,
    Substitute,
)
from lsq.algebra.step import Step
from lsq.lesson.derivation import DX, DY, E

STEPS = (
    Step(
        "10",
        picture="parts",
        columns=("e^2", "ehat^2"),
        moves=(
            Define(
                "g = b1 + b2*Xbar - Ybar",
                "gap",
                numbers="g = val(b1) + val(b2)*val(Xbar) - val(Ybar) = val(g)",
                detail=True,
            ),
            Define("k = b2 - h2", "tilt", numbers="k = val(b2) - val(h2) = val(k)", detail=True),
            Recall(f"e = {E}", "residual", source="residual"),
            Combine(f"= mark(ehat + Ybar + h2*{DX}) - b1 - b2*X", "fitted", using=["ehat", "intercept"]),
            Regroup(f"= ehat + Ybar + h2*{DX} - b1 + mark(-b2*Xbar - b2*{DX})", "x"),
            Factor(f"= ehat - mark(b1 + b2*Xbar - Ybar) - mark(b2 - h2)*{DX}", "deviation"),
            Substitute(f"= ehat - mark(g) - mark(k)*{DX}", "gap_and_tilt", using=["g", "k"], name="residual_in_parts"),
            Substitute(f"S = sum((ehat - g - k*{DX})^2)", "into_squares", using=["S", "residual_in_parts"]),
            Expand(f"= sum(ehat^2 + g^2 + k^2*{DX}^2 - 2*g*ehat + 2*g*k*{DX} - 2*k*{DX}*ehat)", "three_terms"),
            Combine(
                f"= mark(Smin) + mark(n*g^2) + mark(k^2*Sxx) - 2*g*sum(ehat) + 2*g*k*sum({DX}) - 2*k*sum({DX}*ehat)",
                "sums_of_squares",
                using=["Smin", "Sxx"],
                name="six_terms",
            ),
            Combine("sum(ehat) = 0", "residuals", using=["ehat", "first_normal"], name="residuals_cancel"),
            Combine(f"sum({DX}) = sum(X) - n*Xbar = 0", "deviations", using=["Xbar"], name="deviations_cancel"),
            Combine(
                f"sum({DX}*ehat) = sum(X*ehat) - Xbar*sum(ehat) = 0",
                "products",
                using=["ehat", "first_normal", "second_normal"],
                name="products_cancel",
            ),
            CompleteSquare(
                "S = n*(b1 + b2*Xbar - Ybar)^2 + Sxx*(b2 - h2)^2 + Smin",
                least="Smin",
                source="six_terms",
                using=["residuals_cancel", "deviations_cancel", "products_cancel", "g", "k"],
                numbers="S = val(n)*val(g)^2 + val(Sxx)*val(k)^2 + val(Smin)"
                " = val(n*g^2) + val(Sxx*k^2) + val(Smin) = val(S)",
                name="three_parts",
            ),
            Differentiate(
                "d(S, b1, b1) = -2*sum(-1) = 2*n",
                numbers="d(S, b1, b1) = 2*val(n) = val(2*n)",
                name="twice_by_intercept",
            ),
            Differentiate("d(S, b2, b2) = -2*sum(X*(-X)) = 2*sum(X^2)", name="twice_by_slope"),
            Differentiate("d(S, b1, b2) = -2*sum(-X) = 2*n*Xbar", name="by_both"),
            Define("H = d(S, b1, b1)*d(S, b2, b2) - d(S, b1, b2)^2", "hessian"),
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
            ),
        ),
    ),
    Step(
        "summary",
        picture="fit",
        columns=(f"{DX}^2", f"{DX}*{DY}"),
        moves=(
            Define(f"S = sum({E}^2)", "aim", headline=True),
            Recall(
                f"h2 = sum({DX}*{DY})/sum({DX}^2)",
                "slope_first",
                source="slope_in_deviations",
                numbers="h2 = val(Sxy)/val(Sxx) = val(h2)",
            ),
            Recall(
                "h1 = Ybar - h2*Xbar",
                "intercept_next",
                source="intercept",
                numbers="h1 = val(Ybar) - val(h2)*val(Xbar) = val(h1)",
            ),
            Define("yfit = h1 + h2*x", "fitted_line", numbers="yfit = val(h1) + val(h2)*x"),
        ),
    ),
)

"""What follows the summary, for those who want it."""

from lsq.algebra.moves import Combine, Define, Expand, SplitSum, Substitute
from lsq.algebra.step import Step
from lsq.lesson.derivation import DX, DY

STEPS = (
    Step(
        "r2",
        picture="explained",
        columns=(f"{DY}^2", "ehat^2"),
        moves=(
            Combine(
                f"Y - Ybar = h2*{DX} + ehat",
                "deviation_in_parts",
                using=["ehat", "intercept"],
                name="deviation_in_parts",
            ),
            Substitute(f"Syy = sum((h2*{DX} + ehat)^2)", "into_squares", using=["Syy", "deviation_in_parts"]),
            Expand(f"= sum(mark(h2^2*{DX}^2 + 2*h2*{DX}*ehat + ehat^2))", "square"),
            Combine(f"= mark(h2^2*Sxx) + 2*h2*sum({DX}*ehat) + mark(Smin)", "sums_of_squares", using=["Sxx", "Smin"]),
            Substitute(
                "= h2^2*Sxx + Smin",
                "cross_term",
                using=["products_cancel"],
                numbers="Syy = val(h2^2*Sxx) + val(Smin) = val(Syy)",
                gist="gist_split",
                name="spread_in_parts",
            ),
            Define("R2 = 1 - Smin/Syy", "r_squared", numbers="R2 = 1 - val(Smin)/val(Syy) = val(R2)"),
            Combine("= mark(h2^2*Sxx)/Syy", "one_denominator", using=["spread_in_parts"]),
            Substitute("= mark(Sxy^2)/(Sxx*Syy)", "slope", using=["slope_in_short"]),
            Substitute(
                "= mark(r^2)", "r", using=["r", "covXY", "sx", "sy"], numbers="R2 = val(r)^2 = val(R2)", gist="gist_r2"
            ),
        ),
    ),
    Step(
        "likelihood",
        picture="squares",
        columns=("e", "e^2"),
        moves=(
            Define("p = (1/(sqrt(2*pi)*sigma))*exp(-e^2/(2*sigma^2))", "density", headline=True),
            Define("-lnL = sum(-ln(p))", "likelihood", headline=True),
            Combine("= sum(mark(e^2/(2*sigma^2) + ln(sqrt(2*pi)*sigma)))", "logarithm", using=["p"]),
            SplitSum("= mark(sum(e^2/(2*sigma^2))) + mark(sum(ln(sqrt(2*pi)*sigma)))"),
            Combine(
                "= mark(S)/(2*sigma^2) + mark(n)*ln(sqrt(2*pi)*sigma)",
                "only_s",
                using=["S"],
                numbers="-lnL = val(S)/(2*sigma^2) + val(n)*ln(sqrt(2*pi)*sigma)",
            ),
        ),
    ),
)

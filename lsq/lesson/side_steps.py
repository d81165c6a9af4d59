"""What surrounds the ten steps: the symbols, a summary, R² and likelihood."""

from lsq.algebra.step import Move, Step
from lsq.lesson.ten_steps import DX, DY

SYMBOLS = Step(
    "symbols",
    "means",
    (
        Move("mean_x", "Xbar = sum(X)/n", "Xbar = val(sum(X))/val(n) = val(Xbar)"),
        Move("mean_y", "Ybar = sum(Y)/n", "Ybar = val(sum(Y))/val(n) = val(Ybar)"),
        Move("sxx", f"Sxx = sum({DX}^2)", "Sxx = val(Sxx)", detail=True),
        Move("syy", f"Syy = sum({DY}^2)", "Syy = val(Syy)", detail=True),
        Move("sxy", f"Sxy = sum({DX}*{DY})", "Sxy = val(Sxy)", detail=True),
        Move("variance_x", f"sx^2 = sum({DX}^2)/n = Sxx/n", "sx^2 = val(Sxx)/val(n) = val(sx^2)"),
        Move("variance_y", f"sy^2 = sum({DY}^2)/n = Syy/n", "sy^2 = val(Syy)/val(n) = val(sy^2)"),
        Move("covariance", f"covXY = sum({DX}*{DY})/n = Sxy/n", "covXY = val(Sxy)/val(n) = val(covXY)"),
        Move("correlation", "r = covXY/(sx*sy)", "r = val(covXY)/sqrt(val(sx^2)*val(sy^2)) = val(r)"),
    ),
    columns=(f"{DX}^2", f"{DY}^2", f"{DX}*{DY}"),
)

SUMMARY = Step(
    "summary",
    "fit",
    (
        Move("summary_aim", "S = sum((Y - b1 - b2*X)^2)", gist="summary_aim"),
        Move("summary_slope", f"h2 = sum({DX}*{DY})/sum({DX}^2)", "h2 = val(Sxy)/val(Sxx) = val(h2)"),
        Move("summary_intercept", "h1 = Ybar - h2*Xbar", "h1 = val(Ybar) - val(h2)*val(Xbar) = val(h1)"),
        Move("fitted_line", "yfit = h1 + h2*x", "yfit = val(h1) + val(h2)*x"),
    ),
    columns=(f"{DX}^2", f"{DX}*{DY}"),
)

R_SQUARED = Step(
    "r2",
    "explained",
    (
        Move("split_deviation", f"Y - Ybar = h2*{DX} + ehat"),
        Move("square_and_add", f"Syy = sum((h2*{DX} + ehat)^2)"),
        Move("expand_square", f"= sum(mark(h2^2*{DX}^2 + 2*h2*{DX}*ehat + ehat^2))"),
        Move("split_all", f"= mark(h2^2*Sxx) + 2*h2*sum({DX}*ehat) + mark(Smin)"),
        Move("cross_term", "= h2^2*Sxx + Smin", "Syy = val(h2^2*Sxx) + val(Smin) = val(Syy)", "gist_split"),
        Move("r_squared", "R2 = 1 - Smin/Syy", "R2 = 1 - val(Smin)/val(Syy) = val(R2)"),
        Move("put_split", "= mark(h2^2*Sxx)/Syy"),
        Move("put_slope", "= mark(Sxy^2)/(Sxx*Syy)"),
        Move("name_r", "= mark(r^2)", "R2 = val(r)^2 = val(R2)", "gist_r2"),
    ),
    columns=(f"{DY}^2", "ehat^2"),
)

LIKELIHOOD = Step(
    "likelihood",
    "squares",
    (
        Move("density", "p = (1/(sqrt(2*pi)*sigma))*exp(-e^2/(2*sigma^2))", gist="density"),
        Move("log_of_product", "-lnL = sum(-ln(p))", gist="log_of_product"),
        Move("log_of_density", "= sum(mark(e^2/(2*sigma^2) + ln(sqrt(2*pi)*sigma)))"),
        Move("split_sum", "= mark(sum(e^2/(2*sigma^2))) + mark(sum(ln(sqrt(2*pi)*sigma)))"),
        Move(
            "only_s",
            "= mark(S)/(2*sigma^2) + mark(n)*ln(sqrt(2*pi)*sigma)",
            "-lnL = val(S)/(2*sigma^2) + val(n)*ln(sqrt(2*pi)*sigma)",
        ),
    ),
    columns=("e", "e^2"),
)

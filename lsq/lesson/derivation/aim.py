"""The symbols, the model, and what is to be made small."""

from lsq.algebra.moves import Define, Expand, Substitute
from lsq.algebra.step import Step
from lsq.lesson.derivation import DX, DY, E

STEPS = (
    Step(
        "symbols",
        picture="means",
        columns=(f"{DX}^2", f"{DY}^2", f"{DX}*{DY}"),
        prints_table=True,
        moves=(
            Define("Xbar = sum(X)/n", "mean_x", numbers="Xbar = val(sum(X))/val(n) = val(Xbar)"),
            Define("Ybar = sum(Y)/n", "mean_y", numbers="Ybar = val(sum(Y))/val(n) = val(Ybar)"),
            Define(f"Sxx = sum({DX}^2)", "sxx", numbers="Sxx = val(Sxx)", detail=True),
            Define(f"Syy = sum({DY}^2)", "syy", numbers="Syy = val(Syy)", detail=True),
            Define(f"Sxy = sum({DX}*{DY})", "sxy", numbers="Sxy = val(Sxy)", detail=True),
            Define(f"sx^2 = sum({DX}^2)/n = Sxx/n", "variance_x", numbers="sx^2 = val(Sxx)/val(n) = val(sx^2)"),
            Define(f"sy^2 = sum({DY}^2)/n = Syy/n", "variance_y", numbers="sy^2 = val(Syy)/val(n) = val(sy^2)"),
            Define(f"covXY = sum({DX}*{DY})/n = Sxy/n", "covariance", numbers="covXY = val(Sxy)/val(n) = val(covXY)"),
            Define("r = covXY/(sx*sy)", "correlation", numbers="r = val(covXY)/sqrt(val(sx^2)*val(sy^2)) = val(r)"),
        ),
    ),
    Step(
        "1",
        picture="arrows",
        columns=("Yhat", "e"),
        gauges=True,
        prints_table=True,
        moves=(
            Define("Yhat = b1 + b2*X", "model", numbers="Yhat = val(b1) + val(b2)*X"),
            Define("e = Y - Yhat", "residual", headline=True),
            Substitute("= Y - mark(b1 + b2*X)", "model", using=["Yhat"]),
            Expand(
                "= Y + mark(-b1 - b2*X)",
                "minus",
                numbers="e = Y - val(b1) - val(b2)*X",
                gist="gist_residual",
                name="residual",
            ),
        ),
    ),
    Step(
        "2",
        picture="squares",
        columns=("e", "e^2"),
        gauges=True,
        moves=(
            Substitute(
                f"sum(e) = sum({E})", "signs_cancel", using=["residual"], numbers="sum(e) = terms(val(e)) = val(sum(e))"
            ),
            Define("S = sum(e^2)", "squares", numbers="S = terms(val(e)^2) = val(S)"),
            Substitute(f"= sum(mark({E})^2)", "residual", using=["residual"], headline=True),
        ),
    ),
)

"""Where the slope's standard error comes from, and why it divides by n − 2. Here β₁ and β₂ are the true line."""

from functools import cache

from lsq.algebra.step import Move, Step, prove
from lsq.lesson.ten_steps import DX, DY

_STANDARD_ERROR = Step(
    "error",
    "",
    (
        Move("slope_from_8", f"h2 = sum({DX}*{DY})/Sxx"),
        Move("split_sum", f"= (mark(sum({DX}*Y)) - mark(Ybar*sum({DX})))/Sxx"),
        Move("deviations_vanish", f"= sum({DX}*Y)/Sxx"),
        Move("name_c", f"c = {DX}/Sxx"),
        Move("slope_as_sum", "h2 = sum(mark(c)*Y)", "h2 = terms(val(c)*val(Y)) = val(h2)"),
        Move("unbiased", "mean(h2) = sum(c*mark(b1 + b2*X)) = b2"),
        Move("variance_of_sum", "var(h2) = sum(mark(c^2*sigma^2))"),
        Move("put_c", f"= sigma^2*sum({DX}^2)/mark(Sxx^2)"),
        Move("cancel", "= sigma^2/mark(Sxx)", "var(h2) = sigma^2/val(Sxx)"),
        Move("estimate_sigma", "u2 = mark(shat)/sqrt(Sxx)", "u2 = val(shat)/sqrt(val(Sxx)) = val(u2)"),
    ),
)

_N_MINUS_TWO = Step(
    "freedom",
    "",
    (
        Move("errors_squared", "mean(S) = n*sigma^2"),
        Move("three_parts_again", "Smin = S - n*(b1 + b2*Xbar - Ybar)^2 - Sxx*(b2 - h2)^2"),
        Move("height_takes_one", "mean(n*(b1 + b2*Xbar - Ybar)^2) = n*var(Ybar) = mark(sigma^2)"),
        Move("slope_takes_one", "mean(Sxx*(b2 - h2)^2) = Sxx*var(h2) = mark(sigma^2)"),
        Move("two_are_gone", "mean(Smin) = n*sigma^2 - sigma^2 - sigma^2 = mark(n - 2)*sigma^2"),
        Move("so_divide", "shat^2 = Smin/mark(n - 2)", "shat^2 = val(Smin)/(val(n) - 2) = val(shat^2)"),
    ),
)


@cache
def standard_error_steps() -> tuple[Step, Step]:
    prove((_STANDARD_ERROR, _N_MINUS_TWO))
    return _STANDARD_ERROR, _N_MINUS_TWO

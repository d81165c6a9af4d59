"""The derivation of the least-squares line. symbols.py has the vocabulary."""

from lsq.algebra.step import Move, Step

E = "(Y - b1 - b2*X)"
DX, DY = "(X - Xbar)", "(Y - Ybar)"

MODEL = Step(
    "1",
    "arrows",
    (
        Move("model", "Yhat = b1 + b2*X", "Yhat = val(b1) + val(b2)*X"),
        Move("residual", "e = Y - Yhat", gist="residual"),
        Move("put_model", "= Y - mark(b1 + b2*X)"),
        Move("open_brackets", "= Y + mark(-b1 - b2*X)", "e = Y - val(b1) - val(b2)*X", "gist_residual"),
    ),
    columns=("Yhat", "e"),
    gauges=True,
)

SQUARES = Step(
    "2",
    "squares",
    (
        Move("signs_cancel", f"sum(e) = sum({E})", "sum(e) = terms(val(e)) = val(sum(e))"),
        Move("square_first", "S = sum(e^2)", "S = terms(val(e)^2) = val(S)"),
        Move("put_residual", f"= sum(mark({E})^2)", gist="put_residual"),
    ),
    columns=("e", "e^2"),
    gauges=True,
)

FLAT_IN_INTERCEPT = Step(
    "3",
    "balance",
    (
        Move("partial_intercept", f"d(S, b1) = d(sum({E}^2), b1)"),
        Move("derivative_of_sum", f"= sum(mark(d({E}^2, b1)))"),
        Move("chain_rule", f"= sum(mark(2)*{E}*mark(d({E}, b1)))"),
        Move("inner_intercept", f"= sum(2*{E}*mark(0 - 1 - 0))"),
        Move("multiply", f"= sum(mark(-2)*{E})"),
        Move("constant_out", f"= mark(-2)*sum({E})", "d(S, b1) = -2*terms(val(e)) = val(d(S, b1))", "gist_intercept"),
        Move("set_zero", f"-2*sum({E}) = mark(0)", gist="set_zero", times="1", name="flat1"),
        Move(
            "add_up",
            "2*n*b1 + 2*b2*sum(X) - 2*sum(Y) = 0",
            "val(2*n)*b1 + val(2*sum(X))*b2 - val(2*sum(Y)) = 0",
            times="1",
        ),
    ),
    columns=("e",),
    gauges=True,
)

FLAT_IN_SLOPE = Step(
    "4",
    "torque",
    (
        Move("partial_slope", f"d(S, b2) = d(sum({E}^2), b2)"),
        Move("derivative_of_sum", f"= sum(mark(d({E}^2, b2)))"),
        Move("chain_rule", f"= sum(mark(2)*{E}*mark(d({E}, b2)))"),
        Move("inner_slope", f"= sum(2*{E}*mark(0 - 0 - X))"),
        Move("multiply", f"= sum(mark(-2*X)*{E})"),
        Move(
            "constant_out", f"= mark(-2)*sum(X*{E})", "d(S, b2) = -2*terms(val(X)*val(e)) = val(d(S, b2))", "gist_slope"
        ),
        Move("set_zero", f"-2*sum(X*{E}) = mark(0)", gist="set_zero", times="1", name="flat2"),
        Move(
            "add_up",
            "2*b1*sum(X) + 2*b2*sum(X^2) - 2*sum(X*Y) = 0",
            "val(2*sum(X))*b1 + val(2*sum(X^2))*b2 - val(2*sum(X*Y)) = 0",
            times="1",
        ),
    ),
    columns=("e", "X*e"),
    gauges=True,
)

NORMAL_EQUATIONS = Step(
    "5",
    "sums",
    (
        Move("drop_two_first", f"sum({E}) = 0", times="-1/2", source="flat1"),
        Move("split_sum", "mark(sum(Y)) - mark(sum(b1)) - mark(sum(b2*X)) = 0", times="1"),
        Move("sum_of_constant", "sum(Y) - mark(n*b1) - sum(b2*X) = 0", times="1"),
        Move("constant_out", "sum(Y) - n*b1 - mark(b2)*sum(X) = 0", times="1"),
        Move(
            "move_terms",
            "sum(Y) = mark(n*b1 + b2*sum(X))",
            "val(sum(Y)) = val(n)*b1 + val(sum(X))*b2",
            times="1",
            gist="gist_normal1",
            name="normal1",
        ),
        Move("drop_two_second", f"sum(X*{E}) = 0", times="-1/2", source="flat2"),
        Move("expand", "sum(mark(X*Y - b1*X - b2*X^2)) = 0", times="1"),
        Move("split_sum", "mark(sum(X*Y)) - mark(sum(b1*X)) - mark(sum(b2*X^2)) = 0", times="1"),
        Move("constant_out", "sum(X*Y) - mark(b1)*sum(X) - mark(b2)*sum(X^2) = 0", times="1"),
        Move(
            "move_terms",
            "sum(X*Y) = mark(b1*sum(X) + b2*sum(X^2))",
            "val(sum(X*Y)) = val(sum(X))*b1 + val(sum(X^2))*b2",
            times="1",
            gist="gist_normal2",
            name="normal2",
        ),
    ),
    columns=("X^2", "X*Y"),
    gauges=True,
)

DIVIDE_BY_N = Step(
    "6",
    "pinned",
    (
        Move("hats_first", "sum(Y) = n*mark(h1) + mark(h2)*sum(X)", times="1", source="normal1"),
        Move(
            "divide_by_n",
            "sum(Y)/mark(n) = h1 + h2*(sum(X)/mark(n))",
            "val(sum(Y))/val(n) = h1 + (val(sum(X))/val(n))*h2",
            times="1/n",
        ),
        Move("means", "mark(Ybar) = h1 + h2*mark(Xbar)", times="1"),
        Move("solve_intercept", "h1 = Ybar + mark(-h2*Xbar)", "h1 = val(Ybar) - val(Xbar)*h2", times="-1", name="h1"),
    ),
)

ELIMINATE = Step(
    "7",
    "pivot",
    (
        Move("hats_second", "sum(X*Y) = mark(h1)*sum(X) + mark(h2)*sum(X^2)", times="1", source="normal2"),
        Move("sum_is_n_means", "sum(X*Y) = h1*mark(n*Xbar) + h2*sum(X^2)", times="1"),
        Move(
            "put_intercept",
            "sum(X*Y) = mark(Ybar - h2*Xbar)*n*Xbar + h2*sum(X^2)",
            "val(sum(X*Y)) = (val(Ybar) - val(Xbar)*h2)*val(n*Xbar) + val(sum(X^2))*h2",
            times="1",
            gist="gist_eliminate",
            using="h1",
        ),
        Move("expand", "sum(X*Y) = mark(n*Xbar*Ybar - h2*n*Xbar^2) + h2*sum(X^2)", times="1"),
        Move("move_terms", "sum(X*Y) + mark(-n*Xbar*Ybar) = h2*sum(X^2) - h2*n*Xbar^2", times="1"),
        Move(
            "factor_slope",
            "mark(h2)*(sum(X^2) - n*Xbar^2) = sum(X*Y) - n*Xbar*Ybar",
            "(val(sum(X^2)) - val(n*Xbar^2))*h2 = val(sum(X*Y)) - val(n*Xbar*Ybar)",
            times="-1",
        ),
        Move(
            "divide_if",
            "h2 = (sum(X*Y) - n*Xbar*Ybar)/mark(sum(X^2) - n*Xbar^2)",
            "h2 = (val(sum(X*Y)) - val(n*Xbar*Ybar))/(val(sum(X^2)) - val(n*Xbar^2)) = val(h2)",
            times="1/Sxx",
        ),
    ),
    columns=("X^2", "X*Y"),
)

CENTRE = Step(
    "8",
    "rectangles",
    (
        Move("expand_deviations", f"sum({DX}*{DY}) = sum(mark(X*Y - Ybar*X - Xbar*Y + Xbar*Ybar))"),
        Move("split_sum", "= mark(sum(X*Y)) - mark(sum(Ybar*X)) - mark(sum(Xbar*Y)) + mark(sum(Xbar*Ybar))"),
        Move("constant_out", "= sum(X*Y) - mark(Ybar)*sum(X) - mark(Xbar)*sum(Y) + sum(Xbar*Ybar)"),
        Move("sum_of_constant", "= sum(X*Y) - Ybar*sum(X) - Xbar*sum(Y) + mark(n*Xbar*Ybar)"),
        Move("sum_is_n_means", "= sum(X*Y) - mark(n*Xbar*Ybar) - mark(n*Xbar*Ybar) + n*Xbar*Ybar"),
        Move("is_numerator", "= sum(X*Y) - mark(n*Xbar*Ybar)"),
        Move("expand_square", f"sum({DX}^2) = sum(mark(X^2 - 2*Xbar*X + Xbar^2))"),
        Move("split_sum", "= mark(sum(X^2)) - mark(sum(2*Xbar*X)) + mark(sum(Xbar^2))"),
        Move("constant_out", "= sum(X^2) - mark(2*Xbar)*sum(X) + sum(Xbar^2)"),
        Move("sum_of_constant", "= sum(X^2) - 2*Xbar*sum(X) + mark(n*Xbar^2)"),
        Move("sum_is_n_means", "= sum(X^2) - mark(2*n*Xbar^2) + n*Xbar^2"),
        Move("is_denominator", "= sum(X^2) - mark(n*Xbar^2)"),
        Move("put_centred", f"h2 = sum({DX}*{DY})/sum({DX}^2)", "h2 = val(Sxy)/val(Sxx) = val(h2)"),
        Move("name_centred", "= mark(Sxy)/mark(Sxx)"),
        Move("both_by_n", "= (Sxy/mark(n))/(Sxx/mark(n))"),
        Move("name_variances", "= mark(covXY)/mark(sx^2)", "h2 = val(covXY)/val(sx^2) = val(h2)"),
        Move("times_one", "= (covXY/(sx*mark(sy)))*(mark(sy)/sx)"),
        Move("name_r", "= mark(r)*(sy/sx)", "h2 = val(r)*(val(sy)/val(sx)) = val(h2)", "gist_r"),
    ),
    columns=(DX, DY, f"{DX}^2", f"{DX}*{DY}"),
)

THE_LINE = Step(
    "9",
    "standard",
    (
        Move("back_substitute", "h1 = Ybar - h2*Xbar", "h1 = val(Ybar) - val(h2)*val(Xbar) = val(h1)"),
        Move("fitted_line", "yfit = h1 + h2*x", "yfit = val(h1) + val(h2)*x"),
        Move("put_intercept", "= mark(Ybar - h2*Xbar) + h2*x"),
        Move(
            "factor_slope",
            "= Ybar + mark(h2*(x - Xbar))",
            "yfit = val(Ybar) + val(h2)*(x - val(Xbar))",
            "gist_through_mean",
        ),
        Move("subtract_mean", "yfit + mark(-Ybar) = h2*(x - Xbar)"),
        Move("put_r", "= mark(r*(sy/sx))*(x - Xbar)"),
        Move(
            "divide_by_sy",
            "(yfit - Ybar)/mark(sy) = r*((x - Xbar)/sx)",
            "(yfit - val(Ybar))/val(sy) = val(r)*((x - val(Xbar))/val(sx))",
        ),
        Move("least_s", "Smin = sum(ehat^2)", "Smin = terms(val(ehat)^2) = val(Smin)"),
    ),
    columns=("ehat", "ehat^2"),
)

MINIMUM = Step(
    "10",
    "parts",
    (
        Move(
            "name_gap", "g = b1 + b2*Xbar - Ybar", "g = val(b1) + val(b2)*val(Xbar) - val(Ybar) = val(g)", detail=True
        ),
        Move("name_tilt", "k = b2 - h2", "k = val(b2) - val(h2) = val(k)", detail=True),
        Move("any_residual", f"e = {E}"),
        Move("put_fitted", f"= mark(ehat + Ybar + h2*{DX}) - b1 - b2*X"),
        Move("split_x", f"= ehat + Ybar + h2*{DX} - b1 + mark(-b2*Xbar - b2*{DX})"),
        Move("collect", f"= ehat - mark(b1 + b2*Xbar - Ybar) - mark(b2 - h2)*{DX}"),
        Move("put_names", f"= ehat - mark(g) - mark(k)*{DX}"),
        Move("square_and_add", f"S = sum((ehat - g - k*{DX})^2)"),
        Move("expand_three", f"= sum(ehat^2 + g^2 + k^2*{DX}^2 - 2*g*ehat + 2*g*k*{DX} - 2*k*{DX}*ehat)"),
        Move(
            "split_all",
            f"= mark(Smin) + mark(n*g^2) + mark(k^2*Sxx) - 2*g*sum(ehat) + 2*g*k*sum({DX}) - 2*k*sum({DX}*ehat)",
        ),
        Move("residuals_balance", "sum(ehat) = 0"),
        Move("deviations_balance", f"sum({DX}) = sum(X) - n*Xbar = 0"),
        Move("torques_balance", f"sum({DX}*ehat) = sum(X*ehat) - Xbar*sum(ehat) = 0"),
        Move(
            "three_parts",
            "S = n*(b1 + b2*Xbar - Ybar)^2 + Sxx*(b2 - h2)^2 + Smin",
            "S = val(n)*val(g)^2 + val(Sxx)*val(k)^2 + val(Smin) = val(n*g^2) + val(Sxx*k^2) + val(Smin) = val(S)",
        ),
        Move("second_intercept", "d(S, b1, b1) = -2*sum(-1) = 2*n", "d(S, b1, b1) = 2*val(n) = val(2*n)"),
        Move("second_slope", "d(S, b2, b2) = -2*sum(X*(-X)) = 2*sum(X^2)"),
        Move("second_mixed", "d(S, b1, b2) = -2*sum(-X) = 2*n*Xbar"),
        Move("hessian", "H = d(S, b1, b1)*d(S, b2, b2) - d(S, b1, b2)^2"),
        Move("put_seconds", "= mark(2*n)*mark(2*sum(X^2)) - mark(2*n*Xbar)^2"),
        Move("factor", "= mark(4*n)*(sum(X^2) - n*Xbar^2)"),
        Move("curves_up", "= 4*n*mark(Sxx)", "H = 4*val(n)*val(Sxx) = val(H)", "gist_hessian"),
    ),
    columns=("e^2", "ehat^2"),
)

TEN_STEPS = (
    MODEL,
    SQUARES,
    FLAT_IN_INTERCEPT,
    FLAT_IN_SLOPE,
    NORMAL_EQUATIONS,
    DIVIDE_BY_N,
    ELIMINATE,
    CENTRE,
    THE_LINE,
    MINIMUM,
)

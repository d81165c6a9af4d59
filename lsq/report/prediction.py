"""y at the student's x, in the variables that were measured."""

from decimal import Decimal
from fractions import Fraction

from lsq.core.errors import DataError
from lsq.core.inference import Estimate
from lsq.core.rounding import WORKING_DIGITS, net, root, show, significant
from lsq.core.transforms import TRANSFORMS, working
from lsq.report.results import Result, Results, typed_number, with_unit


def predicted(results: Results) -> list[Result]:
    """The line there, and a new measurement there. Raises DataError if there is no such y."""
    fit, model, say, analysis = results.fit, results.model, results.say, results.analysis
    if not model.predict.strip():
        return []
    typed = typed_number(model.predict, "predict")
    try:
        x = Fraction(TRANSFORMS[model.x].apply(working(), typed))
        line, typical = fit.variance(1, x), fit.n / fit.sums.w
        variances = [None, None] if line is None or fit.noise is None else [line, line + fit.noise * typical]
        values = [
            _carried_back(results, net([fit.intercept, fit.slope * x], fit.exact), variance) for variance in variances
        ]
    except (ArithmeticError, ValueError):
        raise DataError("no_prediction") from None
    remarks = [say("report.typical_sigma")] if fit.weights else []
    measured = analysis.measured("x")
    if not min(measured) <= typed <= max(measured):
        remarks.append(say("report.extrapolation"))
    name = analysis.original("x")
    at = with_unit(f"{name.quantity} = {typed}", name.unit)
    return [
        Result(say("report.line_at", at=at), values[0]),
        Result(say("report.new_at", at=at), values[1], say("report.space").join(remarks)),
    ]


def _carried_back(results: Results, height: Fraction, variance: Fraction | None) -> str:
    """A ± to first order; or the two ends, where undoing the transform makes them lopsided."""
    name, unit = results.model.y, results.analysis.original("y").unit
    back, context = TRANSFORMS[name], working()
    sign = -1 if name == "square" and max(results.analysis.measured("y")) <= 0 else 1

    def undone(value: Fraction) -> Decimal:
        return back.undo(context, significant(value, WORKING_DIGITS))

    y, stretch = sign * Fraction(undone(height)), Fraction(back.rate(context, undone(height))) ** -2
    width = root(variance or Fraction(0)) * results.factor
    if name == "none" or 100 * width**2 * stretch <= y**2:
        return results.stated(Estimate(y, variance and variance * stretch), unit)
    ends = [height - width, height + width]
    if name == "reciprocal" and width >= abs(height):
        return results.say("report.unbounded", value=with_unit(show(y, 3, 0).text, unit))
    if name in ("square", "root"):
        ends[0] = max(ends[0], Fraction(0))
    value, low, high = (show(v, 3, 0).text for v in (y, *sorted(sign * Fraction(undone(end)) for end in ends)))
    return results.say("report.between", value=with_unit(value, unit), low=low, high=high)

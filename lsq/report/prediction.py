"""y at the student's x, in the variables that were measured."""

from decimal import Decimal
from fractions import Fraction
from statistics import mean

from lsq.core.errors import DataError
from lsq.core.inference import Estimate
from lsq.core.rounding import WORKING_DIGITS, net, root, show, significant
from lsq.core.transforms import TRANSFORMS, working
from lsq.report.results import Result, Results, typed_number, with_unit


def predicted(results: Results) -> list[Result]:
    """The line there, and a new measurement there. Raises DataError if there is no such y."""
    fit, model, say, analysis = results.fit, results.model, results.say, results.analysis
    if not results.options.predict.strip():
        return []
    typed = typed_number(results.options.predict, "predict")
    sigma, remarks = _new_sigma(results, typed) if fit.weights else (None, [])
    try:
        x = Fraction(TRANSFORMS[model.x].apply(working(), analysis.absolute("x", typed)))
        height, line = net([fit.intercept, fit.slope * x], fit.exact), fit.variance(1, x)
        spread = Fraction(1)
        if sigma is not None:
            spread = Fraction(analysis.carried_sigma(sigma, significant(_undone(results, height), WORKING_DIGITS)))
        variances = [None, None] if line is None or fit.noise is None else [line, line + fit.noise * spread**2]
        values = [_carried_back(results, height, variance) for variance in variances]
    except (ArithmeticError, ValueError):
        raise DataError("no_prediction") from None
    measured = analysis.measured("x")
    if not min(measured) <= typed <= max(measured):
        remarks.append(say("report.extrapolation"))
    name = analysis.original("x")
    at = with_unit(f"{name.quantity} = {typed}", name.unit)
    return [
        Result(say("report.line_at", at=at), values[0]),
        Result(say("report.new_at", at=at), values[1], say("report.space").join(remarks)),
    ]


def _new_sigma(results: Results, x: Decimal) -> tuple[Decimal, list[str]]:
    """The σ of a new reading at x, in the σ column's unit, and a sentence on where it came from."""
    analysis = results.analysis
    if results.options.predict_sigma.strip():
        sigma, source = typed_number(results.options.predict_sigma, "predict_sigma"), "given"
        if sigma <= 0:
            raise DataError("bad_predict_sigma", cause=DataError("sigma_not_positive"))
    else:
        own = list(zip(analysis.measured("x"), analysis.measured("sigma")))
        below = max((at for at, _ in own if at <= x), default=min(own)[0])
        above = min((at for at, _ in own if at >= x), default=max(own)[0])
        low, high = (mean(Fraction(sigma) for at, sigma in own if at == end) for end in (below, above))
        share = Fraction(x - below) / Fraction(above - below) if above != below else 0
        sigma = significant(low + share * (high - low), WORKING_DIGITS)
        source = "nearest" if above == below else "between"
    shown = with_unit(show(Fraction(sigma), 3).text, analysis.original("sigma").unit)
    return sigma, [results.say(f"report.new_sigma_{source}", sigma=shown)]


def _undone(results: Results, height: Fraction) -> Fraction:
    """The y, as it is measured, at this height of the fitted line."""
    analysis, name = results.analysis, results.model.y
    y = Fraction(TRANSFORMS[name].undo(working(), significant(height, WORKING_DIGITS)))
    if scale := analysis.thermometers.get("y"):
        return scale.reading(y)
    return -y if name == "square" and max(analysis.measured("y")) <= 0 else y


def _carried_back(results: Results, height: Fraction, variance: Fraction | None) -> str:
    """A ± to first order; or the two ends, where undoing the transform makes them lopsided."""
    analysis, name = results.analysis, results.model.y
    y, unit, scale = _undone(results, height), analysis.original("y").unit, analysis.thermometers.get("y")
    absolute = analysis.absolute("y", significant(y, WORKING_DIGITS))
    stretch = (Fraction(scale.degrees if scale else 1) / Fraction(TRANSFORMS[name].rate(working(), absolute))) ** 2
    width = root(variance or Fraction(0)) * results.factor
    if name == "none" or 100 * width**2 * stretch <= Fraction(absolute) ** 2:
        return results.stated(Estimate(y, variance and variance * stretch), unit)
    ends = [height - width, height + width]
    if name == "reciprocal" and width >= abs(height):
        return results.say("report.unbounded", value=with_unit(show(y, 3, 0).text, unit))
    if name in ("square", "root"):
        ends[0] = max(ends[0], Fraction(0))
    value, low, high = (show(v, 3, 0).text for v in (y, *sorted(_undone(results, end) for end in ends)))
    return results.say("report.between", value=with_unit(value, unit), low=low, high=high)

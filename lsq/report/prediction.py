"""y at the student's x, in the variables that were measured."""

from decimal import Decimal
from fractions import Fraction
from statistics import mean

from lsq.core.errors import DataError
from lsq.core.inference import Estimate
from lsq.core.numbers import fold
from lsq.core.rounding import WORKING_DIGITS, root, show, significant
from lsq.core.transforms import TRANSFORMS, working_context
from lsq.report.results import Result, Results, typed_number, with_unit


def predicted(results: Results) -> list[Result]:
    """The fit there, and a new measurement there. Raises DataError if there is no such y."""
    fit, say, analysis = results.fit, results.say, results.analysis
    if not results.options.predict.strip():
        return []
    typed = _typed_point(results)
    # Among several predictors no point is "on either side", so a new σ has to be given.
    is_sigma_unknown = bool(fit.weights) and len(typed) > 1 and not results.options.predict_sigma.strip()
    sigma, remarks = _new_sigma(results, typed[0]) if fit.weights and not is_sigma_unknown else (None, [])
    try:
        point = analysis.transformed(typed)
        height, of_fit = fit.height(fit.coefficients, point), fit.variance(fit.gradient(point))
        spread = Fraction(1)
        if sigma is not None:
            spread = Fraction(analysis.carried_sigma(sigma, significant(_undone(results, height), WORKING_DIGITS)))
        of_new = None if of_fit is None or fit.noise is None else of_fit + fit.noise * spread**2
        fitted, new = (_carried_back(results, height, variance) for variance in (of_fit, of_new))
    except (ArithmeticError, ValueError):
        raise DataError("no_prediction") from None
    measured = ([column.values[m.row] or Decimal(0) for m in analysis.used] for column in analysis.columns_read)
    if not all(min(values) <= value <= max(values) for value, values in zip(typed, measured)):
        remarks.append(say("report.extrapolation"))
    variables = (source.original for source in analysis.sources)
    at = say("report.comma").join(with_unit(f"{v.quantity} = {value}", v.unit) for value, v in zip(typed, variables))
    name, remark = (
        say("report.line_at" if results.is_line else "report.fit_at", at=at),
        say("report.space").join(remarks),
    )
    if is_sigma_unknown:
        return [Result(name, fitted, remark)]
    return [Result(name, fitted), Result(say("report.new_at", at=at), new, remark)]


def _typed_point(results: Results) -> tuple[Decimal, ...]:
    """A value for each predictor, separated by semicolons."""
    text, count = results.options.predict, len(results.predictors)
    parts = fold(text).split(";") if count > 1 else [text]
    if len(parts) != count:
        raise DataError("predict_each", count=count)
    return tuple(typed_number(part, "predict") for part in parts)


def _new_sigma(results: Results, x: Decimal) -> tuple[Decimal, list[str]]:
    """The σ of a new reading at x, in the σ column's unit, and a sentence on where it came from."""
    analysis = results.analysis
    if results.options.predict_sigma.strip():
        sigma, source = typed_number(results.options.predict_sigma, "predict_sigma"), "given"
        if sigma <= 0:
            raise DataError("bad_predict_sigma", cause=DataError("sigma_not_positive"))
    else:
        xs = analysis.columns_read[0].values
        own = [(xs[m.row] or Decimal(0), sigma) for m, sigma in zip(analysis.used, analysis.measured("sigma"))]
        below = max((at for at, _ in own if at <= x), default=min(own)[0])
        above = min((at for at, _ in own if at >= x), default=max(own)[0])
        low, high = (mean(Fraction(sigma) for at, sigma in own if at == end) for end in (below, above))
        share = Fraction(x - below) / Fraction(above - below) if above != below else 0
        sigma = significant(low + share * (high - low), WORKING_DIGITS)
        source = "nearest" if above == below else "between"
    shown = with_unit(show(Fraction(sigma), 3).text, analysis.original("sigma").unit)
    return sigma, [results.say(f"report.new_sigma_{source}", sigma=shown)]


def _undone(results: Results, height: Fraction) -> Fraction:
    """The y, as it is measured, at this height of the fit."""
    analysis, name = results.analysis, results.analysis.transform("y")
    y = Fraction(TRANSFORMS[name].undo(working_context(), significant(height, WORKING_DIGITS)))
    if scale := analysis.thermometers.get("y"):
        return scale.reading(y)
    return -y if name == "square" and max(analysis.measured("y")) <= 0 else y


def _carried_back(results: Results, height: Fraction, variance: Fraction | None) -> str:
    """A ± to first order; or the two ends, where undoing the transform makes them lopsided."""
    analysis, name = results.analysis, results.analysis.transform("y")
    y, unit, scale = _undone(results, height), analysis.original("y").unit, analysis.thermometers.get("y")
    absolute = analysis.absolute("y", significant(y, WORKING_DIGITS))
    stretch = (Fraction(scale.degrees if scale else 1) / Fraction(TRANSFORMS[name].rate(absolute))) ** 2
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

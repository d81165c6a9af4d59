"""What `lsq fit` prints."""

import json
from fractions import Fraction
from typing import Any

from lsq.core.curve import CurveFit
from lsq.core.fit import Fit
from lsq.core.rounding import show
from lsq.locales import say
from lsq.tables.reading import Reading
from lsq.workspace.analysis import Analysis

_OF_A_LINE = ("slope", "intercept", "rss", "slope_se", "intercept_se", "r", "r_squared")
_DIGITS = 6
_SKIPS_SHOWN = 10


def as_json(analysis: Analysis, reading: Reading, lang: str) -> str:
    skipped = [{"line": line, "reason": cause.message(lang)} for line, cause in reading.skipped]
    notes = {"notes": reading.notes} if reading.notes else {}
    return json.dumps({"n": analysis.fit.n, **_numbers(analysis), "skipped": skipped, **notes}, default=float)


def _numbers(analysis: Analysis) -> dict[str, Any]:
    fit = analysis.fit
    if not analysis.curve:
        return {name: getattr(fit, name) for name in _OF_A_LINE}
    fields = ("formula", "names", "coefficients", "standard_errors", "dof", "rss", "r_squared")
    return {name: getattr(fit, name) for name in fields}


def summary(analysis: Analysis, reading: Reading, lang: str) -> str:
    fit = analysis.fit
    *predictors, y = ("".join(filter(str.isprintable, source.heading)) for source in analysis.sources)
    lines = [f"y = {y}", *(f"{letter} = {name}" for letter, name in zip(fit.variables, predictors)), f"n = {fit.n}", ""]
    lines += _results(fit, lang)
    if reading.sheet:
        lines.append(say(lang, "cli.from_sheet", sheet=reading.sheet))
    lines += reading.notes
    if fit.weights:
        lines.append(say(lang, "cli.weighted", dof=fit.dof))
    if not fit.has_constant:
        lines.append(say(lang, "cli.no_constant" if analysis.curve else "cli.uncentred"))
    lines += [say(lang, "cli.skipped", line=k, cause=why.message(lang)) for k, why in reading.skipped[:_SKIPS_SHOWN]]
    if len(reading.skipped) > _SKIPS_SHOWN:
        lines.append(say(lang, "cli.more_skipped", count=len(reading.skipped) - _SKIPS_SHOWN))
    return "\n".join(lines)


def _results(fit: Fit, lang: str) -> list[str]:
    def number(value: Fraction | float | None, digits: int = _DIGITS) -> str:
        return say(lang, "cli.undefined") if value is None else show(Fraction(value), digits, 0).text

    digits = max(_DIGITS, fit.digits)
    if not isinstance(fit, CurveFit):
        figures = {name: number(getattr(fit, name)) for name in _OF_A_LINE}
        figures |= {name: number(getattr(fit, name), digits) for name in ("slope", "intercept")}
        return [say(lang, "cli.line", **figures)]
    rows = {
        name: say(lang, "cli.estimate", value=number(value, digits), error=number(error))
        for name, value, error in zip(fit.names, fit.coefficients, fit.standard_errors)
    }
    totals = [("S", number(fit.rss)), ("R²", number(fit.r_squared))]
    return [f"y = {fit.formula}", *(f"{name:10} {text}" for name, text in (*rows.items(), *totals))]

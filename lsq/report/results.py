"""What a report states: each result with its unit and uncertainty."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from lsq.core.errors import DataError
from lsq.core.inference import Estimate, chance_of_chi_squared, coverage_factor
from lsq.core.numbers import parse_number
from lsq.core.rounding import net, root, show, significant
from lsq.core.transforms import TRANSFORMS
from lsq.data.analysis import Analysis
from lsq.data.units import Unit, enclosed
from lsq.data.workspace import Model
from lsq.derivation.notation import Notation
from lsq.derivation.symbols import h1
from lsq.locales import Say
from lsq.report.formula import MAX_POWER, Formula

_LONGEST_UNIT = 40
_RAISED = dict(zip("pnm", "ᵖⁿᵐ"))


@dataclass(frozen=True)
class Result:
    name: str
    value: str
    remark: str = ""
    hint: str = ""
    """For the page, not the files."""


class Results:
    """Raises DataError if there is no fit."""

    def __init__(self, analysis: Analysis, model: Model, notation: Notation, say: Say) -> None:
        self.analysis, self.notation, self.say = analysis, notation, say
        self.fit, self.model = analysis.fit, model
        self.x, self.y = analysis.fitted("x"), analysis.fitted("y")
        self.slope_unit = self.y.unit * self.x.unit**-1
        self._has_units = bool(self.x.unit.powers or self.y.unit.powers)
        self.factor = coverage_factor(self.fit, self.model.coverage)

    def stated(self, estimate: Estimate, unit: Unit | str = "") -> str:
        return with_unit(estimate.text(self.model.digits, self.factor), unit)

    def coefficients(self) -> list[Result]:
        fit = self.fit
        slope = Result(self.say("board.slope"), self.stated(Estimate.of(fit, fit.slope, 0, 1), self.slope_unit))
        intercept = Result(self.say("board.intercept"), self.stated(Estimate.of(fit, fit.intercept, 1, 0), self.y.unit))
        return [slope] if fit.through_origin else [slope, intercept]

    def meaning_of_uncertainty(self) -> str:
        if self.fit.noise is None:
            return self.say("report.no_uncertainty")
        kind = "95_known" if self.model.coverage == "95" and self.fit.is_absolute else self.model.coverage
        return self.say(f"report.plus_minus_{kind}", factor=show(self.factor).text, dof=self.fit.dof)

    def quality(self) -> list[str]:
        """R², or χ² and what it means."""
        fit, say = self.fit, self.say
        if fit.weights is None:
            if fit.r_squared is None:
                return [say("report.no_r_squared")]
            # Enough digits to tell it from 1.
            digits = 4 if fit.r_squared == 1 else max(4, 1 - significant(1 - Fraction(fit.r_squared), 1).adjusted())
            value = show(Fraction(fit.r_squared), digits).text
            return [
                say("report.r_squared_uncentred" if fit.through_origin else "report.r_squared", value=value, n=fit.n)
            ]
        if not fit.dof:
            return []
        chance = chance_of_chi_squared(fit)
        verdict = "large" if chance < 0.025 else "small" if chance > 0.975 else "fine"
        figures = {"value": show(fit.rss, 3, 0).text, "dof": fit.dof, "ratio": show(fit.rss / fit.dof, 3, 0).text}
        return [say("report.chi_squared", **figures), say(f"report.chi_squared_{verdict}")]

    def method(self) -> list[str]:
        """What was fitted, what was minimised, and what the uncertainties assume."""
        fit, say = self.fit, self.say
        sentences = [say("report.fitted", x=self.x, y=self.y, n=fit.n)]
        sentences.append(
            say("report.minimised" if fit.weights is None else "report.minimised_weighted", y=self.y.quantity)
        )
        if fit.weights is not None and self.model.y != "none":
            sentences.append(say("report.sigma_carried"))
        source = "scatter" if fit.weights is None else "scaled" if fit.scaled else "given"
        return [
            *sentences,
            say(f"report.source_{source}"),
            *([say("report.origin_assumes")] if fit.through_origin else []),
        ]

    def restated(self) -> list[Result]:
        """A straightened fit, in the variables that were measured."""
        model, fit = self.model, self.fit
        if not model.is_straightened:
            return []
        x, y = self.analysis.original("x"), self.analysis.original("y")
        logs = [TRANSFORMS[name].power is None for name in (model.x, model.y)]
        if logs[1] and (logs[0] or model.x == "none"):
            to_ln = {"ln": "1", "log10": "ln(10)"}
            size = Formula.read("exp(intercept)" if model.y == "ln" else "10^intercept")
            rate = Formula.read(f"slope*{to_ln[model.y]}/{to_ln.get(model.x, 1)}")
            a, k, p = (
                next(c for c in letters if c not in (x.quantity, y.quantity)) for letters in ("ACB", "kcb", "pnm")
            )
            law = f"{a} {x.pure}{_RAISED[p]}" if logs[0] else f"{a} exp({k} {enclosed(x.quantity)})"
            constants = [(a, size, y.unit), (p, rate, Unit()) if logs[0] else (k, rate, x.unit**-1)]
            try:
                stated = [Result(name, self.stated(self.estimate(formula), unit)) for name, formula, unit in constants]
                return [Result(self.say("report.law"), f"{y.quantity} = {law}"), *stated]
            except DataError:  # A is beyond any number's range, as it is for years. The general form below still holds.
                pass
        slope, intercept = (show(value, fit.digits).text for value in (fit.slope, fit.intercept))
        line = f"{slope} × {self.x.quantity}" + ("" if fit.through_origin else f" + {intercept}".replace("+ −", "− "))
        sign = "±" if model.y == "square" and min(self.analysis.measured("y")) < 0 else ""
        right = line if model.y == "none" else sign + TRANSFORMS[model.y].written_undone.format(f"({line})")
        return [Result(self.say("report.law"), f"{y.quantity} ≈ {right}")]

    def estimate(self, formula: Formula) -> Estimate:
        return Estimate.of(self.fit, *formula.at(self.fit.line))

    @cached_property
    def formula(self) -> Formula | None:
        return Formula.read(self.model.formula) if self.model.formula.strip() else None

    def derived(self) -> list[Result]:
        """The student's own quantity. Raises DataError if its formula cannot be used."""
        if not self.formula:
            return []
        typed, (unit, factor), say = self.model.unit.strip(), self._conversion(), self.say
        remarks = [say("report.intercept_forced")] if self.fit.through_origin and self.formula.typed.has(h1) else []
        if typed and unit and factor != 1:
            source = str(unit) or say("report.pure_number")
            remarks.append(say("report.converted" if factor else "report.not_converted", unit=source))
        hint = say("report.unit_unknown") if self._has_units and not typed and not unit else ""
        value = self.stated(self._wanted(), typed or unit or "")
        return [Result(self.formula.name, value, say("report.space").join(remarks), hint)]

    def _conversion(self) -> tuple[Unit | None, Fraction | None]:
        """The unit that the formula comes out in, and the factor from it to the one that was typed."""
        unit = self.formula.unit(self.y.unit, self.slope_unit) if self.formula and self._has_units else None
        typed = self.model.unit.strip()
        if not unit or not typed:
            return unit, None
        # The exact factor between units raised to great powers would have a million digits.
        is_ordinary = len(typed) <= _LONGEST_UNIT and all(abs(power) <= MAX_POWER for _, power in unit.powers)
        return unit, unit.to(typed) if is_ordinary else None

    def _wanted(self) -> Estimate:
        """The derived quantity in the student's unit, or else the slope."""
        estimate, factor = self.estimate(self.formula or Formula.read("slope")), self._conversion()[1] or 1
        return Estimate(estimate.value * factor, estimate.variance and estimate.variance * factor**2)

    def compared(self) -> list[Result]:
        """How far the derived quantity, or else the slope, is from the reference value."""
        if not self.model.reference.strip():
            return []
        reference, estimate = typed_number(self.model.reference, "reference"), self._wanted()
        gap = net([estimate.value, -Fraction(reference)], self.fit.exact)
        value, remark = show(gap, 2, 0).text, ""
        if reference:
            value += f" ({show(100 * gap / abs(Fraction(reference)), 2, 0).text}%)"
        if estimate.variance:
            distance = abs(gap) / root(estimate.variance)
            verdict = "agrees" if distance <= coverage_factor(self.fit, "95") else "disagrees"
            remark = self.say(f"report.{verdict}", distance=show(distance, 2, 0).text)
        name = self.formula.name if self.formula else self.say("board.slope")
        return [Result(f"{name} − {f'({reference})' if reference < 0 else reference}", value, remark)]


def with_unit(number: str, unit: Unit | str) -> str:
    """A unit such as 10⁶ km is multiplied, so that its digits do not run into the number's."""
    return f"{number} {'× ' if str(unit)[:1].isdigit() else ''}{unit}".strip()


def typed_number(text: str, field: str) -> Decimal:
    try:
        return parse_number(text)
    except DataError as error:
        raise DataError(f"bad_{field}", cause=error) from None

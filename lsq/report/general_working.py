"""The working for any model, from its formula, its gradient and its covariance."""

from collections.abc import Iterator
from fractions import Fraction

import pandas as pd
from sympy import Symbol, latex

from lsq.algebra.model import formula_of
from lsq.core.rounding import root, show, significant, to_place
from lsq.report.blocks import TABLE_DIGITS, Block, Calculation, Equation, Heading, Listing, Paragraph, rows_shown
from lsq.report.formula import Formula
from lsq.report.results import Results

_SKETCH_DIGITS = 40


class GeneralWorking:
    def __init__(self, results: Results, most_rows: int) -> None:
        self.results, self.fit, self.say, self.most_rows = results, results.fit, results.say, most_rows
        self.model = formula_of(self.fit)
        self.digits = max(TABLE_DIGITS, self.fit.digits)
        self.w = "" if self.fit.weights is None else r"w_i\,"

    def coefficients(self) -> Iterator[Block]:
        say, model = self.say, self.model
        yield Equation(say("report.model"), rf"\hat{{y}} = {model.latex}", [])
        for coefficient, derivative in zip(model.coefficients, model.gradient):
            at_point = derivative.xreplace({v: Symbol(f"{{{latex(v)}}}_{{i}}") for v in model.variables})
            factor = "" if derivative == 1 else latex(at_point, ln_notation=True)
            if derivative.is_Add or derivative.could_extract_minus_sign():
                factor = rf"\left({factor}\right)"
            condition = rf"\sum {self.w}{factor}(y_i - \hat{{y}}_i) = 0"
            yield Equation(say("report.condition", name=coefficient.name), condition, [])
        yield Paragraph(say("report.solved_exactly" if model.is_linear else "report.solved_by_search"))
        values = [(name, self._text(value)) for name, value in zip(self.fit.names, self.fit.coefficients)]
        yield Listing(pd.DataFrame(values, columns=[say("beyond.coefficient"), say("report.value")]), prose=False)

    def residuals(self) -> Calculation:
        fit, used = self.fit, self.results.analysis.used
        headings = ["i", *map(latex, self.model.variables), "y", r"\hat{y}", r"\hat{e}"]
        headings += [r"\hat{e}^2"] if fit.weights is None else ["w", r"w\,\hat{e}^2"]
        # Past this place a sketch holds only its own rounding, which would spoil a residual of exactly 0.
        last_place = significant(max(abs(Fraction(y)) for y in fit.y), 1).adjusted() - _SKETCH_DIGITS

        def cells(k: int) -> list[str]:
            y = Fraction(fit.y[k])
            fitted = Fraction(to_place(Fraction(fit.sketch(fit.points[k])), last_place)) if fit.rss else y
            weight = fit.all_weights[k]
            squares = [weight, weight * (y - fitted) ** 2] if fit.weights else [(y - fitted) ** 2]
            numbers = [*(Fraction(x) for x in fit.points[k]), y, fitted, y - fitted, *squares]
            return [str(used[k].row + 1), *map(self._text, numbers)]

        rows = [["⋮"] * len(headings) if k is None else cells(k) for k in rows_shown(fit.n, self.most_rows)]
        rows.append(["Σ", *[""] * (len(headings) - 2), self._text(fit.rss)])
        return Calculation(pd.DataFrame(rows, columns=headings, dtype=object))

    def uncertainties(self) -> Iterator[Block]:
        fit, say = self.fit, self.say
        if not fit.is_absolute:
            formula = rf"\hat{{\sigma}} = \sqrt{{\frac{{\sum {self.w}\hat{{e}}_i^2}}{{n - {len(fit.names)}}}}}"
            yield Equation(say("rule.formula_noise"), formula, [self._result(root(fit.rss / fit.dof))])
        noise = "" if fit.is_absolute else r"\hat{\sigma}^2"
        normal = r"J^{\mathrm{T}} J" if fit.weights is None else r"J^{\mathrm{T}} W J"
        yield Equation(say("report.covariance"), rf"C = {noise}\left({normal}\right)^{{-1}}", [])
        rows = [[name, *map(self._text, row)] for name, row in zip(fit.names, fit.covariance or [])]
        yield Listing(pd.DataFrame(rows, columns=["C", *fit.names]), prose=False)
        for k, (coefficient, variance) in enumerate(zip(self.model.coefficients, fit.variances), 1):
            formula = rf"u({latex(coefficient)}) = \sqrt{{C_{{{k},{k}}}}}"
            result = self._result(root(variance or Fraction(0)))
            yield Equation(say("report.u_of", name=coefficient.name), formula, [result])

    def propagation(self, formula: Formula) -> Iterator[Block]:
        fit, say = self.fit, self.say
        value, *derivatives = formula.at(fit.parameters)
        whole, *parts = formula.latex(self.results.notation)
        yield Heading(say("report.propagation"))
        yield Equation(say("report.call_it_f", name=formula.name), f"f = {whole}", [self._result(value)])
        for name, part, derivative in zip(formula.names, parts, derivatives):
            if part != "0":
                left = rf"\frac{{\partial f}}{{\partial {latex(Symbol(name))}}}"
                result = self._result(derivative)
                numbers = [] if result == f"= {part}" else [result]
                yield Equation(say("report.by_name", name=name), f"{left} = {part}", numbers)
        by_j, by_k = (rf"\frac{{\partial f}}{{\partial \theta_{index}}}" for index in "jk")
        width = root(formula.estimate(fit).variance or Fraction(0))
        law = rf"u(f) = \sqrt{{\sum_{{j,k}} {by_j} {by_k} C_{{j,k}}}}"
        yield Equation(say("report.propagate_any"), law, [self._result(width)])

    def _text(self, value: Fraction) -> str:
        return show(value, self.digits).marked.replace("≈ ", "≈")

    def _result(self, value: Fraction) -> str:
        number = show(value, self.digits)
        return ("= " if number.exact else r"\approx ") + number.latex

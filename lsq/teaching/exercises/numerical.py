"""The numerical questions that exams set, on seeded points or on a teacher's own.

Links and marks depend on the draws, and on each part's name and formula. A slip may be added freely.
"""

from abc import abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import ClassVar, NamedTuple

from lsq.core.caching import cached_property
from lsq.core.distributions import t_factor
from lsq.core.errors import DataError
from lsq.core.line import LineFit
from lsq.core.numbers import parse_number
from lsq.core.observations import Observations
from lsq.core.rounding import DIGITS, root, show, significant, to_place
from lsq.teaching.exercises.calculation import Calculation, Part
from lsq.teaching.exercises.exercise import Answers, Exercise, Mark
from lsq.teaching.exercises.on_data import by_hand_table, pick
from lsq.teaching.exercises.quantities import Columns, Values
from lsq.workspace.homework import QuestionData

_KEY_DIGITS = 12
_MOST_R_SQUARED_LOST = Fraction(1, 1000)
"""The share of R² that rounding the printed line may take away."""
_LEVEL = Fraction(95, 100)


@dataclass(frozen=True)
class Numerical(Exercise):
    method: ClassVar[tuple[Part, ...]]
    stated: ClassVar[tuple[str, ...]]
    """The givens that are listed. The others are in a table."""
    tabulated: ClassVar[tuple[str, ...]] = ()
    """The columns of the points that are shown."""
    needs_scatter: ClassVar[bool] = True

    own_data: QuestionData | None = None

    def __init_subclass__(cls) -> None:
        cls.parts = tuple(part.name for part in cls.method)

    @cached_property
    def data(self) -> QuestionData:
        return self.own_data or self._drawn_data(self._random("data"))

    @cached_property
    def calculation(self) -> Calculation:
        """Raises DataError if a teacher's data cannot carry this kind."""
        x, y, sigma = ([parse_number(cell) for cell in cells] for cells in (self.data.x, self.data.y, self.data.sigma))
        fit = LineFit(Observations([x], y))
        if self.needs_scatter and not fit.rss:
            raise DataError("question_perfect_fit")
        givens = self._givens(fit)
        columns = {name: list(map(Fraction, values)) for name, values in (("X", x), ("Y", y), ("sigma", sigma))}
        shown: Columns = {name: columns[name] for name in self.tabulated}
        return Calculation(self.method, givens, shown)

    def key(self) -> dict[str, str]:
        return {part: str(significant(self.calculation.values[part], _KEY_DIGITS)) for part in self.parts}

    def mark(self, answers: Answers) -> Mark:
        return Mark.counting(self.calculation.verdicts(answers))

    def _random(self, purpose: str) -> Random:
        return Random(f"{self.name} {purpose}")

    def _drawn_data(self, rng: Random) -> QuestionData:
        return _scattered_points(rng, (5, 8, 10, 20)[pick(rng, 4)])

    @abstractmethod
    def _givens(self, fit: LineFit) -> Values: ...


def _scattered_points(rng: Random, n: int) -> QuestionData:
    """Whole numbers with a clear trend and some scatter, and no coefficient near 0 or 1 to hide a slip."""
    while True:
        slope = (1.3 + 2 * rng.random()) * (1, -1)[pick(rng, 2)]
        x = sorted(1 + pick(rng, 12) for _ in range(n))
        middle = 25 + pick(rng, 15)
        y = [round(middle + slope * (value - 6) + 9 * (rng.random() + rng.random() - 1)) for value in x]
        if len(set(x)) < 4 or min(y) < 1:
            continue
        fit = LineFit(Observations([list(map(Decimal, x))], list(map(Decimal, y))))
        if 0.6 < (fit.r_squared or 0) < 0.96 and min(abs(fit.slope), abs(fit.intercept)) > Fraction(6, 5):
            return QuestionData(tuple(map(str, x)), tuple(map(str, y)))


def _printed(value: Fraction, digits: int = DIGITS) -> Fraction:
    return Fraction(show(value, digits, spare=0).value)


def _printed_line(fit: LineFit) -> dict[str, Fraction]:
    return {name: _printed(value, fit.digits) for name, value in fit.parameters.items()}


def _standard_errors(fit: LineFit) -> list[Fraction]:
    """Of the intercept and the slope."""
    return [root(variance) for variance in fit.variances if variance]


def _spread(column: str) -> str:
    return f"sqrt(sum({column}^2)/n - sum({column})^2/n^2)"


_SLOPE = Part("slope", "sxy/sxx", {"sxx/sxy": "upside_down", "-sxy/sxx": "slope_sign"})


class FromTotals(Numerical):
    kind = "totals"
    needs_scatter = False
    stated = ("n", "sum_x", "sum_y", "sum_xx", "sum_xy")
    method = (
        Part("mean_x", "sum_x/n", {"sum_x": "not_divided", "sum_x/(n - 1)": "mean_divisor", "sum_y/n": "other_mean"}),
        Part("mean_y", "sum_y/n", {"sum_y": "not_divided", "sum_y/(n - 1)": "mean_divisor", "sum_x/n": "other_mean"}),
        Part(
            "sxx",
            "sum_xx - sum_x^2/n",
            {
                "sum_xx": "about_zero",
                "sum_xx - mean_x^2": "correction_n",
                "sum_xx - sum_x^2": "correction_n",
                "sum_xx/n - mean_x^2": "sum_divided",
            },
            ("sum_xx - n*mean_x^2", "sum_xx - mean_x*sum_x"),
            is_positive=True,
        ),
        Part(
            "sxy",
            "sum_xy - sum_x*sum_y/n",
            {
                "sum_xy": "about_zero",
                "sum_xy - mean_x*mean_y": "correction_n",
                "sum_xy - sum_x*sum_y": "correction_n",
                "sum_xy/n - mean_x*mean_y": "sum_divided",
            },
            ("sum_xy - n*mean_x*mean_y", "sum_xy - mean_x*sum_y", "sum_xy - mean_y*sum_x"),
        ),
        _SLOPE,
        Part(
            "intercept",
            "mean_y - slope*mean_x",
            {"mean_y + slope*mean_x": "sign", "mean_x - slope*mean_y": "x_on_y", "sum_y - slope*sum_x": "not_divided"},
        ),
    )

    def _givens(self, fit: LineFit) -> Values:
        sums = fit.sums
        return dict(zip(self.stated, (Fraction(sums.n), sums.x, sums.y, sums.xx, sums.xy)))


class Residuals(Numerical):
    kind = "residuals"
    stated = ("intercept", "slope", "k", "x_0")
    tabulated = ("X", "Y")
    method = (
        Part(
            "fitted",
            "intercept + slope*x_k",
            {"slope + intercept*x_k": "swapped", "slope*x_k": "no_intercept"},
            spread=_spread("Y"),
        ),
        Part("residual", "y_k - fitted", {"fitted - y_k": "reversed"}),
        Part(
            "rss",
            "sum((Y - intercept - slope*X)^2)",
            {
                "sum(sqrt((Y - intercept - slope*X)^2))": "not_squared",
                "sum((Y - intercept - slope*X)^2)/n": "sum_divided",
            },
            is_positive=True,
        ),
        Part(
            "syy",
            "sum(Y^2) - sum(Y)^2/n",
            {"sum(Y^2)": "about_zero", "(sum(Y^2) - sum(Y)^2/n)/n": "sum_divided"},
            ("sum((Y - sum(Y)/n)^2)",),
            is_positive=True,
        ),
        Part(
            "r_squared",
            "1 - rss/syy",
            {"rss/syy": "unexplained", "sqrt(1 - rss/syy)": "r_for_r_squared"},
            is_positive=True,
        ),
        Part(
            "prediction",
            "intercept + slope*x_0",
            {"slope + intercept*x_0": "swapped", "slope*x_0": "no_intercept", "(x_0 - intercept)/slope": "x_for_y"},
            spread=_spread("Y"),
        ),
    )

    def _drawn_data(self, rng: Random) -> QuestionData:
        x, y = by_hand_table(pick(rng, 10**9)).columns
        return QuestionData(x.cells, y.cells)

    def _givens(self, fit: LineFit) -> Values:
        line = _printed_line(fit)
        lift, tilt = line["intercept"] - fit.intercept, line["slope"] - fit.slope
        added_squares = sum((lift + tilt * Fraction(value)) ** 2 for value in fit.x)
        if added_squares > _MOST_R_SQUARED_LOST * (fit.sums.syy - fit.rss):
            raise DataError("question_no_trend")
        rng, x = self._random("points"), sorted({Fraction(value) for value in fit.x})
        off_the_line = [row for row, residual in enumerate(fit.residuals) if residual]
        row, gap = off_the_line[pick(rng, len(off_the_line))], pick(rng, len(x) - 1)
        point = {"k": Fraction(row + 1), "x_k": Fraction(fit.x[row]), "y_k": Fraction(fit.y[row])}
        return {"n": Fraction(fit.n), **line, **point, "x_0": (x[gap] + x[gap + 1]) / 2}


_VARIANCE_SLIPS = {"rss/n": "two_fitted", "rss/(n - 1)": "two_fitted", "sqrt(rss/(n - 2))": "root_for_variance"}
_T = Part("t", "slope/se", {"se/slope": "upside_down", "slope/se^2": "variance_for_se"})


def _end_of_interval(name: str, sign: str, other_sign: str) -> Part:
    slips = {
        f"slope {sign} se": "no_critical",
        f"slope {sign} 1.96*se": "normal_for_t",
        f"slope {sign} critical*sqrt(variance)": "scatter_for_se",
        f"slope {other_sign} critical*se": "other_end",
    }
    return Part(name, f"slope {sign} critical*se", slips)


class Interval(Numerical):
    kind = "interval"
    stated = ("n", "slope", "sxx", "rss", "critical")
    method = (
        Part("variance", "rss/(n - 2)", _VARIANCE_SLIPS, is_positive=True),
        Part(
            "se",
            "sqrt(variance/sxx)",
            {
                "variance/sxx": "variance_for_se",
                "variance/sqrt(sxx)": "half_rooted",
                "sqrt(variance)/sxx": "half_rooted",
                "sqrt(variance/n)": "se_of_a_mean",
            },
            is_positive=True,
        ),
        _T,
        _end_of_interval("lower", "-", "+"),
        _end_of_interval("upper", "+", "-"),
    )

    def _givens(self, fit: LineFit) -> Values:
        critical = Fraction(to_place(t_factor(_LEVEL, fit.dof), -3))
        return dict(zip(self.stated, (Fraction(fit.n), *map(_printed, (fit.slope, fit.sums.sxx, fit.rss)), critical)))


class RegressionTable(Numerical):
    kind = "table"
    stated = ("n",)
    method = (
        Part("intercept", "t_intercept*se_intercept", {"t_intercept/se_intercept": "t_is_a_ratio"}),
        _T,
        Part("rss", "syy - explained", {"syy + explained": "squares_add_up"}, is_positive=True),
        Part("dof", "n - 2", {"n - 1": "two_fitted", "n": "two_fitted"}, is_positive=True),
        Part("variance", "rss/dof", _VARIANCE_SLIPS, is_positive=True),
        Part(
            "f",
            "explained/variance",
            {"variance/explained": "upside_down", "explained/rss": "f_of_sums"},
            ("t^2",),
            is_positive=True,
        ),
        Part(
            "r_squared",
            "explained/syy",
            {"rss/syy": "unexplained", "sqrt(explained/syy)": "r_for_r_squared"},
            ("1 - rss/syy",),
            is_positive=True,
        ),
    )

    def _givens(self, fit: LineFit) -> Values:
        se_intercept, se = _standard_errors(fit)
        rows = {"t_intercept": fit.intercept / se_intercept, "se_intercept": se_intercept, "slope": fit.slope, "se": se}
        # Both to the same place, so that their difference keeps its digits however close the fit.
        place = significant(fit.rss, DIGITS).adjusted() + 1 - DIGITS
        squares = {"syy": fit.sums.syy, "explained": fit.sums.syy - fit.rss}
        return {
            "n": Fraction(fit.n),
            **{name: _printed(value) for name, value in rows.items()},
            **{name: Fraction(to_place(value, place)) for name, value in squares.items()},
        }


class Conversion(NamedTuple):
    """x becomes px + q, and y becomes ky."""

    p: str
    q: str
    k: str
    units: tuple[str, str, str, str]
    """Of x and y, and then their new ones."""


_CONVERSIONS = (
    Conversion("1.8", "32", "10", ("°C", "cm", "°F", "mm")),
    Conversion("60", "0", "1000", ("min", "L", "s", "mL")),
    Conversion("100", "0", "1000", ("m", "kg", "cm", "g")),
    Conversion("2.54", "0", "0.001", ("in", "g", "cm", "kg")),
    Conversion("1.8", "32", "0.1", ("°C", "hPa", "°F", "kPa")),
)


class ChangeOfUnits(Numerical):
    kind = "units"
    stated = ("intercept", "slope", "se", "rss", "r_squared", "p", "q", "k")
    method = (
        Part(
            "new_slope",
            "k*slope/p",
            {"k*slope*p": "run_multiplied", "slope*p/k": "upside_down", "slope/p": "one_unit", "k*slope": "one_unit"},
        ),
        Part(
            "new_intercept",
            "k*intercept - new_slope*q",
            {
                "k*intercept": "zero_moved",
                "k*intercept + new_slope*q": "shift_sign",
                "intercept - new_slope*q": "unit_of_y",
                "k*intercept/p": "unit_of_y",
            },
        ),
        Part(
            "new_se",
            "k*se/p",
            {"se": "unit_of_slope", "k*se*p": "run_multiplied", "k^2*se/p^2": "unit_of_slope"},
            ("se*new_slope/slope",),
            is_positive=True,
        ),
        Part("new_rss", "k^2*rss", {"k*rss": "unit_squared", "rss": "unit_squared"}, is_positive=True),
        Part("new_r_squared", "r_squared", dict.fromkeys(("k*r_squared", "k^2*r_squared", "k*r_squared/p"), "no_unit")),
    )

    @property
    def conversion(self) -> Conversion:
        return _CONVERSIONS[pick(self._random("units"), len(_CONVERSIONS))]

    def _givens(self, fit: LineFit) -> Values:
        se = _standard_errors(fit)[1]
        results = {"se": se, "rss": fit.rss, "r_squared": 1 - fit.rss / fit.sums.syy}
        factors = {name: Fraction(getattr(self.conversion, name)) for name in ("p", "q", "k")}
        return _printed_line(fit) | {name: _printed(value) for name, value in results.items()} | factors


def _weighted_mean(name: str, column: str) -> Part:
    slips = {
        f"sum({column})/n": "lost_weight",
        f"sum({column}/sigma^2)/n": "weights_divisor",
        f"sum({column}/sigma)/sum(1/sigma)": "weight_not_squared",
    }
    return Part(name, f"sum({column}/sigma^2)/sum_w", slips, spread=_spread(column))


def _weighted_sum(name: str, term: str, short_formula: str) -> Part:
    slips = {f"sum({term})": "lost_weight", f"sum({term}/sigma)": "weight_not_squared"}
    return Part(name, f"sum({term}/sigma^2)", slips, (short_formula,), is_positive=name == "sxx")


class WeightedFit(Numerical):
    kind = "weighted"
    needs_scatter = False
    stated = ()
    tabulated = ("X", "Y", "sigma")
    method = (
        Part("sum_w", "sum(1/sigma^2)", {"sum(1/sigma)": "weight_not_squared", "sum(sigma^2)": "weight_inverted"}),
        _weighted_mean("weighted_x", "X"),
        _weighted_mean("weighted_y", "Y"),
        _weighted_sum("sxx", "(X - weighted_x)^2", "sum(X^2/sigma^2) - sum_w*weighted_x^2"),
        _weighted_sum("sxy", "(X - weighted_x)*(Y - weighted_y)", "sum(X*Y/sigma^2) - sum_w*weighted_x*weighted_y"),
        _SLOPE,
        Part(
            "intercept",
            "weighted_y - slope*weighted_x",
            {"weighted_y + slope*weighted_x": "sign", "(sum(Y) - slope*sum(X))/n": "lost_weight"},
        ),
        Part("se", "1/sqrt(sxx)", {"1/sxx": "variance_for_se"}, is_positive=True),
    )

    def _drawn_data(self, rng: Random) -> QuestionData:
        """The weights are 4, 1 and 1/4, and add up to 10 or 6.25, so that the means are short."""
        points = _scattered_points(rng, 4)
        sigmas = (("0.5", "0.5", "1", "1"), ("0.5", "1", "1", "2"))[pick(rng, 2)]
        return QuestionData(points.x, points.y, tuple(sorted(sigmas, key=lambda _: rng.random())))

    def _givens(self, fit: LineFit) -> Values:
        if not self.data.sigma or min(map(parse_number, self.data.sigma)) <= 0:
            raise DataError("question_no_sigma")
        return {"n": Fraction(fit.n)}


NUMERICAL = (FromTotals, Residuals, Interval, RegressionTable, ChangeOfUnits, WeightedFit)

"""The numbers of each picture. Python works them out at rest, and the browser from the same formulas during a drag."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sympy import Expr, Symbol

from lsq.core.caching import cached_property
from lsq.derivation.prover.symbolic_model import PLAIN, SymbolicModel, symbolic_model
from lsq.derivation.prover.symbols import FUNCTIONS, NAMES, read

GIVEN = ("penalty", "scale", "shift", "atX", "run", "meanSquares", "z1", "z2", "z3", "v11", "v12", "v22")
"""What a formula may use beside the points. view.py gives their values."""


@dataclass(frozen=True)
class Equation:
    """A line on the board. Its numbers are named in the picture's formulas, or in HEADLINES of preview.py."""

    name: str
    intercept: str = ""
    slope: str = ""
    squares: str = ""
    left: str = "yfit"
    variable: str = "X"
    stroke: str = "fit"


@dataclass(frozen=True, eq=False)
class Picture:
    equations: Sequence[Equation]
    formulas: Mapping[str, str] = field(default_factory=dict)
    """In the steps' vocabulary. Each may use those before it."""
    figures: Sequence[str] = ()
    """The numbers that are shown under the plot."""
    key: Sequence[str] = ()
    """The marks that need a word."""
    model: SymbolicModel = PLAIN

    @cached_property
    def meanings(self) -> dict[str, Expr]:
        """Each formula, in terms of the centred sums."""
        names = NAMES | {name: Symbol(name) for name in (*GIVEN, *self.formulas)}
        return {name: self.model.meaning(read(text, names, FUNCTIONS)) for name, text in self.formulas.items()}

    @property
    def has_samples(self) -> bool:
        return "sampleSlope" in self.formulas

    @property
    def has_own_model(self) -> bool:
        """Whether it fits something other than the plain straight line."""
        return "ownSquares" in self.formulas


_BEST = Equation("best", "intercept", "slope")
_TRUE = Equation("true", "intercept", "slope", left="expected")
_ONE_SAMPLE = {
    "errorVariance": "Smin/(n - 2)",
    "errorSize": "sqrt(errorVariance)",
    "slopeVariance": "errorVariance/Sxx",
    "sampleSlope": "h2 + z2*sqrt(slopeVariance)",
    "sampleHeight": "Ybar + z1*sqrt(errorVariance/n)",
}
"""A sample's line, by its slope and its height at X̄. samples.py explains z1, z2 and z3."""

PICTURES = {
    "mean": Picture(
        [Equation("level", intercept="ownIntercept", squares="ownSquares")],
        {"ownIntercept": "Ybar", "ownSquares": "sum((Y - Ybar)^2)"},
        key=["square"],
    ),
    "origin": Picture(
        [Equation("origin", slope="ownSlope", squares="ownSquares")],
        {
            "ownSlope": "sum(X*Y)/sum(X^2)",
            "ownSquares": "sum((Y - ownSlope*X)^2)",
            "residualTotal": "sum(Y - ownSlope*X)",
        },
        figures=["residualTotal"],
        key=["arrow", "pin"],
    ),
    "weighted": Picture(
        [
            Equation("weighted", "ownIntercept", "ownSlope", "ownSquares"),
            Equation("unweighted", "intercept", "slope", stroke="second"),
        ],
        {"ownIntercept": "h1", "ownSlope": "h2", "ownSquares": "Smin"},
        key=["weight"],
        model=symbolic_model(True, False, False),
    ),
    "ridge": Picture(
        [
            Equation("penalised", slope="ownSlope", squares="ownSquares"),
            Equation("unpenalised", slope="freeSlope", stroke="second"),
        ],
        {
            "ownSlope": "sum(X*Y)/(sum(X^2) + penalty)",
            "ownSquares": "sum((Y - ownSlope*X)^2) + penalty*ownSlope^2",
            "freeSlope": "sum(X*Y)/sum(X^2)",
            "shrinkage": "sum(X^2)/(sum(X^2) + penalty)",
        },
        figures=["shrinkage"],
        key=["pin"],
    ),
    "residuals": Picture(
        [_BEST],
        {"residualTotal": "sum(ehat)", "crossTotal": "sum(Yfit*ehat)", "fittedMean": "sum(Yfit)/n", "meanY": "Ybar"},
        figures=["residualTotal", "crossTotal", "fittedMean", "meanY"],
        key=["arrow", "fitted", "level"],
    ),
    "squares": Picture(
        [_BEST],
        {"totalSquares": "Syy", "determination": "R2", "rSquared": "Sxy^2/(Sxx*Syy)"},
        figures=["totalSquares", "determination", "rSquared"],
        key=["level", "part", "arrow"],
    ),
    "rescale": Picture(
        [Equation("on_x", "intercept", "slope"), Equation("on_z", "zIntercept", "zSlope", variable="Z")],
        {"zSlope": "h2/scale", "zIntercept": "h1 - shift*h2/scale", "atZ": "scale*atX + shift"},
    ),
    "reverse": Picture(
        [
            Equation("y_on_x", "intercept", "slope"),
            Equation("x_on_y", "reverseIntercept", "reverseSlope", left="X", variable="Y", stroke="second"),
        ],
        {
            "reverseSlope": "Sxy/Syy",
            "reverseIntercept": "Xbar - reverseSlope*Ybar",
            "slopeProduct": "h2*reverseSlope",
            "rSquared": "Sxy^2/(Sxx*Syy)",
        },
        figures=["slopeProduct", "rSquared"],
        key=["centre", "sideways"],
    ),
    "unbiased": Picture([_TRUE], _ONE_SAMPLE, figures=["slope", "sampleSlope"], key=["sample"]),
    "variance": Picture(
        [_TRUE],
        _ONE_SAMPLE | {"slopesVariance": "v22*slopeVariance"},
        figures=["errorSize", "slopeVariance", "slopesVariance"],
        key=["sample", "deviation"],
    ),
    "intercept": Picture(
        [_TRUE],
        _ONE_SAMPLE
        | {
            "sampleIntercept": "sampleHeight - sampleSlope*Xbar",
            "interceptVariance": "errorVariance*(1/n + Xbar^2/Sxx)",
            "interceptsVariance": "errorVariance*(v11/n - 2*v12*Xbar/sqrt(n*Sxx) + v22*Xbar^2/Sxx)",
        },
        figures=["sampleIntercept", "interceptVariance", "interceptsVariance"],
        key=["sample", "zero", "deviation"],
    ),
    "origin-bias": Picture(
        [_TRUE],
        _ONE_SAMPLE
        | {
            "sampleOriginSlope": "(Sxx*sampleSlope + n*Xbar*sampleHeight)/sum(X^2)",
            "biasedSlope": "h2 + h1*sum(X)/sum(X^2)",
        },
        figures=["slope", "biasedSlope", "sampleOriginSlope"],
        key=["pinned_sample", "pin"],
    ),
    "gauss-markov": Picture(
        [_TRUE],
        _ONE_SAMPLE
        | {
            "endsVariance": "2*errorVariance/run^2",
            "addedVariance": "endsVariance - slopeVariance",
            "sampleEndsSlope": "sampleSlope + z3*sqrt(addedVariance)",
            # 95% of a normal variable is within 1.96 standard deviations.
            "slopeMargin": "1.96*sqrt(slopeVariance)",
            "endsMargin": "1.96*sqrt(endsVariance)",
        },
        figures=["slopeVariance", "addedVariance", "endsVariance"],
        key=["least_squares", "ends"],
    ),
    "scatter": Picture(
        [_TRUE],
        _ONE_SAMPLE | {"freedom": "n - 2", "samplesSquares": "meanSquares"},
        figures=["errorSize", "freedom", "samplesSquares"],
        key=["sample"],
    ),
}

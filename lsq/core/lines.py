"""Which straight-line fit the data call for."""

from collections.abc import Iterable
from dataclasses import replace

from lsq.core.errors import DataError
from lsq.core.line import LineFit, ProportionalFit
from lsq.core.numbers import Number
from lsq.core.observations import Observations
from lsq.core.york import ProportionalYorkFit, YorkFit


def line_through(data: Observations, through_origin: bool) -> LineFit:
    if data.sigma_x and any(data.sigma_x):
        return ProportionalYorkFit(data) if through_origin else YorkFit(data)
    return ProportionalFit(data) if through_origin else LineFit(data)


def fit_line(
    x: Iterable[Number],
    y: Iterable[Number],
    sigma: Iterable[Number] | None = None,
    through_origin: bool = False,
    scaled: bool = False,
    sigma_x: Iterable[Number] | None = None,
) -> LineFit:
    """Fit y = intercept + slope · x by least squares, with weights 1/σ² if each y has an uncertainty σ.

    If each x has an uncertainty too, the weights are 1/(σ² + slope²·σx²).

    >>> fit_line([1, 2, 3, 4, 5], ["2", "4", "5", "4", "5"]).slope
    Fraction(3, 5)
    """
    if sigma_x is None:
        return line_through(Observations.read({"x": x}, y, sigma, scaled), through_origin)
    data = Observations.read({"x": x, "sigma_x": sigma_x}, y, sigma, scaled)
    xs, spreads = data.predictors
    for position, spread in enumerate(spreads, 1):
        if spread < 0:
            raise DataError("bad_value", column="sigma_x", position=position, cause=DataError("sigma_x_negative"))
    return line_through(replace(data, predictors=[xs], sigma_x=spreads), through_origin)

"""Repeated samples, as the frames that the browser plays in turn."""

from fractions import Fraction

import numpy as np

from lsq.core.rounding import show
from lsq.core.sampling import CENTRE, Samples
from lsq.json_types import JsonStruct
from lsq.session.visit import Visit
from lsq.views import View

_GROWTH = 1.08
"""Each frame has this many times the samples of the one before, and at least one more."""
_ENOUGH_TO_COMPARE = 50
_BARS_TO_AN_ERROR, _LEAST_BARS_A_SIDE = 3, 11
_X_SPAN = (0.0, 2.0 * CENTRE)


class SampleFrame(JsonStruct):
    """One sample, and the histogram once its slope and all before it are in."""

    count: int
    y: list[float]
    intercept: float
    slope: float
    bar: int
    """The one that its slope falls into."""
    heights: list[int]
    name: str
    stated_slope: str
    finding: str


class Sampling(View):
    seed: int
    """Another seed starts from the first frame. Other settings keep the place."""
    x: list[float]
    x_span: tuple[float, float]
    y_span: tuple[float, float]
    true_intercept: float
    true_slope: float
    edges: list[float]
    theory: list[tuple[float, float]]
    """Slopes, each with the share of the samples that theory gives to a bar there."""
    compared_from: int
    """The count at which that curve is drawn."""
    frames: list[SampleFrame]
    labels: dict[str, str]


def number(value: float) -> str:
    return show(Fraction(value), 3, 0).text


def repeated_samples(visit: Visit, samples: Samples) -> Sampling:
    """The axes of the sample depend on the true line and the noise alone, so that samples can be compared."""
    say, width = visit.say, samples.true_error / _BARS_TO_AN_ERROR
    from_middle = np.rint((samples.slopes - samples.slope) / width).astype(int)
    side = max(_LEAST_BARS_A_SIDE, int(np.abs(from_middle).max()))
    bars, edges = from_middle + side, samples.slope + width * np.arange(-side - 0.5, side + 1)

    def frame(count: int) -> SampleFrame:
        last = count - 1
        return SampleFrame(
            count=count,
            y=samples.y[last].round(3).tolist(),
            intercept=float(samples.intercepts[last]),
            slope=float(samples.slopes[last]),
            bar=int(bars[last]),
            heights=np.bincount(bars[:count], minlength=2 * side + 1).tolist(),
            name=say("uncertainty.sample_number", count=count),
            stated_slope=say("uncertainty.its_slope", slope=number(samples.slopes[last])),
            finding=_finding(visit, samples, count),
        )

    truth, margin = samples.intercept + samples.slope * np.array(_X_SPAN), 3.5 * samples.noise
    slopes = np.linspace(edges[0], edges[-1], 81)
    return Sampling(
        seed=samples.seed,
        x=samples.x.tolist(),
        x_span=_X_SPAN,
        y_span=(float(truth.min() - margin), float(truth.max() + margin)),
        true_intercept=samples.intercept,
        true_slope=samples.slope,
        edges=edges.tolist(),
        theory=list(zip(slopes.round(6).tolist(), (width * samples.density(slopes)).round(5).tolist())),
        compared_from=_ENOUGH_TO_COMPARE,
        frames=list(map(frame, _counts(samples.count))),
        labels=visit.labels("uncertainty")
        | {"x": visit.notation.x, "y": visit.notation.y, "slope": say("board.slope")}
        | {"samples": say("uncertainty.samples")},
    )


def _counts(total: int) -> list[int]:
    counts = [1]
    while counts[-1] < total:
        counts.append(min(total, max(counts[-1] + 1, int(counts[-1] * _GROWTH))))
    return counts


def _finding(visit: Visit, samples: Samples, count: int) -> str:
    if count == 1:
        return visit.say("uncertainty.about_first", slope=number(samples.slopes[0]), truth=number(samples.slope))
    if count < _ENOUGH_TO_COMPARE:
        low, high = samples.slopes[:count].min(), samples.slopes[:count].max()
        return visit.say("uncertainty.about_few", count=count, low=number(low), high=number(high))
    seen, theory = number(samples.observed_error(count)), number(samples.true_error)
    return visit.say("uncertainty.about_many", count=count, seen=seen, theory=theory)

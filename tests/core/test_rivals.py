import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import lsq
from lsq.core import rivals
from tests.support import D, random_points


def test_the_worked_example():
    fit = lsq.fit_line(*D)
    assert rivals.x_on_y(fit).line.slope == 1
    assert float(rivals.perpendicular(fit).line.slope) == pytest.approx(0.7208, abs=5e-5)
    assert sum(y - rivals.signed_sum(fit).line.at(x) for x, y in zip(*D)) == 0


@pytest.mark.parametrize("seed", range(150))
def test_absolute_values_against_every_line_through_two_points(seed):
    rng = random.Random(seed)
    x = [0, 1, *(rng.randint(0, 4) for _ in range(rng.randint(0, 6)))]
    y = [Fraction(rng.randint(0, 4), 2) for _ in x]
    slopes = [(x0, y0, (y1 - y0) / (x1 - x0)) for (x0, y0), (x1, y1) in combinations(zip(x, y), 2) if x0 != x1]
    scores = {(y0 - b * x0, b): sum(abs(v - y0 - b * (u - x0)) for u, v in zip(x, y)) for x0, y0, b in slopes}
    found = rivals.absolute_values(lsq.fit_line(x, y))
    assert found.score == scores[found.line.intercept, found.line.slope] == min(scores.values())
    assert found.unique == (list(scores.values()).count(found.score) == 1)


@pytest.mark.parametrize("seed", range(10))
def test_perpendicular_is_the_principal_axis(seed):
    x, y = random_points(random.Random(seed))
    cloud = np.array([x, y], dtype=float).T
    _, sizes, axes = np.linalg.svd(cloud - cloud.mean(axis=0))
    found = rivals.perpendicular(lsq.fit_line(x, y))
    assert (found.line.slope, found.score) == pytest.approx((axes[0, 1] / axes[0, 0], sizes[1] ** 2))


def test_a_vertical_winner_is_explained():
    for rival in (rivals.x_on_y, rivals.perpendicular):
        with pytest.raises(lsq.DataError, match="vertical"):
            rival(lsq.fit_line([1, 2, 3], [0, 9, 0]))

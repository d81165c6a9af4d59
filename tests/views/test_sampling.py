"""The frames of the repeated samples."""

from statistics import stdev

import numpy as np
import pytest

from lsq.core.sampling import Samples
from lsq.session.visit import Visit
from lsq.views.sampling import repeated_samples


@pytest.mark.parametrize(("seed", "n", "slope"), [(1, 8, 0.6), (2, 3, -2.0), (3, 100, 0.0)])
def test_each_frame_shows_and_says_what_its_samples_give(seed, n, slope):
    samples = Samples(2.0, slope, noise=1.0, n=n, spread=8.0, seed=seed, count=1000)
    view = repeated_samples(Visit(), samples)
    slopes = np.polyfit(view.x, samples.y.T, 1)[0]
    assert [frame.count for frame in (*view.frames[:3], view.frames[-1])] == [1, 2, 3, 1000]
    for frame in view.frames:
        assert [frame.slope, frame.intercept] == pytest.approx(np.polyfit(view.x, frame.y, 1), abs=0.002)
        assert view.edges[frame.bar] <= frame.slope <= view.edges[frame.bar + 1]
        assert frame.heights == np.histogram(slopes[: frame.count], view.edges)[0].tolist()
        assert sum(frame.heights) == frame.count
        assert ("Theory" in frame.finding) == (frame.count >= view.compared_from)
        if frame.count >= view.compared_from:
            stated = float(frame.finding.split("deviation of ")[1].split(". ")[0])
            assert stated == pytest.approx(stdev(slopes[: frame.count]), rel=0.005)

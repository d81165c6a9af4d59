from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

import lsq

FITS = [lsq.fit_line, lambda x, y: lsq.fit_polynomial(x, y, 1), lambda x, y: lsq.fit_linear([x], y)]


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    "x",
    [
        np.array([1, 2, 3], "timedelta64[ns]"),
        np.array([1, 2, 3], "datetime64[Y]"),
        pd.Series(pd.to_timedelta([1, 2, 3], unit="s")),
        pd.date_range("2020-01-01", periods=3),
        pd.period_range("2020", periods=3, freq="Y"),
        [timedelta(seconds=k) for k in (1, 2, 3)],
        [date(2020, 1, k) for k in (1, 2, 3)],
    ],
)
def test_dates_and_durations_are_refused(fit, x):
    with pytest.raises(lsq.DataError, match="date or a duration"):
        fit(x, [2, 4, 7])


@pytest.mark.parametrize("fit", FITS)
def test_series_must_have_the_same_index(fit):
    x, y = pd.Series([1, 2, 3]), pd.Series([2, 4, 6])
    assert fit(x, y).rss == fit(x[::-1], [6, 4, 2]).rss == 0
    with pytest.raises(lsq.DataError, match="different indexes"):
        fit(x, y[::-1])

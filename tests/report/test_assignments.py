"""Coursework of the usual kinds, one test for each. Data without a credit are invented.

Right values are from NumPy and SciPy.
"""

from lsq.report.prediction import predicted
from tests.report.support import results, values


def test_weighted_prediction():
    columns = {"c": [1, 10, 50, 100], "signal": [1.01, 10.1, 49.6, 100.8], "σ": [0.01, 0.1, 0.5, 1]}
    found = results(columns, predict="100", predict_sigma="1")
    assert values(predicted(found)) == ["100.29 ± 0.60", "100.3 ± 1.2"]

"""Coursework of the usual kinds, one test for each. Data without a credit are invented.

Right values are from NumPy and SciPy.
"""

from lsq.report.blocks import Listing
from lsq.report.prediction import predicted
from lsq.report.regression import regression
from tests.report.support import results, values


def test_weighted_prediction():
    columns = {"c": [1, 10, 50, 100], "signal": [1.01, 10.1, 49.6, 100.8], "σ": [0.01, 0.1, 0.5, 1]}
    found = results(columns, predict="100", predict_sigma="1")
    assert values(predicted(found)) == ["100.29 ± 0.60", "100.3 ± 1.2"]


def test_statistics_homework():
    columns = {"hours": [2, 3, 5, 6, 8, 9, 11, 12], "score": [51, 62, 55, 70, 64, 78, 71, 85]}
    blocks = list(regression(results(columns, regression=True, level="90")))
    coefficients, variance = (block.frame.to_numpy().tolist() for block in blocks if isinstance(block, Listing))
    assert coefficients == [
        ["intercept", "48.283", "5.1948", "9.294", "8.78×10⁻⁵", "38.19 to 58.38"],
        ["slope", "2.6739", "0.66787", "4.004", "0.00709", "1.376 to 3.972"],
    ]
    assert variance[:2] == [
        ["Regression", "657.78", "1", "657.78", "16.03", "0.00709"],
        ["Residual", "246.22", "6", "41.036", "", ""],
    ]
    assert any("adjusted R² = 0.6822" in getattr(block, "text", "") for block in blocks)


def test_two_groups():
    columns = {"x": [1, 2, 3, 4] * 2, "y": [2.1, 3.9, 6.2, 7.9, 5.2, 7.4, 9.1, 11.6], "group": "AAAABBBB"}
    stated = {result.name: result.value for result in results(columns, roles={"group": 2}).coefficients()}
    lines = [stated[f"{name} ({group})"].split(" ±")[0] for group in "AB" for name in ("intercept", "slope")]
    assert list(map(float, lines)) == [0.1, 1.97, 3.1, 2.09]
    assert stated["common slope"].startswith("2.030 ±")
    assert stated["B − A"] == "3.30 ± 0.14"
    assert stated["equal slopes?"].endswith("p = 0.409")


def test_uncertainty_in_x_and_y():
    """Pearson's points (1901), with York's weights 1/σ² (1966)."""
    columns = {
        "x": [0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4],
        "y": [5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5],
        "σx": [w**-0.5 for w in (1000, 1000, 500, 800, 200, 80, 60, 20, 1.8, 1)],
        "σy": [w**-0.5 for w in (1, 1.8, 4, 8, 20, 20, 70, 70, 100, 500)],
    }
    found = results(columns, roles={"sigma_x": 2, "sigma": 3})
    assert values(found.coefficients()) == ["−0.481 ± 0.058", "5.48 ± 0.29"]
    assert "χ² = 11.9 with 8 degrees" in found.notes()

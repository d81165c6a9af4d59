"""The panel for y at a given x."""

from lsq.report.prediction import predicted
from lsq.report.results import Results
from lsq.ui.report.fields import entry
from lsq.ui.report.statement import state
from lsq.ui.session import t, work


def panel(results: Results) -> None:
    entry("predict")
    if work().table.sigma is not None:
        entry("predict_sigma", placeholder=t("report.predict_sigma_blank"))
    state(lambda: predicted(results))

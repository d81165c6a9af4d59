"""The report's figure, in the visitor's language."""

import plotly.graph_objects as go

from lsq.figures import printed
from lsq.report.results import Results
from lsq.ui.session import lang, remembered, t


def figure(results: Results) -> go.Figure:
    words = {name: t(f"report.figure_{name}") for name in ("measured", "excluded", "line", "residual")}
    words["fitted"] = t("beyond.fitted_value")
    if not results.is_line:
        words["line"] = t("beyond.fit")
    return remembered(
        "figure",
        (results.analysis, results.options.log_axes, lang()),
        lambda: printed.figure(results.analysis, results.options.log_axes, words | {"row": t("report.row")}),
    )

"""What the student should know before trusting the fit."""

import re

from lsq.core.errors import excerpt
from lsq.tables import labels
from lsq.tables.computed.arranging import possible_sigmas, straightening
from lsq.tables.headings import split_unit
from lsq.tables.table import AXES, Table
from lsq.tables.uncertainties import names_uncertainty
from lsq.ui import text
from lsq.ui.session import reason, t
from lsq.workspace.analysis import Analysis
from lsq.workspace.extras import can_use_sigma_x


def cautions(found: Analysis) -> None:
    """Rows that cannot be used, and a column that looks like σ and is not."""
    table = found.table
    if found.unusable:
        row = min(found.unusable)
        cause = reason(found.unusable[row])
        text.paragraph(t("report.unusable", count=len(found.unusable), row=row + 1, cause=cause), "fault")
    if table.sigma is None and (column := _likely_sigma(table)):
        text.paragraph(t("report.spare_sigma", column=excerpt(column), menu=t("model.weights")), "notice")
    if table.sigma_x is None and can_use_sigma_x(table, found.model) and (column := _likely_sigma_x(table)):
        text.paragraph(t("stats.spare_sigma_x", column=excerpt(column), menu=t("stats.sigma_x")), "notice")
    if table.group is None and found.model.kind == "line" and (spare := labels.of_words(table)):
        column = excerpt(table.columns[spare[0]].name)
        text.paragraph(t("stats.spare_labels", column=column, menu=t("stats.groups")), "notice")


def _likely_sigma_x(table: Table) -> str | None:
    """Once y has its σ, any other column of uncertainties."""
    spare = (table.columns[k].name for k in possible_sigmas(table, "x", range(len(table.columns))))
    return next((name for name in spare if names_uncertainty(name, of=(table.column("x").name, "x"))), None)


def _likely_sigma(table: Table) -> str | None:
    """The spare column that looks most like y's σ: one that names y, or else follows it. One that names x is x's."""
    x, y = (split_unit(table.columns[straightening(table, role).source].name)[0] for role in AXES)

    def names(heading: str, quantity: str) -> bool:
        return bool(re.search(rf"(?:^[du]?|[\W_σδΔ]){re.escape(quantity)}(?![a-zA-Z0-9])", split_unit(heading)[0]))

    spare = {k: table.columns[k].name for k in possible_sigmas(table, "y", range(len(table.columns)))}
    uncertain = [k for k, name in spare.items() if names_uncertainty(name, of=(y, "y")) or name.startswith(("δ", "Δ"))]
    alike = [k for k in uncertain if names(spare[k], y) or not names(spare[k], x)]
    best = min(alike, key=lambda k: (not names(spare[k], y), k < table.y, k), default=None)
    return None if best is None else spare[best]

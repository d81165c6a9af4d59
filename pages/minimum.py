"""Why this line and no other?"""

from typing import Any

import streamlit as st

from lsq.core.errors import DataError
from lsq.figures.bowl import bowl
from lsq.session.drawn import line_for_board
from lsq.ui import rivals, text
from lsq.ui.component import mount
from lsq.ui.session import choose, t, work
from lsq.ui.widgets import chart, one_of, palette, view_switch

fit = work().table.points.fit
text.title(t("minimum.title"), t("minimum.lead"))
board, beside = st.columns(2, gap="medium")
drawn: dict[str, Any] = {"picture": "squares", "caption": t("minimum.look")}
with beside:
    views = {name: t(f"minimum.{name}") for name in ("map", "surface", "rivals")}
    shown = work().settings.view
    view = shown if shown in views else "rivals"
    view_switch(one_of("minimum", views, view, lambda name: choose(view="absolute" if name == "rivals" else name)))
    if isinstance(fit, DataError):
        text.paragraph(t("minimum.no_bottom"), "notice")
    elif view == "rivals":
        rival = rivals.compare(fit, shown)
        drawn = {"picture": "fit", "caption": t("minimum.look_rival")}
        if not isinstance(rival, DataError):
            drawn |= {"picture": shown + "Rival", "rival": line_for_board(work().table, rival.line)}
    else:
        if view == "map":
            mount("bowl")
        else:
            chart(bowl(fit, work().my_line, t, palette()), "surface", t("minimum.surface"))
            drawn["caption"] = t("minimum.look_surface")
        if fit.sums.is_far_from_zero or view == "map":
            text.paragraph(t("minimum.far" if fit.sums.is_far_from_zero else "minimum.near"), "quiet")
with board:
    mount("board", **drawn)
text.onward("uncertainty")

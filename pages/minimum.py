"""Why this line and no other?"""

import streamlit as st

from lsq.core.errors import DataError
from lsq.ui import rivals, text
from lsq.ui.component import mount
from lsq.ui.session import go, place, t, visit, work
from lsq.ui.widgets import one_of, view_switch
from lsq.views.board import Board, ContourMap, Surface
from lsq.views.board.coordinates import line_for_board

fit = work().table.points.fit
text.title(t("minimum.title"), t("minimum.lead"), slide=t(f"minimum.slide_{place().minimum}"))
board, beside = st.container(key="minimum").columns(2, gap="medium")
drawn = Board("squared", caption=t("minimum.look"))
with beside:
    labels = {name: t(f"minimum.{name}") for name in ("map", "surface", "rivals")}
    shown = place().minimum
    view = shown if shown in labels else "rivals"
    view_switch(one_of("minimum", labels, view, lambda name: go(minimum="absolute" if name == "rivals" else name)))
    if isinstance(fit, DataError):
        text.paragraph(t("minimum.no_bottom"), "notice")
    elif view == "rivals":
        rival = rivals.compare(fit, shown)
        drawn = Board("fit", caption=t("minimum.look_rival"))
        if not isinstance(rival, DataError):
            drawn.picture, drawn.rival = shown + "Rival", line_for_board(visit(), rival.line)
        elif rivals.is_vertical(rival):
            drawn.picture, drawn.upright = "uprightRival", True
    else:
        if view == "map":
            mount(ContourMap())
        else:
            mount(Surface())
            drawn.caption = t("minimum.look_surface")
        if fit.sums.is_far_from_zero or view == "map":
            text.paragraph(t("minimum.far" if fit.sums.is_far_from_zero else "minimum.near"), "quiet")
with board:
    mount(drawn)
text.next_page_link("uncertainty")

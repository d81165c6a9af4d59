"""How far can I trust it?"""

from functools import partial

from lsq.ui import text, uncertainty
from lsq.ui.session import log, t
from lsq.ui.widgets import one_of, view_switch

VIEWS = {"repeated": uncertainty.repeated, "derived": uncertainty.derived, "own": uncertainty.own}

text.title(t("uncertainty.title"), t("uncertainty.lead"))
labels = {name: t(f"uncertainty.view_{name}") for name in VIEWS}
visitor = log()
view_switch(one_of("uncertainty", labels, visitor.uncertainty_view, partial(setattr, visitor, "uncertainty_view")))
VIEWS[visitor.uncertainty_view]()
text.onward("beyond")

"""How far can I trust it?"""

from lsq.ui import text, uncertainty
from lsq.ui.session import t
from lsq.ui.widgets import view_choice, view_switch

VIEWS = {"repeated": uncertainty.repeated, "derived": uncertainty.derived, "own": uncertainty.own}

text.title(t("uncertainty.title"), t("uncertainty.lead"))
labels = {name: t(f"uncertainty.view_{name}") for name in VIEWS}
VIEWS[view_switch(view_choice("uncertainty", labels, "repeated"))]()
text.onward("beyond")

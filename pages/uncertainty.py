"""How far can I trust it?"""

from lsq.ui import text, uncertainty
from lsq.ui.session import t
from lsq.ui.widgets import view_switch

VIEWS = {"repeated": uncertainty.repeated, "derived": uncertainty.derived, "own": uncertainty.own}

text.title(t("uncertainty.title"), t("uncertainty.lead"))
VIEWS[view_switch("uncertainty", {name: t(f"uncertainty.view_{name}") for name in VIEWS})]()
text.onward("beyond")

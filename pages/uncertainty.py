"""How far can I trust it?"""

from lsq.ui import model, text, uncertainty
from lsq.ui.session import go, place, t
from lsq.ui.widgets import one_of, view_switch

VIEWS = {"repeated": uncertainty.repeated, "derived": uncertainty.derived, "own": uncertainty.own}

text.title(t("uncertainty.title"), t("uncertainty.lead"), slide=t(f"uncertainty.slide_{place().uncertainty}"))
labels = {name: t(f"uncertainty.view_{name}") for name in VIEWS}
view_switch(one_of("uncertainty", labels, place().uncertainty, lambda name: go(uncertainty=name)))
if place().uncertainty != "repeated":  # Its samples are not the student's data.
    model.say_if_other()
VIEWS[place().uncertainty]()
text.next_page_link("beyond")

"""Where does the formula come from?"""

from lsq.session.derivation.page import derivation
from lsq.ui import model
from lsq.ui.component import mount
from lsq.ui.session import preferences, visit

mount(derivation(visit()))
if preferences().whole:  # A step's board says it.
    model.say_if_other()

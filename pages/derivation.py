"""Where does the formula come from?"""

from lsq.session.derivation import derivation
from lsq.ui.component import mount
from lsq.ui.session import visit

mount(derivation(visit()))

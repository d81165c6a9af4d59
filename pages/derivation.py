"""Where does the formula come from?"""

import streamlit as st

from lsq.derivation.course import steps
from lsq.ui import text
from lsq.ui.component import mount
from lsq.ui.session import t, work
from lsq.ui.steps import moves, typesetter

step = steps()[work().settings.step]
mount(
    "stepper",
    steps=[(name, name if name.isdigit() else t(f"step.label_{name}"), t(f"step.title_{name}")) for name in steps()],
)
board, words = st.columns([46, 54], gap="medium")
with board:
    mount(
        "board",
        picture=step.picture,
        gauges=step.name in ("1", "2", "3", "4", "5"),
        caption=t(f"step.look_{step.name}"),
    )
with words:
    text.title(t(f"step.title_{step.name}"), t(f"step.reason_{step.name}"))
    moves(step, typesetter(work()), work().settings.operations)

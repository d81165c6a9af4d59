"""Navigation, and nothing else."""

import streamlit as st
from starlette.middleware import Middleware

from lsq.server import startup
from lsq.server.origin import SameOrigin
from lsq.server.previews import Previews
from lsq.server.rooms import Rooms
from lsq.server.static_files import StaticFiles
from lsq.server.turns import TURNS
from lsq.ui import shell


def main() -> None:
    """Defined here, because Streamlit looks for pages/ beside the callable's own file."""
    with TURNS.take():
        shell.show()


# Given a callable, Streamlit does not let the pages/ folder override the navigation.
app = st.App(
    main,
    lifespan=startup.lifespan,
    middleware=[Middleware(SameOrigin), Middleware(Previews), Middleware(Rooms), Middleware(StaticFiles)],
)

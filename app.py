"""Navigation, and nothing else."""

import streamlit as st
from starlette.middleware import Middleware

from lsq.ui import assets, shell, tuning
from lsq.ui.origin import SameOrigin


def main() -> None:
    shell.show(["board", "derivation", "minimum", "uncertainty", "beyond", "data", "report", "practice"])


# Given a callable, Streamlit does not let the pages/ folder override the navigation.
app = st.App(main, lifespan=tuning.lifespan, routes=assets.routes(), middleware=[Middleware(SameOrigin)])

"""Navigation, and nothing else."""

import streamlit as st
from starlette.middleware import Middleware

from lsq.ui import shell
from lsq.ui.server import startup
from lsq.ui.server.delivery import Delivery
from lsq.ui.server.origin import SameOrigin

# Given a callable, Streamlit does not let the pages/ folder override the navigation.
app = st.App(shell.show, lifespan=startup.lifespan, middleware=[Middleware(SameOrigin), Middleware(Delivery)])

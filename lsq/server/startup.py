"""What happens once the server is listening, whichever command started it."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from lsq.locales import LANGUAGES, console, say
from lsq.server import batches, reruns, retention, rooms, sockets
from lsq.server.internals import open_browser, url_of

_OPEN_FILES = 10_240
"""The most that macOS grants. A student takes four, and a process may start with room for only 256."""


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    console.escape_what_cannot_be_encoded()
    _tune_process()
    reruns.patch_streamlit()
    batches.send_in_batches()
    sockets.send_without_delay()
    sockets.join_writes()
    retention.keep_uploads_in_memory()
    sweepers = [asyncio.create_task(sweep()) for sweep in (retention.sweep_sessions, rooms.sweep_rooms)]
    _announce()
    yield
    for sweeper in sweepers:
        sweeper.cancel()


def _announce() -> None:
    """Streamlit's own welcome is turned off, and under `st.App` it opens no browser."""
    url = url_of(st.get_option("server.address") or "localhost")
    for lang in LANGUAGES:
        print(say(lang, "cli.running", url=url), flush=True)
    if not st.get_option("server.headless"):
        open_browser(url)


def _tune_process() -> None:
    """Let one Python process serve a class; docs/performance.md has the figures."""
    # A rerun gives up the interpreter dozens of times, and by default waits 5 ms each time for a busy neighbour.
    sys.setswitchinterval(0.001)
    # SymPy, pandas and the proofs never become garbage, so collections need not walk them.
    gc.freeze()
    # By default a collection starts every 700 new objects, and so walks a large table's rows again and again.
    gc.set_threshold(50_000, 5, 5)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))

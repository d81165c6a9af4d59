"""Process-wide settings that let one Python process serve a class; docs/performance.md has the figures."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # A rerun gives up the interpreter dozens of times, and by default waits 5 ms each time for a busy neighbour.
    sys.setswitchinterval(0.001)
    # SymPy, pandas and the proofs never become garbage, so collections need not walk them.
    gc.freeze()
    yield

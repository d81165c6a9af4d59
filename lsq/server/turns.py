"""Let short reruns go one after another. Threads that share the interpreter all finish late, and use more CPU."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic


class Turns:
    def __init__(self, longest: float = 0.03) -> None:
        """After `longest` seconds the next run starts anyway, so that nobody waits for another's slow work."""
        self._longest, self._queue = longest, Lock()
        self._finished, self._deadline = Event(), monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._queue:
            self._finished.wait(self._deadline - monotonic())
            finished = self._finished = Event()
            self._deadline = monotonic() + self._longest
        try:
            yield
        finally:
            finished.set()


TURNS = Turns()

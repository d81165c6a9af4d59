"""Hand a rerun's elements to the event loop, and on to the socket, many at a time.

Streamlit wakes the loop for each element, and lets other threads run after sending each. Both give up the interpreter,
which takes a millisecond to get back from a busy neighbour, and a page has dozens of elements.
"""

from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent

_LONGEST_HOLD = 0.05
"""Seconds. A slow run still shows what it has so far."""
_MOST_AT_ONCE = 100
"""Streamlit disconnects a browser for which 500 messages are waiting."""
_DURING_A_RUN = (ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG)


def send_in_batches() -> None:
    flush, send = AppSession.flush_browser_queue, Runtime._send_message

    def flush_batches(session: AppSession) -> list[list[ForwardMsg]]:
        messages = flush(session)
        return [messages[start : start + _MOST_AT_ONCE] for start in range(0, len(messages), _MOST_AT_ONCE)]

    def send_batch(runtime: Runtime, session: Any, batch: list[ForwardMsg]) -> None:
        for message in batch:
            send(runtime, session, message)

    # The runtime's loop is the only caller of these two, and passes what the first gives to the second.
    AppSession.flush_browser_queue = flush_batches  # type: ignore[method-assign, assignment]
    Runtime._send_message = send_batch  # type: ignore[method-assign, assignment]
    AppSession._on_scriptrunner_event = _on_scriptrunner_event  # type: ignore[method-assign, assignment]


def _on_scriptrunner_event(session: AppSession, sender: Any, event: ScriptRunnerEvent, **details: Any) -> None:
    """On the script's thread. Each run has a queue of its own, so the end of one does not release the next."""
    held, loop = vars(session).setdefault("held_events", deque()), session._event_loop
    held.append(partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details))
    release = partial(_release, held, loop)
    if event not in _DURING_A_RUN:
        vars(session).pop("held_events", None)
        session._call_soon_on_event_loop(release)
    elif len(held) == 1:
        session._call_soon_on_event_loop(partial(loop.call_later, _LONGEST_HOLD, release))  # type: ignore[arg-type]


def _release(held: deque[Callable[[], None]], loop: AbstractEventLoop) -> None:
    while held:
        loop.call_soon(held.popleft())

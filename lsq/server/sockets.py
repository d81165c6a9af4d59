"""Send what is ready at once, and in one write.

A rerun is several small messages. Streamlit opens its socket in a way that leaves Nagle's algorithm on, so the later
ones would wait until the browser had acknowledged the first: a round trip, and 40 ms or more on any line.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol
from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol


def send_without_delay() -> None:
    connection_made = AutoHTTPProtocol.connection_made

    def without_delay(protocol: Any, transport: asyncio.BaseTransport) -> None:
        with suppress(OSError):  # It has closed already.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection_made(protocol, transport)

    AutoHTTPProtocol.connection_made = without_delay  # type: ignore[method-assign, assignment]


def join_writes() -> None:
    """Each write to a socket gives up the interpreter, and a busy neighbour is slow to give it back."""
    websocket: Any = AutoWebSocketsProtocol
    connection_made = websocket.connection_made
    websocket.connection_made = lambda protocol, transport: connection_made(protocol, _JoiningTransport(transport))


class _JoiningTransport:
    """Joins the small writes that are made in one turn of the event loop."""

    _MOST_HELD = 2**16
    """Bytes. The transport must see more than this at once, so that it can pause a writer whose reader is slow."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._held = transport, bytearray()

    def __getattr__(self, name: str) -> Any:
        self._flush()  # Before closing, above all.
        return getattr(self._transport, name)

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def write(self, data: bytes) -> None:
        if not self._held:
            asyncio.get_running_loop().call_soon(self._flush)
        self._held += data
        if len(self._held) > self._MOST_HELD:
            self._flush()

    def _flush(self) -> None:
        held, self._held = self._held, bytearray()
        if held and not self._transport.is_closing():
            self._transport.write(held)

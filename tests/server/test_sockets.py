import asyncio
import socket
from unittest.mock import Mock, call

import uvicorn
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from lsq.server import sockets
from tests.support import run_async


def test_a_new_connection_sends_without_delay(monkeypatch):
    monkeypatch.setattr(AutoHTTPProtocol, "connection_made", accept := Mock())
    sockets.send_without_delay()
    config = uvicorn.Config(Mock(), interface="asgi3", log_config=None)
    config.load()
    with socket.socket() as connection:
        config.http_protocol_class.connection_made(Mock(), Mock(get_extra_info={"socket": connection}.get))
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    accept.assert_called_once()


def test_small_writes_are_joined_and_none_is_lost_on_closing():
    real, large = Mock(is_closing=lambda: False), bytes(100_000)

    async def write():
        transport = sockets._JoiningTransport(real)
        transport.write(b"a")
        transport.write(b"b")
        await asyncio.sleep(0)
        transport.write(large)
        transport.write(b"c")
        transport.close()

    run_async(write())
    assert real.mock_calls == [call.write(b"ab"), call.write(large), call.write(b"c"), call.close()]

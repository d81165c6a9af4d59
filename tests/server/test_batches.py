from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Event
from streamlit.web.server.starlette.starlette_server_config import WEBSOCKET_MAX_SEND_QUEUE_SIZE

from lsq.server import batches


@pytest.fixture(autouse=True)
def patched(monkeypatch):
    for owner, method in (
        (AppSession, "flush_browser_queue"),
        (AppSession, "_on_scriptrunner_event"),
        (Runtime, "_send_message"),
    ):
        monkeypatch.setattr(owner, method, getattr(owner, method))
    batches.send_in_batches()


def test_a_finished_run_is_released_in_order_and_an_unfinished_one_later():
    first = [Event.SCRIPT_STARTED, *[Event.ENQUEUE_FORWARD_MSG] * 3, Event.SCRIPT_STOPPED_WITH_SUCCESS]
    events, handled, timers = [*first, Event.SCRIPT_STARTED, Event.ENQUEUE_FORWARD_MSG], [], []
    session = SimpleNamespace(
        _event_loop=SimpleNamespace(call_soon=lambda call: call(), call_later=lambda _, call: timers.append(call)),
        _call_soon_on_event_loop=(soon := []).append,
        _handle_scriptrunner_event_on_event_loop=lambda _, event, forward_msg: handled.append((forward_msg, event)),
    )
    for number, event in enumerate(events):
        AppSession._on_scriptrunner_event(session, None, event=event, forward_msg=number)
    for calls, expected in ((soon, first), (timers, events)):
        for call in calls:
            call()
        assert handled == list(enumerate(expected))


def test_every_message_is_sent_in_order_and_no_batch_fills_the_queue():
    messages, session, visitor = [ForwardMsg(hash=str(k)) for k in range(777)], Mock(), Mock()
    session._browser_queue.flush.return_value = messages
    for batch in AppSession.flush_browser_queue(session):
        assert len(batch) < WEBSOCKET_MAX_SEND_QUEUE_SIZE
        Runtime._send_message(Mock(), visitor, batch)
    assert [call.args[0] for call in visitor.client.write_forward_msg.call_args_list] == messages

"""Make Streamlit's reruns take in everything that the browser sent, once and in order."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from streamlit import config
from streamlit.components.v2.bidi_component import main as components
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.state.safe_session_state import SafeSessionState

from lsq.server import entries


def patch_streamlit() -> None:
    # Fast reruns overlap two runs of one session. A host may turn them on, whatever config.toml says.
    run_one_at_a_time = partial(config.set_option, "runner.fastReruns", False)
    run_one_at_a_time()
    config.on_config_parsed(run_one_at_a_time, force_connect=True)
    SafeSessionState.on_script_will_rerun = _uninterrupted(SafeSessionState.on_script_will_rerun)  # type: ignore[method-assign]
    # Its wrapper lets Python write a component's state, which the app never does, and defines a class at every read.
    components.make_bidi_component_presenter = lambda *_: None  # type: ignore[attr-defined, assignment]
    _call_before("_enqueue_forward_msg", entries.tag)
    _call_before("_handle_rerun_script_request", entries.record)


def _uninterrupted(run_callbacks: Callable[..., None]) -> Callable[..., None]:
    """Streamlit abandons a widget's callback when the next message arrives, and never calls it again."""

    @wraps(run_callbacks)
    def run(state: SafeSessionState, message: WidgetStates | None, **options: Any) -> None:
        give_way = state._yield_callback
        object.__setattr__(state, "_yield_callback", lambda: None)
        try:
            run_callbacks(state, message and entries.unpack(state, message), **options)
        finally:
            object.__setattr__(state, "_yield_callback", give_way)

    return run


def _call_before(method: str, change: Callable[[Any], None]) -> None:
    """Let `change` alter each message that this method of a session is given."""
    original = getattr(AppSession, method)

    def changed(session: AppSession, message: object = None) -> None:
        if message is not None:
            change(message)
        original(session, message)

    setattr(AppSession, method, changed)

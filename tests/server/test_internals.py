"""These fail if Streamlit changes the insides that lsq/server relies on."""

import ast
import json
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest
from starlette.formparsers import MultiPartParser
from streamlit import config, runtime
from streamlit.components.v2.bidi_component import main as components
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.scriptrunner_utils.script_requests import _coalesce_widget_states
from streamlit.runtime.state.safe_session_state import SafeSessionState
from streamlit.runtime.state.session_state import SessionState

from lsq.server import internals, reruns, retention, static_files
from tests.support import ROOT

TITLE, SWITCH, SHELL = (f"$$ID-0123-{key}" for key in ("title", "switch", "view-shell"))
DOCUMENTED = {"streamlit", "streamlit.delta_generator", "streamlit.components.v2.types"}


class Interrupted(Exception):
    pass


def interrupt():
    raise Interrupted


@pytest.fixture(autouse=True)
def patched(monkeypatch):
    """Undone afterwards, since AppTest's messages name no widget."""
    monkeypatch.setattr(SafeSessionState, "on_script_will_rerun", SafeSessionState.on_script_will_rerun)
    for method in ("_enqueue_forward_msg", "_handle_rerun_script_request"):
        monkeypatch.setattr(AppSession, method, getattr(AppSession, method))
    monkeypatch.setattr(components, "make_bidi_component_presenter", components.make_bidi_component_presenter)
    reruns.patch_streamlit()


def uses_of_internals(source):
    """Imports of Streamlit's undocumented modules, and private names that are reached through `st`."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                yield from (one.name for one in names if one.name.startswith("streamlit."))
            case ast.ImportFrom(str(module)) if module.partition(".")[0] == "streamlit":
                if module == "streamlit" or module not in DOCUMENTED:
                    yield module
            case ast.Attribute(attr=name) if ast.unparse(node).startswith("st."):
                if name.startswith("_") or name in ("runtime", "web", "config", "proto", "elements"):
                    yield name


def test_only_the_server_uses_streamlits_internals():
    paths = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("lsq/**/*.py")]
    sources = {path: path.read_text("utf-8") for path in paths}
    users = {path.parent for path, text in sources.items() if "streamlit" in text and any(uses_of_internals(text))}
    assert users == {ROOT / "lsq/server"}
    assert list(uses_of_internals("st.session_state._state; st.runtime.exists()")) == ["_state", "runtime"]


def test_a_callback_finishes_although_another_message_is_waiting():
    class State(dict):
        def on_script_will_rerun(self, *_, **__):
            safe["pressed"] = True

    state = State()
    safe = SafeSessionState(state, interrupt)
    safe.on_script_will_rerun(None)
    assert state == {"pressed": True}
    with pytest.raises(Interrupted):
        safe["pressed"] = False


def test_fast_reruns_stay_off_when_the_settings_are_read_again():
    config.get_config_options(force_reparse=True, options_from_flags={"runner.fastReruns": True})
    assert config.get_option("runner.fastReruns") is False


def message(title, *, switch=False, serial=0, cause=None):
    """The widgets' values as a run is asked to take them, from a browser whose widget `cause` has changed."""
    session, drawn, sent = Mock(), ForwardMsg(), BackMsg()
    if cause:
        drawn.delta.new_element.text_input.id = cause
        AppSession._enqueue_forward_msg(session, drawn)
    sent.rerun_script.fragment_id = drawn.delta.fragment_id
    add = sent.rerun_script.widget_states.widgets.add
    add(id=TITLE, string_value=title)
    add(id=SWITCH, bool_value=switch)
    add(id=SHELL, json_value=json.dumps({"log": serial}))
    session._handle_rerun_script_request = lambda given: AppSession._handle_rerun_script_request(session, given)
    AppSession.handle_backmsg(session, sent)
    (asked,) = session.request_rerun.call_args.args
    assert not asked.fragment_id, "Streamlit would look for a fragment, and drop the message"
    return asked.widget_states


def after(*messages):
    state = SessionState()
    for one in messages:
        SafeSessionState(state, interrupt).on_script_will_rerun(one)
    return state


def test_only_the_widget_that_caused_a_message_counts_as_entered():
    assert after(message("a"))["carried-along"] == {"title", "switch", "view-shell"}
    assert after(message("a"), message("a", cause=TITLE))["carried-along"] == {"switch", "view-shell"}
    assert after(message("a"), message("b", cause=SWITCH))["carried-along"] == {"title", "view-shell"}


def test_a_choice_that_changed_as_a_field_was_left_counts_too():
    assert after(message("a"), message("b", switch=True, cause=TITLE))["carried-along"] == {"view-shell"}


def test_an_entry_outlasts_the_messages_that_wait_with_it():
    state = after(_coalesce_widget_states(message("typed", serial=1, cause=TITLE), message("overwritten", serial=2)))
    assert "title" not in state["carried-along"]
    assert state._new_widget_state.states[TITLE].value.string_value == "typed"
    assert state["components-at-entry"] == {("title", "view-shell"): '{"log": 1}'}


def test_the_browser_names_the_fragment_of_the_widget_that_changed():
    scripts = [path.read_text("utf-8") for path in internals.STATIC.glob("static/js/index.*.js")]
    assert any("this.sendUpdateWidgetsMessage(this.scheduledFragmentId)" in script for script in scripts)


def test_an_expired_session_is_emptied(monkeypatch):
    storage = MemorySessionStorage(ttl_seconds=0)
    monkeypatch.setattr(runtime.Runtime, "_instance", None)
    runtime.Runtime(runtime.RuntimeConfig("app.py", MagicMock(), MagicMock(), session_storage=storage))
    session = Mock(spec=["id", "shutdown", "session_state", "_client_state"])
    storage.save(SimpleNamespace(session=session))
    assert retention._close_expired_sessions()
    assert session.shutdown.called and session.session_state.clear.called
    assert "_client_state" in AppSession.__init__.__code__.co_names
    assert not retention._close_expired_sessions()


def test_the_limit_for_uploads_in_memory_is_read():
    assert "spool_max_size" in MultiPartParser.on_headers_finished.__code__.co_names


def test_the_page_has_all_that_is_rewritten():
    page = (internals.STATIC / "index.html").read_text("utf-8")
    for part in (static_files._MAIN_SCRIPT, "./favicon.png", "<title>Streamlit", "</body>"):
        assert part in page
    assert static_files._FONT_PRELOAD.search(page) and static_files._NOSCRIPT.search(page)
    early = {found[1] for found in map(static_files._ON_EVERY_PAGE.fullmatch, static_files._scripts()) if found}
    assert early == {"BidiComponent", "Html", "PageLink"}
    assert any(b"unicode-range:U+21-" in static_files._read(path) for path in internals.STATIC.glob("static/css/*.css"))


def test_katex_the_command_and_the_address_are_where_they_were():
    assert "renderToString" in (internals.STATIC / internals.katex_path()).read_text("utf-8")
    assert "run" in internals.streamlit_command.commands
    assert internals.url_of("127.0.0.1") == f"http://127.0.0.1:{config.get_option('server.port')}"

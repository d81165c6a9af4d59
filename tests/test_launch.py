import subprocess
import sys
import zipfile

import psutil
import pytest

from lsq.ui.origin import SameOrigin
from tests.browser.server import Server
from tests.support import ROOT


def test_importing_lsq_loads_no_heavy_library():
    program = "import sys, lsq, lsq.cli; print({'streamlit', 'plotly', 'sympy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_wheel_runs_by_itself_on_loopback(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    assert (tmp_path / "lsq/site/.streamlit/config.toml").is_file()
    assert (tmp_path / "lsq/site/pages/board.py").is_file()
    program = (
        f"import os; os.chdir({str(tmp_path)!r}); import lsq.cli; assert os.getcwd() in lsq.__file__; lsq.cli.main()"
    )
    with Server(program) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("origin", "outcome"), [(b"http://localhost:8501", "served"), (b"http://localhost:9", "websocket.close")]
)
def test_only_our_own_pages_may_open_the_websocket(origin, outcome):
    seen = []

    async def app(*_):
        seen.append("served")

    async def send(message):
        seen.append(message["type"])

    scope = {"type": "websocket", "headers": [(b"host", b"localhost:8501"), (b"origin", origin)]}
    with pytest.raises(StopIteration):
        SameOrigin(app)(scope, None, send).send(None)
    assert seen == [outcome]

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

from tests.browser.server import Server, free_port
from tests.support import ROOT

# A made-up interface, and a server that notes any attempt to reach or look up another host.
CLASSROOM = """
import sys, lsq.cli, lsq.cli.classroom
lsq.cli.classroom.addresses = lambda: ["192.0.2.7"]
def watch(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("NETWORK", event, details, flush=True)
sys.addaudithook(watch)
lsq.cli.main(sys.argv[1:])
"""


def test_classroom_mode_announces_itself_and_shares_an_address_for_phones(visit):
    with Server(
        command=lambda port: [sys.executable, "-c", CLASSROOM, "--classroom", "--no-browser", f"--port={port}"]
    ) as server:
        link = visit(on=server).press("share").part("link").input_value()
        listening = [s.laddr.ip for s in psutil.Process(server.process.pid).net_connections() if s.status == "LISTEN"]
        server.output.seek(0)
        printed = server.output.read()
    assert link.startswith(f"http://192.0.2.7:{server.port}/?w=")
    assert listening == ["0.0.0.0"]
    assert "local network" in printed and f"http://192.0.2.7:{server.port}" in printed and "█" in printed
    assert "NETWORK" not in printed


def test_behind_nginx_killing_a_process_loses_nothing(visit, tmp_path, monkeypatch):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    monkeypatch.setenv("STREAMLIT_SERVER_COOKIE_SECRET", "the same for every process")
    with ExitStack() as stack:
        servers, port = [stack.enter_context(Server()) for _ in range(2)], free_port()
        config = (ROOT / "docs/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        for k, server in enumerate(servers, 8501):
            config = config.replace(f":{k};", f":{server.port};")
        (tmp_path / "nginx.conf").write_text(config)
        proxy = stack.enter_context(subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-g", "daemon off;"]))
        stack.callback(proxy.terminate)
        student = visit("/data", on=SimpleNamespace(url=f"http://127.0.0.1:{port}"))
        student.upload("a.csv", b"1,2\n2,4\n3,5").use_data()

        def is_busy(server):
            return any(s.status == "ESTABLISHED" for s in psutil.Process(server.process.pid).net_connections())

        next(filter(is_busy, servers)).process.kill()
        student.cell(0, "y").fill("3")
        student.page.keyboard.press("Enter")
        assert student.settle().column("y") == ["3", "4", "5"]
        assert student.value("slope") == 1
        assert student.go("Data").upload("b.csv", b"1,1\n2,3").use_data().value("slope") == 2

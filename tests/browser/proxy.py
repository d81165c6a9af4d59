"""docs/nginx.conf on loopback, run by an ordinary user."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.browser.server import free_port
from tests.support import ROOT

NOBODY = 65534


def documented_https_block():
    return re.search(r"```nginx\n(.*?)```", (ROOT / "docs/serving.md").read_text(), re.DOTALL)[1]


@contextmanager
def nginx(servers, block=None, prefix=""):
    """In front of these servers. A `block` takes the place of the file's last one, as docs/serving.md says."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("nginx is not installed")
    config, port = (ROOT / "docs/nginx.conf").read_text(), free_port()
    if block:
        config = config[: config.rindex("server {")] + block + "}"
    config = re.sub(r"(server 127.0.0.1:\d+;\s*)+", "".join(f"server 127.0.0.1:{s.port};" for s in servers), config)
    config = re.sub(r"listen (8080|443)", f"listen 127.0.0.1:{port}", config)
    user = NOBODY if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        shutil.chown(folder, user or os.getuid())
        Path(folder, "nginx.conf").write_text(config.replace("/etc/lsq", folder))
        certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=lsq -keyout key.pem -out certificate.pem"
        subprocess.run(certify.split(), cwd=folder, user=user, check=True, capture_output=True)
        command = [program, "-p", folder, "-c", "nginx.conf", "-g", "daemon off;"]
        with subprocess.Popen(command, stderr=log, user=user) as process:
            try:
                while process.poll() is None and not _is_listening(port):
                    time.sleep(0.05)
                assert process.poll() is None, (log.seek(0), log.read())
                scheme = "https" if " ssl;" in config else "http"
                yield SimpleNamespace(url=f"{scheme}://127.0.0.1:{port}{prefix}", port=port, output=log)
            finally:
                process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

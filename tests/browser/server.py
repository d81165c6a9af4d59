"""A real server on loopback."""

import socket
import subprocess
import sys
import tempfile
import time
import urllib.request

from tests.support import ROOT

SLOWED = """
import sys, time
from lsq import cli
from lsq.ui import shell
payload = shell.payload
shell.payload = lambda log: (time.sleep(0.4), payload(log))[1]
cli.main(sys.argv[1:])
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, program="import lsq.cli; lsq.cli.main()", command=None, prefix="", **process_options):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self.process_options = {"cwd": ROOT} | process_options
        self.command = (
            command(self.port) if command else [sys.executable, "-c", program, "--no-browser", f"--port={self.port}"]
        )

    def __enter__(self):
        self.output = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen(
            self.command, stdout=self.output, stderr=subprocess.STDOUT, **self.process_options
        )
        for _ in range(600):
            try:
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{self.url}/_stcore/health").close()
                return self
            except OSError:
                if self.process.poll() is not None:
                    break
                time.sleep(0.1)
        self.process.kill()
        raise RuntimeError(f"The server did not start:\n{self.printed()}")

    def printed(self):
        self.output.seek(0)
        return self.output.read()

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.output.close()

"""The README's route without make, and the container's, in a fresh environment at the lowest versions allowed."""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import venv

import openpyxl
import pytest

from tests.browser.server import Server
from tests.support import ROOT, D

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads every dependency; set CI=true to run it")
PAGES = [path.stem for path in sorted((ROOT / "pages").glob("*.py")) if path.stem != "board"]


@pytest.fixture(scope="module")
def lowest(tmp_path_factory):
    """The environment variables of a Python that has each requirement's lower bound, and no lsq."""
    folder = tmp_path_factory.mktemp("lowest")
    venv.create(folder, with_pip=True, symlinks=True)
    pins = (ROOT / "requirements.txt").read_text().replace(">=", "==").split()
    subprocess.run([folder / "bin/pip", "install", "--quiet", "--no-compile", *pins], check=True)
    assert subprocess.run([folder / "bin/python", "-I", "-c", "import lsq"], capture_output=True).returncode
    return os.environ | {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}", "PYTHONPATH": ""}


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("x", "y"), *zip(*D)]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_the_readmes_route_without_make(visit, lowest):
    install, run = re.search(r"On Windows.*?```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[
        1
    ].splitlines()
    subprocess.run(shlex.split(install), cwd=ROOT, env=lowest, check=True)
    settings = "--server.headless=true --server.port="
    with Server(command=lambda port: shlex.split(f"{run} {settings}{port}"), env=lowest) as server:
        student = visit("/data", on=server)
        student.page.set_default_timeout(90_000)  # Nothing has been compiled yet.
        assert student.upload("a.xlsx", workbook()).use_data().value("slope") == pytest.approx(0.6)
        student.go("Data").upload("b.csv", "長さ,周期\n1,2\n2,4\n3,5".encode("cp932")).use_data()
        assert "長さ" in student.text() and student.value("slope") == 1.5
        for page in PAGES:
            student.open(f"/{page}")
        for kind in ("html", "tex", "xlsx"):
            with student.open("/report").page.expect_download() as download:
                student.click(f"download-{kind}")
            assert download.value.path().stat().st_size > 1000


def test_the_containers_commands(visit, lowest, tmp_path):
    lines = (ROOT / "docs/Dockerfile").read_text().splitlines()
    environment = dict(lowest)
    for instruction, _, rest in (line.partition(" ") for line in lines):
        if instruction == "COPY":
            *sources, target = rest.split()
            for source in sources:
                (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(ROOT / source, tmp_path / target)
        elif instruction == "RUN":
            subprocess.run(shlex.split(rest), cwd=tmp_path, env=environment, check=True)
        elif instruction == "ENV":
            environment.update([rest.split("=")])
        elif instruction == "CMD":
            command = rest.replace("0.0.0.0", "127.0.0.1")
        else:
            assert instruction in ("#", "FROM", "WORKDIR", "USER", "EXPOSE")
    with Server(
        command=lambda port: json.loads(command.replace("7860", str(port))), cwd=tmp_path, env=environment
    ) as s:
        assert visit("/data", on=s).upload("a.xlsx", workbook()).use_data().value("slope") == pytest.approx(0.6)

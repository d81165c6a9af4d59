"""The browser's model is pure, so Node.js can test it without a browser."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT

WEB = ROOT / "lsq" / "web"


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_model_passes_its_own_tests():
    result = subprocess.run(
        ["node", "--test", *Path(__file__).parent.glob("*.test.mjs")], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout


def test_the_model_imports_only_itself():
    imported = {name for path in WEB.glob("model/*.js") for name in re.findall(r'from "(.*)"', path.read_text("utf-8"))}
    assert imported and all(name.startswith("./") for name in imported)

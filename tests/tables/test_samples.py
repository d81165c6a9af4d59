"""Small tables of the kinds that people really save, each with its right result."""

import json
from pathlib import Path

import pytest

from lsq.cli import main

TABLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((TABLES / "expected.json").read_text(encoding="utf-8"))["files"]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_the_result_is_right_or_a_question(case, capsys):
    try:
        main(["fit", str(TABLES / case["file"]), "--json", *case.get("args", [])])
    except SystemExit as stop:
        message = capsys.readouterr().err
        assert case.get("question") or case.get("question_is_enough"), message
        assert (stop.code, "(--" in message) == (2, True)
        return
    assert not case.get("question")
    result = json.loads(capsys.readouterr().out)
    right = {name: case[name] for name in ("n", "slope", "intercept", "slope_se") if name in case}
    assert {name: result[name] for name in right} == pytest.approx(right, rel=1e-10, abs=1e-12)

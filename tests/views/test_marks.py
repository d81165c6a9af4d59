import re

from lsq.derivation.problems import PROBLEMS
from lsq.views.derivation.marks import MARKS
from tests.support import ROOT


def test_every_entry_is_about_a_line_and_marks_that_exist():
    captions = {line.caption for problem in PROBLEMS for step in problem.steps.values() for line in step.lines}
    assert set(MARKS) - captions == set()
    styles = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "lsq/web/views/board").rglob("*.css"))
    assert set(" ".join(MARKS.values()).split()) - set(re.findall(r"\.([\w-]+)", styles)) == set()

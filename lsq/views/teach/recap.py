"""The lesson's last slide: its results beside the class's numbers, and the link to the course."""

from collections.abc import Sequence

from msgspec.structs import replace

from lsq.derivation.problems import LINE
from lsq.report.blocks import Equation
from lsq.session.visit import Visit
from lsq.views import View
from lsq.views.derivation import reading
from lsq.views.shell.sharing import Sharing, course_link

_RESULTS = {
    "aim": ("summary", "recall_aim"),
    "slope": ("summary", "substitute_slope_from_second"),
    "intercept": ("summary", "recall_intercept_from_first"),
    "line": ("9", "define_fitted_line"),
}
"""The step and the caption of the line that states each."""


class Recap(View):
    results: Sequence[Equation]
    invitation: str
    link: Sharing


def recap(visit: Visit, here: str) -> Recap:
    results = [_result(visit, name) for name in _RESULTS]
    return Recap(results, visit.say("teach.carry_on"), course_link(visit, here))


def _result(visit: Visit, name: str) -> Equation:
    step_name, caption = _RESULTS[name]
    step = LINE.steps[step_name]
    line = reading.lines(visit, step)[[line.caption for line in step.lines].index(caption)]
    return replace(line, rule=visit.say(f"teach.recap_{name}"), glossary=(), why=())

"""Ready experiments, each aimed at one misconception. Their words are in the locale files' experiment.toml."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from lsq.core.sums import Line
from lsq.tables.table import Table
from lsq.workspace.document import Document
from lsq.workspace.state import Activity, QuestionStage

OPTIONS = 3
"""How many predictions each offers."""


@dataclass(frozen=True)
class Experiment:
    y: Sequence[int]
    """At x = 1, 2, 3 and so on."""
    right: int
    """Which of the three predictions is right."""
    line: tuple[str, str] | None = None
    """The intercept and slope of a line that tempts."""
    raised: int | None = None
    """The point that is to be raised by 5. The fit is on show only for these, since they ask how it will move."""

    @property
    def headroom(self) -> list[float]:
        """The heights that its plot must hold: the origin, and a point that is to be raised."""
        return [0, float(max(self.table(raised=True).points.y))]

    def table(self, raised: bool = False) -> Table:
        y = [str(value + 5 if raised and row == self.raised else value) for row, value in enumerate(self.y)]
        return Table.of([("x", [str(x) for x in range(1, len(y) + 1)]), ("y", y)])


EXPERIMENTS: dict[str, Experiment] = {
    "origin": Experiment((4, 5, 4, 6, 5), right=1, line=("0", "1.3")),
    "ends": Experiment((2, 4, 5, 4, 5), right=2, line=("1.25", "0.75")),
    "hits": Experiment((1, 2, 8, 4, 10, 6, 7), right=0, line=("0", "1")),
    "count": Experiment((1, 2, 8, 4, 5), right=2, line=("4", "0")),
    "middle": Experiment((2, 4, 5, 4, 5), right=1, raised=2),
    "end": Experiment((2, 4, 5, 4, 5), right=0, raised=4),
    "zero": Experiment((10, 5, 2, 1, 2, 5, 10), right=2),
}


def at_stage(running: Activity | None, name: str, stage: QuestionStage, guess: int | None = None) -> Activity:
    """Each stage lays the board afresh, so the answer stands over the very move that the question names."""
    experiment = EXPERIMENTS[name]
    line = Line(*map(Fraction, experiment.line)) if experiment.line else None
    if guess is None and stage != "ask" and running and running.name == name:
        guess = running.guess
    return Activity(
        "experiment",
        name,
        Document(experiment.table(raised=stage == "explain"), line),
        stage=stage,
        guess=guess,
        mine=line is not None,
        hidden=stage != "explain" and experiment.raised is None,
        progress=running.progress if running else None,
    )


def as_opened(saved: Activity) -> Activity:
    """One that was saved with its answer over other points goes back to being tried."""
    if saved.stage == "ask":  # Its points may be those of an earlier release.
        return replace(saved, scratch=at_stage(None, saved.name, "ask").scratch)
    shown, meant = saved.scratch.table.points, EXPERIMENTS[saved.name].table(raised=True).points
    agrees = (shown.x, shown.y) == (meant.x, meant.y)
    return replace(saved, stage="try") if saved.stage == "explain" and not agrees else saved

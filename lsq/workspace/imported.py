"""What a fit makes of a table that has just been read."""

from lsq.core.errors import DataError
from lsq.tables.reading import Reading
from lsq.workspace.analysis import Analysis


def lines_left_out(reading: Reading, analysis: Analysis) -> list[tuple[int, DataError]]:
    """Those that the reader left out, and those that the fit cannot use, as for a bad σ."""
    unusable = {reading.lines[row]: why for row, why in analysis.unusable.items()}
    return sorted((unusable | dict(reading.skipped)).items())

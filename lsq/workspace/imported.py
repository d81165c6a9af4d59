"""What a fit makes of a table that has just been read."""

from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.tables.reading import Reading
from lsq.tables.table import Table
from lsq.workspace.analysis import Analysis
from lsq.workspace.document import Document
from lsq.workspace.formulas import keeping_parameters


def with_table(work: Document, table: Table, keep_sigma: bool) -> Document:
    new = work.revise(table, keep_sigma)
    return replace(new, model=keeping_parameters(new.model, work.table, new.table))


def lines_left_out(reading: Reading, analysis: Analysis) -> list[tuple[int, DataError]]:
    """Those that the reader left out, and those that the fit cannot use, as for a bad σ."""
    unusable = {reading.lines[row]: why for row, why in analysis.unusable.items()}
    return sorted((unusable | dict(reading.skipped)).items())

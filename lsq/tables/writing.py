"""A table as a file for other programs."""

import csv
import io

from lsq.tables.table import Table, number_in


def as_csv(table: Table) -> bytes:
    """With a byte-order mark, which Excel needs in order to read UTF-8."""

    def inert(cell: str) -> str:
        """An apostrophe keeps a spreadsheet from running text as a formula."""
        return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) and number_in(cell) is None else cell

    file = io.StringIO()
    csv.writer(file).writerows(zip(*(map(inert, (column.name, *column.cells)) for column in table.columns)))
    return file.getvalue().encode("utf-8-sig")

from decimal import Decimal

import pytest

from lsq.tables.table import Table


@pytest.mark.parametrize("was_read", [False, True])
def test_written_cells_have_new_values_and_the_earlier_table_keeps_its_own(was_read):
    table = Table.of([("x", ["1", "2", "3"]), ("y", ["4", "typo", "6"])])
    if was_read:
        assert table.points.rows == [0, 2]
    written = table.write({table.ids[0]: {1: "oops"}, table.ids[1]: {1: "5.5"}})
    assert written.columns[1].values == [None, Decimal("5.5"), 6]
    assert table.columns[1].values == [4, None, 6]

"""A teacher's own table, as the data of a homework's numerical questions."""

from lsq.core.errors import DataError, excerpt
from lsq.tables.table import Role, Table, number_in
from lsq.workspace.homework import LONGEST_CELL, LONGEST_HEADING, MAX_POINTS, MIN_POINTS, QuestionData, one_line


def from_table(table: Table) -> QuestionData:
    """Its points as the table shows them, with σ if each has one. Raises DataError if they cannot be set."""
    rows = table.points.rows
    if not MIN_POINTS <= len(rows) <= MAX_POINTS:
        raise DataError("question_size", least=MIN_POINTS, most=MAX_POINTS, count=len(rows))

    def cells(role: Role) -> tuple[str, ...]:
        numbers = [number_in(table.column(role).cells[row]) for row in rows] if role in table.roles else []
        return () if None in numbers else tuple(map(str, numbers))

    x, y, sigma = cells("x"), cells("y"), cells("sigma")
    if too_long := [cell for cell in (*x, *y, *sigma) if len(cell) > LONGEST_CELL]:
        raise DataError("question_digits", text=excerpt(too_long[0]), limit=LONGEST_CELL)
    x_name, y_name = (one_line(table.columns[k].name)[:LONGEST_HEADING] for k in (table.x, table.y))
    return QuestionData(x, y, sigma, x_name, y_name)

"""A data frame as R or pandas prints it: names that are indented past a column of row names."""

import re

from lsq.tables.reading.values import is_value

ROW_NAMES = "row.names"
"""The heading given to row names, which have none of their own."""
_OUTPUT_MARK = re.compile(r"^#[#>] ", re.MULTILINE)
"""What knitr and reprex put before each line of output."""
_TYPES = re.compile(r"(?:\s*<\w+>)+\s*")
_ASIDES = ("#", ">", "[", "..")
"""How a tibble's remarks, a prompt, and pandas' size and ellipsis start."""


def with_tabs(text: str) -> str:
    """The same lines with tabs between the cells, if the text is such a frame. A row name may hold spaces."""
    top = [line for line in _OUTPUT_MARK.sub("", text[:3000]).splitlines() if not _is_aside(line)][:4]
    if len(top) < 3 or "\t" in "".join(top):
        return text
    heading, names = top[0], top[0].split()
    indent = len(heading) - len(heading.lstrip())

    def cells(line: str) -> list[str]:
        return line.rsplit(None, len(names))

    def has_row_name(line: str) -> bool:
        row_name, *values = cells(line)
        has_numbers = sum(1 for cell in values if is_value(cell)) > 1
        return len(values) == len(names) and len(row_name) <= indent and has_numbers

    if any(map(is_value, names)) or not all(map(has_row_name, top[1:])):
        return text

    def separated(line: str) -> str:
        if _is_aside(line):
            return ""
        return "\t".join([ROW_NAMES, *names] if line == heading else cells(line))

    return "\n".join(map(separated, _OUTPUT_MARK.sub("", text).splitlines()))


def _is_aside(line: str) -> bool:
    return not line.strip() or line.startswith(_ASIDES) or bool(_TYPES.fullmatch(line))

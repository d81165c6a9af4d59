"""A text file or a paste to cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

import chardet

from lsq.core.errors import DataError, excerpt
from lsq.tables.reading.grid import SPARE_ROWS, SourceGrid
from lsq.tables.reading.values import PLUS_MINUS, ROW_NAMES, is_value
from lsq.tables.table import MAX_COLUMNS

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp932": "Shift-JIS",
    "euc_jis_2004": "EUC-JP",
    "cp1252": "Windows-1252",
}
"""Each codec, with the name that people know it by."""
_CODECS = {name.lower(): codec for codec, name in ENCODINGS.items()}
_detect = partial(chardet.detect, include_encodings=[*ENCODINGS, "utf-8-sig"], compat_names=False)
_MAX_LINES = 1_100_000
"""A spreadsheet may save its million blank rows."""
_SAMPLE = 300
_MOST_SHARED = 100_000
_RULE = re.compile(r"[\s|:+=-]{3,}|```\w*")
"""A ruled line, or the fence around a table copied from Markdown."""
_LIST = re.compile(
    r"^ {0,9}(?:(\w{1,30}) ?= ?(?:np\.array\()?)?[\[(]([-+0-9.e ]+,[-+0-9.e, ]+)[\])]\)?,?(?=\s*$)", re.MULTILINE
)
"""A point or a list in brackets: `(1, 2)` or `x = [1, 2, 3]`."""
_COMMA_AND_SPACE = re.compile(r"(?=.*[0-9],[0-9])-?[0-9]+(?:,[0-9]+)?(?:, -?[0-9]+(?:,[0-9]+)?)+ ?")
_LONGEST_LINE = 2_000_000
"""Room for the widest table, or the longest laid along rows. Splitting one line cannot pause for other students."""
_SPACES = str.maketrans("\t\u3000\u00a0", "   ")
_ONE_CELL = re.compile(rf"(?<=[0-9]) *({PLUS_MINUS}) *(?=[0-9.])|(?<=:[0-9][0-9]) +([AaPp][Mm])\b")
"""`2.2 ± 0.1` and `1:30 PM` stay whole where spaces separate cells."""
_QUOTED_ROW_NAMES = re.compile(r'\s*(?:"[^"\n]*"[ \t,;]?)+\r?\n"')
_OUTPUT_MARK = re.compile(r"^#[#>] ", re.MULTILINE)
"""What knitr and reprex put before each line of output."""
_NOT_IN_FRAME = re.compile(r"[#>[]|\.\.|(?:\s*<\w+>)*\s*$")
"""A tibble's remarks and types, a prompt, pandas' size and ellipsis, or a blank line."""


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding. Plain ASCII is named as the UTF-8 that it also is."""
    codec = encoding or _detect(_lines_beyond_ascii(data))["encoding"]
    if codec is None:
        raise DataError("not_text")
    try:
        text = data.decode(_CODECS.get(codec.lower().replace("_", "-"), codec), errors="replace")
    except (LookupError, ValueError):
        raise DataError("no_encoding", name=excerpt(codec), names=", ".join(ENCODINGS.values())) from None
    return text, encoding or ENCODINGS.get("utf-8" if data.isascii() else codec.removesuffix("-sig"), codec)


def _lines_beyond_ascii(data: bytes) -> bytes:
    """Rows of numbers would outweigh a heading."""
    lines = b"".join(line for line in data.splitlines(keepends=True) if not line.isascii() or 0 in line)
    has_one_high_byte = len(lines.decode("ascii", "ignore")) == len(lines) - 1
    return 2 * lines if has_one_high_byte else lines  # chardet needs two to consider Japanese, and 秒 has one.


def split(text: str, max_rows: int) -> SourceGrid:
    text = text.replace("\0", "").replace("\ufeff", "").replace("\x1a", "")
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise DataError("too_many_rows", limit=max_rows)
    if max(map(len, io.StringIO(text, newline=None)), default=0) > _LONGEST_LINE:
        raise DataError("long_line", limit=_LONGEST_LINE)
    if _LIST.search(text[:3000]):
        text = _LIST.sub(lambda match: f"{match[1]},{match[2]}" if match[1] else match[2], text)
    # Among decimal commas, a comma and a space is the separator.
    rows_above = text[:3000].splitlines()
    if 2 * sum(1 for line in rows_above if _COMMA_AND_SPACE.fullmatch(line)) > len(rows_above):
        text = text.replace(", ", ";")
    text = _data_frame_with_tabs(text)
    separator = _separator(text)
    lines: list[int] = []
    rows: list[list[str]] = []
    shared: dict[str, str] = {}
    for line, row in _rows(io.StringIO(text, newline=None), separator):
        if len(rows) > max_rows + SPARE_ROWS:
            raise DataError("too_many_rows", limit=max_rows)
        if len(row) > max_rows + SPARE_ROWS:  # Too long even to be turned into a column.
            raise DataError("too_many_columns", limit=MAX_COLUMNS)
        lines.append(line)
        # A wide table repeats a few codes, and each copy would take 50 bytes.
        rows.append(list(map(shared.setdefault, row, row)) if len(shared) < _MOST_SHARED else row)
    # R's write.table quotes its names and its row names, and gives the row names no heading.
    if _QUOTED_ROW_NAMES.match(text[:3000]) and len(rows) > 1 and len(rows[1]) == len(rows[0]) + 1:
        rows[0].insert(0, ROW_NAMES)
    elif _QUOTED_ROW_NAMES.match(text[:3000]) and text.startswith('""') and rows and not rows[0][0]:  # Its write.csv.
        rows[0][0] = ROW_NAMES
    return SourceGrid(lines, rows, separator)


def _data_frame_with_tabs(text: str) -> str:
    """R and pandas print a data frame with its names indented past the row names, which may hold spaces."""
    top = [line for line in _OUTPUT_MARK.sub("", text[:3000]).splitlines() if not _NOT_IN_FRAME.match(line)][:4]
    if len(top) < 3 or "\t" in "".join(top):
        return text
    heading, names = top[0], top[0].split()

    def has_row_name(line: str) -> bool:
        row_name, *values = line.rsplit(None, len(names))
        return len(values) == len(names) and heading.startswith(" " * len(row_name)) and _count_values(values) > 1

    def with_tabs(line: str) -> str:
        cells = [ROW_NAMES, *names] if line == heading else line.rsplit(None, len(names))
        return "" if _NOT_IN_FRAME.match(line) else "\t".join(cells)

    if any(map(is_value, names)) or not all(map(has_row_name, top[1:])):
        return text
    return "\n".join(map(with_tabs, _OUTPUT_MARK.sub("", text).splitlines()))


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything but a ruled line, with the line that it starts on."""
    if separator == " ":
        lines = (_closed_up(line.translate(_SPACES).strip()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start, seen_data = 1, False
    try:
        for row in reader:
            whole = "".join(row)
            # A quote that is never closed swallows the rows after it.
            if "\n" in whole and any(_looks_like_data(line, separator) for line in whole.split("\n")[1:20]):
                raise DataError("open_quote", line=start)
            is_rule = _RULE.fullmatch(whole) and (len(row) == 1 or not seen_data)
            if whole.strip() and not is_rule:
                seen_data = seen_data or _count_values(row) > 1
                yield start, list(map(str.strip, row))
            start = reader.line_num + 1
    except csv.Error:
        raise DataError("open_quote", line=start) from None


def _closed_up(line: str) -> str:
    return _ONE_CELL.sub(r"\1\2", line) if any(sign in line for sign in "±+\\:") else line


def _looks_like_data(line: str, separator: str) -> bool:
    cells = line.split(separator)
    return _count_values(cells) > 1 or (separator != " " and len(cells) > 1 and is_value(cells[0]))


def _count_values(row: list[str]) -> int:
    return sum(1 for cell in row[:30] if is_value(cell.strip()))


def _separator(text: str) -> str:
    """The one that gives most rows two values. Commas and spaces also occur inside cells, so the others come first."""
    sample = [line[:1000] for line in islice(filter(str.strip, text[:1_000_000].splitlines()), _SAMPLE)]

    def purities(separator: str) -> list[float]:
        rows = [list(filter(None, row))[:30] for line in sample for _, row in _rows([line], separator)]
        return [count / len(row) for row in rows if (count := _count_values(row)) > 1]

    scores = {separator: purities(separator) for separator in "\t;|，、 ," if separator == " " or separator in text}
    most = max(map(len, scores.values()))
    for separator in "\t;|，、":
        if len(scores.get(separator, ())) >= max(1, 0.8 * most):
            return separator
    return max(scores, key=lambda separator: sum(scores[separator]))

"""Data in a link: a saved form packed into one parameter, or points written out."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from lsq.core.errors import DataError
from lsq.core.observations import read_columns
from lsq.tables.reading import MAX_FILE
from lsq.tables.table import Table

MAX_LINK = 7_500
"""nginx accepts 8 kB by default."""


def packed(saved: bytes) -> str | None:
    """None if it is too large for a link."""
    if len(saved) > 100 * MAX_LINK:
        return None
    text = urlsafe_b64encode(zlib.compress(saved, 9)).rstrip(b"=").decode()
    return text if len(text) <= MAX_LINK else None


def unpacked(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(text + "=="), MAX_FILE + 1)
    except (ValueError, zlib.error):
        raise DataError("link_damaged") from None
    if len(data) > MAX_FILE:
        raise DataError("too_large", limit=MAX_FILE // 2**20)
    if not unpacker.eof:
        raise DataError("link_damaged")
    return data


def points(x: str, y: str) -> Table:
    # A query turns the + of 1e+5 into a space.
    xs, ys = ([cell.strip().replace("e ", "e+").replace("E ", "E+") for cell in t.split(",") if t] for t in (x, y))
    table = Table.of([("x", xs), ("y", ys)]).checked()
    read_columns(x=xs, y=ys)
    return table

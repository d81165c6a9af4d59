"""Links: what a query does to a workspace, and the query that reproduces one."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

import msgspec

from lsq.core.errors import DataError, excerpt
from lsq.core.line import read_columns
from lsq.data import saved
from lsq.data.edits import Set
from lsq.data.examples import example
from lsq.data.experiments import EXPERIMENTS, at_stage
from lsq.data.reading import MAX_FILE
from lsq.data.table import Table
from lsq.data.workspace import Workspace

SETTINGS = ("lang", "notation", "step", "view", "exercise")
MAX_LINK = 7_500
"""nginx accepts 8 kB by default."""


def follow(query: Mapping[str, str], work: Workspace, lang: str) -> Workspace:
    """The workspace that a link asks for. Its settings override the student's; unknown names are ignored."""
    if "w" in query:
        work = saved.load(_unpacked(query["w"]))
    elif work.trial and query.keys() & {"step", "view"}:
        work = work.given_back()
    for name in SETTINGS:
        if name in query:
            try:
                work = Set({name: query[name]}).apply(work)
            except msgspec.ValidationError:
                raise DataError("link_setting", name=name, value=excerpt(query[name])) from None
    if "example" in query:
        work = work.load(example(query["example"], work.settings.lang or lang))
    if "experiment" in query:
        trial = next((name for name in EXPERIMENTS if name == query["experiment"]), None)
        if trial is None:
            raise DataError("link_setting", name="experiment", value=excerpt(query["experiment"]))
        work = at_stage(work, trial, "ask")
    if "x" in query or "y" in query:
        work = work.load(_points(query.get("x", ""), query.get("y", "")))
    return work


def query_for(work: Workspace) -> str | None:
    """None if the work is too large for a link."""
    data = saved.save(work)
    packed = len(data) < 100 * MAX_LINK and urlsafe_b64encode(zlib.compress(data, 9)).rstrip(b"=").decode()
    return f"w={packed}" if packed and len(packed) <= MAX_LINK else None


def _unpacked(packed: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(packed + "=="), MAX_FILE + 1)
    except (ValueError, zlib.error):
        raise DataError("link_damaged") from None
    if not unpacker.eof and len(data) <= MAX_FILE:
        raise DataError("link_damaged")
    return data


def _points(x: str, y: str) -> Table:
    # A query turns the + of 1e+5 into a space.
    xs, ys = ([cell.strip().replace("e ", "e+").replace("E ", "E+") for cell in t.split(",") if t] for t in (x, y))
    table = Table.of([("x", xs), ("y", ys)]).checked()
    read_columns(x=xs, y=ys)
    return table

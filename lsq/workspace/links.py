"""Links: what a query does to a workspace, and the query that reproduces one."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from lsq.core.errors import DataError, excerpt
from lsq.core.line import read_columns
from lsq.lesson.experiments import EXPERIMENTS, at_stage
from lsq.tables import predictors
from lsq.tables.examples import example
from lsq.tables.reading import MAX_FILE
from lsq.tables.table import Table
from lsq.workspace import saved
from lsq.workspace.document import Workspace
from lsq.workspace.edits import Set

UNCERTAINTY_VIEWS = ("repeated", "derived", "own")
_PLACE = ("step", "view", "exercise")
MAX_LINK = 7_500
"""nginx accepts 8 kB by default."""


def follow(query: Mapping[str, str], work: Workspace, lang: str) -> Workspace:
    """The workspace that a link asks for. Its settings override the student's; unknown names are ignored."""
    if "w" in query:
        work = saved.load(_unpacked(query["w"]))
    elif work.trial and query.keys() & {"step", "view"}:
        work = work.given_back()
    work = _with_settings(query, ("lang", "notation", *_PLACE), work)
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


def return_to(query: Mapping[str, str], work: Workspace) -> Workspace:
    """After a reload or Back, an address gives its place and nothing else."""
    return _with_settings(query, _PLACE, work)


def place(work: Workspace, page: str) -> dict[str, str]:
    """The query that names what this page is showing."""
    settings = work.settings
    places: dict[str, dict[str, str]] = {
        "board": {"experiment": work.trial.name} if work.trial else {},
        "derivation": {} if settings.whole else {"step": settings.step},
        "minimum": {"view": settings.view},
        "beyond": {"view": settings.beyond},
        "practice": {"exercise": settings.exercise},
    }
    return places.get(page, {})


def in_use(work: Workspace, page: str) -> Workspace:
    """What may be sent to someone else: without work that is set aside, or columns that the page does not use."""
    table = work.table
    shows_predictors = page == "beyond" and work.settings.beyond == "columns"
    chosen = predictors.chosen(table, work.settings.predictors) if shows_predictors else []
    used = sorted({*table.roles.values(), *chosen})
    roles = {role: used.index(index) for role, index in table.roles.items()}
    narrowed = replace(table, columns=tuple(table.columns[k] for k in used), **roles)
    settings = replace(work.settings, predictors=tuple(map(used.index, chosen)))
    return replace(work, table=narrowed, settings=settings, kept=None)


def query_for(work: Workspace) -> str | None:
    """None if the work is too large for a link."""
    data = saved.save(work)
    packed = len(data) < 100 * MAX_LINK and urlsafe_b64encode(zlib.compress(data, 9)).rstrip(b"=").decode()
    return f"w={packed}" if packed and len(packed) <= MAX_LINK else None


def _with_settings(query: Mapping[str, str], names: Iterable[str], work: Workspace) -> Workspace:
    for name in filter(query.__contains__, names):
        try:
            work = Set(_settings_for(name, query[name])).apply(work)
        except msgspec.ValidationError:
            raise DataError("link_setting", name=name, value=excerpt(query[name])) from None
    return work


def _settings_for(name: str, value: str) -> dict[str, object]:
    if name == "step":
        return {"step": value, "whole": False}
    if name == "view" and value in ("curve", "columns"):
        return {"beyond": value}
    if name == "view" and value in UNCERTAINTY_VIEWS:
        return {}
    return {name: value}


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

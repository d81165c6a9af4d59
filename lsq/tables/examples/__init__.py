"""Published data sets to try. Their names, lessons and credits are in the locale files' example.toml."""

import csv
from functools import cache
from pathlib import Path

from lsq.core.errors import DataError, excerpt
from lsq.locales import Say, say
from lsq.tables.table import Table

EXAMPLES = (
    "japan",
    "planets",
    *(f"anscombe-{k}" for k in range(1, 5)),
    "galton",
    "cars",
    "faithful",
    "forbes",
    "stars",
)


@cache
def example(name: str, lang: str) -> Table:
    """Each file has x, then y, then any other columns. A heading is a locale key; `key:ja` is for one language."""
    if name not in EXAMPLES:
        raise DataError("link_setting", name="example", value=excerpt(name))
    with (Path(__file__).parent / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        columns = [(*heading.partition(":"), cells) for heading, *cells in zip(*csv.reader(file))]
    named = [(say(lang, f"example.column_{key}"), cells) for key, _, only, cells in columns if only in ("", lang)]
    return Table.of(named, name)


def caption(table: Table, t: Say) -> str:
    """What to look for in an example, while x and y are the ones that it is about."""
    if not table.example:
        return ""
    published = example(table.example, "en")
    is_as_published = all(table.column(role).cells == published.column(role).cells for role in ("x", "y"))
    return t(f"example.look_{table.example}") if is_as_published else ""


def credit(name: str | None, t: Say) -> str:
    return t("data.credit", credit=t(f"example.credit_{name.partition('-')[0]}")) if name else ""

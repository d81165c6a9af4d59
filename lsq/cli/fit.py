"""`lsq fit FILE`: the app's reader and core, without the app."""

import argparse
import gc
import json
from collections.abc import Callable
from dataclasses import fields, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NoReturn, cast

from lsq.core.errors import DataError
from lsq.core.line import LineFit
from lsq.core.numbers import Mark
from lsq.core.rounding import show
from lsq.locales import LANGUAGES, say
from lsq.tables.reading import MAX_FILE, Choices, Reading, read
from lsq.tables.reading.dates import ORDERS
from lsq.tables.reading.grid import Question
from lsq.workspace.analysis import Analysis
from lsq.workspace.document import Model
from lsq.workspace.imported import lines_left_out

MAX_ROWS = 100_000
_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
_ANSWERS = {
    "decimal": tuple(_MARKS),
    "dates": ORDERS,
    "variables": ("columns", "rows"),
    "times": ("clock", "durations"),
    "unnamed": ("first", "last"),
    "totals": ("omit", "keep"),
}
_FIELDS = ("slope", "intercept", "rss", "slope_se", "intercept_se", "r", "r_squared")
_SKIPS_SHOWN = 10


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=say("en", "cli.file"))
    for name in ("x", "y", "sigma"):
        parser.add_argument(f"--{name}", metavar="COL", help=say("en", f"cli.{name}"))
    for name, kind in (("sheet", "NAME"), ("table", "N"), ("range", "A1:B9")):
        parser.add_argument(f"--{name}", metavar=kind, help=say("en", f"cli.{name}"))
    parser.add_argument("--heading-row", type=int, metavar="N", help=say("en", "cli.heading-row"))
    for name, answers in _ANSWERS.items():
        parser.add_argument(f"--{name}", choices=list(answers), help=say("en", f"cli.{name}"))
    for name in ("header", "hidden-rows", "through-origin", "scaled", "json"):
        parser.add_argument(f"--{name}", action="store_true", help=say("en", f"cli.{name}"))
    parser.add_argument("--lang", choices=list(LANGUAGES), default="en", help=say("en", "cli.lang"))


def run(options: argparse.Namespace, refuse: Callable[[str], NoReturn]) -> None:
    gc.set_threshold(100_000)  # A long file makes many objects and no garbage.
    o, lang = options, options.lang
    choices = Choices(**{field.name: getattr(o, field.name) for field in fields(Choices)})
    choices = replace(choices, decimal=_MARKS.get(o.decimal))
    try:
        with options.file.open("rb") as file:
            reading = read(file.read(MAX_FILE + 1), choices, lang, MAX_ROWS)
        reading, fit = _fit(reading, Model(through_origin=o.through_origin, scaled=o.scaled), lang)
    except OSError as error:
        refuse(say(lang, "cli.unreadable", file=options.file, cause=error.strerror))
    except Question as question:
        words: dict[str, str] = {mark: word for word, mark in _MARKS.items()}
        flags = " | ".join(f"--{question.about} {words.get(answer, answer)}" for answer in question.answers)
        refuse(f"{question.message(lang)} ({flags})")
    except DataError as error:
        refuse(error.message(lang))
    print(_as_json(fit, reading, lang) if options.json else _summary(fit, reading, lang))


def _fit(reading: Reading, model: Model, lang: str) -> tuple[Reading, LineFit]:
    """The fit, and the reading with the rows whose σ cannot be used added to those left out."""
    analysis = Analysis(reading.table, model)
    skipped = lines_left_out(reading, analysis)
    needed = 1 if model.through_origin else 2
    if len(analysis.used) < needed and skipped:
        raise DataError("too_few_rows", line=skipped[-1][0], cause=skipped[-1][1])
    notes = reading.notes + analysis.remarks(partial(say, lang))
    return replace(reading, skipped=skipped, notes=notes), cast(LineFit, analysis.fit)


def _as_json(fit: LineFit, reading: Reading, lang: str) -> str:
    numbers = {name: None if (value := getattr(fit, name)) is None else float(value) for name in _FIELDS}
    skipped = [{"line": line, "reason": cause.message(lang)} for line, cause in reading.skipped]
    return json.dumps(
        {"n": fit.n, **numbers, "skipped": skipped, **({"notes": reading.notes} if reading.notes else {})}
    )


def _summary(fit: LineFit, reading: Reading, lang: str) -> str:
    def number(value: Fraction | float | None, digits: int = 6) -> str:
        return say(lang, "cli.undefined") if value is None else show(Fraction(value), digits, 0).text

    x, y = ("".join(filter(str.isprintable, reading.table.column(role).name)) for role in ("x", "y"))
    figures = {name: number(getattr(fit, name)) for name in _FIELDS}
    figures |= {name: number(getattr(fit, name), max(6, fit.digits)) for name in ("slope", "intercept")}
    lines = [say(lang, "cli.summary", x=x, y=y, n=fit.n, **figures)]
    if reading.sheet:
        lines.append(say(lang, "cli.from_sheet", sheet=reading.sheet))
    lines += reading.notes
    if fit.weights:
        lines.append(say(lang, "cli.weighted", dof=fit.dof))
    if not fit.has_constant:
        lines.append(say(lang, "cli.uncentred"))
    lines += [say(lang, "cli.skipped", line=k, cause=why.message(lang)) for k, why in reading.skipped[:_SKIPS_SHOWN]]
    if len(reading.skipped) > _SKIPS_SHOWN:
        lines.append(say(lang, "cli.more_skipped", count=len(reading.skipped) - _SKIPS_SHOWN))
    return "\n".join(lines)

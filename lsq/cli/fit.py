"""`lsq fit FILE`: the app's reader and core, without the app."""

import argparse
import json
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

from lsq.core.errors import DataError
from lsq.core.line import LineFit
from lsq.core.numbers import Mark
from lsq.core.rounding import show
from lsq.data.reading import MAX_FILE, Choices, Reading, read
from lsq.data.reading.dates import ORDERS
from lsq.data.reading.grid import Question
from lsq.locales import LANGUAGES, say

MAX_ROWS = 100_000
_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
_FIELDS = ("slope", "intercept", "rss", "slope_se", "intercept_se", "r", "r_squared")
_SKIPS_SHOWN = 10


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=say("en", "cli.file"))
    for name in ("x", "y"):
        parser.add_argument(f"--{name}", metavar="COL", help=say("en", f"cli.{name}"))
    parser.add_argument("--sheet", metavar="NAME", help=say("en", "cli.sheet"))
    answers = {"decimal": _MARKS, "dates": ORDERS, "variables": ("columns", "rows")}
    for name, choices in answers.items():
        parser.add_argument(f"--{name}", choices=list(choices), help=say("en", f"cli.{name}"))
    for name in ("header", "json"):
        parser.add_argument(f"--{name}", action="store_true", help=say("en", f"cli.{name}"))
    parser.add_argument("--lang", choices=list(LANGUAGES), default="en", help=say("en", "cli.lang"))


def run(options: argparse.Namespace, refuse: Callable[[str], NoReturn]) -> None:
    o, lang = options, options.lang
    choices = Choices(o.x, o.y, None, o.sheet, _MARKS.get(o.decimal), o.dates, o.variables, o.header)
    try:
        with options.file.open("rb") as file:
            reading = read(file.read(MAX_FILE + 1), choices, lang, MAX_ROWS)
        fit = _fit(reading)
    except OSError as error:
        refuse(say(lang, "cli.unreadable", file=options.file, cause=error.strerror))
    except Question as question:
        words: dict[str, str] = {mark: word for word, mark in _MARKS.items()}
        flags = " | ".join(f"--{question.about} {words.get(answer, answer)}" for answer in question.answers)
        refuse(f"{question.message(lang)} ({flags})")
    except DataError as error:
        refuse(error.message(lang))
    print(_as_json(fit, reading, lang) if options.json else _summary(fit, reading, lang))


def _fit(reading: Reading) -> LineFit:
    points = reading.table.points
    if len(points.rows) < 2 and reading.skipped:
        line, cause = reading.skipped[-1]
        raise DataError("too_few_rows", line=line, cause=cause)
    return LineFit(points.x, points.y, points.sums)


def _as_json(fit: LineFit, reading: Reading, lang: str) -> str:
    numbers = {name: None if (value := getattr(fit, name)) is None else float(value) for name in _FIELDS}
    skipped = [{"line": line, "reason": cause.message(lang)} for line, cause in reading.skipped]
    return json.dumps({"n": fit.n, **numbers, "skipped": skipped})


def _summary(fit: LineFit, reading: Reading, lang: str) -> str:
    def number(value: Fraction | float | None, digits: int = 6) -> str:
        return say(lang, "cli.undefined") if value is None else show(Fraction(value), digits, 0).text

    x, y = ("".join(filter(str.isprintable, reading.table.column(role).name)) for role in ("x", "y"))
    figures = {name: number(getattr(fit, name)) for name in _FIELDS}
    figures |= {name: number(getattr(fit, name), max(6, fit.digits)) for name in ("slope", "intercept")}
    lines = [say(lang, "cli.summary", x=x, y=y, n=fit.n, **figures)]
    lines += [say(lang, "cli.skipped", line=k, cause=why.message(lang)) for k, why in reading.skipped[:_SKIPS_SHOWN]]
    if len(reading.skipped) > _SKIPS_SHOWN:
        lines.append(say(lang, "cli.more_skipped", count=len(reading.skipped) - _SKIPS_SHOWN))
    return "\n".join(lines)

"""Earlier versions of the saved form.

Version 1 is rewritten as version 2, and its values are checked afterwards. Version 2 kept only a formula's text, and
took any letter that headed a column for that column.
"""

import re
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from lsq.core.curve import NAMED_CURVES
from lsq.core.errors import DataError
from lsq.tables.table import MAX_CELL, Table
from lsq.workspace.document import Model, name_of
from lsq.workspace.formulas import entered, other_names, raised_e
from lsq.workspace.report_options import listed_quantities
from lsq.workspace.state import Activity

_PLACE = {"step": "step", "view": "minimum", "exercise": "exercise"}
_SETTINGS_OF_THE_MODEL = ("degree", "predictors")
_MODEL = ("through_origin", "scaled", "x", "y", "excluded")
_QUANTITY = ("formula", "unit", "reference")


class _Trial(Struct, forbid_unknown_fields=True):
    name: str
    stage: str
    guess: int | None = None


class _Version1(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    columns: Raw
    x: int
    y: int
    sigma: int | None = None
    ids: list[int] | None = None
    example: str | None = None
    line: dict[str, str] | None = None
    settings: dict[str, Any] = {}
    model: dict[str, Any] = {}
    trial: _Trial | None = None
    kept: "_Version1 | None" = None
    """The student's own work, while the rest was an experiment's or a lesson's."""


def as_version_2(data: bytes, on_beyond: bool = False) -> bytes:
    """The report had one model and /beyond another. The report's is taken, unless a link meant the other."""
    old = msgspec.json.decode(data, type=_Version1)
    own = old.kept or old
    preferences = _others(old.settings, (*_PLACE, *_SETTINGS_OF_THE_MODEL, "operations", "beyond"))
    if old.trial:  # An experiment had written its two switches over the student's.
        preferences |= {"mine": False, "hidden": False} | _some(own.settings, ("mine", "hidden"))
    place = {new: old.settings[name] for name, new in _PLACE.items() if name in old.settings}
    document = _document(own, is_beyonds=on_beyond and not old.kept)
    new = {"document": document, "preferences": preferences, "place": place, "activity": _activity(old)}
    return msgspec.json.encode({"format": "lsq", "version": 2, **new})


def _document(old: _Version1, is_beyonds: bool) -> dict[str, Any]:
    fields = {name: getattr(old, name) for name in ("columns", "x", "y", "sigma", "ids", "example", "line")}
    model = {name: _within_limit(value) for name, value in old.model.items()}
    if isinstance(reasons := model.get("excluded"), dict):
        model["excluded"] = {row: _within_limit(reason) for row, reason in reasons.items()}
    settings = _some(old.settings, _SETTINGS_OF_THE_MODEL)
    settings["predictors"] = settings.get("predictors") or None  # An empty list meant the default.
    if is_beyonds and not _some(model, _MODEL):
        settings["kind"] = "predictors" if old.settings.get("beyond") == "columns" else "polynomial"
    return {
        **fields,
        "model": _others(_some(model, _MODEL), ("x", "y")) | settings,
        "straighten": [model.get(axis, "none") for axis in ("x", "y")],
        "report": _report(_others(model, _MODEL)),
    }


def _report(old: dict[str, Any]) -> dict[str, Any]:
    """The formula, its unit and its reference value were three fields."""
    formula, unit, reference = (msgspec.convert(old.get(name, ""), str) for name in _QUANTITY)
    # The power in 10^-intercept/slope ended at the bar. It now does only if there is a space.
    formula = re.sub(r"((?:\^|\*\*) *- *[^\W\d]+)/", r"\1 /", formula)[:MAX_CELL]
    return _others(old, _QUANTITY) | {"quantities": listed_quantities(formula, unit, reference)}


def _within_limit(value: object) -> object:
    """Version 1 was written unchecked, and one overlong text must not cost the student their table."""
    return value[:MAX_CELL] if isinstance(value, str) else value


def _activity(old: _Version1) -> dict[str, Any] | None:
    if old.trial:
        # An experiment's points could be carried to other pages, and a report written on them.
        state = {"kind": "experiment", "is_worth_keeping": bool(old.kept and old.model)}
        state |= msgspec.structs.asdict(old.trial) | _some(old.settings, ("mine", "hidden"))
    elif old.kept:
        state = {"kind": "lesson", "name": old.example or "", "is_worth_keeping": True}
    else:
        return None
    return {**state, "scratch": _document(old, is_beyonds=not old.trial)}


def _some(fields: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}


def _others(fields: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in names}


def with_letters(model: Model, table: Table) -> Model:
    """Each letter that was silently another column becomes a question."""
    typed = _entered(model, table, model.curve)
    if "undecided" in typed.letters.values():
        return typed
    in_x = re.sub(r"\w+", lambda word: "x" if typed.letters.get(word[0]) == "x" else word[0], model.curve)
    name = next((name for name, formula in NAMED_CURVES.items() if re.fullmatch(_pattern(formula), in_x)), None)
    return replace(_entered(model, table, model.own_curve), curve=in_x, named=name) if name else typed


def _entered(model: Model, table: Table, text: str) -> Model:
    """Even x and the e of e^ gave way to a column."""
    if not text.strip():
        return model
    others = set(other_names(table)) - {name_of(table, table.x)}
    model = entered(replace(model, letters={"x": "undecided"} if "x" in others else {}), table, text)
    with suppress(DataError):
        if "e" in others and raised_e(text):
            return replace(model, letters={**model.letters, "e": "undecided"})
    return model


def _pattern(formula: str) -> str:
    """A named curve had A0 for A, if a column was headed A."""
    return re.sub(r"(?!x\b)\b[A-Za-z]\w*", lambda word: rf"{word[0]}\d*", re.escape(formula))


def with_todays_question(activity: Activity) -> Activity:
    """Before version 3, `hits` had other points. It is asked again, unless a report was written on them."""
    is_outdated = (activity.kind, activity.name) == ("experiment", "hits") and not activity.is_worth_keeping
    return msgspec.structs.replace(activity, stage="ask", guess=None) if is_outdated else activity

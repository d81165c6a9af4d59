"""The one place where the model is chosen."""

from collections.abc import Iterator, Sequence
from typing import Literal

from lsq.core.curve import NAMED_CURVES
from lsq.core.linear import MAX_TERMS
from lsq.core.transforms import TRANSFORMS, TransformName
from lsq.locales import Say
from lsq.session.visit import Visit
from lsq.tables import labels, predictors
from lsq.tables.computed.arranging import possible_sigmas, straightening
from lsq.tables.computed.plans import behind, plans
from lsq.tables.table import AXES, Role, Table
from lsq.views import View
from lsq.views.maths.input import Preview
from lsq.views.model.formula import FormulaField, formula_field, settled_reading
from lsq.views.model.settings import AnySetting, Choice, Menu, Switch
from lsq.views.model.words import equation_latex, pair
from lsq.workspace.document import Document, Model
from lsq.workspace.edits import (
    AssignColumn,
    BoardEdit,
    ChangeModel,
    ChooseAxes,
    ChooseCurve,
    IncludePredictor,
    Straighten,
)
from lsq.workspace.models import MODELS
from lsq.workspace.optional_columns import can_use_sigma_x, has_groups_as_predictor

_STRAIGHTENED: dict[str, tuple[TransformName, TransformName]] = {
    "straightened_exponential": ("none", "ln"),
    "straightened_power": ("log10", "log10"),
    "straightened": ("none", "square"),
}
"""The transforms of x and y."""
_PLAIN: tuple[TransformName, TransformName] = ("none", "none")
_MOST_SWITCHES = 6
"""Further predictors are offered in a menu."""


class Chooser(View):
    settings: Sequence[AnySetting]
    """The menu of models comes first."""
    equation: Preview
    field: FormulaField | None


class OtherModel(View):
    """For a page about the plain line that has no board to say that the model is another."""


def chooser(visit: Visit) -> Chooser:
    shown, say = visit.work.shown, visit.say
    model = shown.model
    shortcuts = _shortcuts(shown.table)
    models = visit.cached((model, shortcuts, visit.lang, visit.notation), lambda: _models(model, shortcuts, say))
    settings = [models, *_details(shown, say), *_weights(shown, say), *_optional_columns(shown, say)]
    if model.definition.is_typed:
        return Chooser(settings, settled_reading(visit), formula_field(visit))
    count = len(visit.fitting.analysis.predictors)
    x, y = (TRANSFORMS[name] for name in shortcuts)
    depends_on = (model, shortcuts, count, visit.notation)
    equation = visit.cached(depends_on, lambda: equation_latex(model, x, y, count, visit.notation))
    return Chooser(settings, Preview("", equation), None)


def _shortcuts(table: Table) -> tuple[TransformName, TransformName]:
    """The transforms of x and y that were chosen here."""
    x, y = (straightening(table, role, by_shortcut=True).transform for role in AXES)
    return x, y


def _remodel(**changes: object) -> list[BoardEdit]:
    return [ChangeModel(changes)]


def _models(model: Model, shortcuts: tuple[TransformName, TransformName], say: Say) -> Menu:
    def curve(name: str, edit: ChooseCurve) -> Choice:
        return Choice(name, say(f"model.{name}"), [Straighten(*_PLAIN), edit], say("model.group_curves"))

    def choice(name: str, group: str, kind: str, **changes: object) -> Choice:
        x, y = _STRAIGHTENED.get(name, _PLAIN)
        edits = [Straighten(x, y), *_remodel(**{"kind": kind, "through_origin": False} | changes)]
        return Choice(name, say(f"model.{name}", pair=pair(x, y, say)), edits, say(f"model.group_{group}"))

    choices = [
        choice("line", "lines", "line"),
        choice("origin", "lines", "line", through_origin=True),
        *(choice(name, "straightened", "line") for name in _STRAIGHTENED),
        *(choice(kind, "terms", kind) for kind, definition in MODELS.items() if definition.expression),
        *(curve(f"curve_{name}", ChooseCurve(name)) for name in NAMED_CURVES),
        curve("formula", ChooseCurve()),
    ]
    return Menu("model", say("model.model"), _chosen(model, shortcuts), choices)


def _chosen(model: Model, transforms: tuple[TransformName, TransformName]) -> str:
    if model.definition.is_typed:
        return f"curve_{model.named}" if model.named else "formula"
    if not model.definition.is_line:
        return model.kind
    if transforms != _PLAIN:
        return next((name for name, both in _STRAIGHTENED.items() if both == transforms), "straightened")
    return "origin" if model.through_origin else "line"


def _details(shown: Document, say: Say) -> Iterator[AnySetting]:
    model, is_straightened = shown.model, _shortcuts(shown.table) != _PLAIN
    if model.definition.has_degree:
        degrees = [Choice(str(k), str(k), _remodel(degree=k)) for k in range(1, MAX_TERMS + 1)]
        yield Menu("degree", say("model.degree"), str(model.degree), degrees)
    if model.definition.chooses_predictors:
        yield from _predictors(shown, say)
    if model.definition.is_line or is_straightened:
        yield from (_transforms(shown.table, "y", say), _transforms(shown.table, "x", say))
    if model.definition.is_line and is_straightened:
        yield _switch(model, "through_origin", say)


def _switch(model: Model, name: str, say: Say) -> Switch:
    return Switch(name, say(f"model.{name}"), getattr(model, name), _remodel(**{name: True}), _remodel(**{name: False}))


def _transforms(table: Table, role: Role, say: Say) -> Menu:
    choices = [Choice(name, one.written.format(role), [Straighten(**{role: name})]) for name, one in TRANSFORMS.items()]
    label = say(f"model.transform_{role}")
    chosen = straightening(table, role, by_shortcut=True).transform
    return Menu(f"transform-{role}", label, chosen, choices, is_spare=_shortcuts(table) == _PLAIN)


def _predictors(shown: Document, say: Say) -> Iterator[AnySetting]:
    table = shown.table
    possible = [*predictors.candidates(table), *labels.of_words(table)]
    chosen = predictors.chosen(table, shown.model.predictors)
    listed = sorted({*possible[:_MOST_SWITCHES], *chosen})
    for k, label in zip(listed, predictors.labels(table, listed)):
        yield Switch(f"predictor-{k}", label, k in chosen, [IncludePredictor(k, True)], [IncludePredictor(k, False)])
    if others := [
        Choice(str(k), table.column_label(k), [IncludePredictor(k, True)]) for k in possible if k not in listed
    ]:
        yield Menu("more-predictors", say("model.more_predictors"), "", [Choice("", "", []), *others])


def _weights(shown: Document, say: Say) -> Iterator[AnySetting]:
    table = shown.table
    spare, chosen = (
        possible_sigmas(table, "y", predictors.candidates(table)),
        straightening(table, "y", by_shortcut=True).sigma,
    )
    if not spare and chosen is None:
        return

    def choice(sigma: int | None) -> Choice:
        return Choice(str(sigma), _weighting(table, sigma, say), [ChooseAxes(table.x, table.y, sigma)])

    yield Menu("weights", say("model.weights"), str(chosen), list(map(choice, dict.fromkeys([None, *spare, chosen]))))
    if table.sigma is not None:
        yield _switch(shown.model, "scaled", say)


def _optional_columns(shown: Document, say: Say) -> Iterator[Menu]:
    """The σ of x and the groups: each is offered if a column could serve, and stays while it is chosen."""
    table, model = shown.table, shown.model
    of_x = straightening(table, "x", by_shortcut=True).sigma
    numbers = possible_sigmas(table, "x", predictors.candidates(table))
    offers: list[tuple[Literal["sigma_x", "group"], str, list[int]]] = [
        ("sigma_x", "sigma_x", numbers if can_use_sigma_x(table, model) else []),
    ]
    if not has_groups_as_predictor(table, model):
        axes = behind(plans(table), [table.x, table.y])
        spare = [k for k in labels.grouping(table) if k not in axes]
        offers.append(("group", "groups", spare if model.definition.is_line else []))
    for role, key, possible in offers:
        chosen = of_x if role == "sigma_x" else table.group
        if columns := sorted({k for k in (*possible, chosen) if k is not None}):
            choices = [Choice("None", say(f"stats.no_{key}"), [AssignColumn(role, None)])]
            for k, name in zip(columns, predictors.labels(table, columns)):
                choices.append(Choice(str(k), say(f"stats.{key}_from", column=name), [AssignColumn(role, k)]))
            yield Menu(key, say(f"stats.{key}"), str(chosen), choices)


def _weighting(table: Table, sigma: int | None, say: Say) -> str:
    if sigma is None:
        return say("model.no_weights")
    return say("model.weights_from", column=predictors.labels(table, [sigma])[0])

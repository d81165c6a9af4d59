"""How each computed column is worked out: its recipe as a tree, with the changes of unit put in, and its heading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import islice
from typing import TypeAlias

from lsq.core.caching import cached_property
from lsq.core.errors import DataError, excerpt
from lsq.core.formula import FormulaQuestion, Node, Vocabulary, read_expression
from lsq.core.formula.calculus import FUNCTIONS, derivative
from lsq.core.formula.evaluation import CONTEXT, Program
from lsq.core.formula.names import ALSO_NAMES
from lsq.core.formula.text import as_text
from lsq.core.formula.tree import name, number
from lsq.core.printing import with_printed_signs
from lsq.core.transforms import TRANSFORMS, TransformName
from lsq.tables.recipe import Recipe
from lsq.tables.table import Table
from lsq.units.conversion import Conversion, Converter
from lsq.units.dimensions import Dimensions
from lsq.units.headings import split_unit
from lsq.units.scales import SigmaScale
from lsq.units.temperature import Thermometer, is_reading, is_temperature, thermometer
from lsq.units.terms import Term, UnitOffer, UnitQuestion, raised
from lsq.units.unit import PURE, Unit, Variable, enclosed

Outline: TypeAlias = tuple[tuple[str | None, Recipe | None], ...]
"""Each column's heading if it is measured, or else its recipe."""
_MOST_NODES = 400
_LONGEST_NAME = 60
NAME = re.compile(r"[^\W\d_][^\W²³]{0,39}")
"""What a formula can hold."""


@dataclass(frozen=True)
class ColumnPlan:
    """Of any column. A measured one has only its variable and its term."""

    variable: Variable
    term: Term
    """What a later formula knows of it."""
    tree: Node | None = None
    """Its names are `letter`s."""
    readings: tuple[int, ...] = ()
    """The columns that a mean, or its standard error, is of."""
    transform: TransformName = "none"
    """If it is just that, of its one input."""
    in_kelvin: tuple[int, ...] = ()
    """The inputs that are taken from absolute zero."""
    refusal: DataError | None = None
    """Why it has no values at all."""

    @property
    def scale(self) -> Thermometer | None:
        """If it is a reading in °C or °F, and not a difference."""
        return thermometer(self.variable.unit) if self.term.zero_count == 1 else None

    @cached_property
    def program(self) -> Program:
        return Program([self.tree] if self.tree else [])

    @cached_property
    def reads(self) -> dict[str, int]:
        """The column for each name in the tree."""
        return {text: int(text[1:]) for text in sorted(self.tree.names - {"pi"})} if self.tree else {}


def letter(column: int) -> Node:
    """What a tree calls a column."""
    return name(f"c{column}")


def plans(table: Table) -> Sequence[ColumnPlan]:
    """One for each column."""
    return _plans(outline(table))


def questions(table: Table) -> dict[int, FormulaQuestion]:
    """Of each formula that has two readings. The columns that are computed from it wait on the same one."""
    known = plans(table)
    ready = (k for k, recipe in table.computed.items() if not any(known[j].refusal for j in recipe.inputs))
    return {k: question for k in ready if isinstance(question := known[k].refusal, FormulaQuestion)}


def names_of(known: Sequence[ColumnPlan]) -> dict[str, int]:
    """What a formula calls each column: its quantity, with _ for a space; or else col3, by its place."""
    names: dict[str, int] = {}
    for k, plan in enumerate(known):
        word = plan.variable.quantity.replace(" ", "_")
        is_free = NAME.fullmatch(word) and word not in (*names, *FUNCTIONS.keys() - ALSO_NAMES, "pi")
        names[word if is_free else f"col{k + 1}"] = k
    return names


def outline(table: Table) -> Outline:
    return tuple((None if column.recipe else column.name, column.recipe) for column in table.columns)


def sigma_scale(table: Table, sigma: int | None, of: int) -> SigmaScale:
    """Raises DataError if σ cannot be put in the other column's unit. A column's own is in that unit already."""
    if sigma is None or is_sigma_of(table, sigma, of):
        return SigmaScale()
    return SigmaScale.between(table.columns[sigma].name, table.columns[of].name)


def is_sigma_of(table: Table, sigma: int, of: int) -> bool:
    recipe = table.columns[sigma].recipe
    return recipe is not None and (recipe.kind, recipe.inputs) == ("sigma", (of,))


def as_typed(recipe: Recipe, names: Sequence[Node]) -> Node:
    """A recipe's formula, with these for its inputs."""
    letters = {letter(place).text: node for place, node in enumerate(names)}
    vocabulary = Vocabulary({t: t for t in (*letters, "pi")}, FUNCTIONS, has_units="[" in recipe.formula)
    return read_expression(recipe.formula, vocabulary).with_names(letters)


def expanded(known: Sequence[ColumnPlan], column: int, kept: Sequence[int] = ()) -> Node:
    """A column as one formula of measured columns, means and those `kept`. Raises DataError if that is too long."""
    trees: dict[str, Node] = {}
    for k in sorted(behind(known, [column], kept)):
        tree = known[k].tree
        if tree and k not in kept:
            trees[letter(k).text] = tree = tree.with_names(trees)
            if any(islice(tree.walk(), _MOST_NODES, None)):
                raise DataError("column_long")
    return trees.get(letter(column).text, letter(column))


def behind(known: Sequence[ColumnPlan], columns: Sequence[int], kept: Sequence[int] = ()) -> set[int]:
    """These columns, and all that they are worked out from, as far back as any `kept`."""
    found = set(columns)
    for k in reversed(range(len(known))):
        if k in found and k not in kept:
            found |= {*known[k].reads.values(), *known[k].readings}
    return found


def written(recipe: Recipe, known: Sequence[ColumnPlan]) -> str:
    """A formula as plain text, in its columns' names."""
    text = as_text(as_typed(recipe, [letter(k) for k in recipe.inputs])).replace("pi", "π")
    signed = with_printed_signs(text)
    return re.sub(r"c([0-9]+)", lambda input: enclosed(known[int(input[1])].variable.quantity), signed)


@lru_cache(maxsize=64)
def _plans(columns: Outline) -> list[ColumnPlan]:
    known: list[ColumnPlan] = []
    for heading, recipe in columns:
        if recipe is None:
            variable = Variable.named(heading or "")
            known.append(ColumnPlan(variable, _as_headed(variable, known)))
            continue
        try:
            if recipe.kind == "sigma":
                known.append(_sigma(recipe, known, columns))
            else:
                known.append(_mean(recipe, known) if recipe.kind == "mean" else _formula(recipe, known))
        except DataError as error:
            quantity = f"σ({known[recipe.inputs[0]].variable.quantity})" if recipe.kind == "sigma" else "?"
            variable = Variable.named(recipe.heading or quantity)
            known.append(ColumnPlan(variable, _as_headed(variable, known), refusal=error.with_traceback(None)))
    return known


def _as_headed(variable: Variable, known: Sequence[ColumnPlan]) -> Term:
    """For the column that follows those `known`."""
    return Term(letter(len(known)), variable.unit, zero_count=Fraction(is_reading(variable)))


def _mean(recipe: Recipe, known: Sequence[ColumnPlan]) -> ColumnPlan:
    readings = [known[k] for k in recipe.inputs]
    wanted = Variable.named(recipe.heading)
    units = list(dict.fromkeys(unit for unit in (*(one.variable.unit for one in readings), wanted.unit) if unit))
    if len(units) > 1:
        raise DataError("column_mean_units", first=units[0], second=units[1])
    variable = Variable(wanted.quantity, units[0] if units else PURE)
    first = next((one.term for one in readings if one.variable.unit), _as_headed(variable, known))
    return ColumnPlan(variable, first.named(letter(len(known))), readings=recipe.inputs)


def _formula(recipe: Recipe, known: Sequence[ColumnPlan]) -> ColumnPlan:
    if refusal := next((known[k].refusal for k in recipe.inputs if known[k].refusal), None):
        raise refusal
    wanted, column = Variable.named(recipe.heading), letter(len(known))
    transform: TransformName = next((key for key, one in TRANSFORMS.items() if one.formula == recipe.formula), "none")
    if transform != "none" and not wanted.unit and _can_be_undone(recipe, known[recipe.inputs[0]]):
        return _transformed(recipe, transform, known)
    conversion = _converted(recipe, known)
    unit = PURE if conversion.unit.undetermined else conversion.unit
    variable = Variable(wanted.quantity or excerpt(written(recipe, known), _LONGEST_NAME), unit)
    term = replace(conversion.term.named(column), unit=unit, zero_count=_zero_count(conversion, variable, wanted.unit))
    term = replace(term, has_own_zero=is_temperature(unit) and bool(conversion.found.as_they_stand))
    in_kelvin = tuple(k for k in recipe.inputs if known[k].scale and letter(k).text in conversion.found.in_kelvin)
    return ColumnPlan(variable, term, conversion.term.node, in_kelvin=in_kelvin)


def _can_be_undone(recipe: Recipe, source: ColumnPlan) -> bool:
    """A transform takes its column as it is, but ln(r) must equal ln(x/L), where cm/m is made a pure number."""
    unit = source.variable.unit
    is_ratio = source.tree and len(unit.powers) > 1 and unit.to(PURE) not in (None, 1)
    is_unclear_temperature = thermometer(unit) and source.term.zero_count not in (0, 1)
    return not is_unclear_temperature and (recipe.is_shortcut or not is_ratio)


def _transformed(recipe: Recipe, transform: TransformName, known: Sequence[ColumnPlan]) -> ColumnPlan:
    source = known[recipe.inputs[0]]
    absolute = source.term.in_kelvin() if source.scale else source.term
    variable = Variable(source.variable.quantity, absolute.unit).transformed(transform)
    variable = replace(variable, quantity=Variable.named(recipe.heading).quantity or variable.quantity)
    factors = raised(absolute.factors, Fraction(TRANSFORMS[transform].power or 0))
    term, tree = Term(letter(len(known)), variable.unit, factors), as_typed(recipe, [absolute.node])
    return ColumnPlan(variable, term, tree, transform=transform, in_kelvin=recipe.inputs if source.scale else ())


def _converted(recipe: Recipe, known: Sequence[ColumnPlan]) -> Conversion:
    """Raises DataError. A FormulaQuestion offers the whole of what is typed to add the column."""
    typed, wanted = as_typed(recipe, [letter(k) for k in recipe.inputs]), Variable.named(recipe.heading)
    terms = {letter(k).text: known[k].term for k in recipe.inputs}
    unlabelled = [known[k].variable.quantity for k in recipe.inputs if not known[k].variable.unit]
    words = {letter(k).text: name(word) for word, k in names_of(known).items()}

    def as_entered(offer: UnitOffer) -> str:
        heading = recipe.heading if offer.unit is None else f"{wanted.quantity or free_name} ({offer.unit or 1})"
        return f"{heading} = {as_text(offer.formula.with_names(words))}".removeprefix(" = ")

    free_name = f"col{len(known) + 1}"
    try:
        converter = Converter(lambda formula: Dimensions(formula, terms, wanted=wanted.unit), unlabelled)
        return converter.convert(typed, wanted.unit if split_unit(recipe.heading)[1] else None)
    except UnitQuestion as question:
        raise question.about(as_entered(UnitOffer(typed)), as_entered) from None


def _zero_count(conversion: Conversion, heading: Variable, wanted: Unit) -> Fraction | None:
    """The formula says whether a temperature is a reading. Where it leaves that to the heading, the heading does."""
    term, inputs = conversion.found.result, conversion.found.known.values()
    if not is_reading(heading):
        return Fraction(0)
    if not any(is_temperature(one.unit) for one in inputs) or not is_temperature(term.unit):
        return Fraction(1)
    is_calibrated = thermometer(term.unit) and (term.zero_count is None or term.zero_count > 0)
    if is_calibrated:
        return Fraction(1) if thermometer(wanted) else term.zero_count
    if term.shift is not None and thermometer(heading.unit):
        return None  # T − 273.15 and T − 20 look alike, so it is asked about where its zero matters.
    return term.zero_count


def shifts(column: int, sigmas: Mapping[int, int], known: Sequence[ColumnPlan], columns: Outline) -> dict[int, Node]:
    """∂f/∂u·σ: how far a column moves as each uncertain column u moves by its σ. `sigmas` has the column of each σ."""
    formula, found = expanded(known, column, kept=list(sigmas)), {}
    for k, sigma_column in sigmas.items():
        sigma, given = letter(sigma_column), columns[sigma_column][1]
        headings = (columns[j][0] or str(known[j].variable) for j in (sigma_column, k))
        scale = SigmaScale() if given and given.kind == "sigma" else SigmaScale.between(*headings)
        if scale.factor != Decimal(1):
            sigma = Node("multiply", (sigma, number(f"{scale.factor.normalize(CONTEXT):f}")))
        if scale.is_relative:
            sigma = Node("multiply", (sigma, Node("call", (letter(k),), "abs")))
        found[k] = Node("multiply", (derivative(formula, letter(k).text), sigma))
    return found


def _sigma(recipe: Recipe, known: Sequence[ColumnPlan], columns: Outline) -> ColumnPlan:
    """A mean's standard error; or √Σ(∂f/∂u·σ)², over the inputs u that have a σ."""
    of = known[recipe.inputs[0]]
    variable = Variable(Variable.named(recipe.heading).quantity or f"σ({of.variable.quantity})", of.variable.unit)
    term = Term(letter(len(known)), variable.unit)
    if of.refusal or of.readings:
        return ColumnPlan(variable, term, readings=of.readings, refusal=of.refusal)
    moves = shifts(recipe.inputs[0], dict(recipe.sigmas), known, columns)
    shares = [Node("call", (shift,), "abs") for shift in moves.values()]
    if not shares:
        raise DataError("saved_damaged")
    if len(shares) == 1:
        return ColumnPlan(variable, term, tree=shares[0])
    squares = (Node("power", (share, number("2"))) for share in shares)
    return ColumnPlan(variable, term, tree=Node("call", (reduce(lambda a, b: Node("add", (a, b)), squares),), "sqrt"))

"""What each letter of the model's formula stands for.

`entered` decides that from the table's headings, once, and the model keeps it. Reading a model looks at no heading.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from lsq.core.curve import Curve
from lsq.core.curve.formula import STAND_INS, read_tree
from lsq.core.errors import DataError, excerpt
from lsq.core.formula import FormulaQuestion, Language, Node, tree
from lsq.core.formula.calculus import derivative
from lsq.core.formula.evaluation import ROUNDED, Program
from lsq.core.formula.names import name_key
from lsq.core.formula.text import as_text
from lsq.core.formula.tokens import Token
from lsq.core.formula.tree import name, number
from lsq.tables import predictors
from lsq.tables.computed.plans import NAME
from lsq.tables.table import Table
from lsq.units.temperature import is_reading, thermometer
from lsq.units.unit import Unit, Variable
from lsq.workspace.document import MAX_LETTERS, Meaning, Model, name_of

_LARGEST_CONVERSION = 0.1
"""A smaller factor, as in sin(2*x/57.3), may be π/180 times a whole number."""


class LetterQuestion(DataError):
    """A letter whose meaning the student has yet to give."""

    def __init__(self, letter: str, table: Table) -> None:
        columns = [k for k in _other_columns(table) if name_key(name_of(table, k) or "") == name_key(letter)]
        is_x_named = name_key(name_of(table, table.x) or "") == name_key(letter)
        key = "letter_or_column" if columns or is_x_named else "letter_unknown"
        key = "letter_x_or_column" if columns and letter == "x" else key
        super().__init__(key, letter=letter, column=excerpt(table.columns[(columns or [table.x])[0]].name))
        self.letter = letter
        self.answers: list[Meaning] = ["x"] if letter == "x" else ["fitted"] if columns else ["fitted", "x"]
        self.answers += columns


@dataclass(frozen=True)
class TableFormula:
    curve: Curve
    columns: list[int]
    """The column for each of the curve's variables."""


def read_formula(model: Model, table: Table) -> TableFormula:
    """Raises FormulaError, which says where the slip is, or LetterQuestion."""
    columns: dict[str, int] = {}
    for letter, meaning in meanings(model, table).items():
        if meaning == "undecided":
            raise LetterQuestion(letter, table)
        if meaning == table.y != table.x:
            raise DataError("letter_is_y", letter=letter, column=excerpt(table.column("y").name))
        if meaning != "fitted":
            columns[letter] = table.x if meaning == "x" else meaning
    if not columns:
        raise DataError("letter_no_data")
    curve = Curve.read(model.curve, _variables(model.letters_in_force), _response(table))
    first = {column: letter for letter, column in reversed(columns.items())}  # Two letters may be the same column.
    variables = tuple(letter for letter in curve.variables if letter in first.values())
    in_one_letter = curve.tree.with_names({letter: tree.name(first[k]) for letter, k in columns.items()})
    merged = Curve(in_one_letter, curve.names, variables)
    # The curve that was read has its derivatives already.
    return TableFormula(curve if merged == curve else merged, [columns[letter] for letter in variables])


def meanings(model: Model, table: Table) -> dict[str, Meaning]:
    """Of each letter in the formula, as they first appear. Raises FormulaError."""
    known: dict[str, Meaning] = {"x": "x", **model.letters_in_force}
    if known.get("e") == "undecided":
        _ask_about_powers_of_e(model)
    found = {letter: known.get(letter, "fitted") for letter in _letters(model.curve, _variables(known), table)}
    return {letter: "undecided" if _is_lost(meaning, table) else meaning for letter, meaning in found.items()}


def as_typed(model: Model, table: Table) -> tuple[Node, list[str]]:
    """The formula, even while a letter is in question, and the letters that are not fitted. Raises FormulaError."""
    variables = _variables(model.letters_in_force)
    return read_tree(model.curve, variables, _response(table)), variables


def entered(model: Model, table: Table, text: str) -> Model:
    """With this as the student's own formula. A letter that already has a meaning keeps it."""
    known = model.letters
    if model.named:  # It is being amended, so its parameters stay parameters.
        with suppress(DataError):
            parameters = [letter for letter in meanings(model, table) if letter != "x"]
            known = _with(_without_x(known), dict.fromkeys(parameters, "fitted"))
    letters = _decided(text, known, table)
    # Beside x itself, x's own name may well be a parameter: the c of a*x + c, where x is headed c.
    had_x, has_x = ("x" in _readable_letters(one, _variables(letters), table) for one in (model.curve, text))
    if has_x and "x" not in letters:
        doubtful = [letter for letter, one in letters.items() if one == "x" and not (had_x and letter in known)]
        letters |= dict.fromkeys(doubtful, "undecided")
    return replace(model, curve=text, named="", letters=letters)


def defined(model: Model, table: Table, letter: str, meaning: Meaning) -> Model:
    """With the student's own choice for one letter."""
    if (letter, meaning) == ("x", "fitted") or not NAME.fullmatch(letter):
        raise DataError("letter_fixed", letter=excerpt(letter))
    own = entered(model, table, model.curve)
    return entered(replace(own, letters=_with(own.letters, {letter: meaning})), table, model.curve)


def columns_of(table: Table, model: Model) -> list[int]:
    """Those that y is fitted to. While a formula cannot be read, that is x."""
    if model.definition.chooses_predictors:
        return predictors.chosen(table, model.predictors)
    try:
        return read_formula(model, table).columns if model.definition.is_typed else [table.x]
    except DataError:
        return [table.x]


def columns_named(table: Table, model: Model) -> list[int]:
    """Those that the formula's letters stand for, or may, even while it has no fit."""
    found: list[Meaning] = []
    with suppress(DataError):
        for letter, meaning in meanings(model, table).items() if model.definition.is_typed else ():
            found += LetterQuestion(letter, table).answers if meaning == "undecided" else [meaning]
    return [k for k in found if isinstance(k, int)]


def other_names(table: Table) -> list[str]:
    """Those of the columns that a letter may be meant for, other than x."""
    return [name for k in _other_columns(table) if (name := name_of(table, k)) and name != "y"]


def _decided(text: str, known: Mapping[str, Meaning], table: Table) -> dict[str, Meaning]:
    """x's own name is x, another column's name is a question, and any other new letter is fitted."""
    own_name, others = name_of(table, table.x), other_names(table)
    suggested: dict[str, Meaning] = dict.fromkeys(others, "undecided")
    suggested = _with(suggested, {own_name: "x"} if own_name and own_name != "y" else {})
    every = _with(_without_x(suggested), known)
    # A column's name can split a word, as z does bz. A column e would also turn e^2 into its square.
    wide = [letter for letter in _variables(every) if letter != "e" or "e" in known or own_name == "e"]
    used = _readable_letters(text, wide, table) or _readable_letters(text, _variables(known), table)
    if not used:
        return dict(known)
    by_key = {name_key(letter): meaning for letter, meaning in every.items()}
    found = {letter: by_key.get(name_key(letter), "x" if letter == "x" else "fitted") for letter in used}
    if set(found.values()) == {"fitted"}:
        found = _with_stand_in(text, known, table) or found
    keys = set(map(name_key, others))
    answers = {k: one for k, one in known.items() if isinstance(one, int) or (one == "fitted" and name_key(k) in keys)}
    letters = _with(answers, {letter: one for letter, one in found.items() if (letter, one) != ("x", "x")})
    return dict(list(letters.items())[-MAX_LETTERS:])


def raised_e(text: str) -> list[Token]:
    """Each e that has a power. Raises FormulaError."""
    pairs = pairwise(Language(["x", "e"]).tokens(text))
    return [token for token, after in pairs if (token.kind, token.text, after.kind) == ("name", "e", "^")]


def _ask_about_powers_of_e(model: Model) -> None:
    as_letter = model.curve
    for token in reversed(raised := raised_e(model.curve)):
        as_letter = f"{as_letter[: token.start]}(e){as_letter[token.end :]}"
    if raised:
        as_exponential = read_tree(model.curve, [one for one in _variables(model.letters) if one != "e"], "y")
        raise FormulaQuestion(
            "letter_e", model.curve, raised[0].start, raised[0].end, [as_text(as_exponential), as_letter]
        )


def _with_stand_in(text: str, known: Mapping[str, Meaning], table: Table) -> dict[str, Meaning]:
    """The letters of a formula with no data, if just one of them is a usual letter for x."""
    free = [letter for letter in STAND_INS if letter not in known]
    used = _readable_letters(text, [*_variables(known), *free], table)
    has_one = len(set(used) & set(free)) == 1
    return {letter: "x" if letter in free else "fitted" for letter in used} if has_one else {}


def _with(letters: Mapping[str, Meaning], changes: Mapping[str, Meaning]) -> dict[str, Meaning]:
    """σ and sigma are one letter."""
    keys = set(map(name_key, changes))
    return {letter: meaning for letter, meaning in letters.items() if name_key(letter) not in keys} | dict(changes)


def _without_x(letters: Mapping[str, Meaning]) -> dict[str, Meaning]:
    return {letter: meaning for letter, meaning in letters.items() if letter != "x"}


def _variables(letters: Mapping[str, Meaning]) -> list[str]:
    data = [letter for letter, meaning in _without_x(letters).items() if meaning != "fitted"]
    return ["x", *sorted(data, key=lambda letter: letters[letter] != "x")]


def _letters(text: str, variables: Sequence[str], table: Table) -> list[str]:
    nodes = read_tree(text, variables, _response(table)).walk()
    return list(dict.fromkeys(node.text for node in nodes if node.kind == "name" and not node.is_constant))


def _readable_letters(text: str, variables: Sequence[str], table: Table) -> list[str]:
    try:
        return _letters(text, variables, table)
    except FormulaQuestion as question:
        return _readable_letters(question.offers[0], variables, table)
    except DataError:
        return []


def _response(table: Table) -> str:
    return name_of(table, table.y) or "y"


def _other_columns(table: Table) -> Iterable[int]:
    return (k for k in predictors.candidates(table) if k not in (table.x, table.sigma))


def _is_lost(meaning: Meaning, table: Table) -> bool:
    return isinstance(meaning, int) and meaning >= len(table.columns)


def check_angles(curve: Curve, units: Sequence[Unit]) -> None:
    """Raises FormulaQuestion if the formula takes a variable as radians, although it has some other unit."""
    for variable, unit in zip(curve.variables, units):
        bare = [angle for angle in curve.angles if _is_bare(angle, variable)]
        if bare and (unit.unknown_label or unit.to(Unit.read("°")) == 1):  # Comparing units loads their registry.
            offer = as_text(_in_radians(curve.tree, bare, variable))
            key = "angle_unknown" if unit.unknown_label else "angle_in_degrees"
            raise FormulaQuestion(key, curve.formula, 0, 0, [offer], name=variable, label=excerpt(str(unit)))


def check_temperatures(curve: Curve, columns: Sequence[Variable]) -> None:
    """Raises FormulaQuestion if the formula has a reading in °C or °F where a law has the absolute temperature."""
    for variable, column in zip(curve.variables, columns):
        scale, reading = thermometer(column.unit), name(variable)
        if scale and is_reading(column) and _needs_absolute_zero(curve.tree, reading):
            absolute = Node("add", (reading, number(str(scale.zero))))
            if scale.degrees != 1:
                absolute = Node("divide", (absolute, number(str(scale.degrees))))
            ways = (absolute, Node("subtract", (reading, number("0"))))
            offers = [as_text(curve.tree.with_names({variable: way})) for way in ways]
            raise FormulaQuestion("model_not_in_kelvin", curve.formula, 0, 0, offers, name=variable, unit=column.unit)


def _needs_absolute_zero(formula: Node, reading: Node) -> bool:
    """Whether it divides by the reading, as exp(−B/T) does, or has only its fourth power."""

    def has_factor(node: Node) -> bool:
        is_product = node.kind in ("multiply", "brackets", "negate", "power")
        return node == reading or (is_product and any(map(has_factor, node.parts[: 1 if node.kind == "power" else 2])))

    nodes = list(formula.walk())
    is_radiation = nodes.count(reading) == 1 and Node("power", (reading, number("4"))) in nodes
    return is_radiation or any(node.kind == "divide" and has_factor(node.parts[1]) for node in nodes)


def _is_bare(angle: Node, variable: str) -> bool:
    """Whether it has the variable with no factor, fitted or typed, that could turn degrees into radians."""
    rate = derivative(angle, variable)
    try:
        return not rate.names and abs(Program([rate]).run({}, ROUNDED)[0]) > _LARGEST_CONVERSION
    except ArithmeticError:
        return False


def _in_radians(node: Node, angles: Sequence[Node], variable: str) -> Node:
    if any(node is angle for angle in angles):
        # A phase is in degrees too, unless it is written with π.
        return node.with_names({variable: _times_radian(name(variable))}) if "pi" in node.names else _times_radian(node)
    return Node(node.kind, tuple(_in_radians(part, angles, variable) for part in node.parts), node.text)


def _times_radian(degrees: Node) -> Node:
    return Node("divide", (Node("multiply", (degrees, name("pi"))), number("180")))

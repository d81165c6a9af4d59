"""What the symbols of a problem mean. Most problems use one of the settings at the end of this file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lsq.core.caching import cached_property
from lsq.core.expressions import parse
from lsq.core.formula import Node
from lsq.core.formula.tree import name

HATS = {"b1": "h1", "b2": "h2", "b3": "h3", "e": "ehat"}
"""A letter of any line, and the same letter of the best one."""
SECOND_FIT = ("g1", "g2")
"""The intercept and slope of a line that is compared with the usual one."""


@dataclass(frozen=True, eq=False)
class Setting:
    definitions: dict[str, Node]
    """Each symbol that is not a column, a constant or an unknown, in terms of those before it."""
    columns: tuple[str, ...] = ("X", "Y")
    constants: tuple[str, ...] = ()
    unknowns: tuple[str, ...] = ()
    """What S is minimised over. The condition that S is flat in an unknown is named after it."""
    assumptions: frozenset[str] = frozenset()
    """What a line may use without deriving it: conditions, or `model`, `errors` and `d` of checker/samples.py."""
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Symbols that mean the same as another here."""
    spellings: dict[str, str] = field(default_factory=dict)
    """The symbol that a spelling stands for, where that differs from checker/letters.py."""
    reusable: Mapping[str, str] = field(default_factory=dict)
    """Spellings to which books give another meaning. A line may define one as that or, if it is empty, as anything."""
    own_letters: Mapping[str, str] = field(default_factory=dict)
    """What a typed model calls its columns and unknowns. No notation changes these."""

    @cached_property
    def to_derive(self) -> tuple[str, ...]:
        """The unknowns whose conditions are not given."""
        return tuple(unknown for unknown in self.unknowns if unknown not in self.assumptions)

    @cached_property
    def conditions(self) -> frozenset[str]:
        """All that holds once the problem is solved."""
        return self.assumptions.union(self.unknowns)

    @cached_property
    def names(self) -> frozenset[str]:
        hats = (HATS[unknown] for unknown in self.to_derive)
        return frozenset(
            (*self.columns, *self.constants, *self.unknowns, *hats, *self.definitions, *self.synonyms, "n")
        )

    @cached_property
    def per_point(self) -> frozenset[str]:
        found = set(self.columns)
        for symbol, meaning in self.definitions.items():
            if meaning.names_outside_sums & found:
                found.add(symbol)
        return frozenset(found.union(symbol for symbol, same in self.synonyms.items() if same in found))

    @cached_property
    def has_functions(self) -> bool:
        """Whether its model has more than small whole powers."""
        parts = list(self.definitions["Yhat"].walk())
        powers = (part.parts[1].bare for part in parts if part.kind == "power")
        are_small = all(power.text in ("0", "1", "2", "3", "4", "5", "6") for power in powers)
        return any(part.kind == "call" for part in parts) or not are_small

    @property
    def is_to_minimise(self) -> bool:
        """Otherwise the problem is to show something."""
        return bool(self.to_derive)

    @property
    def is_typed_model(self) -> bool:
        return bool(self.own_letters)

    @property
    def has_errors(self) -> bool:
        return "eps" in self.columns

    @property
    def under_conditions(self) -> tuple[str, ...]:
        """The symbols that the conditions say something about."""
        return ("Y", "eps", "epsj", "d") if self.has_errors else self.unknowns

    def inputs_of(self, *nodes: Node) -> frozenset[str]:
        """The symbols that they rest on, once every definition is put in."""
        return frozenset().union(*(self._inputs.get(symbol, {symbol}) for node in nodes for symbol in node.names))

    def unknowns_in(self, *nodes: Node) -> frozenset[str]:
        return self.inputs_of(*nodes).intersection(self.unknowns)

    def has_hats(self, *nodes: Node) -> bool:
        return not self.inputs_of(*nodes).isdisjoint(HATS.values())

    @cached_property
    def _inputs(self) -> dict[str, frozenset[str]]:
        found: dict[str, frozenset[str]] = {}
        for symbol, meaning in self.definitions.items():
            found[symbol] = frozenset().union(*(found.get(part, {part}) for part in meaning.names))
        return found


def defined(**formulas: str) -> dict[str, Node]:
    return {symbol: parse(text) for symbol, text in formulas.items()}


def renamed(node: Node, names: Mapping[str, str]) -> Node:
    return node.with_names({old: name(new) for old, new in names.items()})


OF_THE_DATA = defined(
    Xbar="sum(X)/n",
    Ybar="sum(Y)/n",
    Sxx="sum((X - Xbar)^2)",
    Sxy="sum((X - Xbar)*(Y - Ybar))",
    Syy="sum((Y - Ybar)^2)",
    sxx="Sxx/n",
    covXY="Sxy/n",
    syy="Syy/n",
    sx="sqrt(sxx)",
    sy="sqrt(syy)",
    r="Sxy/sqrt(Sxx*Syy)",
)
DEVIATIONS = {"x": "X - Xbar", "y": "Y - Ybar", "yhat": "Yhat - Ybar"}
"""Econometrics writes these in small letters."""


def least_squares(model: Node, squares: str = "sum(e^2)") -> dict[str, Node]:
    """The definitions for fitting this model."""
    return {
        **OF_THE_DATA,
        "Yhat": model,
        **defined(e="Y - Yhat", S=squares, Yhatbar="sum(Yhat)/n", ebar="sum(e)/n"),
        "ehat": Node("subtract", (name("Y"), renamed(model, HATS))),
        "Smin": renamed(parse(squares), HATS),
    }


_MEANS_OF_THE_FIT = defined(Yhatbar="sum(Yhat)/n", ebar="sum(ehat)/n")
BEST_LINE = (
    defined(h2="Sxy/Sxx", h1="Ybar - h2*Xbar", Yhat="h1 + h2*X", ehat="Y - Yhat", Smin="sum(ehat^2)", R2="1 - Smin/Syy")
    | _MEANS_OF_THE_FIT
)
WITH_HATS_ALWAYS = {"b1": "h1", "b2": "h2", "e": "ehat"}

FITTED_LINE = Setting(
    OF_THE_DATA | defined(Yhat="h1 + h2*X", ehat="Y - Yhat", S="sum(ehat^2)", R2="1 - S/Syy") | _MEANS_OF_THE_FIT,
    unknowns=("h1", "h2"),
    assumptions=frozenset({"h1", "h2"}),
    synonyms=WITH_HATS_ALWAYS | {"Smin": "S"},
    reusable=DEVIATIONS | {"SSE": "sum((Yhat - Ybar)^2)", "RSS": "sum((Yhat - Ybar)^2)"},
)
"""The least-squares line has been found, and both its conditions hold."""

REPEATED_SAMPLES = Setting(
    OF_THE_DATA
    | BEST_LINE
    | defined(c="(X - Xbar)/Sxx", epsbar="sum(eps)/n", S="sum(eps^2)", shat2="Smin/(n - 2)", shat="sqrt(shat2)"),
    columns=("X", "Y", "eps", "epsj"),
    constants=("b1", "b2", "sigma"),
    assumptions=frozenset({"model", "errors"}),
    synonyms={"e": "ehat"},
    spellings=dict.fromkeys(("RSS", "SSE", "SSR", "Se"), "Smin")
    | dict.fromkeys(("uhat", "uhati", "uihat", "epshat", "epshati"), "ehat"),
    reusable=DEVIATIONS | {"S": "Smin", "Q": "Smin"},
)
"""Y = β₁ + β₂X + ε, with X fixed. A β with no hat is the true value, and the errors are independent, with mean 0 and
variance σ². `epsj` is the error at another point."""

"""The model as an equation, and in words."""

from lsq.algebra.notation import Notation
from lsq.algebra.typed import latex, model_latex, parameter_latex
from lsq.core.curve import Curve
from lsq.core.errors import DataError, excerpt
from lsq.core.formula import FormulaError, Node
from lsq.core.formula.tree import name, number
from lsq.core.transforms import TRANSFORMS, TransformName
from lsq.locales import Say
from lsq.workspace.document import Document, Model


def curve_latex(curve: Curve) -> str:
    return f"y = {model_latex(curve.tree, curve.variables)}"


def linear_latex(model: Model, predictors: int, notation: Notation) -> str:
    """Of any model but a formula. It needs no fit, so it stands while there is none."""
    x = transformed("X" if model.kind == "line" else "x", model.x)
    y = transformed("Y" if model.kind == "line" else "y", model.y)
    if model.kind == "line":
        slope = Node("multiply", (name("b2"), x))
        terms = (
            [slope] if model.through_origin else [slope, name("b1")] if notation.slope_first else [name("b1"), slope]
        )
    else:
        powers = [x, *(Node("power", (x, number(str(k)))) for k in range(2, model.degree + 1))]
        factors = powers if model.kind == "polynomial" else [name(f"x{k + 1}") for k in range(predictors)]
        terms = [name("c0"), *(Node("multiply", (name(f"c{k}"), factor)) for k, factor in enumerate(factors, 1))]

    def letter(text: str, power: str) -> str:
        return (
            (notation.latex.get(text) or parameter_latex(text)) + power
            if model.kind == "line"
            else parameter_latex(text) + power
        )

    return f"{latex(y, letter)} = {' + '.join(latex(term, letter) for term in terms)}"


def transformed(letter: str, transform: TransformName) -> Node:
    value = name(letter)
    others = {
        "none": value,
        "square": Node("power", (value, number("2"))),
        "root": Node("call", (value,), "sqrt"),
        "reciprocal": Node("divide", (number("1"), value)),
    }
    return others.get(transform) or Node("call", (value,), transform)


def pair(x: TransformName, y: TransformName, say: Say) -> str:
    """Such as "ln y against x"."""
    return say("model.against", x=TRANSFORMS[x].written.format("x"), y=TRANSFORMS[y].written.format("y"))


def other_model(document: Document, say: Say) -> str:
    """What a page about the plain straight line says if the model is another."""
    return "" if document.has_plain_model else say("model.other", name=_described(document, say))


def _described(document: Document, say: Say) -> str:
    model = document.model
    if model.kind == "formula" and not model.curve.strip():
        return say("model.other_blank")
    if model.kind != "line":
        return say(f"model.other_{model.kind}", degree=model.degree, text=excerpt(model.curve, 40))
    if model.is_straightened:
        return say("model.other_straightened", pair=pair(model.x, model.y, say))
    if model.through_origin:
        return say("model.other_origin")
    return say("model.other_excluding" if document.table.sigma is None else "model.other_weighted")


def why_no_fit(error: DataError, say: Say, lang: str) -> str:
    """The chooser itself points at a slip in the formula."""
    return say("model.awaiting_formula") if isinstance(error, FormulaError) else error.message(lang)

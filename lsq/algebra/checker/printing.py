"""A typed formula printed back, with brackets that show how it was read. Only the vocabulary's letters are printed."""

from collections.abc import Sequence
from itertools import groupby

from lsq.algebra.checker.letters import COEFFICIENTS, PER_POINT, printed
from lsq.algebra.notation import NOTATIONS
from lsq.core.formula import Node

_COLOURS = COEFFICIENTS | {"e": "residual", "ehat": "residual"}
_TERMS = ("add", "subtract", "negate")
_SIGNS = {"add": " + ", "subtract": " − ", "multiply": "·", "divide": "/", "power": "^"}


def equations_latex(chains: Sequence[Sequence[Node]], notation: str, carries_on: bool = False) -> str:
    written = [[latex(member, notation) for member in chain] for chain in chains]
    if carries_on:
        written[0][0] = "{}"
    return r",\quad ".join(" = ".join(members) for members in written)


def latex(node: Node, notation: str) -> str:
    def show(part: Node) -> str:
        return latex(part, notation)

    def factor(part: Node) -> str:
        return _brackets(show(part)) if part.kind in _TERMS else show(part)

    match node:
        case Node("name", text=name):
            return _letter(name, notation)
        case Node("brackets", (inside,)):
            return show(inside) if inside.kind == "divide" else _brackets(show(inside))
        case Node("negate", (operand,)):
            return f"-{factor(operand)}"
        case Node("add" | "subtract", (left, right)):
            return f"{show(left)} {'+' if node.kind == 'add' else '-'} {factor(right)}"
        case Node("multiply", (left, right)):
            needs_dot = _starts_with_number(right) or _ends_open(left)
            return factor(left) + (r" \cdot " if needs_dot else r"\,") + factor(right)
        case Node("divide", (top, bottom)):
            return rf"\frac{{{show(top.bare)}}}{{{show(bottom.bare)}}}"
        case Node("power", (Node("name", text=name), exponent)) if name != "R2":
            return _letter(name, notation, f"^{{{show(exponent)}}}")
        case Node("power", (base, exponent)):
            return f"{show(base) if base.kind == 'number' else _brackets(show(base.bare))}^{{{show(exponent)}}}"
        case Node("call", (radicand,)):
            return rf"\sqrt{{{show(radicand)}}}"
        case Node("sum", (summand,)):
            return rf"\sum {factor(summand)}"
        case Node("derivative", (subject, *variables)):
            above = r"\partial" + (f"^{len(variables)}" if variables[1:] else "")
            runs = [(variable.text, len(list(run))) for variable, run in groupby(variables)]
            below = r"\,".join(rf"\partial {_letter(v, notation, f'^{k}' if k > 1 else '')}" for v, k in runs)
            if subject.kind == "name":
                return rf"\frac{{{above} {show(subject)}}}{{{below}}}"
            return rf"\frac{{{above}}}{{{below}}} {factor(subject)}"
    return node.text


def plain_text(node: Node, notation: str) -> str:
    """For use inside a sentence."""
    parts = [plain_text(part, notation) for part in node.parts]
    match node.kind:
        case "name":
            return printed(notation).get(node.text, node.text)
        case "number":
            return node.text
        case "negate":
            return f"−{parts[0]}"
        case "power" if parts[1] == "2":
            return f"({parts[0]})²" if node.parts[0].kind == "sum" else f"{parts[0]}²"
        case "sum":
            return f"Σ({parts[0]})" if node.parts[0].kind in _TERMS else f"Σ{parts[0]}"
        case "brackets" | "call" | "derivative":
            return {"brackets": "", "call": "√", "derivative": "∂"}[node.kind] + f"({', '.join(parts)})"
    return _SIGNS[node.kind].join(parts)


def _letter(name: str, notation: str, power: str = "") -> str:
    letter = NOTATIONS[notation].latex.get(name, name) + ("_i" if name in PER_POINT else "") + power
    return rf"{{\htmlClass{{{_COLOURS[name]}}}{{{letter}}}}}" if name in _COLOURS else letter


def _brackets(inside: str) -> str:
    """Only tall ones are made to fit, since a line cannot wrap inside those."""
    return rf"\Bigl({inside}\Bigr)" if r"\frac" in inside or r"\sum" in inside else f"({inside})"


def _starts_with_number(node: Node) -> bool:
    if node.kind in ("multiply", "power"):
        return _starts_with_number(node.parts[0])
    return node.kind == "number" or (node.bare.kind == "divide" and not node.names)


def _ends_open(node: Node) -> bool:
    """Whether a factor written straight after it would seem to be under its Σ or ∂."""
    if node.kind == "multiply":
        return _ends_open(node.parts[1])
    return node.kind == "sum" or (node.kind == "derivative" and node.parts[0].kind != "name")

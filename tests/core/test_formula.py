import pytest

from lsq.core.formula import FormulaError, Vocabulary, read_equations, read_expression

NAMES = {name: name for name in ("x", "y", "t", "time", "a", "b", "e", "A", "V0", "tau", "omega")}
MODELS = Vocabulary(NAMES | {"τ": "tau", "ω": "omega"}, {name: name for name in ("exp", "sin", "sqrt")})


def shape(node):
    parts = [shape(part) for part in node.bare.parts]
    return (node.bare.text or node.bare.kind, *parts) if parts else node.bare.text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2x + A e^-t/τ", "(2*x) + (A*(e^(-(t/tau))))"),
        ("ａｘ²＋ｂ", "(a*(x^2)) + b"),
        ("-x^2", "-(x^2)"),
        ("x⁻¹", "x^(-1)"),
        ("2^3^x", "2^(3^x)"),
        ("1/2x", "1/(2*x)"),
        ("1/2 x", "(1/2)*x"),
        ("a/b*x", "(a/b)*x"),
        ("x^2/2", "(x^2)/2"),
        ("A sin ωtime", "A*sin(omega*time)"),
        ("V₀√x", "V_0*sqrt(x)"),
        ("1.5e-3x", "(1.5e-3)*x"),
    ],
)
def test_a_formula_is_read_as_people_write_it(typed, meant):
    assert shape(read_expression(typed, MODELS)) == shape(read_expression(meant, MODELS))


@pytest.mark.parametrize(
    ("typed", "key", "part"),
    [
        ("y = ２（x + 1", "typed_unclosed", "（"),
        ("y = x² + 1)", "typed_unopened", ")"),
        ("y = x² +", "typed_unfinished", "+"),
        ("y = x ! 2", "typed_unknown", "!"),
        ("y = 1 3", "typed_unexpected", "3"),
        ("y = " + "(" * 30 + "x", "typed_long", "("),
    ],
)
def test_an_error_points_at_the_slip(typed, key, part):
    with pytest.raises(FormulaError) as raised:
        read_equations(typed, MODELS)
    assert (raised.value.key, typed[raised.value.start : raised.value.end]) == (key, part)

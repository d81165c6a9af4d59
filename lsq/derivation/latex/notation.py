"""The four notations. Each is a setting of the printer, not another derivation."""

from dataclasses import dataclass

from lsq.core.caching import cached_property
from lsq.core.rounding import relation, show
from lsq.core.sums import Line
from lsq.derivation.latex.markup import hatted

_BLANK = r"\boxed{\quad ? \quad}"


@dataclass(frozen=True)
class Notation:
    intercept: str
    slope: str
    squares: str
    x: str = "x"
    y: str = "y"
    slope_first: bool = False

    @cached_property
    def latex(self) -> dict[str, str]:
        """How each name of symbols.py is written. Per-point names get their subscript from the printer."""
        b1, b2 = _latex(self.intercept), _latex(self.slope)
        h1, h2 = hatted(b1), hatted(b2)
        squares = self.squares if len(self.squares) == 1 else rf"\mathrm{{{self.squares}}}"
        x, y = self.x, self.y
        return {
            **{"b1": b1, "b2": b2, "h1": h1, "h2": h2, "S": squares, "Smin": rf"{squares}_{{\min}}"},
            **{"X": x, "x": x, "Y": y, "ehat": hatted("e")},
            **dict.fromkeys(("Yhat", "Yfit", "yfit"), hatted(y)),
            # KaTeX's thin \bar can vanish in a numerator.
            **{"Xbar": rf"\overline{{{x}}}", "Ybar": rf"\overline{{{y}}}"},
            **{"Sxx": "S_{xx}", "Sxy": "S_{xy}", "Syy": "S_{yy}", "sx": "s_x", "sy": "s_y", "covXY": "s_{xy}"},
            **{"eps": r"\varepsilon", "epsj": r"\varepsilon_j", "epsbar": r"\overline{\varepsilon}"},
            **{"Xbarw": rf"\overline{{{x}}}_w", "Ybarw": rf"\overline{{{y}}}_w", "lambda": r"\lambda"},
            **{"Zbar": r"\overline{Z}", "Szz": "S_{zz}", "Szy": "S_{zy}", "shat2": r"\hat{\sigma}^2"},
            **{"g1": r"\hat{\gamma}_1", "g2": r"\hat{\gamma}_2", "t2": h2.replace("hat", "tilde")},
            **{"Xk": f"{x}_k", "Yk": f"{y}_k", "Yfitk": f"{hatted(y)}_k", "X0": f"{x}_0", "Yfit0": f"{hatted(y)}_0"},
            **{
                "Snew": rf"{squares}_{{\mathrm{{new}}}}",
                "se1": rf"\mathrm{{SE}}({h1})",
                "se2": rf"\mathrm{{SE}}({h2})",
                "new1": rf"{h1}^{{\prime}}",
                "new2": rf"{h2}^{{\prime}}",
                "newse2": rf"\mathrm{{SE}}({h2}^{{\prime}})",
            },
            **{"sxx": "s_{xx}", "syy": "s_{yy}", "density": "p"},
            **{"R2": "R^2", "lnL": r"\ln L", "H": r"\det H", "sigma": r"\sigma", "shat": r"\hat{\sigma}"},
            **{"f1": rf"\frac{{\partial f}}{{\partial {h1}}}", "f2": rf"\frac{{\partial f}}{{\partial {h2}}}"},
            **{"uf": "u(f)", "blank": _BLANK, "bracketed_blank": rf"\bigl({_BLANK}\bigr)"},
            **{"u1": f"u({h1})", "u2": f"u({h2})", "c12": rf"\operatorname{{cov}}({h1}, {h2})"},
        }

    @cached_property
    def words(self) -> dict[str, str]:
        """The letters as plain text, for the placeholders in sentences."""
        line = [self.intercept, self.slope + self.x]
        return {
            **{"b1": self.intercept, "b2": self.slope, "S": self.squares, "X": self.x, "Y": self.y},
            "yfit": {"y": "ŷ", "Y": "Ŷ"}[self.y],
            "line": f"{self.y} = {' + '.join(line[::-1] if self.slope_first else line)}",
        }

    def equation(self, line: Line, digits: int) -> str:
        """A particular line as plain text."""
        intercept, slope = show(line.intercept, digits), show(line.slope, digits)
        terms = [intercept.text, f"{slope.text} {self.x}"]
        right = " + ".join(terms[::-1] if self.slope_first else terms).replace("+ −", "− ")
        return f"{self.words['yfit']} {relation(intercept.exact and slope.exact)} {right}"


def _latex(letter: str) -> str:
    return letter.translate({ord("β"): r"\beta", ord("₀"): "_0", ord("₁"): "_1", ord("₂"): "_2"})


NOTATIONS = {
    "beta": Notation("β₁", "β₂", "S", "X", "Y"),
    "ab": Notation("a", "b", "Q"),
    "lab": Notation("b", "a", "S", slope_first=True),
    "beta0": Notation("β₀", "β₁", "RSS"),
}

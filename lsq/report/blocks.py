"""The parts of a report, which the page, the HTML file and the LaTeX file each lay out in their own way."""

from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd
import plotly.graph_objects as go

TABLE_DIGITS = 5
SHORT_TABLE = 15
"""A table with no more rows than this is kept on one page."""


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Equation:
    caption: str
    formula: str
    numbers: list[str]
    """The substitution and the result, each starting with = or ≈. Like the formula, they are LaTeX."""


@dataclass(frozen=True)
class Listing:
    """A table of text."""

    frame: pd.DataFrame
    prose: bool = True
    """Whether its last column holds sentences."""


@dataclass(frozen=True)
class Calculation:
    """A table of numbers with LaTeX headings and a row of totals."""

    frame: pd.DataFrame


@dataclass(frozen=True)
class Figure:
    """Scatter traces in the style for print. The files show what `figures.drawing` redraws of them."""

    plot: go.Figure
    caption: str


Block: TypeAlias = Heading | Paragraph | Equation | Listing | Calculation | Figure

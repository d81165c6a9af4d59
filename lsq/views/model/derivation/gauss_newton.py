"""When the unknowns do not enter linearly: why not, and Gauss–Newton with a frame for each iteration."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from contourpy import FillType, contour_generator

from lsq.core.curve.iterations import Descent, GaussNewton, Guess, Iteration
from lsq.core.curve.objective import Array
from lsq.core.formula import Node
from lsq.core.formula.tree import name
from lsq.core.normal import digits_to_solve
from lsq.core.numbers import Exact
from lsq.core.rounding import DIGITS, Shown, show
from lsq.derivation.latex.formula_printer import parameter_text
from lsq.derivation.latex.markup import labelled, listed, stacked
from lsq.derivation.problems.typed_model.identities import FITTED, RESIDUAL, SQUARES, WEIGHT, change_in
from lsq.derivation.problems.typed_model.printer import MOST_SHOWN, elided
from lsq.derivation.problems.typed_model.trees import added, constant, partial
from lsq.report.blocks import AnyBlock, Equation, Heading, NumberTable, Operation, Tex, Words
from lsq.views.model.derivation import plots
from lsq.views.model.derivation.derived_fit import DerivedFit
from lsq.views.model.derivation.plots import ContourData, Frame, FrameAxes, Pair, Trace, Walk

_CONTOUR_COUNT = 8
_MAX_EVALUATIONS = 1_500_000
"""Places on the map, times points."""
_MAX_GRID_SIDE = 141
_BORDER = 30
"""In thousandths. The contours are closed along an edge that is this far out of sight."""
_ROWS_SHOWN = 6
_MOST_DIGITS_OF_S, _DIGITS_OF_A_FLOAT = 9, 17


class _Symbols(NamedTuple):
    """The LaTeX that is the same in every iteration."""

    headings: list[Words]
    tangent: str
    normal: str

    @classmethod
    def of(cls, derived: DerivedFit) -> "_Symbols":
        fit, printer = derived.fit, derived.printer
        columns = [RESIDUAL, *(partial(FITTED, unknown) for unknown in fit.names), *([WEIGHT] if fit.weights else [])]
        return cls(
            [(Tex("i"),), *((Tex(rf"\displaystyle {printer.latex(column)}"),) for column in columns)],
            _tangent(derived),
            stacked([printer.equation(equation) for equation in derived.equations.normal]),
        )


def walk(derived: DerivedFit, method: GaussNewton, descent: Descent) -> Walk:
    say, guesses = derived.say, descent.guesses
    backdrop, curves = _curves(derived, method, guesses)
    rows = plots.drawn_rows(_across(method), method.y.tolist())
    places = [Fraction(10) ** place for place in method.places]
    pages: list[Sequence[AnyBlock]] = [_start_blocks(derived, descent)]
    if len(rows) < derived.fit.n:
        pages[0] = [*pages[0], Equation(say("page.sampled", count=derived.fit.n), [])]
    symbols = _Symbols.of(derived)
    pages += [_iteration_blocks(derived, symbols, iteration, places) for iteration in descent.iterations]
    ending, has_stopped = _ending(derived, descent), descent.ending in ("arrived", "elsewhere")
    pages[-1] = [ending, *pages[-1]] if has_stopped else [*pages[-1], ending]

    def frame(number: int, guess: Guess) -> Frame:
        earlier = [Trace("ghost", curves[number - 1], say("derive.key_before"))] if number else []
        return Frame(
            label=say("derive.iteration" if number else "derive.start", number=number, count=len(guesses) - 1),
            backdrop=0,
            traces=[*earlier, Trace("mine", curves[number], say("derive.key_guess"))],
            at_points=plots.heights((method.y - guess.residuals)[rows]),
            figure=say("derive.figure", squares=_rounded(guess.squares).text),
            lines=pages[number],
        )

    frames = [frame(number, guess) for number, guess in enumerate(guesses)]
    contours = _contours(derived, method, descent) if len(derived.fit.names) == 2 else None
    return Walk("iterations", f"{derived.fit.formula} {descent.origin}", [plots.recentred(backdrop)], frames, contours)


def _across(method: GaussNewton) -> Sequence[float]:
    """Each point's x or, with several variables, its number."""
    return list(method.x[0].tolist()) if len(method.x) == 1 else range(1, len(method.y) + 1)


def _curves(
    derived: DerivedFit, method: GaussNewton, guesses: list[Guess]
) -> tuple[FrameAxes, list[list[float | None]]]:
    """A model in several variables has no one curve, so its fitted values are joined in the table's order."""
    trials, y = [guess.values for guess in guesses], method.y.tolist()
    if len(method.x) == 1:
        backdrop = plots.backdrop(derived.axes[0], derived.axes[-1], _across(method), y)
        columns = np.array([backdrop.across])
    else:
        rows = plots.drawn_rows(_across(method), y)
        backdrop = plots.backdrop(derived.say("derive.point_number"), derived.axes[-1], _across(method), y)
        backdrop.across, columns = [row + 1 for row in rows], method.x[:, rows]
    return backdrop, [plots.heights(row) for row in method.heights(trials, columns)]


def _contours(derived: DerivedFit, method: GaussNewton, descent: Descent) -> ContourData:
    bottom = np.array(derived.fit.coefficients, float)
    path = np.array([guess.values for guess in descent.guesses], float)
    margin = 0.45 * np.maximum(abs(path - bottom).max(axis=0), 100 * 10.0 ** np.array(method.places))
    low, high = (
        np.minimum(path.min(axis=0), bottom - margin) - margin,
        np.maximum(path.max(axis=0), bottom + margin) + margin,
    )
    marks = np.linspace(-_BORDER, 1000 + _BORDER, min(_MAX_GRID_SIDE, int((_MAX_EVALUATIONS / derived.fit.n) ** 0.5)))
    across, up = (start + (stop - start) * marks / 1000 for start, stop in zip(low, high))
    # Near the bottom, √(S − S_min) grows like a distance, so its contours are evenly spaced.
    depths = np.sqrt(np.maximum(method.squares_on_grid(across, up) - method.least, 0))
    of_start = np.sqrt(max(descent.start.squares - method.least, 0)) or np.median(depths[np.isfinite(depths)])
    generator = contour_generator(marks, marks, depths, fill_type=FillType.OuterOffset)

    def loops(level: float) -> list[tuple[list[int], list[int]]]:
        pieces = zip(*generator.filled(-1, level))
        return [loop.T.round().astype(int).tolist() for points, ends in pieces for loop in np.split(points, ends[1:-1])]

    (x_name, y_name), origin = zip(*map(plots.axis, map(parameter_text, derived.fit.names), zip(low, high)))
    low, high, bottom, path = (places - origin for places in (low, high, bottom, path))
    return ContourData(
        x_name,
        y_name,
        x_span=(float(low[0]), float(high[0])),
        y_span=(float(low[1]), float(high[1])),
        contours=[loops(of_start * ring / 5) for ring in range(1, _CONTOUR_COUNT + 1)],
        bottom=_pair(bottom),
        path=list(map(_pair, path)),
        label=derived.say("derive.key_bottom"),
    )


def _pair(values: Array) -> Pair:
    return float(values[0]), float(values[1])


def why_not_linear(derived: DerivedFit) -> list[AnyBlock]:
    say, equations, printer, nonlinear = derived.say, derived.equations, derived.printer, derived.nonlinear
    slopes = [
        f"{printer.latex(rate)} = {printer.latex(g, nonlinear)}" for rate, g in (p.slope for p in equations.partials)
    ]
    example = equations.partials[list(equations.names).index(nonlinear[0])]
    corrections = printer.names(change_in(unknown).text for unknown in equations.names)
    return [
        Heading(say("derive.blocked_title"), say("derive.blocked_lead")),
        Equation(
            derived.words("derive.stuck_slopes", printer.names(nonlinear)),
            slopes,
            why=[Operation(say("derive.why_stuck"))],
        ),
        Equation(
            say("derive.stuck_sum"),
            [printer.equation(example.written_out, nonlinear)],
            why=[Operation(say("derive.why_stuck_sum"))],
        ),
        Heading(say("derive.tangent_title"), say("derive.tangent_lead")),
        Equation(
            say("derive.tangent"),
            [_tangent(derived)],
            glossary=[(Tex(corrections), say("derive.corrections"))],
            why=[Operation(say("derive.why_tangent")), Operation(say("derive.why_cancel"))],
        ),
    ]


def _start_blocks(derived: DerivedFit, descent: Descent) -> list[AnyBlock]:
    say, start = derived.say, descent.start
    why = [Operation(say("derive.why_start"))]
    squares = derived.printer.value(SQUARES, Fraction(start.squares), is_exact=False)
    return [
        Equation(say(f"derive.start_{descent.origin}"), [], _values(derived, start), why=why),
        Equation(say("derive.start_squares"), [], squares),
        *([Equation(say("derive.start_next"), [])] if descent.iterations else []),
        *([Equation(say("derive.start_yourself"), [])] if derived.has_board and descent.origin == "chosen" else []),
    ]


def _iteration_blocks(
    derived: DerivedFit, symbols: _Symbols, iteration: Iteration, places: Sequence[Fraction]
) -> list[AnyBlock]:
    say, printer, guess = derived.say, derived.printer, iteration.before
    changes = list(map(change_in, derived.fit.names))
    rows = iteration.normal
    digits = digits_to_solve(rows, [place / 2 for place in places]) if len(rows) <= MOST_SHOWN else DIGITS
    row = 0 if guess.slopes[0].all() or derived.fit.n == 1 else 1  # An example with a 0 in it shows less.
    example = constant(_rounded(guess.residuals[row])), added(map(constant, map(_rounded, guess.slopes[row]), changes))
    corrections = zip(changes, map(_in_full, iteration.correction))
    return [
        Equation(derived.words("derive.tabulate", _values(derived, guess)), []),
        _table(derived, symbols.headings, guess),
        Equation(
            say("derive.fit_residuals"),
            [symbols.tangent],
            labelled(f"i = {row + 1}", printer.equation(example, is_exact=False)),
        ),
        Equation(
            say("derive.tangent_normal"),
            [],
            printer.linear_system(rows, changes, digits, is_exact=False),
            why=[Operation(say("derive.why_tangent_normal"), symbols.normal)],
        ),
        Equation(say("derive.correction"), [], listed(printer.equation(one, is_exact=False) for one in corrections)),
        *(_update_blocks(derived, iteration) if iteration.has_moved else []),
    ]


def _ending(derived: DerivedFit, descent: Descent) -> Heading:
    say, how = derived.say, descent.ending
    least, reached = (show(value, spare=0) for value in (derived.fit.rss, Fraction(descent.guesses[-1].squares)))
    is_rounded = how == "arrived" and least.value != reached.value
    words = say("derive.arrived_rounded" if is_rounded else f"derive.{how}", least=least.text)
    return Heading(say(f"derive.{how}_title"), words)


def _update_blocks(derived: DerivedFit, iteration: Iteration) -> list[Equation]:
    say, printer, before, after = derived.say, derived.printer, iteration.before, iteration.after
    sums = [
        printer.equation((name(unknown), added([_in_full(old), _in_full(new - old)]), _in_full(new)))
        for unknown, old, new in zip(derived.fit.names, before.values, after.values)
    ]
    rule, why = say("derive.new_values"), []
    if iteration.divisor > 1:
        cause = "derive.shortened_undefined" if iteration.overshoot is None else "derive.shortened"
        overshoot = _rounded(iteration.overshoot or 0).text
        rule, why = say(cause, divisor=iteration.divisor, overshoot=overshoot), [Operation(say("derive.why_shortened"))]
    fall = r" \;\longrightarrow\; ".join(_with_distinct_digits(before.squares, after.squares))
    return [
        Equation(rule, [], stacked(sums), why=why),
        Equation(say("derive.new_squares"), [], labelled(printer.squares, fall)),
    ]


def _table(derived: DerivedFit, headings: list[Words], guess: Guess) -> NumberTable:
    fit = derived.fit

    def cells(row: int) -> list[Words]:
        values = [guess.residuals[row], *guess.slopes[row], *([fit.weights[row]] if fit.weights else [])]
        return [str(row + 1), *(_rounded(value).text for value in values)]

    gap: list[Words] = ["⋮"] * len(headings)
    return NumberTable(headings, [gap if row is None else cells(row) for row in elided(range(fit.n), _ROWS_SHOWN)])


def _tangent(derived: DerivedFit) -> str:
    return derived.printer.equation((RESIDUAL, derived.equations.tangent), is_exact=False)


def _values(derived: DerivedFit, guess: Guess) -> str:
    pairs = zip(derived.fit.names, guess.values)
    return listed(derived.printer.equation((name(unknown), _in_full(value))) for unknown, value in pairs)


def _rounded(value: float | Exact) -> Shown:
    return show(Fraction(value), spare=0)


def _in_full(value: Fraction) -> Node:
    """A guess is a short decimal, unless it is far astray. Only a float's digits of it were used."""
    for digits in range(DIGITS, _DIGITS_OF_A_FLOAT + 1):
        if (shown := show(value, digits, spare=0)).exact:
            break
    return constant(shown)


def _with_distinct_digits(before: float, after: float) -> list[str]:
    """With enough digits to see the fall."""
    for digits in range(DIGITS, _MOST_DIGITS_OF_S + 1):
        pair = [show(Fraction(value), digits, spare=0).latex for value in (before, after)]
        if pair[0] != pair[1]:
            break
    return pair

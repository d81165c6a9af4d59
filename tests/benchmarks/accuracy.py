"""Correct digits on NIST's linear sets, for the worst coefficient; and the time of an exact fit."""

import math
import random
import warnings
from fractions import Fraction
from timeit import repeat

import numpy as np
import scipy.linalg
import statsmodels.api as sm

import lsq
from tests.benchmarks.figures import print_head, print_row
from tests.support import NIST, OUTSIDE, certified, nist_fit


def digits(values, published):
    """The log relative error, or the absolute one against 0, capped at the 15 digits that NIST certifies."""
    worst = max(abs(Fraction(v) - Fraction(p)) / (abs(Fraction(p)) or 1) for v, p in zip(values, published))
    return f"{max(0, min(15, -math.log10(worst))) if worst else 15:.1f}"


def others(name):
    (*xs, y), about = certified(name)
    xs, y = np.array(xs, float), np.array(y, float)
    if about["intercept"] and about["degree"]:
        design, numpys = (
            np.vander(xs[0], about["degree"] + 1, increasing=True),
            np.polyfit(xs[0], y, about["degree"])[::-1],
        )
    else:
        design = sm.add_constant(xs.T) if about["intercept"] else xs.T
        numpys = np.linalg.lstsq(design, y)[0]
    return numpys, scipy.linalg.lstsq(design, y)[0], sm.OLS(y, design).fit().params


def main():
    warnings.simplefilter("ignore")
    if OUTSIDE.is_dir():
        print_head("Set", "lsq", "lsq, standard deviations", "NumPy", "SciPy", "statsmodels")
        for name in NIST:
            fit, published = nist_fit(name)
            ours, *theirs = (digits(values, published["estimates"]) for values in (fit.coefficients, *others(name)))
            print_row(name, ours, digits(fit.standard_errors, published["standard_deviations"]), *theirs)
    else:
        print("The table needs NIST's sets in ../shared/outside/certified.")
    print()
    print_head("`fit_polynomial`, 17-digit floats", "Time")
    rng = random.Random(0)
    for rows, degree in ((10_000, 5), (20_000, 10)):
        x, y = ([rng.uniform(1, 10) for _ in range(rows)] for _ in "xy")
        seconds = min(
            repeat(lambda x=x, y=y, d=degree: lsq.fit_polynomial(x, y, d).standard_errors, number=1, repeat=3)
        )
        print_row(f"{rows:,} rows, degree {degree}", f"{seconds:.2f} s")

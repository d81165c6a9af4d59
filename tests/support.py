"""Test data: our own cases, and other people's files, which are read in place and never committed."""

import asyncio
import csv
import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import lsq

ROOT = Path(__file__).parent.parent
OUTSIDE = ROOT.parent / "shared" / "outside"
CASES = json.loads((ROOT / "tests" / "cases.json").read_text(encoding="utf-8"))
NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{k}" for k in range(1, 6))]
D = ([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])

needs_outside = pytest.mark.skipif(not OUTSIDE.is_dir(), reason="../shared/outside (other people's files) is absent")


def cases(group):
    return pytest.mark.parametrize("case", CASES[group], ids=lambda case: case["case"])


def certified(name):
    """A published data set as (columns of text, its description)."""
    with (OUTSIDE / "certified" / f"{name}.csv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    description = json.loads((OUTSIDE / "certified" / f"{name}.json").read_text(encoding="utf-8"))
    return [list(column) for column in zip(*rows)], description


def nist_fit(name):
    """Our fit to one of NIST's linear sets, and its certified values."""
    (*xs, y), about = certified(name)
    if about["intercept"] and about["degree"]:
        return lsq.fit_polynomial(xs[0], y, about["degree"]), about["certified"]
    return lsq.fit_linear(xs, y, through_origin=not about["intercept"]), about["certified"]


def nonlinear_sets():
    """NIST's sets, each with its formula, two starts and certified values."""
    paths = sorted((OUTSIDE / "nonlinear").glob("*.json"))
    return [json.loads(path.read_text(encoding="utf-8")) for path in paths]


def to_last_digit(value, published):
    """Whether a value is within one unit of a published number's last digit."""
    return abs(Fraction(value) - Fraction(published)) <= Fraction(10) ** Decimal(published).as_tuple().exponent


def assert_fields(fit, expected):
    """Strings are exact, numbers hold to 12 digits, and None is undefined."""
    for name, value in expected.items():
        if isinstance(value, str):
            assert getattr(fit, name) == Fraction(value), name
        else:
            assert getattr(fit, name) == (value if value is None else pytest.approx(value, rel=1e-12, abs=0)), name


def random_points(rng, n=None):
    """Decimal text with at least two different x."""
    n = n or rng.randint(3, 9)
    x = [f"{k / 10:.1f}" for k in rng.sample(range(-500, 500), n)]
    return x, [f"{rng.uniform(-50, 50):.2f}" for _ in x]


def run_async(coroutine):
    """In a thread of its own, since Playwright's loop keeps the main one once a browser test has run."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()

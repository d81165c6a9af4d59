"""The steps in order, proved once a process."""

from functools import cache

from lsq.algebra.step import Step, prove
from lsq.lesson.side_steps import LIKELIHOOD, R_SQUARED, SUMMARY, SYMBOLS
from lsq.lesson.ten_steps import TEN_STEPS


@cache
def steps() -> dict[str, Step]:
    ordered = (SYMBOLS, *TEN_STEPS, SUMMARY, R_SQUARED, LIKELIHOOD)
    prove(ordered)
    return {step.name: step for step in ordered}

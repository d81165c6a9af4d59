"""The lesson as a student meets it: nothing before its explanation, and a reason for every line."""

import re

import pytest

from lsq.derivation.problems import LINE, steps
from lsq.derivation.prover import ProofError
from lsq.derivation.prover.moves import Define
from lsq.derivation.prover.proof import prove
from lsq.derivation.prover.step import Step
from lsq.locales import LANGUAGES, catalogue
from lsq.workspace.state import Place

FROM_SCHOOL = {"sqrt", "ln", "exp", "pi", "ordinary"}
NOT_PRINTED = {"mark", "val", "terms"}
IN_SENTENCES = {"S": r"\{S\}", "sum": "Σ", "d": "∂", "Xbar": "◇", "Sxx": "Sxx", "Sxy": "Sxy", "r": r"\br\b"}


def names_in(*texts):
    return set(re.findall(r"[A-Za-z]\w*", " ".join(texts))) - FROM_SCHOOL - NOT_PRINTED


def test_a_first_visit_starts_at_the_beginning():
    assert Place().step == next(iter(steps()))


def test_every_symbol_is_introduced_at_or_before_the_line_that_shows_it():
    known = set()
    for step in LINE.steps.values():
        for line in step.lines:
            known |= {name for move, _ in line.shown for name in move.new_symbols}
            for move, _ in line.operations:
                assert names_in(move.text, move.numbers, *move.introduces) <= known, (step.name, move.text)
        assert names_in(*step.columns) <= known == LINE.symbols_known_by(step)
        assert "d" in known or not step.gauges


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_of_a_step_uses_a_later_symbol(lang):
    for name, step in LINE.steps.items():
        keys = [f"step.{part}_{name}" for part in ("title", "goal", "reason", "look", "task", "done")]
        keys += [f"{file}.{line.caption}" for line in step.lines for file in ("rule", "why")]
        words = " ".join(catalogue(lang).get(key, "") for key in keys)
        assert {
            symbol for symbol, pattern in IN_SENTENCES.items() if re.search(pattern, words)
        } <= LINE.symbols_known_by(step)


@pytest.mark.parametrize("step", steps().values(), ids=steps())
def test_every_operation_is_behind_exactly_one_line(step):
    behind = [move for line in step.lines for move, _ in line.operations + line.asides]
    assert sorted(behind, key=step.moves.index) == list(step.moves)


def test_the_summary_has_five_lines_and_step_10_is_optional():
    assert len(steps()["summary"].lines) == 5
    assert [step.name for step in LINE.main_path[-2:]] == ["9", "summary"] and "10" in LINE.steps


def test_steps_3_and_4_take_the_same_one_route():
    third, fourth = ([line.shown[0][0].kind for line in steps()[name].lines] for name in "34")
    assert third[1:] == fourth == ["chain_rule", "constant_out", "set_zero"]


def test_a_symbol_cannot_be_introduced_by_a_false_definition():
    with pytest.raises(ProofError, match="not its definition"):
        prove([Step("x", "", [Define("S = sum(e^2)", introduces=["Xbar = sum(X)"])])])

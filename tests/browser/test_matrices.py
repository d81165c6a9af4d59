"""The projection and gradient descent, as a student uses them."""

import pytest
from playwright.sync_api import expect

AWKWARD = {
    "one point": "1\t2",
    "equal x": "2\t1\n2\t3\n2\t4",
    "a perfect fit": "1\t3\n2\t5\n3\t7",
    "level": "1\t3\n2\t3\n3\t3",
    "years": "2000\t5\n2005\t7\n2010\t6\n2020\t11",
    "many": "\n".join(f"{k / 100}\t{k * 37 % 101}" for k in range(2000)),
}
DRAWN = """() => [...document.querySelectorAll('.lsq-board path')].map(path => path.getAttribute('d')).join()
    + document.querySelector('.lsq-derivation').innerText"""


def test_the_learning_rate_converges_crawls_and_diverges(visit):
    student = visit("/derivation?step=descent")
    student.page.emulate_media(reduced_motion="reduce")
    for share, outcome in (("0.01", "crawls"), ("1.01", "diverges"), ("0.99", "arrives")):
        student.part("rate").fill(share)
        expect(student.part("descent")).to_have_attribute("data-outcome", outcome)
        expect(student.part("task")).to_have_attribute("data-done", str(outcome == "diverges").lower())
    assert float(student.part("descent").get_attribute("data-slope")) == pytest.approx(0.6, abs=1e-4)
    student.drag(4, 0, 40, release=False)
    expect(student.part("descent")).not_to_have_attribute("data-slope", "0.6")
    assert float(student.part("descent").get_attribute("data-slope")) == pytest.approx(student.value("slope"), abs=1e-4)


def test_the_projection_follows_a_drag(visit):
    student = visit("/derivation?step=matrix")
    residual = student.part("projection").locator("path.other")
    before = residual.get_attribute("d")
    student.drag(0, 0, -40, release=False)
    expect(residual).not_to_have_attribute("d", before)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_leave_nothing_undefined(visit, name):
    student = visit("/data")
    student.paste(f"x\ty\n{AWKWARD[name]}")
    student.use_data()
    for step, panel in (("matrix", "projection"), ("descent", "descent")):
        expect(student.open(f"/derivation?step={step}").part(panel)).not_to_be_empty()
        drawn = student.page.evaluate(DRAWN)
        assert not [word for word in ("NaN", "Infinity", "undefined") if word in drawn]
        assert student.page.locator(".katex-error").count() == 0

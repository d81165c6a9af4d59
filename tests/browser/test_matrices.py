"""The projection and gradient descent, as a student uses them."""

import pytest
from playwright.sync_api import expect

AWKWARD = {
    "one point": "x=1&y=2",
    "equal x": "x=2,2,2&y=1,3,4",
    "a perfect fit": "x=1,2,3&y=3,5,7",
    "level": "x=1,2,3&y=3,3,3",
    "years": "x=2000,2005,2010,2020&y=5,7,6,11",
    "many": "example=galton",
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
    expect(student.part("slope")).not_to_have_attribute("data-value", "0.6")
    assert float(student.part("descent").get_attribute("data-slope")) == pytest.approx(student.value("slope"), abs=1e-4)


def test_the_projection_follows_a_drag(visit):
    student = visit("/derivation?step=matrix")
    residual = student.part("projection").locator("path.other")
    before = residual.get_attribute("d")
    student.drag(0, 0, -40, release=False)
    expect(residual).not_to_have_attribute("d", before)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_leave_no_blank_and_no_nan(visit, name):
    student = visit(f"/derivation?step=matrix&{AWKWARD[name]}")
    for panel in ("projection", "descent"):
        expect(student.part(panel)).not_to_be_empty()
        drawn = student.page.evaluate(DRAWN)
        assert not [word for word in ("NaN", "Infinity") if word in drawn]
        assert student.page.locator(".katex-error").count() == 0
        if panel == "projection":
            student.next_step()

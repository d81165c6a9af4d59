"""The slopes that fall into their histogram."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE

STILL = """async element => {
    await new Promise(done => setTimeout(done, 200));
    const before = element.innerHTML;
    await new Promise(done => setTimeout(done, 500));
    return element.innerHTML === before;
}"""


def test_it_starts_by_itself_waits_when_paused_or_unseen_and_ends(visit):
    student = visit("/uncertainty", viewport=PHONE)
    sampling, control = student.part("sampling"), student.part("sampling-control")
    for part in (".lsq-sample", ".lsq-slopes", ".lsq-sampling button"):
        expect(student.page.locator(part)).to_be_in_viewport(ratio=1)
    expect(sampling).not_to_have_attribute("data-value", "0", timeout=30_000)
    control.click()
    assert sampling.evaluate(STILL)
    expect(student.part("theory")).to_have_count(0)
    control.click()
    sampling.evaluate("element => { element.style.marginTop = '200vh' }")
    assert sampling.evaluate(STILL)
    sampling.evaluate("element => { element.style.marginTop = '' }")
    expect(sampling).to_have_attribute("data-value", "1000", timeout=90_000)
    expect(student.part("theory")).to_be_visible()
    assert sampling.evaluate(STILL)
    assert student.press("sampling-control").value("sampling") < 1000


def test_reduced_motion_gets_the_result_which_outlasts_a_change_of_view(visit):
    student = visit("/uncertainty", reduced_motion="reduce")
    finding = student.part("sampling-finding")
    first = finding.inner_text()
    second = student.press("sampling-control").part("sampling-finding").inner_text()
    assert first != second and "These 1,000 slopes" in first and "These 1,000 slopes" in second
    for view in ("The formula", "Repeat it"):
        student.changing(student.page.get_by_text(view, exact=True).click)
    expect(finding).to_have_text(second)

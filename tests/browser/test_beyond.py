import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.optimize import curve_fit

from tests.browser.driver import PHONE

DECAY = "x=0,1,2,3,4,5&y=9.9,6.2,3.6,2.3,1.3,0.9"


def coefficients(student):
    return [float(one.get_attribute("data-value")) for one in student.part("coefficient").all()]


def test_a_formula_is_typed_dragged_and_reported(visit):
    student = visit(f"/beyond?{DECAY}").choose("model", "formula")
    student.page.keyboard.type("A*exp(-x/tau")
    expect(student.part("model-equation").locator("mark")).to_have_text("(")
    student.page.keyboard.type(")")
    expect(student.part("model-equation").locator(".katex")).to_contain_text("τ")
    student.press("fit-formula").drag(2, 0, -60, release=False)
    previewed = coefficients(student)
    student.page.mouse.up()
    x, y = (np.array(student.settle().column(role), float) for role in "xy")
    theirs, _ = curve_fit(lambda x, a, tau: a * np.exp(-x / tau), x, y, (10, 2))
    assert y[2] > 4
    assert previewed == pytest.approx(theirs, rel=1e-4)
    assert coefficients(student) == pytest.approx(theirs, rel=1e-4)

    student.press("try-values").part("my-value").last.fill("２.５")
    student.page.keyboard.press("Enter")
    student.settle().drag(0, 30, 0, "my-slider", release=False)
    previewed = student.value("my-rss")
    student.page.mouse.up()
    a, tau = (float(field.input_value()) for field in student.settle().part("my-value").all())
    assert student.value("my-rss") == pytest.approx(previewed)
    assert student.value("my-rss") == pytest.approx(sum((y - a * np.exp(-x / tau)) ** 2))
    assert f"{theirs[1]:.2f} ±" in student.go("Report").text()


def test_a_letter_and_an_offer_are_each_settled_with_one_press(visit):
    cart = "t (s),v,a (m/s²)\n1,6,1\n2,12,3\n3,24,2\n4,48,5"
    student = visit("/data", viewport=PHONE).paste(cart).use_data().go("Beyond").choose("model", "formula")
    student.page.keyboard.type("ab^t")
    student.part("offer").first.click()
    expect(student.part("model-equation")).to_contain_text("Is a fitted, or the column a (m/s²)?")
    expect(student.settle().part("coefficient").first).to_be_hidden()
    assert student.clipped() == []
    student.page.wait_for_timeout(600)  # A sooner press in the same place is taken for a double click.
    expect(student.press("answer-fitted").part("coefficient").first).to_be_visible()
    assert coefficients(student) == [3, 2]
    student.part("letters").get_by_text("Fitted: a, b · Data: t is t (s)").click()
    assert "Fitted: b · Data: a is a (m/s²)" in student.choose("letter-a", "2").text()
    assert student.clipped() == []


def test_a_typed_formula_on_years_is_repaired_with_one_press(visit):
    student = visit("/beyond?x=2011,2012,2013,2014&y=3,6,12,24&model=a*x")
    student.part("formula").fill("a*b^x")
    student.press("fit-formula").press("offer")
    expect(student.part("formula")).to_have_value("a*b^(x - 2011)")
    expect(student.part("coefficient").first).to_contain_text("3")


def test_a_curve_on_years_follows_a_drag_from_the_same_origin(visit):
    student = visit("/beyond?x=1990,2000,2010,2020&y=2,21,190,2000").choose("model", "curve_exponential")
    student.drag(0, 20, -30, release=False)
    previewed = coefficients(student)
    student.page.mouse.up()
    assert coefficients(student.settle()) == pytest.approx(previewed, rel=1e-3)
    expect(student.part("formula")).to_have_value("A*exp(k*(x - 1990))")


@pytest.mark.parametrize("page", ["/?", "/uncertainty?view=own&"])
def test_a_page_about_the_line_offers_it(visit, page):
    student = visit(f"{page}{DECAY}&model=a/(1%2Bx)")
    assert "your model is “a/(1+x)”" in student.text()
    assert "your model is “" not in student.press("use-line").text()
    assert "your model is “a/(1+x)”" in student.press("restore-model").text()


def test_the_lessons(visit):
    student = visit("/beyond").click("lesson-cars")
    assert "≈ 0.09996" in student.text()
    student.click("lesson-japan")
    expect(student.page.locator(".st-key-plane canvas").first).to_be_visible()
    assert "altitude (m)" in student.page.locator(".lsq-grid").first.inner_text()
    assert student.click("lesson-anscombe-1").choose("degree", "10").value("rss") == 0
    expect(student.page.locator(".st-key-view-chart-by-degree .markers").first).to_be_visible()
    assert student.clipped() == []


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_new_model_glides_into_place_unless_motion_is_unwanted(visit, motion, glides):
    student = visit(f"/beyond?{DECAY}", reduced_motion=motion)
    student.page.evaluate("""() => {
        window.glided = false;
        new MutationObserver(() => (window.glided = true))
            .observe(document.body, { subtree: true, attributeFilter: ["data-gliding"] });
    }""")
    assert student.choose("model", "origin").page.evaluate("glided") == glides


def test_dependent_columns_are_named(visit):
    student = visit("/data").paste("C,y,F\n0,1,32\n10,3,50\n20,4,68\n30,8,86").use_data().go("Beyond")
    assert "“F” is an exact linear function of “C”" in student.choose("model", "predictors").text()


def test_a_long_table_keeps_its_outlier_and_says_what_is_drawn(visit):
    rows = "\n".join(f"{k},{999 if k == 77 else k % 3}" for k in range(2500))
    student = visit("/data").paste(rows).use_data().go("Beyond").choose("model", "origin")
    assert "draws only a sample" in student.text()
    expect(student.page.locator("[data-lsq=point][aria-label$='= 999']")).to_have_count(1)


def test_on_a_phone_a_lesson_keeps_own_data_fits_and_scrolls(visit):
    student = visit("/?x=1,2,3,4&y=7,9,8.5,9", viewport=PHONE, has_touch=True, is_mobile=True)
    student.go("Beyond")
    expect(student.page.locator("a[data-page=practice]")).to_be_hidden()
    assert student.click("lesson-anscombe-1").clipped() == []
    expect(student.part("point")).to_have_count(11)
    student.swipe(20, 600, 200)
    student.page.wait_for_function("document.querySelector('.stMain').scrollTop > 100")
    student.page.reload()
    assert student.settle().press("give-back").column("y") == ["7", "9", "8.5", "9"]


def test_a_newcomer_who_dragged_gets_the_curve_and_what_they_type_there_is_their_table(visit):
    student = visit()
    student.drag(3, 0, 50)
    assert student.settle().go("beyond").column("y") == list("2688963")
    student.cell(0, "y").fill("7")
    student.page.keyboard.press("Enter")
    expect(student.settle().part("open-replaced")).to_be_visible()
    student.page.keyboard.type("1\n5\n", delay=30)
    assert student.settle().go("board").column("y") == list("7158963")

"""The main flows in WebKit, the engine of Safari and of iPhones, and in Firefox."""

import statistics

import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from tests.browser import engines


@pytest.fixture(scope="module", params=engines.PROGRAMS)
def visitor(request, server):
    if missing := engines.missing(request.param):
        pytest.skip(f"Not installed: {', '.join(missing)}. See .ci/run")
    with engines.launch(request.param) as browser:
        yield engines.Visitor(browser, server.url)


def slope_of_table(visitor):
    x, y = ([float(text.replace("−", "-")) for text in visitor.column(role)] for role in "xy")
    return pytest.approx(statistics.linear_regression(x, y).slope)


def with_control(visitor, *keys):
    ActionChains(visitor.browser).key_down(Keys.CONTROL).send_keys(*keys).key_up(Keys.CONTROL).perform()


def test_drag_type_reload_and_share(visitor):
    visitor.resize(1280, 720).open("/?lang=en&x=1,2,3,4&y=2,4,5,4")
    assert visitor.value("slope") == pytest.approx(0.7)
    assert visitor.find("[data-lsq=fit-line]").value_of_css_property("stroke") == "rgb(28, 34, 48)"
    assert visitor.run("return document.querySelector('[data-lsq=point]').getBBox().width") == pytest.approx(14)

    visitor.hold(3, 0, 60).let_go()
    assert float(visitor.column("y")[3]) < 4
    assert visitor.value("slope") == slope_of_table(visitor)

    visitor.find(".lsq-table tbody input[data-role=x]", 4).click()
    visitor.type("7", Keys.TAB, "9.5", Keys.ENTER).settle()
    typed = visitor.column("y")
    assert typed[4:] == ["9.5"]
    assert visitor.value("slope") == slope_of_table(visitor)

    visitor.browser.refresh()
    assert visitor.settle().column("y") == typed

    link = visitor.press("share").find("dialog[open] [data-lsq=link]").get_property("value")
    assert visitor.open("/?x=1,2&y=3,4").column("y") == ["3", "4"]
    assert visitor.open(link.removeprefix(visitor.url)).column("y") == typed


def test_the_derivation_follows_a_drag_on_a_phone_in_japanese(visitor):
    visitor.resize(390, 1200).open("/derivation?lang=ja&step=4&x=1,2,3,4,5&y=2,4,5,4,5")
    assert "穴埋めへ" in visitor.texts("[data-lsq=next-step]")[0]
    visitor.press("next-step").until(lambda: "次へ" in visitor.texts("[data-lsq=next-step]")[0])
    visitor.press("next-step").until(lambda: visitor.find("[aria-current=step]").get_dom_attribute("data-step") == "5")
    visitor.find(".katex")
    visitor.run("document.querySelector('.lsq-plot').scrollIntoView({ block: 'center' })")
    visitor.hold(4, 0, 50).find(".katex [data-live]")
    live = visitor.value("slope")
    assert live < 0.6
    assert visitor.let_go().value("slope") == pytest.approx(live)
    visitor.until(lambda: not visitor.texts(".katex [data-live]"))


def test_from_a_paste_to_the_report(visitor):
    visitor.resize(1280, 900).open("/data?lang=en").find(".st-key-paste textarea").click()
    visitor.type("t,v\n1,2\n2,4\n3,5\n4,4\n6,9".replace("\n", Keys.ENTER))
    for key in ("a", "x", "v", Keys.ENTER):
        with_control(visitor, key)
    use = visitor.find(".st-key-use button")
    visitor.settle().run("arguments[0].scrollIntoView({ block: 'center' })", use)
    use.click()
    visitor.find(".lsq-table")
    assert visitor.settle().column("y") == ["2", "4", "5", "4", "9"]
    visitor.open("/report").find("[data-lsq=figure] svg svg .markers")
    # By hand: Sxy = 18.2, Sxx = 14.8 and Syy = 26.8.
    assert "1.23 ± 0.32" in visitor.texts(".lsq-results")[0]

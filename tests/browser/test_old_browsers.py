"""The app runs with only what Safari 16.4 has, and a browser that cannot run it is told so."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from streamlit.file_util import get_static_dir

from lsq.locales import LANGUAGES, say
from tests.browser.classes import start_room
from tests.browser.driver import PHONE, Student
from tests.browser.test_every_page import PAGES
from tests.support import ROOT

SCRIPTS = Path(get_static_dir(), "static/js")
ACORN = ROOT / ".ci/node_modules/.bin/acorn"
NOTICE = "#lsq-unsupported"


@pytest.fixture
def old(browser, server):
    """A student with an old iPhone. React and Streamlit catch some errors, and only log them."""
    with browser.new_context(viewport=PHONE, locale="en-US") as context:
        context.add_init_script(path=Path(__file__).with_name("safari16.js"))
        logged = []
        context.on("console", lambda message: logged.append(message.text))
        yield Student(context, server.url)
        assert [text for text in logged if re.search("(Type|Syntax|Reference)Error", text)] == []


def test_every_page_and_each_of_its_views_opens(old):
    for path in PAGES:
        assert old.open(path).text()
        views = old.page.locator(".stButtonGroup button[aria-checked=false]:visible")
        for name in views.all_inner_texts():
            for view in views.filter(has_text=name).all()[:1]:
                old.changing(view.click)
        expect(old.page.locator(NOTICE)).to_be_hidden()
    assert old.page.evaluate("[window.Iterator, [].keys().map, RegExp.prototype.unicodeSets]") == [None] * 3


def test_a_student_drags_types_and_steps_through_the_derivation(old):
    old.open("/?x=1,2,3&y=2,4,5&lang=ja").drag(2, 0, 40)
    assert old.settle().value("slope") < 1.5
    old.cell(2, "y").fill("8")
    old.page.keyboard.press("Enter")
    old.settle().page.reload()
    assert old.settle().value("slope") == 3
    old.open("/derivation?step=3").next_reading()
    expect(old.page.locator("[aria-current=step]")).to_have_attribute("data-step", "4")
    expect(old.page.locator(".lsq-line .katex:visible").first).to_be_visible()


def test_streamlits_widgets_work(old):
    old.open("/data").upload("a.csv", b"t,v,w\n1,2,3\n2,4,6\n3,5,9\n")
    old.page.locator(".stSelectbox input").nth(1).click()
    old.changing(old.page.get_by_role("option", name="w").click)
    assert old.use_data().value("slope") == 3
    with old.go("Data").page.expect_download() as download:
        old.page.locator(".st-key-save-csv button").click()
    assert b"3,5,9" in download.value.path().read_bytes()
    # So many rows are left out that they are listed in Streamlit's own grid.
    old.paste("a\tb\n" + "".join(f"{k}\t{'?' if k % 3 == 1 else k % 7}\n" for k in range(700)))
    old.page.locator(".stDataFrame .dvn-scroller").click()
    old.settle().go("Report").changing(old.page.locator(".stPopover button:visible").first.click)
    expect(old.part("figure").locator("svg svg .markers").first).to_be_visible()
    expect(old.page.locator("[data-testid=stPopoverBody] input").first).to_be_attached()
    old.open("/uncertainty").page.locator(".st-key-change-experiment summary").click()
    old.changing(lambda: old.page.get_by_role("slider").first.press("ArrowRight"))


def test_a_phone_joins_a_room(visit, old):
    code = start_room(visit())
    old.page.goto(f"{old.url}/?room={code}")
    expect(old.part("waiting")).to_be_visible()
    assert old.errors == []


def test_streamlits_expressions_match_the_same_without_the_v_flag(old):
    scripts = "".join(path.read_text("utf-8") for path in SCRIPTS.glob("index.*.js"))
    found = re.findall(r"RegExp\(`((?:[^`$]|\$(?!\{))*)`,`[a-z]*v[a-z]*`\)", scripts)
    sources = sorted({json.loads(f'"{source}"') for source in found})
    assert len(sources) > 15 and any("--" in source for source in sources)
    compare = """sources => {
        const text = Array.from({ length: 0x3100 }, (_, code) => String.fromCodePoint(code)).join('') + "it's a[1]";
        const left = (Kind, source) => text.replace(Kind(source, 'gv'), '');
        return sources.filter(source => left(RegExp, source) !== left(NewRegExp, source));
    }"""
    assert old.open().page.evaluate(compare, sources) == []


@pytest.mark.skipif(not ACORN.exists(), reason="`make lint` installs Acorn, with ESLint")
def test_streamlits_scripts_have_no_syntax_newer_than_safari_16_4():
    """Syntax cannot be taken from a browser, nor supplied to one."""
    subprocess.run([ACORN, "--ecma2022", "--module", "--silent", *SCRIPTS.glob("*.js")], check=True)


@pytest.mark.parametrize("path", ["/", "/derivation?step=4", "/?room=ABCDEF"])
@pytest.mark.parametrize("has_javascript", [False, True], ids=["no JavaScript", "too old to read the scripts"])
def test_a_browser_that_cannot_run_the_app_is_told_so(browser, server, path, has_javascript):
    with browser.new_context(viewport=PHONE, java_script_enabled=has_javascript) as context:
        context.route("**/*.js", lambda route: route.fulfill(body="newer syntax", content_type="text/javascript"))
        page = context.new_page()
        page.goto(server.url + path)
        expect(page.locator(NOTICE)).to_be_in_viewport()
        assert page.inner_text("body").split() == " ".join(say(lang, "page.unsupported") for lang in LANGUAGES).split()

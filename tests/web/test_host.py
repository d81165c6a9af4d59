"""Only web/host may know Streamlit's markup, so that a new release of Streamlit is met in one place."""

import re

import pytest

from tests.support import ROOT

WEB = ROOT / "lsq" / "web"
MARKUP = re.compile(r"\bst[A-Z]\w+|st-key|st-emotion|data-test|data-stale|--st-|streamlit-")


def test_the_pattern_finds_what_the_host_uses():
    found = {word for path in WEB.glob("host/*") for word in MARKUP.findall(path.read_text("utf-8"))}
    assert {"stApp", "stMain", "st-key", "data-test", "streamlit-"} <= found


@pytest.mark.parametrize("kind", ["js", "css"])
def test_nothing_else_knows_streamlits_markup(kind):
    others = [path for path in WEB.rglob(f"*.{kind}") if path.parent.name != "host"]
    found = {path.name: MARKUP.findall(path.read_text("utf-8")) for path in others}
    assert found and {name: words for name, words in found.items() if words} == {}


def test_no_rule_makes_a_drag_restyle_the_whole_page():
    """One rule of the form `:has(…) *`, anywhere, has Chromium restyle all that is inside every `:has` it rechecks."""
    rules = [rule for path in WEB.rglob("*.css") for rule in re.findall(r"([^{}]+)\{", path.read_text("utf-8"))]
    assert rules and [rule for rule in rules if re.search(r":has\([^,]*\)[ >+~]+\*", rule)] == []

import re
from string import Formatter

import pytest

from lsq.locales import LANGUAGES, browser_sentences, catalogue
from tests.support import ROOT

SOURCES = [*ROOT.glob("lsq/**/*.py"), *ROOT.glob("pages/*.py")]


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_catalogues_have_the_same_keys_and_placeholders(lang):
    assert {k: placeholders(s) for k, s in catalogue(lang).items()} == {
        k: placeholders(s) for k, s in catalogue("en").items()
    }


def test_every_key_in_the_code_has_a_sentence():
    python = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)
    scripts = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("lsq/web/**/*.js"))
    keys = {
        *re.findall(r'\bt\(\s*"(\w+\.\w+)"', python),
        *(f"error.{key}" for key in re.findall(r'DataError\(\s*"(\w+)"', python)),
    }
    assert len(keys) > 40
    assert keys - set(catalogue("en")) == set()
    assert set(re.findall(r'\bt\("(\w+)"', scripts)) - set(browser_sentences("en")) == set()

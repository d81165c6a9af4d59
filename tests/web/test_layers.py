"""The browser's modules import only downwards, and never in a circle."""

import re
from graphlib import TopologicalSorter
from posixpath import dirname, join, normpath

from lsq.web import assets

LAYERS = ["model", "generated.js", "storage", "store.js", "host", "views", "room", "main.js"]
"""Lowest first."""
CODE = {
    name: re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", text, flags=re.DOTALL | re.MULTILINE)
    for name, text in assets.files().items()
    if name.endswith(".js")
}


def imports(pattern):
    return {name: {normpath(join(dirname(name), to)) for to in re.findall(pattern, CODE[name])} for name in CODE}


STATIC, LAZY = imports(r'(?:from|import) "(.*?)"'), imports(r'import\("(.*?)"\)')
ALL = {name: STATIC[name] | LAZY[name] for name in CODE}


def layer(name):
    return LAYERS.index(name.split("/")[0])


def reached_from(name):
    return {name}.union(*map(reached_from, STATIC[name]))


def test_imports_point_down():
    assert [(name, to) for name in ALL for to in ALL[name] if layer(to) > layer(name)] == []


def test_no_imports_form_a_circle():
    assert set(TopologicalSorter(ALL).static_order()) == set(CODE)


def test_the_model_touches_no_browser():
    uses = re.compile(r"\b(?:document|window|location|navigator|localStorage|sessionStorage|indexedDB)\b")
    assert [name for name in CODE if name.startswith("model/") and uses.search(CODE[name])] == []


def test_a_visit_preloads_what_it_imports_and_nothing_of_the_room_or_the_problems_pictures():
    assert reached_from("main.js") == set(assets.preloaded())
    assert LAZY["main.js"] == {"room/teacher.js"}
    assert LAZY["views/board/board.js"] == {"views/board/problems/picture.js", "views/board/matrices/panels.js"}
    assert [name for name in assets.preloaded() if name.startswith(("room/", "views/board/problems/"))] == []


def test_a_phone_in_a_room_never_opens_the_students_own_work():
    assert "store.js" not in reached_from("room/student.js")


def test_only_lines_that_are_all_comment_are_left_out(tmp_path):
    kept = ['const url = "a//b";', "/** @type {A} */ (a).b = /** @type {B} */", "/**", " * Long.", " */"]
    (path := tmp_path / "a.js").write_text("\n".join(["// One.", "  /** @param {A} a */", *kept]))
    assert assets._without_comment_lines(path).split("\n") == ["", "", *kept]

"""The lint that keeps the browser's code within iOS 16.4 does notice what that lacks."""

import json
import subprocess

import pytest

from tests.support import ROOT

ESLINT = ROOT / ".ci/node_modules/.bin/eslint"
TOO_NEW = {
    "light-dark.css": "a { color: light-dark(#000, #fff); }",
    "light-dark-variable.css": "a { --ink: light-dark(#000, #fff); }",
    "nested-ampersand.css": "a { &:hover { color: red; } }",
    "nested-class.css": "a { .b { color: red; } }",
    "nested-type.css": "a { color: red; span { color: blue; } }",
    "nested-media.css": "a { @media print { color: red; } }",
    "scrollbar.css": "a { scrollbar-width: none; }",
    "corners.css": "rect { rx: 3px; }",
    "unicode-sets.js": "export const letter = /[a-z]/v;",
    "idle.js": "requestIdleCallback(() => {});",
}
OLD_ENOUGH = {
    "plain.css": "@media (width < 760px) { a:has(b) { color: red; } }",
    "plain.js": "export const last = structuredClone([1]).at(-1);",
}


@pytest.mark.skipif(not ESLINT.exists(), reason="`make lint` installs ESLint")
def test_the_lint_refuses_only_what_is_too_new(tmp_path):
    for name, code in (TOO_NEW | OLD_ENOUGH).items():
        (tmp_path / name).write_text(code)
    command = [ESLINT, "--config", ROOT / ".ci/eslint.config.mjs", "--format", "json", "."]
    files = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert {file["filePath"] for file in files if file["errorCount"]} == {str(tmp_path / name) for name in TOO_NEW}

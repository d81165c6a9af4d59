"""The board's modules, as ordinary files that the browser caches, so that no rerun has to carry them."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from lsq.algebra.notation import NOTATIONS
from lsq.locales import LANGUAGES, browser_sentences, say
from lsq.session.preview import preview_module
from lsq.tables.examples import EXAMPLES

_WEB = Path(__file__).parent


@cache
def mark() -> str:
    """The address of our mark: a point, its square and the line."""
    return "data:image/svg+xml," + quote((_WEB / "mark.svg").read_text(encoding="utf-8").strip())


def _generated() -> str:
    constants = {
        "sentences": {lang: browser_sentences(lang) for lang in LANGUAGES},
        "examples": {lang: {name: say(lang, f"example.name_{name}") for name in EXAMPLES} for lang in LANGUAGES},
        "mark": mark(),
        "languages": LANGUAGES,
        "notations": {name: notation.words["line"] for name, notation in NOTATIONS.items()},
    }
    return preview_module() + "".join(f"export const {name} = {json.dumps(v)};\n" for name, v in constants.items())


def _styles() -> str:
    """Every style sheet in one. The page's comes first and presenting's last, since each overrides the one before."""
    places = {"page": -2, "controls": -1, "present": 1}
    paths = sorted(_WEB.rglob("*.css"), key=lambda path: (places.get(path.stem, 0), path.name))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def files() -> dict[str, str]:
    modules = {p.relative_to(_WEB).as_posix(): p.read_text(encoding="utf-8") for p in sorted(_WEB.rglob("*.js"))}
    return modules | {"generated.js": _generated(), "styles.css": _styles()}


@cache
def folder() -> str:
    """Relative to the app's address. Named after its contents, so that an upgrade is never served from an old cache."""
    return f"lsq/{sha256(repr(files()).encode()).hexdigest()[:12]}"

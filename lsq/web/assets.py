"""The board's modules, as ordinary files that the browser caches, so that no rerun has to carry them."""

import json
import re
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from urllib.parse import quote

from lsq.derivation.latex.notation import NOTATIONS
from lsq.locales import LANGUAGES, browser_sentences, say, sentences_under
from lsq.tables.examples import EXAMPLES
from lsq.views.board.preview import preview_module
from lsq.views.board.problems.preview import pictures_module

_WEB = Path(__file__).parent
_ROOM = "room"
_PICTURES = "views/board/problems"
_ON_DEMAND = (f"{_ROOM}/", f"{_PICTURES}/", "views/board/matrices/")
"""These folders are fetched only by those who use a live room, or see a picture that the board does not have."""
_POLYFILLS = "host/polyfills.js"
_COMMENT_LINE = re.compile(r"^ *(//.*|/\*((?!\*/).)*\*/)$", re.MULTILINE)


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


def _room_sentences() -> str:
    sentences = {lang: sentences_under(lang, "room.") for lang in LANGUAGES}
    return f"export const sentences = {json.dumps(sentences)};\n"


def _styles() -> str:
    """Every style sheet in one. The page's comes first and presenting's last, since each overrides the one before."""
    places = {"page": -2, "controls": -1, "present": 1}
    paths = sorted(_WEB.rglob("*.css"), key=lambda path: (places.get(path.stem, 0), path.name))
    return "\n".join(_without_comment_lines(path) for path in paths if not _name(path).startswith(_ON_DEMAND))


def _without_comment_lines(path: Path) -> str:
    """They would be a fifth of what is sent. Each is left blank, so that an error names the right line."""
    return _COMMENT_LINE.sub("", path.read_text(encoding="utf-8"))


def _name(path: Path) -> str:
    return path.relative_to(_WEB).as_posix()


@cache
def files() -> dict[str, str]:
    paths = sorted([*_WEB.rglob("*.js"), *(path for start in _ON_DEMAND for path in _WEB.glob(f"{start}*.css"))])
    written = {_name(path): _without_comment_lines(path) for path in paths}
    return written | {
        "generated.js": _generated(),
        "styles.css": _styles(),
        f"{_ROOM}/generated.js": _room_sentences(),
        f"{_PICTURES}/generated.js": pictures_module(),
    }


def preloaded() -> list[str]:
    """The modules that every visit needs."""
    modules = (name for name in files() if name.endswith(".js") and name != _POLYFILLS)
    return [name for name in modules if not name.startswith(_ON_DEMAND)]


def polyfills() -> str:
    """Markup that must come before Streamlit's script."""
    return f'<script type="module">{files()[_POLYFILLS]}</script>'


def unsupported_notice() -> str:
    """Markup for the end of a page, which tells a browser that has drawn nothing what the app needs."""
    sentences = "".join(f'<p lang="{lang}">{escape(say(lang, "page.unsupported"))}</p>' for lang in LANGUAGES)
    return (_WEB / "host" / "unsupported.html").read_text(encoding="utf-8").replace("SENTENCES", sentences)


@cache
def folder() -> str:
    """Relative to the app's address. Named after its contents, so that an upgrade is never served from an old cache."""
    return f"lsq/{sha256(repr(files()).encode()).hexdigest()[:12]}"


@cache
def student_page() -> str:
    """All that a phone needs to join a room."""
    page = (_WEB / "host" / "student.html").read_text(encoding="utf-8")
    return page.replace("FOLDER", folder()).replace("</body>", f"{unsupported_notice()}</body>")

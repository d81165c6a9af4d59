"""Serve the board's modules as ordinary files that the browser caches, so that no rerun has to carry them."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lsq.data.examples import EXAMPLES
from lsq.derivation.course import preview_module
from lsq.derivation.notation import NOTATIONS
from lsq.locales import LANGUAGES, browser_sentences, say

_TYPES = {".js": "text/javascript", ".css": "text/css"}


def _generated() -> str:
    constants = {
        "sentences": {lang: browser_sentences(lang) for lang in LANGUAGES},
        "examples": {lang: {name: say(lang, f"example.name_{name}") for name in EXAMPLES} for lang in LANGUAGES},
        "languages": LANGUAGES,
        "notations": {name: notation.words["line"] for name, notation in NOTATIONS.items()},
    }
    return preview_module() + "".join(f"export const {name} = {json.dumps(v)};\n" for name, v in constants.items())


@cache
def _files() -> dict[str, str]:
    paths = sorted(path for path in (Path(__file__).parent / "web").iterdir() if path.suffix in _TYPES)
    return {path.name: path.read_text(encoding="utf-8") for path in paths} | {"generated.js": _generated()}


@cache
def folder() -> str:
    """Named after its contents, so that an upgrade is never served from an old cache."""
    return f"/lsq/{sha256(repr(_files()).encode()).hexdigest()[:12]}"


async def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files():
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_files()[name], media_type=_TYPES[Path(name).suffix], headers=headers)


def routes() -> list[Route]:
    return [Route(folder() + "/{name}", _serve)]

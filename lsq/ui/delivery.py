"""Make a first visit quick on a slow line: scripts are compressed, and the page names those that it will need."""

import asyncio
import gzip
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path, PurePosixPath

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.file_util import get_static_dir

from lsq.ui import assets

_STREAMLIT = Path(get_static_dir())
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


class Delivery:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._compressed: dict[str, asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._answer(scope) if scope.get("method") == "GET" else None
        await (response or self.app)(scope, receive, send)

    async def _answer(self, scope: Scope) -> Response | None:
        root = PurePosixPath("/", st.get_option("server.baseUrlPath").strip("/")).as_posix().rstrip("/") + "/"
        if not scope["path"].startswith(root):
            return None
        name = scope["path"].removeprefix(root)
        is_page = not name or name.isalpha()
        if is_page:
            return HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})
        if name not in _scripts():
            return None
        read, kind = _scripts()[name], _TYPES[PurePosixPath(name).suffix]
        if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return Response(await asyncio.to_thread(read), headers=_FOR_EVER, media_type=kind)
        # Once, however many students ask at the same moment, and off the thread that serves everyone.
        if name not in self._compressed:
            self._compressed[name] = asyncio.ensure_future(asyncio.to_thread(lambda: gzip.compress(read())))
        body = await asyncio.shield(self._compressed[name])
        return Response(body, headers=_FOR_EVER | {"Content-Encoding": "gzip"}, media_type=kind)


@cache
def _scripts() -> dict[str, Callable[[], bytes]]:
    """How to read each script and style sheet, Streamlit's and ours, by its address."""
    paths = (path for path in _STREAMLIT.glob("static/*/*") if path.suffix in _TYPES)
    theirs = {path.relative_to(_STREAMLIT).as_posix(): path.read_bytes for path in paths}
    return theirs | {f"{assets.folder()}/{name}": partial(str.encode, text) for name, text in assets.files().items()}


@cache
def _page() -> str:
    """Streamlit's page. Without these hints a browser finds our modules one import at a time, after the first run."""
    folder = f"./{assets.folder()}"
    hints = [f'<link rel="modulepreload" href="{folder}/{name}">' for name in assets.files() if name.endswith(".js")]
    hints.append(f'<link rel="preload" as="style" href="{folder}/styles.css">')
    page = (_STREAMLIT / "index.html").read_text(encoding="utf-8")
    return page.replace("<title>Streamlit", "<title>lsq").replace("</head>", "\n".join([*hints, "</head>"]))

"""The link, QR code and file that carry a workspace to someone else."""

import os
from urllib.parse import urlencode, urlsplit

import segno
from msgspec.structs import replace

from lsq.core.errors import excerpt
from lsq.session.log import Log
from lsq.ui.session import lang, t
from lsq.workspace import links, saved
from lsq.workspace.document import Model, Workspace

_SCANNABLE = 1_600
"""A longer link makes a code too fine for a phone to read off a projector."""


def share(visitor: Log) -> dict[str, str]:
    """The link opens this page as the sender sees it. Like the file, it holds only the columns in use."""
    own = visitor.work
    if visitor.page == "practice":  # An exercise needs none of the sender's data.
        query = urlencode(visitor.place() | {"lang": lang(), "notation": own.settings.notation})
        return {"file": "", "contents": t("data.link_exercise")} | _link(visitor, query)
    work = links.in_use(own, visitor.page)
    dialog = {"file": saved.save(work).decode(), "contents": _contents(work, own)}
    packed = links.query_for(replace(work, settings=replace(work.settings, lang=lang())))
    if packed is None:
        return dialog | {"url": "", "qr": "", "note": t("data.too_large_for_link")}
    if visitor.page == "uncertainty":  # Its view is no part of the saved form.
        packed += "&" + urlencode(visitor.place())
    return dialog | _link(visitor, packed)


def _contents(shared: Workspace, own: Workspace) -> str:
    names = t("data.comma").join(t("data.quoted", name=excerpt(column.name)) for column in shared.table.columns)
    sentences = [t("data.link_columns", names=names)]
    if len(shared.table.columns) < len(own.table.columns):
        sentences.append(t("data.link_left_out"))
    if shared.model != Model():
        sentences.append(t("data.link_report"))
    return t("report.space").join(sentences)


def _link(visitor: Log, query: str) -> dict[str, str]:
    here = urlsplit(visitor.here)
    if visitor.page == "board":  # Under a prefix, Streamlit drops the slash that a proxy may need.
        here = here._replace(path=here.path.removesuffix("/board").rstrip("/") + "/")
    local = here.hostname in ("localhost", "127.0.0.1", "::1")
    if local and (address := os.environ.get("LSQ_ADDRESS")):  # Set by `lsq --classroom`.
        here, local = here._replace(netloc=address), False
    url = here._replace(query=query).geturl()
    if len(url) > _SCANNABLE:
        return {"url": url, "qr": "", "note": t("data.too_large_for_qr")}
    qr = segno.make_qr(url, error="L").svg_data_uri(light="white", omitsize=True)
    return {"url": url, "qr": qr, "note": t("data.link_local") if local else ""}

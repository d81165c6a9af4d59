"""The link, QR code and file that carry a workspace to someone else."""

import os
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st
from msgspec.structs import replace

from lsq.data import links, saved
from lsq.data.workspace import Workspace
from lsq.ui.session import lang, t

_SCANNABLE = 1_600
"""A longer link makes a code too fine for a phone to read off a projector."""


def share(work: Workspace, page: str) -> dict[str, str]:
    """The link opens this page as the sender sees it, and like the file holds only what is on show."""
    work = replace(work, kept=None)
    file = saved.save(work).decode()
    query = links.query_for(replace(work, settings=replace(work.settings, lang=lang())))
    if page == "practice":  # An exercise needs none of the sender's data.
        query = urlencode({"exercise": work.settings.exercise, "lang": lang(), "notation": work.settings.notation})
    if query is None:
        return {"file": file, "url": "", "qr": "", "note": t("data.too_large_for_link")}
    here = urlsplit(st.context.url or "")
    local = here.hostname in ("localhost", "127.0.0.1", "::1")
    if local and (address := os.environ.get("LSQ_ADDRESS")):  # Set by `lsq --classroom`.
        here, local = here._replace(netloc=address), False
    url = here._replace(path=here.path or "/", query=query).geturl()
    if len(url) > _SCANNABLE:
        return {"file": file, "url": url, "qr": "", "note": t("data.too_large_for_qr")}
    qr = segno.make_qr(url, error="L").svg_data_uri(light="white", omitsize=True)
    return {"file": file, "url": url, "qr": qr, "note": t("data.link_local" if local else "data.link_note")}

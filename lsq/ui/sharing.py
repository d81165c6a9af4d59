"""The link, QR code and file that carry a workspace to someone else."""

from urllib.parse import urlsplit

import segno
import streamlit as st
from msgspec.structs import replace

from lsq.data import links, saved
from lsq.data.workspace import Workspace
from lsq.ui.session import lang, t

_SCANNABLE = 1_600
"""A longer link makes a code too fine for a phone to read off a projector."""


def share(work: Workspace) -> dict[str, str]:
    """For this page. The link names the language, so that it opens as the sender sees it."""
    file = saved.save(work).decode()
    query = links.query_for(replace(work, settings=replace(work.settings, lang=lang())))
    if query is None:
        return {"file": file, "url": "", "qr": "", "note": t("data.too_large_for_link")}
    url = f"{st.context.url}?{query}"
    if len(url) > _SCANNABLE:
        return {"file": file, "url": url, "qr": "", "note": t("data.too_large_for_qr")}
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    qr = segno.make_qr(url, error="L").svg_data_uri(light="white", omitsize=True)
    return {"file": file, "url": url, "qr": qr, "note": t("data.link_local" if local else "data.link_note")}

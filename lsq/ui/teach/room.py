"""The live room, beside "Present the lesson"."""

from lsq.ui import text
from lsq.ui.session import t


def show() -> None:
    text.section(t("teach.room"), t("teach.room_lead"))

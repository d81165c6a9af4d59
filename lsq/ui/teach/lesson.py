"""Making a lesson of one's own."""

from lsq.ui import text
from lsq.ui.session import t


def show() -> None:
    text.section(t("teach.lesson"))

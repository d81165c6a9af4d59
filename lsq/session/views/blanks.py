"""What web/views/maths/blanks.js draws."""

from lsq.session.blocks import Words
from lsq.session.messages import Wire


class Blank(Wire):
    part: str
    label: Words
    text: str
    note: str = ""
    is_fault: bool = False

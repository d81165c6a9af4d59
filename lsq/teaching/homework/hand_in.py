"""The file that a student hands in; docs/reference.md has the format."""

import json
import re
from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from lsq.core.errors import DataError
from lsq.teaching.homework.tasks import check_can_be_done
from lsq.workspace.homework import Paper, one_line, student_number

VERSION = 2
"""Version 1 has no problem and no model, and reads as it is: its derivation is the line's."""
MAX_BYTES = 2**19
"""Room for a full sheet of the longest lines."""
_FORMAT: Literal["lsq-homework"] = "lsq-homework"


class _Envelope(Struct, frozen=True):
    format: Literal["lsq-homework"]
    version: int


class HandIn(_Envelope, frozen=True):
    saved: Annotated[datetime, Meta(tz=True)]
    paper: Paper


def written(paper: Paper, now: datetime) -> bytes:
    """In ASCII and in short lines, which mail and editors leave alone."""
    hand_in = HandIn(_FORMAT, VERSION, now.astimezone(UTC), paper)
    return json.dumps(msgspec.to_builtins(hand_in), indent=1).encode()


def file_name(paper: Paper) -> str:
    """Course systems accept .txt more widely than .json."""
    return f"{re.sub('[^A-Z0-9]', '-', paper.student)}-{paper.assignment.code}.txt"


def read(data: bytes) -> HandIn:
    if not data.strip():
        raise DataError("hand_in_empty")
    text = data[:MAX_BYTES].decode(json.detect_encoding(data), errors="replace")
    if _FORMAT not in text:
        raise DataError("hand_in_foreign")
    if len(data) > MAX_BYTES:
        raise DataError("hand_in_large", limit=MAX_BYTES // 2**10)
    try:
        if not 1 <= (version := msgspec.json.decode(text, type=_Envelope).version) <= VERSION:
            raise DataError("hand_in_version", version=version)
        hand_in = msgspec.json.decode(text, type=HandIn)
    except (msgspec.DecodeError, RecursionError):
        raise DataError("hand_in_damaged") from None
    paper = hand_in.paper
    if not paper.assignment.can_be_set:
        raise DataError("hand_in_damaged")
    check_can_be_done(paper.assignment)
    return replace(hand_in, paper=replace(paper, student=student_number(paper.student), name=one_line(paper.name)))

"""What every edit is."""

from msgspec import Struct

from lsq.workspace.document import Document


class Edit(Struct, frozen=True, tag=str.lower):
    def apply(self, work: Document) -> Document:
        raise NotImplementedError

"""What every command is."""

from msgspec import Struct

from lsq.session.visit import Visit


class Command(Struct, frozen=True, tag=str.lower):
    def perform(self, visit: Visit) -> None:
        raise NotImplementedError

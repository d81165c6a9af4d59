"""The one error that bad input raises."""

from lsq.locales import say


class DataError(ValueError):
    """Input that cannot be used. It carries a locale key, so each reader gets the cause in their own language."""

    def __init__(self, key: str, /, **arguments: object) -> None:
        super().__init__(key)
        self.key = key
        self.arguments = arguments

    def message(self, lang: str) -> str:
        """The cause as a sentence; an argument may itself be a DataError."""
        arguments = {k: v.message(lang) if isinstance(v, DataError) else v for k, v in self.arguments.items()}
        return say(lang, f"error.{self.key}", **arguments)

    def __str__(self) -> str:
        return self.message("en")


def excerpt(text: str, length: int = 30) -> str:
    """Enough of a user's text to recognise it, on one line."""
    short = " ".join(text[: length + 1].split())
    return short if len(text) <= length else short[:length] + "…"

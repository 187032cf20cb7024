"""The one way to say no. It imports no Django, so the pure rules can raise it too."""

from typing import ClassVar


def gettext_noop(message: str) -> str:
    """Mark words for translation, which happens where the reader's language is known."""
    return message


class Refusal(Exception):
    """A request that changed nothing, with a `code` for programs and a `message` for people.

    The keyword arguments fill the message's `%(name)s` placeholders.
    """

    code: ClassVar[str]
    message: ClassVar[str]

    def __init__(self, **details: object) -> None:
        super().__init__(self.message % details)
        self.details = details

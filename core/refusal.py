"""The one way to say no. It imports no Django, so the pure rules can raise it too."""

from collections.abc import Callable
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
    status: ClassVar[int] = 409
    """The HTTP status of a refused page. A socket that it ends closes with 4000 plus this."""

    def __init__(self, **details: object) -> None:
        super().__init__(self.code)
        self.details = details

    def words(self, translate: Callable[[str], str]) -> str:
        return translate(self.message) % self.details


class TryAgain(Refusal):
    code = "try_again"
    message = gettext_noop("The server could not do that just now. Please try again.")
    status = 503


class NotFound(Refusal):
    code = "not_found"
    message = gettext_noop("There is no game with that code.")
    status = 404

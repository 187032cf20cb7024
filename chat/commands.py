from typing import Annotated, Any, Literal

from pydantic import StrictInt, StrictStr

from chat.phrases import PHRASES
from sockets.commands import AnyCase, Command, Sender

PhraseName: Any = Literal[tuple(PHRASES)]


class Chat(Command):
    """A line of chat. Sent again with the same `key`, it counts once."""

    name = "chat"
    audience = Sender.PLAYER
    text: StrictStr
    key: StrictInt | None = None


class Phrase(Command):
    """A ready-made line, which each reader sees in their own language."""

    name = "phrase"
    audience = Sender.PLAYER
    phrase: Annotated[PhraseName, AnyCase]
    key: StrictInt | None = None

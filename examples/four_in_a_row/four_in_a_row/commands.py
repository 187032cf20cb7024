"""What a page or a program sends to make a move."""

from pydantic import StrictInt

from matches.commands import MoveCommand
from sockets.commands import Sender


class Drop(MoveCommand):
    """Drop a disc into a column, from 1 to 7."""

    name = "drop"
    audience = Sender.PLAYER
    column: StrictInt

    def move(self) -> int:
        return self.column


COMMANDS = (Drop,)

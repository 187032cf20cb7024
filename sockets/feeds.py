"""A feed is one thing that a socket follows: its user, a room, a match, a puzzle, the lobby.

It hears nudges, which may be lost. So the heartbeat also hands all of a process's feeds of one kind
to `catch_up`, a batch at a time, to be compared with the database.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from sockets.publishing import Nudge

if TYPE_CHECKING:
    from sockets.consumer import Socket


class Feed:
    def __init__(self, socket: "Socket", group: str) -> None:
        self.socket = socket
        self.group = group

    async def start(self) -> None:
        """Send how things stand. The group is joined already, so nothing falls between."""

    async def hear(self, nudge: Nudge) -> None:
        """Take in a broadcast. What needs the database is spawned, not awaited."""

    async def stop(self) -> None:
        """Tidy up. A killed server never gets here, so what this undoes must also expire."""

    @classmethod
    async def catch_up(cls, feeds: Sequence[Self]) -> None:
        """Send what these have missed, in a few queries for all of them."""

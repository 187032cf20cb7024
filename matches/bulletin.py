"""A match's state, encoded once for each player and once for everybody else."""

from typing import NamedTuple

from matches.perspective import scene_of
from matches.rules.state import Status
from matches.table import Table
from sockets.frames import encode_state

LISTINGS_GROUP = "listings"
"""Told when the public lists of matches change."""


class Bulletin(NamedTuple):
    version: int
    own: dict[str, str]
    """By user, never by seat: a removed joiner's socket must not hear the next one's secrets."""
    public: str | None
    """None for a private match."""
    has_notices: bool
    """It may show what a notice tells."""

    @classmethod
    def of(cls, table: Table, now: int) -> "Bulletin":
        scene = scene_of(table, now)
        users = [player.user_id for player in table.state.players if player.user_id is not None]
        own = {str(user): encode_state(scene.seen_by(user)) for user in users}
        public = None if table.state.options.private else encode_state(scene.seen_by(None))
        is_idle = table.state.status in (Status.WAITING, Status.OVER)
        return cls(table.version, own, public, is_idle or table.state.options.is_slow)

    def addressed_to(self, user_id: int | None) -> str | None:
        return self.own.get(str(user_id), self.public)

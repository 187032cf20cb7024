"""The match socket."""

import time

from django.http import HttpRequest

from accounts.access import WATCHERS
from battleship import access, table
from battleship.access import is_contested
from battleship.commands import COMMANDS
from battleship.feeds import MatchFeed
from chat.consumers import CHAT_COMMANDS, ChatSocket
from sockets import metrics
from sockets.batching import Batches
from sockets.database import for_players
from sockets.frames import Frame
from sockets.games import PlayingSocket

_tables = Batches(table.read_each)


class MatchSocket(PlayingSocket, ChatSocket):
    audience = WATCHERS
    commands = COMMANDS.audiences | CHAT_COMMANDS
    comes_in_batches = True

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        self.code: str = self.scope["url_route"]["kwargs"]["code"]
        found = await _tables(self.code, lambda: for_players(table.read, self.code))
        if found.battle.side_of(self.user_id) is None:  # Only a spectator may cost a query.
            await for_players(access.check_may_watch, found, self.viewer)
        self.room_id = found.room_id
        may_act = self.may_compete if is_contested(found.battle) else self.may_play
        self.game = MatchFeed(self, self.code, is_present=may_act)

    async def greet(self) -> None:
        await super().greet()
        await self.follow(self.game)
        await self.enter_room()

    async def on_fire(self, frame: Frame) -> None:
        began = time.monotonic()
        await self.obey(frame)
        metrics.time_shot(time.monotonic() - began)

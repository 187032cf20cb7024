"""The match socket."""

import time

from django.http import HttpRequest

from battleship import perspective, table
from battleship.commands import COMMANDS
from battleship.fair_play import is_contested
from battleship.feeds import MatchFeed
from battleship.refusals import PrivateMatch
from battleship.rules.fleet import Kind
from chat.consumers import ChatSocket
from sockets import metrics
from sockets.batching import Batches
from sockets.database import for_players
from sockets.frames import Frame
from sockets.games import PlayingSocket

KINDS = {kind.value: kind for kind in Kind}

_tables = Batches(table.read_each)


class MatchSocket(PlayingSocket, ChatSocket):
    commands = (*COMMANDS, "chat", "phrase")
    comes_in_batches = True

    on_sync = on_place = on_start = on_withdraw = PlayingSocket.obey
    on_claim = on_rematch = on_free_seat = PlayingSocket.obey

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        self.code: str = self.scope["url_route"]["kwargs"]["code"]
        found = await _tables(self.code, lambda: for_players(table.read, self.code))
        if not perspective.may_watch(found, self.user_id):
            raise PrivateMatch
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

"""The match client."""

import time

from django.http import HttpRequest

from accounts.access import WATCHERS
from battleship import access, table
from battleship.access import is_contested
from battleship.actions.change import Result
from battleship.commands import COMMANDS, Fire
from battleship.feeds import MatchFeed
from chat.commands import Chat, Phrase
from chat.consumers import ChatClient
from core import metrics
from core.batching import Batches
from core.database import for_players
from sockets.commands import CommandTable
from sockets.games import PlayingClient

_tables = Batches(table.read_each)


class MatchClient(PlayingClient, ChatClient):
    audience = WATCHERS
    commands = CommandTable(*COMMANDS, Chat, Phrase)
    comes_in_batches = True

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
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

    async def on_fire(self, command: Fire) -> None:
        began = time.monotonic()
        await self.obey(command)
        metrics.time_shot(time.monotonic() - began)

    def answer_to(self, result: Result) -> str:
        """Nothing, for one who has just left a private match."""
        return result.bulletin.addressed_to(self.user_id) or ""

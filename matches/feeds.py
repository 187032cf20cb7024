"""A match, as one socket follows it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from django.urls import reverse

from accounts.actions import notifying
from accounts.consumers import AccountClient
from accounts.refusals import PlayedByHand
from core import clock, workers
from core.batching import Batches
from core.clock import Moment
from core.refusal import Refusal
from core.waiting import TIDYING_SECONDS, for_chores, for_departures, for_moves, for_players
from matches import table
from matches.access import is_contested
from matches.actions import play, visits
from matches.actions.change import Result, save_all
from matches.actions.sweeps import computers_choice
from matches.bulletin import Bulletin
from matches.models import STORE
from matches.refusals import PrivateMatch
from matches.rules import turns
from matches.table import Table
from sockets import leases
from sockets.commands import Frequent, GameCommand, Sync
from sockets.games import GameFeed
from sockets.publishing import Broadcast

tables = Batches(table.read_each)
_arrivals: Batches[visits.Visitor, Result] = Batches(
    lambda visitors: visits.arrive_together(visitors=visitors, now=clock.now())
)
_departures: Batches[visits.Visitor, object] = Batches(
    lambda visitors: visits.depart_together(visitors=visitors, now=clock.now()),
    for_departures,
    TIDYING_SECONDS,
)


class MatchFeed(GameFeed[Result]):
    store = STORE
    saving = Batches(save_all, for_moves)
    is_urgent = True
    client: AccountClient

    def __init__(self, client: AccountClient, code: str, *, is_present: bool) -> None:
        """One whose player is not to count as present is a spectator with that player's view."""
        super().__init__(client, code, client.user_id)
        self._may_compete = client.may_compete
        self._visitor = visits.Visitor(
            self.visitor.id, code, client.user_id if is_present else None
        )
        self._watchers = self._watchers_told = 0
        if client.user_id:
            self.first_groups += (notifying.group_of(client.user_id),)

    async def arrive(self) -> None:
        def alone(now: Moment) -> Result:
            return visits.arrive(visitor=self._visitor, now=now, lease=leases.OWN)

        result = await _arrivals(self._visitor, lambda: self.perform(alone))
        self.memory.keep(result.table, was_read=True)
        await self.show_result(result)
        await self._count_watchers(self._watchers)

    async def depart(self) -> None:
        def alone() -> None:
            visits.depart(visitor=self._visitor, now=clock.now())

        await _departures(self._visitor, lambda: for_departures(alone))

    def run(self, command: GameCommand[Result], now: Moment) -> Result:
        is_held_back = not self._may_compete and not isinstance(command, Sync)
        if is_held_back and is_contested(table.read(self.caller.code).state):
            raise PlayedByHand
        return super().run(command, now)

    def gist(self, result: Result) -> Table:
        return result.table

    async def look_up(self) -> Table | None:
        return await tables.together(self.caller.code)

    async def draft(self, command: Frequent[Result]) -> object | None:
        return await super().draft(command) if self._may_compete else None

    def sync(self, now: Moment) -> Result:
        return play.sync(code=self.caller.code, now=now)

    @classmethod
    def settle_visits(cls, now: Moment) -> None:
        visits.expire(now=now)

    @classmethod
    async def catch_up(cls, feeds: Sequence[Self]) -> None:
        await super().catch_up(feeds)
        audiences = await for_chores(visits.audiences, {feed.caller.code for feed in feeds})
        for feed in feeds:
            await feed._count_watchers(audiences.get(feed.caller.code, 0))

    async def hear(self, broadcast: Broadcast) -> None:
        if broadcast["type"] == "state":
            await self._show(Bulletin._make(map(broadcast.get, Bulletin._fields)))
        elif broadcast["type"] == "watchers":
            await self._count_watchers(broadcast["count"])
        elif broadcast["type"] == "left":
            if broadcast["user_id"] == self.caller.user_id:
                await self.client.tell({"type": "left"})
        else:  # News of the player, whose name or points may be other than remembered.
            self.memory.doubt()

    async def show_result(self, result: Result, *, again: bool = False) -> None:
        await self._show(result.bulletin, again=again)
        state = result.table.state
        at = turns.computer_moves_at(state)
        if at and state.side_of(self.caller.user_id) is not None:
            self.client.set_alarm(max(at - result.now.play, 0) + 5, self._play_computers_turn)

    async def _show(self, bulletin: Bulletin, *, again: bool = False) -> None:
        if not self.takes(bulletin.version, again=again):
            return
        if bulletin.has_notices:
            self.client.has_shown(reverse("match", args=[self.caller.code]))
        if state := bulletin.addressed_to(self.caller.user_id):
            await self.client.tell(state)
        else:
            await self.client.dismiss(PrivateMatch())

    async def _count_watchers(self, count: int) -> None:
        self._watchers = count
        if count != self._watchers_told and self.version:  # The first frame is always the state.
            self._watchers_told = count
            await self.client.tell({"type": "watchers", "count": count})

    async def _play_computers_turn(self) -> None:
        result, choose = await for_players(
            lambda: (found := self.sync(clock.now()), computers_choice(found))
        )
        if choose is None:
            await self.show_result(result)
            return
        with suppress(Refusal):  # Another tab or a sweep was first, or will try again.
            what = await workers.quick(choose)
            await self.act(
                lambda now: play.move_for_computer(
                    code=self.caller.code, what=what, chosen_on=result.version, now=now
                ),
                answer=False,
            )

"""The match socket."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Self
from uuid import uuid4

from django.http import HttpRequest

from battleship import perspective, table
from battleship.actions import play, seats, visits
from battleship.actions.change import Result
from battleship.actions.sweeps import Aim
from battleship.bulletin import Bulletin, group_of
from battleship.computer.shooter import choose_shot
from battleship.models import Match
from battleship.refusals import PrivateMatch
from battleship.rules import turns
from battleship.rules.fleet import Kind, Ship
from battleship.rules.grid import Cell
from chat.consumers import ChatSocket
from sockets import background, clock, metrics, workers
from sockets.database import for_chores, for_departures, for_players
from sockets.frames import Frame
from sockets.publishing import Nudge
from sockets.refusal import NotFound, Refusal

KINDS = {kind.value: kind for kind in Kind}


class MatchSocket(ChatSocket):
    commands = (
        "sync",
        "place",
        "start",
        "fire",
        "chat",
        "withdraw",
        "claim",
        "rematch",
        "free_seat",
    )

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        self.code: str = self.scope["url_route"]["kwargs"]["code"]
        self.visitor = visits.Visitor(uuid4(), self.code, self.user_id)
        self.version = 0
        self.watchers = self.watchers_told = 0
        found = await for_players(table.read, self.code)
        if not perspective.may_watch(found, self.user_id):
            raise PrivateMatch
        self.room_id = found.room_id

    async def greet(self) -> None:
        await super().greet()
        await self.join(group_of(self.code))
        await self._act(lambda now: visits.arrive(visitor=self.visitor, now=now), answer=False)
        await self._count_watchers(self.watchers)
        await self.enter_room()

    async def part(self) -> None:
        await super().part()
        await for_departures(lambda: visits.depart(visitor=self.visitor, now=clock.now()))

    async def on_sync(self, frame: Frame) -> None:
        await self._act(lambda now: play.sync(code=self.code, now=now))

    async def on_place(self, frame: Frame) -> None:
        ships = [
            Ship(
                ship.choice("ship", KINDS),
                Cell.parse(ship.required("at", str)),
                ship.required("vertical", bool),
            )
            for ship in frame.objects("ships")
        ]
        await self._play(play.place, ships=ships)

    async def on_start(self, frame: Frame) -> None:
        await self._play(play.start)

    async def on_fire(self, frame: Frame) -> None:
        began, cell = time.monotonic(), Cell.parse(frame.required("cell", str))
        await self._play(play.fire, cell=cell, aimed_on=frame.optional("version", int))
        metrics.time_shot(time.monotonic() - began)

    async def on_withdraw(self, frame: Frame) -> None:
        await self._play(play.withdraw)

    async def on_claim(self, frame: Frame) -> None:
        await self._play(play.claim)

    async def on_free_seat(self, frame: Frame) -> None:
        await self._play(play.free_seat)

    async def on_rematch(self, frame: Frame) -> None:
        await self._play(seats.rematch)

    async def hear(self, nudge: Nudge) -> None:
        if nudge["type"] == "state":
            await self._show(Bulletin(nudge["version"], nudge["own"], nudge["public"]))
        elif nudge["type"] == "watchers":
            await self._count_watchers(nudge["count"])
        else:
            await super().hear(nudge)

    @classmethod
    async def beat(cls, sockets: Sequence[Self]) -> None:
        await super().beat(sockets)
        visitors = [socket.visitor for socket in sockets if socket in cls.all_open]
        versions, audiences = await for_chores(_take_stock, visitors)
        for socket in sockets:
            await socket._count_watchers(audiences.get(socket.code, 0))
            if socket.code not in versions:
                await socket.dismiss(NotFound())
            elif (version := versions[socket.code]) is None or version > socket.version:
                await background.logged(socket._catch_up_with_match())

    async def _catch_up_with_match(self) -> None:
        result = await for_chores(lambda: play.sync(code=self.code, now=clock.now()))
        await self._show_result(result)

    async def _play(self, action: Callable[..., Result], **arguments: object) -> None:
        await self._act(
            lambda now: action(code=self.code, user_id=self.user_id, now=now, **arguments)
        )

    async def _act(self, action: Callable[[clock.Moment], Result], *, answer: bool = True) -> None:
        """Run an action. If it changed nothing, an `answer` is the current state once more."""
        seen = self.version
        result = await for_players(lambda: action(clock.now()))
        await self._show_result(result, again=answer and result.table.version == seen)

    async def _show_result(self, result: Result, *, again: bool = False) -> None:
        await self._show(result.bulletin, again=again)
        battle = result.table.battle
        if (at := turns.computer_fires_at(battle)) and battle.side_of(self.user_id) is not None:
            self.set_alarm(max(at - result.now.play, 0) + 5, self._play_computers_turn)

    async def _show(self, bulletin: Bulletin, *, again: bool = False) -> None:
        if bulletin.version < self.version + (not again):
            return
        self.version = bulletin.version
        if state := bulletin.addressed_to(self.user_id):
            await self.tell(state)
        else:
            await self.dismiss(PrivateMatch())

    async def _count_watchers(self, count: int) -> None:
        self.watchers = count
        if count != self.watchers_told and self.version:  # The first frame is always the state.
            self.watchers_told = count
            await self.tell({"type": "watchers", "count": count})

    async def _play_computers_turn(self) -> None:
        result = await for_players(lambda: play.sync(code=self.code, now=clock.now()))
        if (aim := Aim.if_due(result)) is None:
            await self._show_result(result)
            return
        with suppress(Refusal):  # Another tab or a sweep was first, or will try again.
            cell = await workers.quick(choose_shot, aim.chart, aim.level, aim.seed)
            await self._act(
                lambda now: play.fire_for_computer(
                    code=self.code, cell=cell, aimed_on=aim.version, now=now
                ),
                answer=False,
            )


def _take_stock(
    visitors: Sequence[visits.Visitor],
) -> tuple[dict[str, int | None], Mapping[str, int]]:
    """Each match's version, or None if a deadline is due, and the sizes of their audiences."""
    now = clock.now()
    visits.renew(visitors=visitors, now=now)
    visits.expire(now=now)
    codes = {visitor.code for visitor in visitors}
    rows = Match.objects.filter(code__in=codes).values_list("code", "version", "due_ms")
    versions = {
        code: None if due_ms is not None and due_ms <= now.play else version
        for code, version, due_ms in rows
    }
    return versions, visits.audiences(codes)

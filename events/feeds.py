"""An event, as its sockets follow it. A process reads and encodes each change once for them all."""

import math
from collections.abc import Sequence
from typing import ClassVar, Self

from accounts.consumers import AccountClient
from accounts.refusals import HandedOver
from core import clock
from core.batching import Coalesced
from core.refusal import NotFound, Refusal
from core.waiting import for_chores, for_players
from events import access
from events.actions import running
from events.actions.change import read
from events.models import PLACE, Event
from events.perspective import Bulletin
from events.refusals import NoSuchEvent, Removed
from sockets.feeds import VisitingFeed
from sockets.publishing import Broadcast

SECONDS_BETWEEN_READS = 0.2
SWEEP_OVERDUE_SECONDS = 3


class Audience:
    """The feeds of one event in this process."""

    _of_event: ClassVar[dict[str, "Audience"]] = {}

    def __init__(self, code: str) -> None:
        self.code = code
        self.feeds: set[EventFeed] = set()
        self.bulletin: Bulletin | None = None
        self.reading = Coalesced(self._read_and_show, rest_seconds=SECONDS_BETWEEN_READS)

    @classmethod
    def of(cls, code: str) -> "Audience":
        if code not in cls._of_event:
            cls._of_event[code] = cls(code)
        return cls._of_event[code]

    def drop(self, feed: "EventFeed") -> None:
        self.feeds.discard(feed)
        if not self.feeds:
            self._of_event.pop(self.code, None)

    async def at_least(self, version: int) -> Bulletin:
        if self.bulletin is None or self.bulletin.event.version < version:
            return self._keep(await for_players(_bulletin_of, self.code))
        return self.bulletin

    def _keep(self, latest: Bulletin) -> Bulletin:
        if self.bulletin is None or self.bulletin.event.version < latest.event.version:
            self.bulletin = latest
        return self.bulletin

    async def _read_and_show(self) -> None:
        bulletin = self._keep(await for_chores(_bulletin_of, self.code))
        for feed in tuple(self.feeds):
            await feed.show(bulletin)


class EventFeed(VisitingFeed):
    """On another game's socket its frames are of the type `event`, and it never closes that."""

    is_urgent = True
    client: AccountClient

    def __init__(self, client: AccountClient, code: str, *, is_own_socket: bool) -> None:
        present = client.user_id if client.may_compete else None
        super().__init__(client, f"{PLACE}{code}", place=f"{PLACE}{code}", user_id=present)
        self._code, self._is_own_socket = code, is_own_socket
        self._audience: Audience | None = None
        self._version = self._announced = 0
        self._entrant_id: int | None = None

    @classmethod
    def beside_a_game(cls, client: AccountClient) -> Self | None:
        code = client.query.get("event", "")
        is_a_code = code.isascii() and code.isalnum() and len(code) <= 16
        return cls(client, code, is_own_socket=False) if is_a_code else None

    async def start(self) -> None:
        try:
            version = (await for_players(access.watched, self._code, self.client.viewer)).version
        except NotFound:
            if self._is_own_socket:
                raise
            return
        await super().start()
        self._audience = Audience.of(self._code)
        self._audience.feeds.add(self)
        await self.show(await self._audience.at_least(max(version, self._announced)))

    async def stop(self) -> None:
        if self._audience:
            self._audience.drop(self)
        await super().stop()

    async def hear(self, broadcast: Broadcast) -> None:
        self._announced = max(self._announced, broadcast["version"])
        if self._audience and self._announced > self._version:
            self._audience.reading.ask()

    async def show(self, bulletin: Bulletin, *, again: bool = False) -> None:
        user_id, version = self.client.user_id, bulletin.event.version
        if version < self._version or (version == self._version and not again):
            return
        entrant_id = bulletin.entrant_of(user_id)
        reason = None if entrant_id else self._why_no_longer(bulletin)
        if (bulletin.event.ended_at and not reason) or (reason and self._is_own_socket):
            self.client.has_shown(bulletin.event.get_absolute_url())
        if reason:
            await self._see_out(reason)
            return
        self._version, self._entrant_id = version, entrant_id
        frame_type = "state" if self._is_own_socket else "event"
        await self.client.tell(bulletin.addressed_to(user_id, clock.reckoned(), frame_type))

    async def send_again(self) -> None:
        if self._audience:
            await self.show(await self._audience.at_least(self._version), again=True)

    @classmethod
    async def catch_up(cls, feeds: Sequence[Self]) -> None:
        versions = await for_chores(_advanced, {feed._code for feed in feeds if feed._audience})
        for feed in feeds:
            if feed._audience and versions.get(feed._code, 0) > feed._version:
                feed._audience.reading.ask()

    def _why_no_longer(self, bulletin: Bulletin) -> Refusal | None:
        """For somebody who was let in to watch, and is not an entrant now."""
        if self.client.user_id in bulletin.in_charge:
            return None
        if self._entrant_id:
            return HandedOver() if bulletin.has(self._entrant_id) else Removed()
        is_shut_out = bulletin.names_pupils and self.client.user_id not in bulletin.insiders
        return NoSuchEvent() if is_shut_out and self._version else None

    async def _see_out(self, reason: Refusal) -> None:
        if self._audience:
            self._audience.drop(self)
            self._audience = None
        if self._is_own_socket:
            await self.client.dismiss(reason)


def _bulletin_of(code: str) -> Bulletin:
    return Bulletin(read(code))


def _advanced(codes: set[str]) -> dict[str, int]:
    """Their versions. While the sweeps are away, the servers keep events going."""
    now = clock.now()
    if (clock.seconds_since_sweep(now.wall) or math.inf) > SWEEP_OVERDUE_SECONDS:
        for code in codes:
            running.advance(code=code, now=now)
    return dict(Event.objects.filter(code__in=codes).values_list("code", "version"))

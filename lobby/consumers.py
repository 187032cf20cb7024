"""The lobby's client, with the live lists and the public chat."""

from collections.abc import Sequence
from typing import Self

from django.http import HttpRequest
from django.utils import timezone

from accounts.access import READERS, Who, check_not_kept_in
from accounts.models import User
from chat.actions import public_room_id
from chat.commands import Chat, Phrase
from chat.consumers import ChatClient
from core.batching import Coalesced
from core.database import for_chores, for_players
from lobby import showcase
from matches.bulletin import LISTINGS_GROUP
from sockets.commands import CommandTable, SendAgain
from sockets.feeds import Feed
from sockets.frames import encode
from sockets.groups import groups
from sockets.publishing import Broadcast

SECONDS_BETWEEN_RENDERS = 0.5


class ListsPublisher:
    """Tells all of this process's lobby sockets: one render a language, and one for a burst."""

    def __init__(self) -> None:
        self._audience: set[LobbyClient] = set()
        self._frames: dict[str, str] = {}
        self._publishing = Coalesced(self._publish, rest_seconds=SECONDS_BETWEEN_RENDERS)

    async def add(self, client: "LobbyClient") -> None:
        self._audience.add(client)
        if len(self._audience) == 1:
            self._frames = {}
            await groups.join(LISTINGS_GROUP, self)
        if frame := self._frames.get(client.language):
            await client.show(frame)
        else:
            self.refresh()

    def remove(self, client: "LobbyClient") -> None:
        if client in self._audience:
            self._audience.remove(client)
            if not self._audience:
                groups.leave(LISTINGS_GROUP, self)

    async def hear(self, broadcast: Broadcast) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._publishing.ask()

    async def _publish(self) -> None:
        if not (languages := {client.language for client in self._audience}):
            return
        rendered = await for_chores(showcase.sections, languages, timezone.now())
        self._frames = {
            language: encode({"type": "lobby", "sections": sections})
            for language, sections in rendered.items()
        }
        for client in tuple(self._audience):
            if frame := self._frames.get(client.language):
                await client.show(frame)


publisher = ListsPublisher()


class ListsFeed(Feed):
    client: "LobbyClient"

    async def start(self) -> None:
        await publisher.add(self.client)

    async def stop(self) -> None:
        publisher.remove(self.client)

    @classmethod
    async def catch_up(cls, feeds: Sequence[Self]) -> None:
        publisher.refresh()


class LobbyClient(ChatClient):
    audience = READERS
    commands = CommandTable(SendAgain, Chat, Phrase)

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        if self.viewer.who is Who.PUPIL:
            await for_players(lambda: check_not_kept_in(User.objects.get(pk=self.player_id)))
        self.frame = ""
        self.room_id = await for_players(public_room_id)

    async def greet(self) -> None:
        await super().greet()
        await self.follow(ListsFeed(self))
        await self.enter_room()

    async def on_sync(self, command: SendAgain) -> None:
        if self.frame:
            await self.tell(self.frame)

    async def show(self, frame: str) -> None:
        is_new, self.frame = frame != self.frame, frame
        if is_new:
            await self.tell(frame)

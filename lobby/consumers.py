"""The lobby socket: the live lists, and the public chat."""

import asyncio
from collections.abc import Sequence
from typing import Self

from django.http import HttpRequest
from django.utils import timezone

from battleship.bulletin import LISTINGS_GROUP
from chat.actions import public_room_id
from chat.consumers import ChatSocket
from lobby import showcase
from sockets import background
from sockets.database import for_chores, for_players
from sockets.frames import Frame, encode
from sockets.groups import groups
from sockets.publishing import Nudge

SECONDS_BETWEEN_RENDERS = 0.5


class Crier:
    """Tells all of this process's lobby sockets: one render a language, and one for a burst."""

    def __init__(self) -> None:
        self._audience: set[LobbySocket] = set()
        self._frames: dict[str, str] = {}
        self._stale = False
        self._crying = False

    async def add(self, socket: "LobbySocket") -> None:
        self._audience.add(socket)
        if len(self._audience) == 1:
            self._frames = {}
            await groups.join(LISTINGS_GROUP, self)
        if frame := self._frames.get(socket.language):
            await socket.show(frame)
        else:
            self.refresh()

    def remove(self, socket: "LobbySocket") -> None:
        if socket in self._audience:
            self._audience.remove(socket)
            if not self._audience:
                groups.leave(LISTINGS_GROUP, self)

    async def hear(self, nudge: Nudge) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if not self._crying:
            self._crying = True
            background.spawn(self._cry())

    async def _cry(self) -> None:
        try:
            while self._stale and self._audience:
                self._stale = False
                languages = {socket.language for socket in self._audience}
                rendered = await for_chores(showcase.sections, languages, timezone.now())
                self._frames = {
                    language: encode({"type": "lobby", "sections": sections})
                    for language, sections in rendered.items()
                }
                for socket in tuple(self._audience):
                    if frame := self._frames.get(socket.language):
                        await socket.show(frame)
                await asyncio.sleep(SECONDS_BETWEEN_RENDERS)
        finally:
            self._crying = False


crier = Crier()


class LobbySocket(ChatSocket):
    commands = ("sync", "chat")

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        self.frame = ""
        self.room_id = await for_players(public_room_id)

    async def greet(self) -> None:
        await super().greet()
        await crier.add(self)
        await self.enter_room()

    async def part(self) -> None:
        crier.remove(self)
        await super().part()

    async def on_sync(self, frame: Frame) -> None:
        if self.frame:
            await self.tell(self.frame)

    async def show(self, frame: str) -> None:
        is_new, self.frame = frame != self.frame, frame
        if is_new:
            await self.tell(frame)

    @classmethod
    async def beat(cls, sockets: Sequence[Self]) -> None:
        crier.refresh()
        await super().beat(sockets)

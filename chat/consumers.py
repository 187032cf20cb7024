"""A socket with a chat room."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Self, cast

from django.utils import timezone

from accounts.consumers import AccountSocket
from chat import actions, perspective
from chat.models import Room
from chat.perspective import Line
from sockets import background
from sockets.database import for_chores, for_players
from sockets.frames import Frame
from sockets.publishing import Nudge

ON_PAGE = 200
"""How many lines a page keeps, and so how many a socket must be able to take back."""


class ChatSocket(AccountSocket):
    room_id: int

    def __init__(self) -> None:
        super().__init__()
        self._room_version = 0
        self._shown: deque[int] = deque(maxlen=ON_PAGE)

    async def enter_room(self) -> None:
        if self.login:
            await self.join(Room.group_of(self.room_id))
            await self._catch_up_with_room()

    async def on_chat(self, frame: Frame) -> None:
        text = frame.required("text", str)
        version, line = await for_players(
            actions.say, room_id=self.room_id, user_id=self.player_id, text=text, at=timezone.now()
        )
        await self._show_line(line)
        self._note(version)

    async def hear(self, nudge: Nudge) -> None:
        match nudge["type"]:
            case "said":
                readers = nudge["readers"]
                is_reader = readers is None or self.user_id in readers
                if is_reader and self.user_id not in nudge["deaf"]:
                    await self._show_line(nudge["line"])
                self._note(nudge["version"])
            case "removed":
                await self._take_back(nudge["ids"])
                self._note(nudge["version"])
            case "blocks" if nudge["user"] == self.user_id:
                background.spawn(self._catch_up_with_room())
            case _:
                await super().hear(nudge)

    @classmethod
    async def beat(cls, sockets: Sequence[Self]) -> None:
        await super().beat(sockets)
        readers = [socket for socket in sockets if socket.login]
        versions = await for_chores(perspective.versions, {socket.room_id for socket in readers})
        for socket in readers:
            if versions.get(socket.room_id, 0) > socket._room_version:
                await socket._catch_up_with_room()

    def _note(self, version: int) -> None:
        """After a gap the count stays behind, and the next heartbeat fetches what is missing."""
        if version == self._room_version + 1:
            self._room_version = version

    async def _catch_up_with_room(self) -> None:
        if shown := list(self._shown):
            kept = await for_players(perspective.still_shown, shown, self.player_id)
            await self._take_back(set(shown) - kept)
        version, lines = await for_players(perspective.recent, self.room_id, self.player_id)
        for line in lines.values():
            await self._show_line(line)
        self._room_version = max(self._room_version, version)

    async def _show_line(self, line: Line) -> None:
        if (message_id := cast(int, line["id"])) not in self._shown:
            self._shown.append(message_id)
            await self.tell(line)

    async def _take_back(self, ids: Iterable[int]) -> None:
        for message_id in sorted(ids):
            if message_id in self._shown:
                self._shown.remove(message_id)
                await self.tell({"type": "chat_removed", "id": message_id})

"""A socket with a chat room."""

from accounts.consumers import AccountSocket
from accounts.refusals import SignInFirst
from chat.feeds import RoomFeed
from chat.phrases import PHRASES
from sockets.commands import Sender
from sockets.frames import Frame

CHAT_COMMANDS = {"chat": Sender.PLAYER, "phrase": Sender.PLAYER}


class ChatSocket(AccountSocket):
    room_id: int
    _room: RoomFeed | None = None

    async def enter_room(self) -> None:
        if self.login:
            self._room = RoomFeed(self, self.room_id, self.login.user_id)
            await self.follow(self._room)

    async def on_chat(self, frame: Frame) -> None:
        await self._say(frame, text=frame.required("text", str))

    async def on_phrase(self, frame: Frame) -> None:
        await self._say(frame, phrase=frame.choice("phrase", {name: name for name in PHRASES}))

    async def _say(self, frame: Frame, text: str = "", phrase: str = "") -> None:
        key = frame.optional("key", int)
        if self._room is None:
            raise SignInFirst
        await self._room.say(text, key, phrase)

"""The event socket. An entrant who has it open is present."""

from django.http import HttpRequest

from accounts.access import WATCHERS
from accounts.consumers import AccountSocket
from events import access
from events.feeds import EventFeed
from sockets.commands import Sender
from sockets.database import for_players
from sockets.frames import Frame


class EventSocket(AccountSocket):
    audience = WATCHERS
    commands = {"sync": Sender.WATCHER}

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        code = self.scope["url_route"]["kwargs"]["code"]
        await for_players(access.watched, code, self.viewer)
        self._event = EventFeed(self, code, is_own_socket=True)

    async def greet(self) -> None:
        await super().greet()
        await self.follow(self._event)

    async def on_sync(self, frame: Frame) -> None:
        await self._event.send_again()

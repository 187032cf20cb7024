"""The event socket. An entrant who has it open is present."""

from django.http import HttpRequest

from accounts.consumers import AccountSocket
from events.feeds import EventFeed, check_may_watch
from sockets.database import for_players
from sockets.frames import Frame


class EventSocket(AccountSocket):
    commands = ("sync",)

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        code = self.scope["url_route"]["kwargs"]["code"]
        await for_players(check_may_watch, code, self.user_id)
        self._event = EventFeed(self, code, is_own_socket=True)

    async def greet(self) -> None:
        await super().greet()
        await self.follow(self._event)

    async def on_sync(self, frame: Frame) -> None:
        await self._event.send_again()

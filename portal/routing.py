"""The sockets' addresses."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

import portal.urls  # noqa: F401 - It registers the `code` converter.
from accounts.access import ANYBODY, check_declared
from accounts.consumers import AccountSocket, PageSocket
from battleship.consumers import MatchSocket
from events.consumers import EventSocket
from events.feeds import EventFeed
from lobby.consumers import LobbySocket, OwnSocket
from lobby.feeds import OwnFeed
from sockets.consumer import Socket
from sockets.refusal import NotFound
from trencadis.consumers import GameSocket

AccountSocket.on_offer["me"] = OwnFeed.unless_visitor
AccountSocket.on_offer["event"] = EventFeed.beside_a_game


class HealthSocket(Socket):
    audience = ANYBODY


class NoSuchSocket(Socket):
    audience = ANYBODY

    async def admit(self, request: object) -> None:
        raise NotFound


def served_by(socket: type[Socket]) -> Any:
    check_declared([(socket.__name__, socket)])
    return socket.as_asgi()


_routes: list[Any] = [
    path("ws/matches/<code:code>/", served_by(MatchSocket)),
    path("ws/trencadis/<code:code>/", served_by(GameSocket)),
    path("ws/events/<code:code>/", served_by(EventSocket)),
    path("ws/lobby/", served_by(LobbySocket)),
    path("ws/me/", served_by(OwnSocket)),
    path("ws/page/", served_by(PageSocket)),
    path("ws/healthz/", served_by(HealthSocket)),
    re_path("", served_by(NoSuchSocket)),
]
sockets = URLRouter(_routes)

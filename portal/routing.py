"""The sockets' addresses."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

import portal.urls  # noqa: F401 - It registers the `code` converter.
from accounts.access import ANYBODY, check_declared
from accounts.consumers import AccountClient, PageClient
from agenda.consumers import OwnClient
from agenda.feeds import OwnFeed
from core import games
from core.refusal import NotFound
from events.consumers import EventClient
from events.feeds import EventFeed
from lobby.consumers import LobbyClient
from matches.consumers import MatchClient
from sockets.client import Client
from sockets.consumer import WebSocket

AccountClient.on_offer["me"] = OwnFeed.unless_visitor
AccountClient.on_offer["event"] = EventFeed.beside_a_game


class HealthClient(Client):
    audience = ANYBODY


class NoSuchClient(Client):
    audience = ANYBODY

    async def admit(self, request: object) -> None:
        raise NotFound


def served_by(client: type[Client]) -> Any:
    check_declared([(client.__name__, client)])
    return WebSocket.as_asgi(serves=client)


_routes: list[Any] = [
    path("ws/matches/<code:code>/", served_by(MatchClient)),
    *(path(address, served_by(client)) for address, client in games.merged("sockets").items()),
    path("ws/events/<code:code>/", served_by(EventClient)),
    path("ws/lobby/", served_by(LobbyClient)),
    path("ws/me/", served_by(OwnClient)),
    path("ws/page/", served_by(PageClient)),
    path("ws/healthz/", served_by(HealthClient)),
    re_path("", served_by(NoSuchClient)),
]
sockets = URLRouter(_routes)

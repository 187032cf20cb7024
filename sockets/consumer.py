"""The base of every socket: admit, greet, read commands, answer refusals, and clean up."""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from copy import copy
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils import translation

from sockets import background, clock, handshake, metrics, presence, turnstile
from sockets.commands import Sender
from sockets.database import OUTAGE, for_chores
from sockets.feeds import Feed, VisitingFeed
from sockets.frames import Frame, UnknownType, encode
from sockets.limits import CommandBudget, TooFast
from sockets.refusal import Refusal, TryAgain, gettext_noop

logger = logging.getLogger(__name__)

MAX_OVERRUN = 1_000
"""A client is cut off when its refused commands outnumber its allowed ones by this many."""


_OF_EVERY_SOCKET = {"ping": Sender.WATCHER, "looking": Sender.WATCHER}


class ServerFault(Refusal):
    code = "server_error"
    message = gettext_noop("Something went wrong on the server. It has been logged.")
    status = 500


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OUTAGE):
        return TryAgain()
    logger.error("A command failed", exc_info=error)
    return ServerFault()


class Socket(AsyncWebsocketConsumer):
    """It follows feeds. A frame of a type in `commands` calls `on_<type>`, or else `obey`."""

    commands: ClassVar[Mapping[str, Sender]] = {}
    comes_in_batches: ClassVar[bool] = False
    """All that letting it in needs is read and written for many sockets at once."""

    all_open: ClassVar[dict["Socket", None]] = {}
    """In the order of opening, so that the heartbeat comes round to each at a steady pace."""

    server_is_stopping: ClassVar[bool] = False
    """Then sockets are not tidied: their players did not leave, and are let down instead."""

    def __init__(self) -> None:
        super().__init__()
        self.language = ""
        self.device = ""
        """What the page calls itself, where a game is played from one at a time."""
        self.feeds: list[Feed] = []
        self._budget = CommandBudget()
        self._overrun = 0
        self._alarm: asyncio.TimerHandle | None = None
        self._accepted = False
        self._closing = False

    @property
    def is_closing(self) -> bool:
        return self._closing

    async def admit(self, request: HttpRequest) -> None:
        """Raise a `Refusal` to turn the handshake down."""

    async def greet(self) -> None:
        """Follow the socket's own feeds."""

    def extra_feeds(self) -> list[Feed]:
        """Those that come after the greeting, whose first frame must be the socket's own."""
        return []

    def check_allowed(self, command: str) -> None:
        """Raise a `Refusal` if this caller may not give it."""

    async def obey(self, frame: Frame) -> None:
        raise NotImplementedError

    async def part(self) -> None:
        """Tidy up. A killed server never gets here, so what this undoes must also expire."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop queues every message behind its one database thread, and skips
        # `disconnect` after an exception.
        self.scope, self.base_send = scope, send
        await receive()
        try:
            if await self._open():
                while (event := await receive())["type"] == "websocket.receive":
                    if not self._closing:
                        await self._obey(event.get("text"))
        finally:
            self.wind_up()

    def wind_up(self) -> None:
        self._closing = True
        self.all_open.pop(self, None)
        self.set_alarm(None)
        for feed in self.feeds:
            feed.stop_listening()
        # In a task of its own, as Daphne cancels this one if it lingers.
        if self._accepted and not self.server_is_stopping:
            background.spawn(self._tidy_up())
        elif not self._accepted:
            self._break_cycles()

    async def _tidy_up(self) -> None:
        await background.logged(self.part())
        for feed in self.feeds:
            await background.logged(feed.stop())
        self._break_cycles()

    def _break_cycles(self) -> None:
        """A feed may still be at work, so it is left a copy of this socket that has no feeds."""
        named = {name: each for name, each in vars(self).items() if isinstance(each, Feed)}
        closed = copy(self)
        vars(closed).update(dict.fromkeys(named), feeds=[])
        for feed in (*self.feeds, *named.values()):
            feed.socket = closed

    async def _open(self) -> bool:
        request = handshake.request_of(self.scope)
        self.language = translation.get_language_from_request(request)
        self.device = re.sub(r"\W", "", request.GET.get("device", ""), flags=re.ASCII)[:32]
        if not (handshake.comes_from_portal(request) or handshake.bearer_of(request)):
            await self.close()
            return False
        return await self.let_in(request)

    async def let_in(self, request: HttpRequest) -> bool:
        try:
            async with turnstile.passage(in_batches=self.comes_in_batches):
                await self.admit(request)
                await self.accept()
                self._accepted = True
                await self.greet()
                for feed in self.extra_feeds():
                    await self.follow(feed)
        except Exception as error:
            await self.dismiss(as_refusal(error))
            return False
        self.all_open[self] = None
        return True

    async def _obey(self, text: str | None) -> None:
        command, ack = None, None
        try:
            self._budget.spend(time.monotonic())
            self._overrun = max(self._overrun - 1, 0)
            frame = Frame.parse(text)
            wanted, ack = frame.required("type", str), frame.fields.get("ack")
            command = self.known(wanted)
            await self.carry_out(command, frame)
            if type(ack) is int:
                await self.tell({"type": "ack", "ack": ack})
        except TooFast as refusal:
            self._overrun += 1
            await (self.dismiss if self._overrun > MAX_OVERRUN else self.refuse)(refusal)
            await asyncio.sleep(0)  # A flood's frames are all waiting; let other sockets run.
        except Exception as error:
            await self.refuse(as_refusal(error), command, ack if type(ack) is int else None)

    def known(self, command: str) -> str:
        self.sender_of(command)
        return command

    def sender_of(self, command: str) -> Sender:
        if sender := self.commands.get(command) or _OF_EVERY_SOCKET.get(command):
            return sender
        raise UnknownType(known=", ".join(self.commands))

    async def carry_out(self, command: str, frame: Frame) -> None:
        self.check_allowed(command)
        await getattr(self, f"on_{command}", self.obey)(frame)

    async def on_ping(self, frame: Frame) -> None:
        await self.tell(
            {"type": "pong", "stalled": True} if clock.is_stalled() else {"type": "pong"}
        )

    async def on_looking(self, frame: Frame) -> None:
        is_looking = frame.required("looking", bool)
        visits = [feed.visitor.id for feed in self.feeds if isinstance(feed, VisitingFeed)]
        await for_chores(presence.hide, visits, hidden=not is_looking)

    async def follow(self, feed: Feed) -> None:
        self.feeds.append(feed)
        await feed.listen_to(*feed.first_groups)
        await feed.start()

    async def tell(self, message: dict[str, object] | str) -> None:
        """Send a message, or one that is already encoded."""
        if self._accepted and not self._closing:
            # Daphne tells a consumer that its client has left only a moment after it has.
            with suppress(Disconnected):
                await self.send(message if isinstance(message, str) else encode(message))

    async def refuse(
        self, refusal: Refusal, command: str | None = None, ack: int | None = None
    ) -> None:
        metrics.count_refusal(refusal.code)
        with translation.override(self.language):
            words = refusal.words(translation.gettext)
        error = {"type": "error", "code": refusal.code, "message": words, "command": command}
        await self.tell(encode(error if ack is None else {**error, "ack": ack}))

    async def dismiss(self, reason: Refusal) -> None:
        """Say why, then close."""
        if self._closing:
            return
        await self.refuse(reason)
        self._closing = True
        self.all_open.pop(self, None)
        await self.close(4000 + reason.status)

    def set_alarm(
        self, in_ms: int | None, work: Callable[[], Coroutine[None, None, object]] | None = None
    ) -> None:
        """Do `work` after a while, in place of whatever was planned before."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if in_ms is not None and work and not self._closing:
            self._alarm = asyncio.get_running_loop().call_later(
                in_ms / 1000, lambda: background.spawn(work())
            )

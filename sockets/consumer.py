"""A WebSocket: it reads its client's frames, and answers each refusal with one."""

import asyncio
import time
from contextlib import ExitStack, suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from core import metrics
from core.limits import CommandBudget, TooFast
from core.refusal import Refusal
from sockets import handshake
from sockets.client import Client, as_refusal
from sockets.frames import encode, fields_of

MAX_OVERRUN = 1_000
"""A client is cut off when its refused commands outnumber its allowed ones by this many."""


class WebSocket(AsyncWebsocketConsumer):
    def __init__(self, serves: type[Client]) -> None:
        super().__init__()
        self._serves = serves
        self._budget = CommandBudget()
        self._overrun = 0
        self._is_open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop queues every message behind its one database thread, and skips
        # `disconnect` after an exception.
        self.scope, self.base_send = scope, send
        await receive()
        if (client := await self._let_in()) is None:
            return
        try:
            while (event := await receive())["type"] == "websocket.receive":
                if not client.is_closing:
                    await self._obey(client, event.get("text"))
        finally:
            client.wind_up()

    async def _let_in(self) -> Client | None:
        request, route = handshake.request_of(self.scope), self.scope["url_route"]
        if not (handshake.comes_from_portal(request) or handshake.bearer_of(request)):
            await self.close()
            return None
        client = self._serves(self, request, route["kwargs"].get("code", ""))
        self._language = client.language
        with ExitStack() as unless_in:
            unless_in.callback(client.wind_up)
            if not await client.let_in(request):
                return None
            unless_in.pop_all()
        return client

    async def _obey(self, client: Client, text: str | None) -> None:
        name, ack = None, None
        try:
            self._budget.spend(time.monotonic())
            self._overrun = max(self._overrun - 1, 0)
            fields = fields_of(text)
            ack = fields["ack"] if type(fields.get("ack")) is int else None
            kind = client.commands.kind_of(fields)
            name = kind.name
            await client.carry_out(client.command_in(kind, fields))
            if ack is not None:
                await client.tell({"type": "ack", "ack": ack})
        except TooFast as refusal:
            self._overrun += 1
            await (client.dismiss if self._overrun > MAX_OVERRUN else self._refuse)(refusal)
            await asyncio.sleep(0)  # A flood's frames are all waiting; let other sockets run.
        except Exception as error:
            await self._refuse(as_refusal(error), name, ack)

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        await super().accept()
        self._is_open = True

    async def deliver(self, frame: str) -> None:
        # Daphne tells a consumer that its client has left only a moment after it has.
        with suppress(Disconnected):
            await self.send(frame)

    async def hang_up(self, reason: Refusal) -> None:
        await self._refuse(reason)
        self._is_open = False
        await self.close(4000 + reason.status)

    async def _refuse(
        self, refusal: Refusal, command: str | None = None, ack: int | None = None
    ) -> None:
        metrics.count_refusal(refusal.code)
        with translation.override(self._language):
            words = refusal.words(translation.gettext)
        error = {"type": "error", "code": refusal.code, "message": words, "command": command}
        if self._is_open:
            await self.deliver(encode(error if ack is None else {**error, "ack": ack}))

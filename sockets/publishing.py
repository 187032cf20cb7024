"""Sending a broadcast to a group of sockets, from any thread of any process.

One may be lost: the database is the truth, and the heartbeat sends what a socket has missed.
So publishing never raises and never waits. It hands the message to one long-lived event loop,
because `async_to_sync` would open a loop and a connection for each send, and because the
in-memory layer is not thread-safe. A server's own sockets hear it at once, ahead of the layer.
"""

import asyncio
import atexit
import logging
import threading
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from sockets.layer import PipeliningLayer

logger = logging.getLogger(__name__)

Broadcast = dict[str, Any]
"""Plain values under string keys: an integer key would crash the layer's reader."""

MAX_BACKLOG = 10_000
ECHO = "echo"
"""What a server sends itself, to know that the layer works."""


class _Outbox:
    def __init__(
        self, loop: asyncio.AbstractEventLoop, nearby: Callable[[Broadcast], None] | None = None
    ) -> None:
        self.loop = loop
        self.nearby = nearby
        self.name = uuid.uuid4().hex
        self.waiting: asyncio.Queue[Broadcast] = asyncio.Queue(MAX_BACKLOG)
        self.sending = asyncio.run_coroutine_threadsafe(self._send_in_order(), loop)
        self._posted: deque[Broadcast] = deque()
        self._is_called = False

    def post(self, broadcast: Broadcast) -> None:
        """From any thread. The loop is woken once for all that are posted before it comes."""
        self._posted.append(broadcast)
        if not self._is_called:
            self._is_called = True
            self.loop.call_soon_threadsafe(self._collect)

    def _collect(self) -> None:
        self._is_called = False
        while self._posted:
            self.add(self._posted.popleft())

    def add(self, broadcast: Broadcast) -> None:
        if self.nearby:
            self.nearby(broadcast)
            if not settings.REDIS_URL and broadcast["type"] != ECHO:
                return  # There is no other server to hear it.
        with suppress(asyncio.QueueFull):
            self.waiting.put_nowait({**broadcast, "sender": self.name})

    async def _send_in_order(self) -> None:
        while True:
            batch = [await self.waiting.get()]
            batch += [self.waiting.get_nowait() for _ in range(self.waiting.qsize())]
            try:
                await _hand_to_layer(batch, heard_here=self.nearby is not None)
            except Exception as error:
                logger.warning("%d broadcasts were lost: %s", len(batch), error)
            for _ in batch:
                self.waiting.task_done()

    def drain(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self.waiting.join(), self.loop).result(timeout=2)


async def _hand_to_layer(broadcasts: list[Broadcast], *, heard_here: bool) -> None:
    layer: Any = get_channel_layer()
    if isinstance(layer, PipeliningLayer):
        for is_echo, alike in groupby(broadcasts, lambda broadcast: broadcast["type"] == ECHO):
            messages = ((broadcast["group"], broadcast) for broadcast in alike)
            await layer.group_send_all(messages, also_here=is_echo or not heard_here)
    else:
        for broadcast in broadcasts:
            await layer.group_send(broadcast["group"], broadcast)


_outbox: _Outbox | None = None
_opening = threading.Lock()


def publish(group: str, kind: str, **contents: object) -> None:
    """Broadcast `group` when the current transaction commits, or now if there is none."""
    transaction.on_commit(partial(send, group, kind, **contents))


def send(group: str, kind: str, **contents: object) -> None:
    outbox = _outbox or _open_in_own_thread()
    with suppress(RuntimeError):  # The loop has closed: the process is stopping.
        outbox.post({"type": kind, "group": group, **contents})


def is_own(broadcast: Broadcast) -> bool:
    """Whether a broadcast that came through the layer was sent by this process."""
    return _outbox is not None and broadcast["sender"] == _outbox.name


def use_running_loop(nearby: Callable[[Broadcast], None]) -> None:
    """A server publishes on the loop that its sockets live on."""
    global _outbox
    _outbox = _Outbox(asyncio.get_running_loop(), nearby)


def _open_in_own_thread() -> _Outbox:
    """A worker or a management command has no loop, so it is given one."""
    global _outbox
    with _opening:
        if _outbox is None:
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="publishing", daemon=True).start()
            _outbox = _Outbox(loop)
            atexit.register(_outbox.drain)
        return _outbox

"""Long polling: requests that hold the very client that a page's socket would.

The first request that needs one opens it, and it stays for a while after the last. So a program
that keeps asking is present, and is dismissed, exactly as a page is. Waiting takes no thread.
"""

import asyncio
import json
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.consumers import AccountClient
from api.actions import receipts
from api.callers import caller_of
from api.refusals import TooManyWaiting
from core import background
from core.refusal import Refusal
from sockets.commands import GameCommand, Ping
from sockets.games import PlayingClient

MOST_WAITING = 16
"""For one token, or for the visitors at one address. It is also the most polls that they keep."""

_of_caller: defaultdict[str, dict[tuple[type, str], "Poll"]] = defaultdict(dict)
"""The least recently used first."""


class Poll:
    def __init__(self, kind: type[AccountClient], request: HttpRequest, code: str) -> None:
        caller = caller_of(request)
        self.client = kind(self, request, code)
        self.client.vouch(caller.login, counted_as=("poll", caller.key))
        self.heard: dict[str, str] = {}
        """The latest frame of each type."""
        self.requests = 0
        self.opening = background.spawn(self.client.let_in(request))
        self.lingering: asyncio.Task[None] | None = None
        self._key = caller.key
        self._is_later: Callable[[int], bool] = lambda version: False
        self._reason: Refusal | None = None
        self._is_closed = False
        self._news = asyncio.Event()

    async def accept(self) -> None:
        """There is no handshake to answer."""

    async def deliver(self, frame: str) -> None:
        fields = json.loads(frame)
        self.heard[fields["type"]] = frame
        if fields["type"] == "state":
            self._is_later = partial(int.__gt__, fields["version"])
        elif fields["type"] == "me":
            self._is_later = partial(int.__ne__, version_of(frame))
        self._wake()

    async def hang_up(self, reason: Refusal) -> None:
        self._reason = reason
        self.close()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            if self.lingering:
                self.lingering.cancel()
            self.client.wind_up()
            del _of_caller[self._key][type(self.client), self.client.code]
            if not _of_caller[self._key]:
                del _of_caller[self._key]
            self._wake()

    def check_open(self) -> None:
        if self._reason:
            raise self._reason

    async def wait(self, *, after: int) -> bool:
        """True if a later state came meanwhile, and so is fresh. One from before is not."""
        if self._is_later(after):
            return False
        with suppress(TimeoutError):
            async with asyncio.timeout(settings.POLL_WAIT_SECONDS):
                while not self._is_later(after):
                    await self._news.wait()
                    self.check_open()
                return True
        return False

    async def state(self, *, after: int | None = None) -> str:
        """A game's, once it is later than `after` or the wait is up."""
        is_fresh = after is not None and await self.wait(after=after)
        return self.heard["state"] if is_fresh else await self.give({"type": "sync"})

    async def give(self, fields: dict[str, Any], claim: receipts.Claim | None = None) -> str:
        """A game's state after any frame of its socket's."""
        client = self.client
        assert isinstance(client, PlayingClient)
        own_key = {"key": zlib.crc32(claim.key_digest.encode())} if claim else {}  # For chat.
        command = client.command_in(client.commands.kind_of(fields), own_key | fields)
        if isinstance(command, GameCommand):
            once: Callable[..., Any] = partial(receipts.once, claim, answer_to=client.answer_to)
            return client.answer_to(await client.game.obey(command, within=once if claim else None))
        if not isinstance(command, Ping):  # It would bind a puzzle to a page's pace of pings.
            await client.carry_out(command)
        return await self.state()

    async def linger(self) -> None:
        await asyncio.shield(self.opening)
        await asyncio.sleep(settings.POLL_LINGER_SECONDS)
        self.close()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()


@asynccontextmanager
async def held(
    kind: type[AccountClient], request: HttpRequest, code: str = ""
) -> AsyncIterator[Poll]:
    poll = _poll_for(kind, request, code)
    poll.client.language = translation.get_language() or ""
    poll.requests += 1
    if poll.lingering:
        poll.lingering.cancel()
    try:
        await asyncio.shield(poll.opening)
        poll.check_open()
        yield poll
        poll.client.note_seen()
    finally:
        poll.requests -= 1
        if not poll.requests and not poll.client.is_closing:
            poll.lingering = background.spawn(poll.linger())


def _poll_for(kind: type[AccountClient], request: HttpRequest, code: str) -> Poll:
    polls = _of_caller[caller_of(request).key]
    if settings.RATE_LIMITS and sum(each.requests for each in polls.values()) >= MOST_WAITING:
        raise TooManyWaiting(limit=MOST_WAITING)
    poll = polls.pop((kind, code)) if (kind, code) in polls else Poll(kind, request, code)
    polls[kind, code] = poll
    idle = [each for each in polls.values() if not each.requests and each.opening.done()]
    if len(polls) > MOST_WAITING and idle:
        idle[0].close()
    return poll


def version_of(frame: str) -> int:
    """For a frame that has none. It is another, but no higher, after each change."""
    return zlib.crc32(frame.encode())

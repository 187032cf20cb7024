"""Lines: the portal's own sockets, with requests in place of a connection.

A line is opened by the first request that needs it, and stays for a while after the last. So a
program that keeps asking is present, is let down and made up to, and is dismissed exactly as a
page is. A request that waits on one is only a coroutine.
"""

import asyncio
import json
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, ClassVar, Self

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.consumers import AccountSocket
from accounts.sessions import Login
from api.actions import receipts
from api.callers import caller_of
from api.refusals import TooManyWaiting
from battleship.actions import change as match
from battleship.consumers import MatchSocket
from events.consumers import EventSocket
from lobby.consumers import OwnSocket
from sockets import background
from sockets.frames import Frame, encode
from sockets.games import GameFeed
from sockets.refusal import Refusal
from trencadis.actions import change as puzzle
from trencadis.consumers import GameSocket
from trencadis.feeds import PuzzleFeed

WAIT_SECONDS = 25
LINGER_SECONDS = 12
MOST_WAITING = 16
"""For one token, or for the visitors at one address. It is also the most lines that they keep."""


class Line(AccountSocket):
    _of_caller: ClassVar[defaultdict[str, dict[tuple[type, str], Any]]] = defaultdict(dict)
    """The least recently used first."""

    def __init__(self, request: HttpRequest, code: str) -> None:
        super().__init__()
        self.scope: Any = {"url_route": {"kwargs": {"code": code}}}
        self.heard: dict[str, str] = {}
        """The latest frame of each type."""
        self.version: int | None = None
        self._owner, self._name = caller_of(request), (type(self), code)
        self._requests = 0
        self._reason: Refusal | None = None
        self._news = asyncio.Event()
        self._opening = background.spawn(self.let_in(request))
        self._lingering: asyncio.Task[None] | None = None

    @classmethod
    @asynccontextmanager
    async def held(cls, request: HttpRequest, code: str = "") -> AsyncIterator[Self]:
        line = cls._for(request, code)
        line.language = translation.get_language() or ""
        line._requests += 1
        if line._lingering:
            line._lingering.cancel()
        try:
            await asyncio.shield(line._opening)
            line._check_open()
            yield line
        finally:
            line._requests -= 1
            if not line._requests and not line.is_closing:
                line._lingering = background.spawn(line._linger())

    @classmethod
    def _for(cls, request: HttpRequest, code: str) -> Self:
        lines = cls._of_caller[caller_of(request).key]
        if settings.RATE_LIMITS and sum(each._requests for each in lines.values()) >= MOST_WAITING:
            raise TooManyWaiting(limit=MOST_WAITING)
        line: Self = lines.pop((cls, code), None) or cls(request, code)
        lines[cls, code] = line
        idle = [each for each in lines.values() if not each._requests and each._opening.done()]
        if len(lines) > MOST_WAITING and idle:
            idle[0].wind_up()
        return line

    async def wait(self, *, after: int) -> bool:
        """True if a later state came meanwhile, and so is fresh. One from before is not."""
        if self._is_later(after):
            return False
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while not self._is_later(after):
                    await self._news.wait()
                    self._check_open()
                return True
        return False

    def _is_later(self, version: int) -> bool:
        return self.version is not None and self.version > version

    async def identify(self, request: HttpRequest) -> Login | None:
        return self._owner.login

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        self.query, self._caller = {}, ("line", self._owner.key)

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        """There is no handshake to answer."""

    async def tell(self, message: dict[str, object] | str) -> None:
        text = message if isinstance(message, str) else encode(message)
        frame = json.loads(text)
        self.heard[frame["type"]] = text
        if frame["type"] in ("state", "me"):
            self.version = frame.get("version", version_of(text))
            self._wake()

    async def dismiss(self, reason: Refusal) -> None:
        self._reason = self._reason or reason
        self.wind_up()

    def wind_up(self) -> None:
        if not self.is_closing:
            super().wind_up()
            lines = self._of_caller[self._owner.key]
            del lines[self._name]
            if not lines:
                del self._of_caller[self._owner.key]
            self._wake()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _check_open(self) -> None:
        if self._reason:
            raise self._reason

    async def _linger(self) -> None:
        await asyncio.shield(self._opening)
        await asyncio.sleep(LINGER_SECONDS)
        self.wind_up()


def version_of(frame: str) -> int:
    """For a frame that has none. It is another, but no higher, after each change."""
    return zlib.crc32(frame.encode())


class GameLine(Line):
    game: GameFeed[Any]

    def answer_to(self, result: Any) -> str:
        """The state that one of the game's actions has left."""
        raise NotImplementedError

    async def state(self) -> str:
        return await self.give(Frame({"type": "sync"}))

    async def give(self, frame: Frame, claim: receipts.Claim | None = None) -> str:
        """The state after any frame of the socket's."""
        command = self.known(frame.required("type", str))
        self.check_allowed(command)
        if command in self.game.commands:
            once: Callable[..., Any] = partial(receipts.once, claim, answer_to=self.answer_to)
            return self.answer_to(await self.game.obey(frame, within=once if claim else None))
        if claim:
            frame.fields.setdefault("key", zlib.crc32(claim.key_digest.encode()))  # Chat's own.
        if command != "ping":  # It would bind a puzzle to a page's pace of pings.
            await self.carry_out(command, frame)
        return await self.state()


class MatchLine(GameLine, MatchSocket):
    def answer_to(self, result: match.Result) -> str:
        """Nothing, for one who has just left a private match."""
        return result.bulletin.addressed_to(self.user_id) or ""


class PuzzleLine(GameLine, GameSocket):
    game: PuzzleFeed

    def answer_to(self, result: puzzle.Result) -> str:
        return result.state


class EventLine(Line, EventSocket):
    pass


class OwnLine(Line, OwnSocket):
    def _is_later(self, version: int) -> bool:
        return self.version not in (None, version)

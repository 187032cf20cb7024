"""Letting a crowd in a few at a time.

After a restart every page reconnects at once, and a class logs in together. Served together, all of
them would time out and try again, and the shots of those already in would wait behind them.
"""

import asyncio
import math
import sys
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from sockets.clock import STALL_MS
from sockets.database import OUTAGE
from sockets.refusal import TryAgain

AT_ONCE = 2
"""Half of the threads that run players' commands."""

IN_BATCHES = 200
"""Enough to keep a full batch at each step of the way in."""

WAIT_SECONDS = 7
"""A page gives a silent socket 8 s at least."""


class Turnstile:
    """One who is stuck gives up their place after `hold_seconds`, so the others go on coming.

    On a busy machine everybody seems stuck, so no more than `most` are ever inside.
    """

    def __init__(
        self, at_once: int, *, hold_seconds: float, wait_seconds: float, most: int = sys.maxsize
    ) -> None:
        self._places, self._room = asyncio.Semaphore(at_once), asyncio.Semaphore(most)
        self._hold_seconds = hold_seconds
        self._wait_seconds = wait_seconds

    @asynccontextmanager
    async def passage(self) -> AsyncIterator[None]:
        with ExitStack() as inside:
            try:
                async with asyncio.timeout(self._wait_seconds):
                    await self._room.acquire()
                    inside.callback(self._room.release)
                    await self._places.acquire()
            except TimeoutError:
                raise TryAgain from None

            def make_way() -> None:
                if not overstay.cancelled():
                    overstay.cancel()
                    self._places.release()

            overstay = asyncio.get_running_loop().call_later(self._hold_seconds, make_way)
            inside.callback(make_way)
            yield


_for_sockets = Turnstile(AT_ONCE, hold_seconds=0.25, wait_seconds=WAIT_SECONDS)
_for_batches = Turnstile(
    IN_BATCHES, hold_seconds=0.5, wait_seconds=WAIT_SECONDS, most=2 * IN_BATCHES
)
_knocked_at: dict[object, float] = {}
_refused_at = -math.inf


@asynccontextmanager
async def passage(*, in_batches: bool = False) -> AsyncIterator[None]:
    """For a socket."""
    global _refused_at
    _knocked_at[knock := object()] = time.monotonic()
    try:
        async with (_for_batches if in_batches else _for_sockets).passage():
            yield
    except (TryAgain, *OUTAGE):
        _refused_at = time.monotonic()
        raise
    finally:
        del _knocked_at[knock]


def has_kept_out(*, since: float) -> bool:
    """Whether this server has failed to let a socket in, or one has been waiting for too long."""
    now = time.monotonic()
    first_knock = min(_knocked_at.copy().values(), default=now)
    return _refused_at >= since or 1000 * (now - first_knock) > STALL_MS

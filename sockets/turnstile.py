"""Letting a crowd in a few at a time.

After a restart every page reconnects at once, and a class logs in together. Served together, all of
them would time out and try again, and the shots of those already in would wait behind them.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from sockets.refusal import TryAgain

AT_ONCE = 2
"""Half of the threads that run players' commands."""

WAIT_SECONDS = 7
"""A page gives a silent socket 8 s at least."""


class Turnstile:
    """One who is stuck gives up their place after `hold_seconds`, so the others go on coming."""

    def __init__(self, at_once: int, *, hold_seconds: float, wait_seconds: float) -> None:
        self._places = asyncio.Semaphore(at_once)
        self._hold_seconds = hold_seconds
        self._wait_seconds = wait_seconds

    @asynccontextmanager
    async def passage(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._wait_seconds):
                await self._places.acquire()
        except TimeoutError:
            raise TryAgain from None

        def make_way() -> None:
            if not overstay.cancelled():
                overstay.cancel()
                self._places.release()

        overstay = asyncio.get_running_loop().call_later(self._hold_seconds, make_way)
        try:
            yield
        finally:
            make_way()


_for_sockets = Turnstile(AT_ONCE, hold_seconds=0.25, wait_seconds=WAIT_SECONDS)


def passage() -> AbstractAsyncContextManager[None]:
    return _for_sockets.passage()

"""Letting a crowd in a few at a time. Served together, all would time out and try again."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from core.refusal import TryAgain


class Limiter:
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

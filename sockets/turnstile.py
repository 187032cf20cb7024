"""Letting sockets in a few at a time.

After a restart every page reconnects at once. Served together, all of them would time out and try
again, for ever, and the shots of those already in would wait behind them.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sockets.refusal import TryAgain

AT_ONCE = 2
"""Half of the threads that run players' commands."""
WAIT_SECONDS = 7
"""A page gives a silent socket 8 s at least."""

_places = asyncio.Semaphore(AT_ONCE)


@asynccontextmanager
async def passage() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            await _places.acquire()
    except TimeoutError:
        raise TryAgain from None
    try:
        yield
    finally:
        _places.release()

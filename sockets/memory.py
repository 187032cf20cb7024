"""Each game as this server last read or saved it. It is a guess, which saving checks."""

import asyncio
import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

KEPT_SECONDS = 30
"""From the last read. A name or a rating can change while a game's version stands."""


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


R = TypeVar("R", bound=Versioned)


class Memory(Generic[R]):
    """For the event loop alone, which hears of a result only once it is committed."""

    def __init__(self) -> None:
        self._last: R | None = None
        self._read_at = -math.inf
        self._saving: asyncio.Event | None = None

    async def recall(self, *, at_least: int) -> R | None:
        if self._saving and self._last and self._last.version < at_least:
            await self._saving.wait()  # A move can be answered before its own maker has been told.
        is_fresh = monotonic() - self._read_at <= KEPT_SECONDS
        return self._last if is_fresh and self._last and self._last.version >= at_least else None

    @contextmanager
    def saving(self) -> Iterator[None]:
        done = self._saving = asyncio.Event()
        try:
            yield
        finally:
            done.set()

    def keep(self, result: R, *, was_read: bool) -> None:
        if self._last is None or result.version >= self._last.version:
            self._last = result
            if was_read:
                self._read_at = monotonic()

    def doubt(self) -> None:
        self._read_at = -math.inf


_by_place: WeakValueDictionary[str, Memory[Any]] = WeakValueDictionary()


def of(place: str) -> Memory[Any]:
    """It lasts only while a feed holds it, so there are never more than there are sockets."""
    return _by_place.setdefault(place, Memory())

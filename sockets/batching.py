"""Doing one piece of work for a burst of reasons to do it."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

from sockets import background
from sockets.database import let_go

T = TypeVar("T")

_under_way: dict[Hashable, Future[Any]] = {}


def once(key: Hashable, work: Callable[[], T]) -> T:
    """Of threads that ask together one does the work. The rest wait for it with no connection."""
    own: Future[T] = Future()
    if (first := _under_way.setdefault(key, own)) is not own:
        let_go()
        own = first
    else:
        try:
            own.set_result(work())
        except Exception as error:
            own.set_exception(error)
        del _under_way[key]
    return own.result()


class Coalesced:
    """It runs at once when asked, never twice at once, and rests between two runs."""

    def __init__(self, work: Callable[[], Awaitable[object]], *, rest_seconds: float) -> None:
        self._work = work
        self._rest_seconds = rest_seconds
        self._is_wanted = self._is_running = False

    def ask(self) -> None:
        self._is_wanted = True
        if not self._is_running:
            self._is_running = True
            background.spawn(self._run())

    async def _run(self) -> None:
        while self._is_wanted:
            self._is_wanted = False
            await background.logged(self._work())
            await asyncio.sleep(self._rest_seconds)
        self._is_running = False

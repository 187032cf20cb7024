"""Reaching the database from the event loop.

Channels' `database_sync_to_async` has one thread for the whole process, so one slow query would
stall every match. These lanes have their own threads, and each thread keeps its connection.
"""

import asyncio
import select
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

OUTAGE = (OperationalError, InterfaceError)
"""What is raised when the database is away, as opposed to a fault in the code."""


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, _on_live_connection, partial(work, *args, **kwargs)
        )


for_players = Lane("commands", threads=4)
"""For what a player is waiting on."""
for_chores = Lane("chores", threads=2)
"""For the heartbeat and the lobby, which must never queue ahead of a shot."""
for_departures = Lane("departures", threads=1)
"""For tidying up after a socket, as thousands may close at once."""


def _on_live_connection(work: Callable[[], T]) -> T:
    if _server_hung_up():
        connection.close()
    try:
        return work()
    except OUTAGE:
        connection.close()
        raise


def _server_hung_up() -> bool:
    """An idle PostgreSQL connection has nothing to read, unless the server has said goodbye."""
    link = connection.connection
    if link is None or connection.vendor != "postgresql":
        return False
    if link.closed:
        return True
    poll = select.poll()
    poll.register(link.fileno(), select.POLLIN)
    if not poll.poll(0):
        return False
    link.close()  # Or the pool would take it back as healthy.
    return True

"""How long a thread waits for PostgreSQL, and how long PostgreSQL waits for it.

Either side may freeze with its connection open. Commands and migrations have no limits; a server
or a worker takes `USUAL` as it starts.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from psycopg.errors import LockNotAvailable


@dataclass(frozen=True, slots=True)
class Timeouts:
    lock_ms: int
    statement_ms: int
    idle_ms: int
    """Inside a transaction. Past it PostgreSQL ends the session, which frees its locks."""


USUAL = Timeouts(lock_ms=2_500, statement_ms=3_000, idle_ms=3_000)
BRIEF = replace(USUAL, lock_ms=20)
"""For threads that all games share. Their callers wait for a lock on the event loop instead."""
LONG = Timeouts(lock_ms=10_000, statement_ms=120_000, idle_ms=10_000)
"""For work that grows with history: the admin, a player's whole data, the hourly sweeps."""


class _OfThread(threading.local):
    timeouts: Timeouts | None = None


_of_thread = _OfThread()
_of_process: Timeouts | None = None


def limit_process() -> None:
    global _of_process
    _of_process = USUAL


def current() -> Timeouts | None:
    return _of_process and (_of_thread.timeouts or _of_process)


@contextmanager
def using(timeouts: Timeouts) -> Iterator[None]:
    before, _of_thread.timeouts = _of_thread.timeouts, timeouts
    try:
        yield
    finally:
        _of_thread.timeouts = before


def is_lock_timeout(error: Exception) -> bool:
    return isinstance(error.__cause__, LockNotAvailable)

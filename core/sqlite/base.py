"""SQLite, with a queue for its one write lock.

Left to itself, a writer that finds the lock taken sleeps and looks again, ever more seldom. So
newcomers overtake whoever has waited longest, and the lock lies idle while everybody sleeps.
The queue only sets the order. Against other processes, SQLite's own lock holds as before.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import OperationalError
from django.db.backends.sqlite3 import base

WAIT_SECONDS = 5
"""SQLite's own, for a connection that has no `timeout`."""

_queues: dict[str, Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: "Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        queue = _queues.setdefault(str(self.settings_dict["NAME"]), Lock())
        if not queue.acquire(timeout=self.settings_dict["OPTIONS"].get("timeout", WAIT_SECONDS)):
            raise OperationalError("database is locked")
        self._turn = queue
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._make_way()
            raise

    def _commit(self) -> None:
        with self._then_making_way():
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        with self._then_making_way():
            super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        with self._then_making_way():
            super()._close()  # type: ignore[misc]

    @contextmanager
    def _then_making_way(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._make_way()

    def _make_way(self) -> None:
        turn, self._turn = self._turn, None
        if turn:
            turn.release()

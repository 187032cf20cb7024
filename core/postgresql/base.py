from collections.abc import Generator
from types import SimpleNamespace
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.errors import IdleInTransactionSessionTimeout
from psycopg.pq import TransactionStatus

from core import timeouts
from core.statements import greets_as_another
from core.timeouts import Timeouts

POLL_MS = 100
GRACE_MS = 500
"""A PostgreSQL that is running reports its own timeout within this."""


class Link(psycopg.Connection[Any]):
    """A connection that hangs up on a server which has stopped answering."""

    session_limits: Timeouts | None = None
    is_pooled: bool | None = None

    def wait(self, gen: Any, interval: float = POLL_MS / 1000, *args: Any, **kwargs: Any) -> Any:
        if limits := timeouts.current():
            gen = self._within(limits.statement_ms + GRACE_MS, gen)
        try:
            return super().wait(gen, interval, *args, **kwargs)
        except IdleInTransactionSessionTimeout as error:  # psycopg files it as a fault of ours.
            raise psycopg.OperationalError(str(error)) from error

    def keep_to(self, limits: Timeouts) -> None:
        """Behind PgBouncer nothing may be left in a session, so each transaction says it again."""
        if self.is_pooled is None:
            self.is_pooled = greets_as_another(self)
        if self.is_pooled:
            if not self.autocommit and self.info.transaction_status == TransactionStatus.IDLE:
                self._set("LOCAL", limits)
        elif self.autocommit and limits is not self.session_limits:
            self._set("SESSION", limits)
            self.session_limits = limits

    def _set(self, scope: str, limits: Timeouts) -> None:
        self.execute(
            f"SET {scope} lock_timeout = {limits.lock_ms};"
            f"SET {scope} statement_timeout = {limits.statement_ms};"
            f"SET {scope} idle_in_transaction_session_timeout = {limits.idle_ms}",
            prepare=False,
        )

    def _within(self, limit_ms: int, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """It counts empty polls, not time, so a process that was itself frozen blames nobody."""
        silent_ms = 0
        try:
            wanted = next(steps)
            while silent_ms < limit_ms:
                ready = yield wanted
                silent_ms = 0 if ready else silent_ms + POLL_MS
                wanted = steps.send(ready)
        except StopIteration as done:
            return done.value
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {limit_ms} ms")


class DatabaseWrapper(base.DatabaseWrapper):
    Database: Any = SimpleNamespace(**{**vars(psycopg), "connect": Link.connect})

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        options = settings_dict["OPTIONS"]
        if pool := options.get("pool"):
            options["pool"] = {**(pool if isinstance(pool, dict) else {}), "connection_class": Link}
        super().__init__(settings_dict, *args, **kwargs)

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self._keep_to_limits()

    def create_cursor(self, name: str | None = None) -> Any:
        self._keep_to_limits()
        return super().create_cursor(name)

    def _keep_to_limits(self) -> None:
        if limits := timeouts.current():
            self.connection.keep_to(limits)

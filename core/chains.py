"""Long work, done as a chain of short transactions."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

REST_TO_WORK = 2


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many in a row.

    SQLite has one writer at a time and keeps no queue: those who wait look again now and then.
    So this rests afterwards, or they would never find the lock free.
    """
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(REST_TO_WORK * (time.monotonic() - began))

"""Running the few statements that every shot needs."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.db import connection
from django.db.backends.utils import CursorWrapper


@contextmanager
def preparing_cursor() -> Iterator[CursorWrapper]:
    """A cursor whose statements PostgreSQL plans once a connection, not once a call.

    Django's own cursor writes the values into the text, so no two statements are the same.
    """
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.cursor = psycopg.Cursor(connection.connection)
        yield cursor

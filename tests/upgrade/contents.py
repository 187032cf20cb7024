"""All that a database holds, read without the models, and what a later one has lost of it."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import psycopg

# Each table with its primary key, or failing that its first column.
SQLITE_KEYS = """
    SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name != 'sqlite_sequence' AND (c.pk OR c.cid = 0)
    ORDER BY c.pk
"""
POSTGRESQL_KEYS = """
    SELECT t.tablename, c.attname FROM pg_tables t
    LEFT JOIN pg_index i ON i.indrelid = quote_ident(t.tablename)::regclass AND i.indisprimary
    JOIN pg_attribute c
        ON c.attrelid = quote_ident(t.tablename)::regclass AND c.attnum = coalesce(i.indkey[0], 1)
    WHERE t.schemaname = 'public'
"""


def contents_of(database):
    """Each table's rows by their primary key, given a SQLite file or a PostgreSQL address."""
    is_file = isinstance(database, Path)
    with closing(sqlite3.connect(database) if is_file else psycopg.connect(database)) as connection:
        keys = dict(connection.execute(SQLITE_KEYS if is_file else POSTGRESQL_KEYS))
        return {table: _rows_of(connection, table, key) for table, key in keys.items()}


def _rows_of(connection, table, key):
    cursor = connection.execute(f'SELECT * FROM "{table}"')
    columns = [column[0] for column in cursor.description]
    rows = [dict(zip(columns, values, strict=True)) for values in cursor]
    by_key = {row[key]: row for row in rows}
    assert len(by_key) == len(rows), f"{key} does not tell the rows of {table} apart"
    return by_key


@dataclass
class Loss:
    table: str
    row: dict
    """As it was released. Empty for a table that had no rows."""
    column: str | None
    """None if the whole row is gone."""
    words: str


def losses(before, after):
    """New tables, rows and columns are no loss."""
    for table, rows in before.items():
        if table not in after and not rows:
            yield Loss(table, {}, None, f"{table} is gone")
        for key, row in rows.items():
            kept = after.get(table, {}).get(key)
            if kept is None:
                yield Loss(table, row, None, f"{table} {key} is gone")
                continue
            for column, value in row.items():
                if column not in kept or kept[column] != value:
                    fate = repr(kept[column]) if column in kept else "gone"
                    words = f"{table} {key}: {column} was {value!r} and is {fate}"
                    yield Loss(table, row, column, words)

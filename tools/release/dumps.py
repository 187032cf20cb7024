"""A stopped portal's database as plain SQL, with a row on each line."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from tools.programs import path_of
from tools.stack import Portal

# Comments, and what only psql or this version of PostgreSQL would understand.
_NOT_PORTABLE = ("--", "\\", "SET ")


def of_sqlite(server: Portal) -> str:
    database = Path(server.env["PORTAL_DATA_DIR"]) / "portal.sqlite3"
    with closing(sqlite3.connect(database)) as connection:
        return "".join(f"{statement}\n" for statement in connection.iterdump())


def of_postgresql(server: Portal) -> str:
    options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000", "--encoding=UTF8"]
    dump = subprocess.check_output(
        [path_of("pg_dump"), *options, server.env["DATABASE_URL"]],
        env={**server.env, "PGTZ": "UTC"},
        encoding="utf-8",
    )
    return portable(dump)


def portable(dump: str) -> str:
    """A line inside a value stays, whatever it looks like."""
    kept, is_in_a_value = [], False
    for line in dump.split("\n"):
        if is_in_a_value or (line and not line.startswith(_NOT_PORTABLE)):
            kept.append(f"{line}\n")
            is_in_a_value ^= line.count("'") % 2 == 1
    return "".join(kept)

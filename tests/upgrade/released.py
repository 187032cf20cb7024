"""A release's data, loaded as if its server had stopped less than a day ago."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import psycopg

FORMATS = sorted(int(folder.name) for folder in Path(__file__).parent.glob("formats/[0-9]*"))
DATE = re.compile(r"\b\d{4}-\d\d-\d\d(?!\d)")


def text_of(format, name):
    return (Path(__file__).parent / "formats" / str(format) / name).read_text("utf-8")


@dataclass
class Released:
    format: int
    vendor: str

    @property
    def notes(self):
        """What `story.play` returned."""
        return json.loads(text_of(self.format, f"{self.vendor}.json"))

    def script(self, now):
        """Times move by whole days, so that a daily puzzle keeps to the day it was played on."""
        days = timedelta((now - datetime.fromisoformat(self.notes["stopped_at"])).days)
        dump = text_of(self.format, f"{self.vendor}.sql")
        moved = DATE.sub(lambda found: str(date.fromisoformat(found[0]) + days), dump)
        # The days count as downtime, so play time, in which all deadlines are, stays where it was.
        step = days // timedelta(milliseconds=1)
        schema = "public." if self.vendor == "postgresql" else ""
        return (
            f"{moved}UPDATE {schema}sockets_uptime SET alive_at = alive_at + {step},"
            f" swept_at = swept_at + {step}, downtime = downtime + {step};"
        )

    def into_sqlite(self, folder, now=None):
        """Makes a data folder of it, and returns the database."""
        database = folder / "portal.sqlite3"
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(self.script(now or datetime.now(UTC)))
            connection.execute("PRAGMA journal_mode=WAL")
        return database

    def into_postgresql(self, url):
        with psycopg.connect(url, client_encoding="utf8") as connection:
            connection.execute(self.script(datetime.now(UTC)))
        return url

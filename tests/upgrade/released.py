"""A release's data, loaded as if its server had stopped a minute ago."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import psycopg

FORMATS = sorted(int(folder.name) for folder in Path(__file__).parent.glob("formats/[0-9]*"))
VENDORS = ("sqlite", "postgresql")
DOWN_FOR = timedelta(minutes=1)
"""Some things go by the wall clock: an event lasts a day at most, and a receipt 15 minutes."""
DAY_OR_TIME = re.compile(r"\b(\d{4}-\d\d-\d\d)(?:([ T])(\d\d:\d\d:\d\d))?(?!\d)")


def text_of(format, name):
    return (Path(__file__).parent / "formats" / str(format) / name).read_text("utf-8")


@dataclass(frozen=True)
class Released:
    format: int
    vendor: str

    def __str__(self):
        return f"format {self.format} on {self.vendor}"

    @property
    def notes(self):
        """What `story.play` returned."""
        return json.loads(text_of(self.format, f"{self.vendor}.json"))

    def script(self, now, push_host=None):
        """`push_host` takes the place of the story's push service, which is long gone."""
        stopped_at = datetime.fromisoformat(self.notes["stopped_at"])
        later = timedelta(seconds=(now - DOWN_FOR - stopped_at) // timedelta(seconds=1))
        days = (stopped_at + later).date() - stopped_at.date()

        def move(found):
            if not found[3]:
                return str(date.fromisoformat(found[1]) + days)
            return (datetime.fromisoformat(found[0]) + later).isoformat(found[2])

        moved = DAY_OR_TIME.sub(move, text_of(self.format, f"{self.vendor}.sql"))
        if push_host:
            moved = moved.replace(f"//{self.notes['calls']['host']}/", f"//{push_host}/")
        # All of it counts as downtime, so play time, in which deadlines are, stays where it was.
        step = later // timedelta(milliseconds=1)
        schema = "public." if self.vendor == "postgresql" else ""
        return (
            f"{moved}UPDATE {schema}sockets_uptime SET alive_at = alive_at + {step},"
            f" swept_at = swept_at + {step}, downtime = downtime + {step};"
        )

    def into_sqlite(self, folder, now=None, push_host=None):
        """Makes a data folder of it, and returns the database."""
        database = folder / "portal.sqlite3"
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA synchronous=OFF")
            connection.executescript(self.script(now or datetime.now(UTC), push_host))
            connection.execute("PRAGMA journal_mode=WAL")
        return database

    def into_postgresql(self, url, push_host=None):
        with psycopg.connect(url, client_encoding="utf8") as connection:
            connection.execute(self.script(datetime.now(UTC), push_host))
        return url

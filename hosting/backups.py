"""Copies of a SQLite database: one on request, and one before each upgrade."""

import os
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

COPIES_KEPT = 3
WAIT_SECONDS = 20


class CannotCopy(Exception):
    """Its message is the cause, in a few words."""


def has_tables(database: Path) -> bool:
    return database.is_file() and _ask(database, "SELECT count(*) FROM sqlite_master") != 0


def copy(database: Path, target: Path) -> None:
    """Write the database as of one instant. `target` is replaced by a whole copy, or left alone."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as aside:
            draft = Path(aside) / "draft"
            draft.touch(mode=0o600)
            with closing(_open(database)) as source, closing(_open(draft)) as written:
                # All pages in one step, or each write by the server would start it again.
                source.backup(written, pages=-1)
                # With a write-ahead log, whoever read the copy would leave two files beside it.
                written.execute("PRAGMA journal_mode=DELETE")
            with draft.open("rb") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise CannotCopy(error.strerror) from error
    except sqlite3.Error as error:
        raise CannotCopy(str(error)) from error


@dataclass(frozen=True, slots=True)
class UpgradeCopies:
    """The latest few copies from before a migration.

    An upgrade is unfinished from its first copy until no migration is pending. That copy may be the
    only one that the older release can read, so it outlasts any number of attempts.
    """

    folder: Path

    @property
    def first_of_unfinished(self) -> Path | None:
        return self.folder / self._note.read_text() if self._note.exists() else None

    def keep(self, database: Path, at: datetime) -> Path:
        """The copy to go back to. A retry makes a new one only if the portal has served since."""
        earlier = sorted(self.folder.glob("before-*.sqlite3"))
        first = self.first_of_unfinished
        if first in earlier and _last_served(earlier[-1]) == _last_served(database):
            return earlier[-1]
        kept = self.folder / f"before-{at:%Y%m%d-%H%M%S-%f}.sqlite3"
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            copy(database, kept)
            if first not in earlier:
                self._note.write_text(kept.name)
        except OSError as error:
            raise CannotCopy(error.strerror) from error
        by_worth = sorted(earlier, key=lambda each: (each == first, each), reverse=True)
        for surplus in by_worth[COPIES_KEPT - 1 :]:
            surplus.unlink()
        return kept

    def finish_upgrade(self) -> None:
        self._note.unlink(missing_ok=True)

    @property
    def _note(self) -> Path:
        return self.folder / "unfinished-upgrade"


def _last_served(database: Path) -> object:
    return _ask(database, "SELECT max(alive_at) FROM sockets_uptime")


def _ask(database: Path, query: str) -> object:
    """None if the database cannot say."""
    try:
        with closing(_open(database)) as connection:
            return connection.execute(query).fetchone()[0]
    except sqlite3.Error:
        return None


def _open(database: Path) -> sqlite3.Connection:
    """Unlike a plain path, this never creates the file."""
    return sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", timeout=WAIT_SECONDS, uri=True)

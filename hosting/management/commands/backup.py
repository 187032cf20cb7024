from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from hosting import backups

LIVE_SUFFIXES = ("", "-wal", "-shm", "-journal")


class Command(BaseCommand):
    help = "Write a consistent copy of the embedded SQLite database. The portal can go on serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="an older copy of that name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This portal is on PostgreSQL. Back it up with pg_dump.")
        database = Path(connection.settings_dict["NAME"]).resolve()
        if not backups.has_tables(database):
            raise CommandError(f"There is no database at {database} yet.")
        try:
            target = file.resolve()
            _check_target(target, database)
            backups.copy(database, target)
        except (backups.CannotCopy, OSError) as error:
            raise CommandError(f"Could not copy {database} to {file}: {error}.") from None
        self.stdout.write(f"Copied the database to {target}")


def _check_target(target: Path, database: Path) -> None:
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {target.parent}.")
    live_names = [database.name + suffix for suffix in LIVE_SUFFIXES]
    if target.name in live_names and target.parent.samefile(database.parent):
        raise CommandError(f"{target} is the live database. Name another file.")
    if target.exists() and not target.is_file():
        raise CommandError(f"{target} is not an ordinary file. Name a file to write.")

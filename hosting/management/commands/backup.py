from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from hosting.backups import failures, files
from hosting.backups.failures import Damaged, NotACopy, Unusable


class Command(BaseCommand):
    help = "Write a checked copy of the embedded SQLite database. The portal can go on serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="an older backup of that name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This portal is on PostgreSQL. Back it up with pg_dump.")
        database = files.live()
        try:
            with failures.explained():
                if not files.has_tables(database):
                    raise CommandError(f"There is no database at {database} yet.")
                target = file.resolve()
                _check_target(target, database)
                files.copy(database, target)
        except Unusable as error:
            raise CommandError(f"Could not copy {database} to {file}: {error}.") from None
        self.stdout.write(f"Copied the database to {target}")


def _check_target(target: Path, database: Path) -> None:
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {target.parent}.")
    live_names = [part.name for part in files.parts_of(database)]
    if target.name in live_names and target.parent.samefile(database.parent):
        raise CommandError(f"{target} is the live database. Name another file.")
    if target.exists() and not target.is_file():
        raise CommandError(f"{target} is not an ordinary file. Name a file to write.")
    if target.exists() and not _may_be_replaced(target):
        raise CommandError(f"{target} exists, and is not a backup. Name another file.")


def _may_be_replaced(file: Path) -> bool:
    if not (header := files.header_of(file)):
        return not file.parent.samefile(settings.DATA_DIR)  # As from `mktemp`, and not a lock.
    if header[18:19] == b"\2":  # It has a write-ahead log, so some portal has served from it.
        return False
    try:
        files.check_is_a_portals(file)
    except (NotACopy, Damaged):
        return False
    return True

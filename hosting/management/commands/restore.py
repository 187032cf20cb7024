from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from filelock import FileLock, Timeout

from hosting.backups import files, keeping
from hosting.backups.failures import Unusable
from hosting.backups.restoring import restore
from hosting.running import RUNNING, check_stopped


class Command(BaseCommand):
    help = "Check a backup and put it in the SQLite database's place. What it replaces is kept."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="from `portal backup`, or from data/backups")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This portal is on PostgreSQL. Restore a dump with pg_restore.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        earlier = keeping.copies("replaced")
        try:
            with FileLock(settings.DATA_DIR / "serve.lock", timeout=0):
                check_stopped(files.live())
                restore(file)
        except Timeout:
            raise CommandError(RUNNING) from None
        except (Unusable, OSError) as error:
            raise CommandError(f"Could not restore {file}: {error}. Nothing was changed.") from None
        self.stdout.write(f"Restored {file}")
        for kept in keeping.copies("replaced").keys() - earlier.keys():
            self.stdout.write(f"The database that it replaced is kept at {kept}")

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.commands import loaddata
from django.db import connection, transaction

from accounts.models import User
from hosting.running import check_stopped


class Command(BaseCommand):
    help = "Copy everything from the embedded SQLite to the PostgreSQL at DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--from",
            dest="source",
            type=Path,
            default=settings.DATA_DIR / "portal.sqlite3",
            help="the SQLite file, by default the one in the data folder",
        )

    def handle(self, *args: Any, source: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        if not source.is_file():
            raise CommandError(f"There is no SQLite database at {source}.")
        check_stopped(source)
        call_command("migrate", interactive=False, verbosity=0)
        if User.objects.exists():
            raise CommandError("The PostgreSQL database already has players. Nothing was changed.")

        self.stdout.write(_on_sqlite(source, "migrate", "--no-input"), ending="")
        # A file with no name: no other user can open it, and a killed move leaves nothing behind.
        with TemporaryFile() as dump, transaction.atomic():
            _on_sqlite(source, "dumpdata", "--all", "--format=jsonl", output=dump)
            dump.seek(0)
            # Even the permissions come from the dump, so that every row keeps its id.
            call_command("flush", interactive=False, inhibit_post_migrate=True, verbosity=0)
            load: Any = loaddata.Command()  # Its stubs have the wrong type for the formats.
            load.compression_formats = {"stdin": (lambda *name_and_mode: dump, None)}
            call_command(load, "-", format="jsonl", verbosity=0)
        self.stdout.write(f"Moved {User.objects.count()} players and all that is theirs.")


def _on_sqlite(source: Path, *command: str, output: IO[bytes] | int = subprocess.PIPE) -> str:
    done = subprocess.run(
        [sys.executable, "-m", "django", *command, "--verbosity=0"],
        env={**os.environ, "DATABASE_URL": f"sqlite:///{source.resolve()}", "PYTHONUTF8": "1"},
        stdout=output,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        raise CommandError(f"Could not read {source}: {done.stderr.strip().splitlines()[-1]}")
    return done.stdout

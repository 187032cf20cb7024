from contextlib import closing
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, connection
from django.utils.module_loading import import_string
from filelock import FileLock

from hosting import services
from hosting.serving import addresses


class Command(BaseCommand):
    help = "Migrate the database and serve the portal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network")
        parser.add_argument("--port", default=8000, type=int, help="0 takes any free port")
        parser.add_argument("--no-migrate", action="store_true", help="another process migrates")

    def handle(self, *args: Any, host: str, port: int, no_migrate: bool, **options: Any) -> None:
        from hosting.serving import schedule, server

        if not no_migrate:
            _migrate()
        _check_writable()
        hosts = addresses.reachable_at(host)
        if not settings.PORTAL_URL:
            settings.ALLOWED_HOSTS += hosts

        application = import_string(settings.ASGI_APPLICATION)

        try:
            listener = server.listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot serve on {host}, port {port}: {error}") from None
        local = f"http://{hosts[0]}:{listener.getsockname()[1]}"
        address = (
            f"{local}/"
            if settings.PORTAL_URL in ("", local)
            else f"{settings.PORTAL_URL}/ ({local}/)"
        )

        def ready() -> None:
            schedule.start()
            self.stdout.write(f"{settings.PORTAL_NAME} is at {address}")
            self.stdout.flush()

        server.run(application, listener, ready)


def _check_writable() -> None:
    """SQLite opens a file that it cannot write, and says so only at the first move."""
    if connection.vendor != "sqlite":
        return
    try:
        with closing(connection):
            services.try_writing()
    except OperationalError as error:
        raise _unusable_file(error) from None


def _unusable_file(error: Exception) -> CommandError:
    return CommandError(
        f"Cannot write {connection.settings_dict['NAME']}: {error}. "
        "The file and its folder must be writable by this user, on a disk with room."
    )


def _migrate() -> None:
    try:
        services.reach_database()
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    except (psycopg.Error, OperationalError) as error:
        if connection.vendor == "sqlite":
            raise _unusable_file(error) from None
        cause = str(error).partition("\n")[0]
        raise CommandError(f"DATABASE_URL: the database does not answer ({cause})") from None
    finally:
        connection.close()

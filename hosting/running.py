"""Whether a server is using a SQLite file, for the commands that must not change it under one."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError

from core import clock
from hosting.backups import failures, files

RUNNING = "The portal is running. Stop it, and then try again."


def check_stopped(database: Path) -> None:
    """By its pulse. A server with Redis holds no lock, and nor does one of an earlier release."""
    if not database.is_file() or not database.stat().st_size:
        return
    with suppress(failures.Unusable), failures.explained(), files.opened(database) as link:
        last_pulse = "SELECT coalesce(max(alive_at), 0) FROM sockets_uptime"
        [(alive_at,)] = link.execute(last_pulse)
        if abs(1000 * time.time() - alive_at) < clock.GAP_MS:
            time.sleep(2 * settings.PULSE_SECONDS)
            if link.execute(last_pulse).fetchall() != [(alive_at,)]:
                raise CommandError(RUNNING)

"""What a server process does by itself."""

from functools import cache, partial

from django.conf import settings
from django.utils.module_loading import import_string

from core import background, timeouts
from core.database import ThreadPool
from hosting.serving import garbage
from sockets import heartbeat


@cache
def start() -> None:
    """Start the heartbeat and, with no Celery, the sweeps. Call it on the server's event loop."""
    timeouts.limit_process()
    heartbeat.start()
    background.every(1, garbage.report)
    background.every(garbage.THAW_CHECK_SECONDS, garbage.thaw)
    if settings.SWEEPS_IN_SERVER:
        pool = ThreadPool("sweeps", threads=2)
        for task, seconds in settings.SWEEP_SECONDS.items():
            background.every(seconds, partial(pool, import_string(task).run), after=1)

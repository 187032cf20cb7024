"""The portal on a thread of the tests' own process, with real sockets, PostgreSQL and Redis.

It shares the test's settings and clock. Its heartbeat waits for the test, so none is sat out, and
none can make up for a broadcast that was never sent.
"""

import asyncio
import math
import threading
from concurrent.futures import Future
from contextlib import contextmanager

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import connections

from accounts import banner
from core import background, clock, timeouts, waiting, workers
from core.database import ThreadPool
from core.refusal import TryAgain
from hosting import following
from hosting.serving import schedule
from sockets import hearing, heartbeat, leases, publishing
from sockets.client import Client
from sockets.groups import groups
from sockets.models import Lease
from tests import blank
from tests.live import PATIENCE, Live
from tools.stack import environment, eventually

OF_A_SERVER = [
    (banner, "showing"),
    (clock, "_serving_since"),
    (following, "_chosen"),
    (hearing, "_read_until"),
    (leases, "_renewed_at"),
    (publishing, "_outbox"),
    (timeouts, "_of_process"),
    (workers.quick, "in_server"),
    (workers.slow, "in_server"),
]
"""What a process sets when it begins to serve. The tests that follow must find it as it was."""


class Daphne:
    """Twisted cannot start twice, so it listens until the process ends."""

    def __init__(self, **services):
        blank.static_files()
        from hosting.serving import server
        from portal.asgi import application

        listener, ready = server.listen("127.0.0.1", 0), Future()
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.env = environment(PORTAL_DATA_DIR=settings.DATA_DIR, **services)
        """For a command or a program that is to work beside it."""
        daphne = server.daphne_for(
            application, listener, lambda _: ready.set_result(asyncio.get_running_loop())
        )
        daphne.signal_handlers = False
        threading.Thread(target=daphne.run, name="daphne", daemon=True).start()
        self._loop = ready.result(PATIENCE)

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def close(self):
        self.run(get_channel_layer().flush())
        workers.quick.stop()
        workers.slow.stop()


class InProcess(Live):
    def skip(self, seconds):
        self.server.run(heartbeat._pulse())  # It counts from the last one.
        super().skip(seconds)

    def wait(self, seconds):
        """All that a server would have done by then, with no sweeps."""
        self.skip(seconds)
        self.beat()

    def beat(self):
        """Check every socket against the database, as a server does every few seconds."""
        self.server.run(heartbeat._check_presence())
        self.server.run(heartbeat._beat())

    def _catch_up_with_the_clock(self):
        self.server.run(heartbeat._pulse())
        moved_to = clock.reckoned()
        eventually(lambda: hearing.arrival() >= moved_to)
        self.server.run(heartbeat._pulse())


@contextmanager
def serving(daphne, monkeypatch):
    """As a server that has just started. It leaves no task, and no thread with a connection."""
    for owner, name in OF_A_SERVER:
        monkeypatch.setattr(owner, name, getattr(owner, name))
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE")
    monkeypatch.setattr(settings, "BEAT_SECONDS", math.inf)
    Lease.objects.all().delete()
    _close_connections()
    rhythms = daphne.run(_start())
    try:
        with InProcess(daphne) as live:
            yield live
    finally:
        daphne.run(_stop(rhythms))
        _close_connections()


async def _start():
    before = set(background._running)
    schedule.start.cache_clear()
    schedule.start()
    rhythms = background._running - before
    await heartbeat._pulse()
    return rhythms


async def _stop(rhythms):
    for client in list(Client.all_open):
        await client.dismiss(TryAgain())
    for task in rhythms:
        task.cancel()
    while at_work := background._running - {groups._receiving}:
        await asyncio.wait(at_work)
    publishing._outbox.sending.cancel()


def _close_connections():
    def close(together):
        connections.close_all()
        together.wait(PATIENCE)  # So that each thread takes one of these.

    for pool in (each._threads for each in vars(waiting).values() if isinstance(each, ThreadPool)):
        size = pool._max_workers
        list(pool.map(close, [threading.Barrier(size)] * size))

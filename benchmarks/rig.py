"""The production stack on loopback, with this process set up as one more of its Djangos."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import django
import environ
import psutil
import redis
from django.db import connections

from tools.stack import Portal, Postgres, Redis, Service, celery


@dataclass(frozen=True)
class Rig:
    postgres: Postgres
    redis: Redis
    data_dir: str

    @property
    def is_in_memory(self) -> bool:
        return self.postgres.folder.is_relative_to("/dev/shm")

    def portal(self, database: str) -> Portal:
        return Portal(
            DATABASE_URL=self.postgres.create(database),
            REDIS_URL=self.redis.url,
            PORTAL_DATA_DIR=self.data_dir,
            PORTAL_RATE_LIMITS="off",
        )

    def broadcasts(self) -> int:
        """Those handed to Redis, which counts the listeners of each."""
        with redis.Redis.from_url(self.redis.url) as client:
            counts: Any = client.info("commandstats")
        return sum(each["calls"] for name, each in counts.items() if "pubsub" in name)

    @contextmanager
    def production(self, database: str) -> Iterator[tuple[Portal, list[Service]]]:
        """One server on a new database, and every process that works for it."""
        with (
            self.portal(database) as server,
            celery("worker", server) as worker,
            celery("beat", server) as beat,
        ):
            use_database(server)
            yield server, [server, worker, beat, self.postgres, self.redis]


@contextmanager
def rig() -> Iterator[Rig]:
    with ExitStack() as running:
        postgres = running.enter_context(Postgres(durable=True))
        broker = running.enter_context(Redis())
        data_dir = str(broker.folder / "data")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="portal.settings",
            DJANGO_ALLOW_ASYNC_UNSAFE="true",  # Setting up is done between timings, on the loop.
            DATABASE_URL=postgres.url_of("postgres"),
            REDIS_URL=broker.url,
            PORTAL_DATA_DIR=data_dir,
            PORTAL_DATABASE_POOL="off",
            PORTAL_RATE_LIMITS="off",
        )
        django.setup()
        yield Rig(postgres, broker, data_dir)


def use_database(server: Portal) -> None:
    connections.close_all()
    connections.settings["default"]["NAME"] = environ.Env.db_url_config(server.env["DATABASE_URL"])[
        "NAME"
    ]


def cpu_seconds(services: Iterable[Service]) -> float:
    """Of the services and all their children, those that have ended too."""
    total = 0.0
    for service in services:
        parent = _process_of(service)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
    return total


def kilobytes(service: Service) -> float:
    return _process_of(service).memory_info().rss / 1000


def _process_of(service: Service) -> psutil.Process:
    assert service.process is not None
    return psutil.Process(service.process.pid)

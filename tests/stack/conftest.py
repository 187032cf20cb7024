from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from django.conf import settings

from tests.live import Live, using_database
from tests.needs import need
from tools.stack import Portal, Postgres, Redis, Service, celery, eventually

METRICS_TOKEN = "for prometheus"


@dataclass
class Stack:
    postgres: Postgres
    redis: Redis
    one: Portal
    two: Portal
    worker: Service
    beat: Service

    @property
    def urls(self):
        return self.one.url, self.two.url


@pytest.fixture(scope="module")
def services():
    need("initdb")
    need("redis-server")
    with ExitStack() as running:
        postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
        shared = {
            "DATABASE_URL": postgres.create("stack"),
            "REDIS_URL": redis.url,
            "PORTAL_DATA_DIR": settings.DATA_DIR,
            "PORTAL_METRICS_TOKEN": METRICS_TOKEN,
        }
        one, two = (running.enter_context(Portal(**shared)) for _ in range(2))
        worker, beat = (running.enter_context(celery(role, one)) for role in ("worker", "beat"))
        yield Stack(postgres, redis, one, two, worker, beat)


@pytest.fixture
def stack(services):
    """Two servers, a worker and a beat. Whatever the last test stopped is started again."""
    for service in vars(services).values():
        if service.process is None:
            service.start()
    return services


@pytest.fixture
def cluster(stack, django_db_blocker):
    with using_database(stack.one, django_db_blocker), Live(stack.one) as live:
        eventually(live.is_swept, 60)
        yield live

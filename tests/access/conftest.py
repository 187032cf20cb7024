from contextlib import ExitStack

import pytest
from django.conf import settings

from tests import blank
from tests.access.world import World
from tests.live import Live, using_database
from tools.stack import Portal

CLOSED = {"SIGNUP_CODE": "sesame", "GUESTS": "events"}


@pytest.fixture(scope="module")
def servers(postgres, redis, request):
    """An open portal and a closed one, on one database."""
    common = {
        "DATABASE_URL": blank.database(postgres, request.path.stem),
        "REDIS_URL": redis.url,
        "PORTAL_DATA_DIR": settings.DATA_DIR,
        "PORTAL_RATE_LIMITS": "off",
    }
    closed = {f"PORTAL_{name}": value for name, value in CLOSED.items()}
    with ExitStack() as running:
        both = {"open": Portal(**common), "closed": Portal(**common, **closed)}
        yield {name: running.enter_context(server) for name, server in both.items()}
        assert not [server.log for server in both.values() if "Traceback" in server.log]


@pytest.fixture(scope="module")
def world(servers, django_db_blocker):
    with using_database(servers["open"], django_db_blocker):
        yield World()


@pytest.fixture(params=["open", "closed"])
def portal(request, servers, world, settings):
    """Its server, with this process set up in the same way for Django's own client."""
    for name, value in CLOSED.items() if request.param == "closed" else ():
        setattr(settings, name, value)
    with Live(servers[request.param]) as live:
        live.kind = request.param
        yield live

import gc
import os
from contextlib import closing

import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from core import clock
from core.models import Uptime
from tests import blank
from tests.in_process import Daphne, serving
from tests.live import Live, using_database
from tests.needs import need
from tests.people import player
from tools.stack import Postgres, Redis

pytest_plugins = ["tests.hangs", "tests.stack.processes"]

collect_ignore = ["platforms"]  # They run only when that folder is named.

SLOW_FOLDERS = {"browser", "stack", "upgrade"}
THOROUGH = {"stack", "upgrade", "test_every_page.py", "test_other_engines.py", "test_installing.py"}

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "served: it uses a shared server, so it is never patient")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_served = {"daphne", "shared_server", "servers"} & {*item.fixturenames}
        if is_served:
            item.add_marker("served")
        if is_served or item.path.parent.name in SLOW_FOLDERS or item.get_closest_marker("patient"):
            item.add_marker("slow")
        if THOROUGH & {item.path.parent.name, item.path.name}:
            item.add_marker("thorough")


def pytest_collection_finish():
    gc.freeze()  # Or each full garbage collection walks all that has been imported.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI does not allow: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    need("initdb")
    with Postgres(settings.POSTGRES_PORT) as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    need("redis-server")
    with Redis(settings.REDIS_PORT) as service:
        yield service


@pytest.fixture(scope="session")
def django_db_setup(postgres, redis, django_test_environment):
    """In place of pytest-django's, which would run every migration in every process."""
    blank.database(postgres, "portal")


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    monkeypatch.setattr(clock, "_last_pulse", Uptime(alive_at=0))
    yield
    translation.deactivate()


@pytest.fixture
def now(db):
    return clock.now()


@pytest.fixture
def ana(db):
    return player("ana")


@pytest.fixture
def biel(db):
    return player("biel")


@pytest.fixture
def carla(db):
    return player("carla")


@pytest.fixture
def rate_limits(settings, redis):
    settings.RATE_LIMITS = True
    cache.clear()


@pytest.fixture(scope="session")
def shared_server(postgres, redis):
    database = blank.database(postgres, "served")
    with blank.hasty(database, REDIS_URL=redis.url, PORTAL_RATE_LIMITS="off") as server:
        yield server


@pytest.fixture(scope="session")
def daphne(postgres, redis):
    database = blank.database(postgres, "in_process")
    with closing(Daphne(DATABASE_URL=database, REDIS_URL=redis.url)) as listening:
        yield listening


@pytest.fixture
def live(daphne, django_db_blocker, monkeypatch, caplog):
    """The portal in this process. The test fails if it logs an exception."""
    with using_database(daphne, django_db_blocker), serving(daphne, monkeypatch) as live:
        yield live
    logged = caplog.get_records("call") + caplog.records
    assert not [record for record in logged if record.exc_info]


@pytest.fixture
def served(shared_server, django_db_blocker):
    """The portal in a process of its own, whose database the test's own queries reach too."""
    logged = len(shared_server.log)
    with using_database(shared_server, django_db_blocker), Live(shared_server) as portal:
        yield portal
    assert "Traceback" not in shared_server.log[logged:]

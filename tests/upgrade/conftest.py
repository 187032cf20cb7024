from contextlib import ExitStack
from functools import cache
from secrets import token_hex

import pytest

from tests.upgrade.released import FORMATS, VENDORS, Released
from tests.upgrade.upgraded import serving


def pytest_generate_tests(metafunc):
    """A file's `FIRST_FORMAT` is the first whose story has what it tests."""
    if "released" in metafunc.fixturenames:
        first = getattr(metafunc.module, "FIRST_FORMAT", FORMATS[0])
        every = [Released(n, vendor) for n in FORMATS if n >= first for vendor in VENDORS]
        metafunc.parametrize("released", every, ids=str, scope="module")


@pytest.fixture(scope="package")
def load(request, tmp_path_factory):
    """Loads a release's data afresh, and returns the database and the settings that lead to it."""

    def load(released, push_host=None):
        folder = tmp_path_factory.mktemp("data")
        settings = {"PORTAL_DATA_DIR": folder, "PORTAL_SECRET_KEY": released.notes["secret_key"]}
        if released.vendor == "sqlite":
            return released.into_sqlite(folder, push_host=push_host), settings
        url = request.getfixturevalue("postgres").create(f"released_{token_hex(4)}")
        return released.into_postgresql(url, push_host), {**settings, "DATABASE_URL": url}

    return load


@pytest.fixture(scope="package")
def server_on(load, tmp_path_factory):
    """Each is started when it is first asked for, and then serves all of this folder's files."""
    with ExitStack() as servers:
        yield cache(
            lambda released: servers.enter_context(
                serving(released, load, tmp_path_factory.mktemp("push"))
            )
        )


@pytest.fixture
def upgraded(server_on, released):
    return server_on(released)

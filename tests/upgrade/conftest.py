from dataclasses import dataclass
from secrets import token_hex

import pytest

from tests.live import Live
from tests.upgrade.contents import contents_of
from tests.upgrade.released import FORMATS, Released
from tools.stack import Portal, eventually


@dataclass
class Upgraded:
    """Today's server on a release's data, with every table as it was and as it was first served."""

    released: Released
    live: Live
    before: dict
    after: dict

    def returning(self, name):
        """A player with nothing but the cookie that the release gave them."""
        caller = self.live.visitor()
        caller.http.cookies.set("sessionid", self.released.notes["cookies"][name])
        caller.name = name
        return caller


@pytest.fixture(
    scope="module",
    params=[Released(format, vendor) for format in FORMATS for vendor in ("sqlite", "postgresql")],
    ids=lambda released: f"format {released.format} on {released.vendor}",
)
def released(request):
    return request.param


@pytest.fixture(scope="module")
def load(released, request, tmp_path_factory):
    """Loads the data afresh, and returns the database and the settings that lead to it."""

    def load():
        folder = tmp_path_factory.mktemp("data")
        settings = {"PORTAL_DATA_DIR": folder, "PORTAL_SECRET_KEY": released.notes["secret_key"]}
        if released.vendor == "sqlite":
            return released.into_sqlite(folder), settings
        url = request.getfixturevalue("postgres").create(f"released_{token_hex(4)}")
        return released.into_postgresql(url), {**settings, "DATABASE_URL": url}

    return load


@pytest.fixture(scope="module")
def upgraded(released, load):
    database, settings = load()
    before = contents_of(database)
    with Portal(PORTAL_RATE_LIMITS="off", **settings) as server, Live(server) as live:
        eventually(live.is_swept)
        yield Upgraded(released, live, before, contents_of(database))
        assert "Traceback" not in server.log

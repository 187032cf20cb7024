"""Today's server, on a release's data."""

from base64 import urlsafe_b64decode
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec

from tests.live import Live
from tests.push.service import Device, PushService
from tests.upgrade.contents import contents_of
from tests.upgrade.released import Released
from tools.stack import Portal, eventually


@dataclass
class Upgraded:
    """With every table as it was, and as it was first served."""

    released: Released
    live: Live
    before: dict
    after: dict
    devices: dict
    """The browsers that had subscribed to pushes, by their players' names in the story."""

    @property
    def notes(self):
        return self.released.notes

    def returning(self, name):
        """A player with nothing but the cookie that the release gave them."""
        caller = self.with_cookie(self.notes["cookies"][name])
        caller.name = name
        return caller

    def with_cookie(self, cookie):
        caller = self.live.visitor()
        caller.get("/accounts/login/")  # Only a visitor gets a CSRF cookie there.
        caller.http.cookies.set("sessionid", cookie, domain=urlsplit(self.live.url).hostname)
        return caller


def data_of(player):
    return player.get("/accounts/data/").json()


def is_signed_in(visitor):
    return visitor.get("/accounts/data/").status_code == 200


@contextmanager
def serving(released, load, folder):
    with ExitStack() as stack:
        notes, devices, push_host, pushing = released.notes, {}, None, {}
        if "calls" in notes:
            push = stack.enter_context(PushService(folder))
            devices = {name: _device(push, **d) for name, d in notes["calls"]["devices"].items()}
            push_host = push.host
            pushing = {"PORTAL_PUSH_HOSTS": push.host, "REQUESTS_CA_BUNDLE": push.authority}
        database, settings = load(released, push_host)
        before = contents_of(database)
        server = stack.enter_context(Portal(PORTAL_RATE_LIMITS="off", **settings, **pushing))
        live = stack.enter_context(Live(server))
        eventually(live.is_swept)
        upgraded = Upgraded(released, live, before, contents_of(database), devices)
        if "events" in notes:
            _reconnect_racers(upgraded)
        yield upgraded
        assert "Traceback" not in server.log, server.log


def _device(service, *, endpoint, private_key, auth, **public):
    device = service.devices[urlsplit(endpoint).path] = Device(endpoint, answers=201)
    device.key = ec.derive_private_key(int(private_key, 16), ec.SECP256R1())
    device.secret = urlsafe_b64decode(f"{auth}==")
    return device


def _reconnect_racers(upgraded):
    """As their pages would. A round that nobody is at ends long before its test has its turn."""
    race = upgraded.notes["events"]["running"]["race"]
    for name in race["racers"]:
        upgraded.returning(name).socket(f"/ws/events/{race['code']}/").until()

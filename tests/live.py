"""Talking to a real server as an outside program would: forms over HTTP, frames over sockets."""

import json
import time
from contextlib import ExitStack, contextmanager

import environ
import httpx
from django.db import connections, transaction
from django.db.models import F
from websockets.sync.client import connect

from accounts.models import User
from core import clock
from core.models import Uptime
from sockets.models import Lease
from tests.people import PASSWORD, unused
from tools.stack import eventually
from trencadis.models import Puzzle

PATIENCE = 20


@contextmanager
def using_database(server, blocker):
    """Point this process's queries at a server's PostgreSQL."""
    config = connections.settings["default"]
    before = dict(config)
    wanted = environ.Env.db_url_config(server.env["DATABASE_URL"])
    with blocker.unblock():
        connections.close_all()
        config.update(NAME=wanted["NAME"], PORT=wanted["PORT"])
        try:
            yield
        finally:
            connections.close_all()
            config.update(before)


class Wire:
    """A socket that keeps all that it hears."""

    def __init__(self, connection):
        self.connection = connection
        self.raw = []
        self.state = None

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self, seconds=PATIENCE):
        self.raw.append(self.connection.recv(seconds))
        frame = json.loads(self.raw[-1])
        if frame["type"] == "state":
            assert self.state is None or frame["version"] >= self.state["version"]
            self.state = frame
        return frame

    def next(self, *types, seconds=PATIENCE):
        """The next frame of one of these types. An error that was not expected fails the test."""
        deadline = time.monotonic() + seconds
        while (frame := self.receive(deadline - time.monotonic()))["type"] not in types:
            assert frame["type"] != "error", frame
        return frame

    def until(self, condition=lambda state: True, seconds=PATIENCE, **wanted):
        """Read until the latest state fits."""
        deadline = time.monotonic() + seconds
        while not (self.state and wanted.items() <= self.state.items() and condition(self.state)):
            self.next("state", seconds=deadline - time.monotonic())
        return self.state

    def refused(self, type, **fields):
        self.send(type, **fields)
        return self.next("error")["code"]

    def settle(self):
        """Read all that the server had to say before now."""
        self.send("ping")
        self.next("pong")
        return self.state

    def heard(self, type):
        return [frame for frame in map(json.loads, self.raw) if frame["type"] == type]

    def close(self):
        self.connection.close()


class Caller:
    """A visitor with a cookie jar, who can sign up."""

    def __init__(self, live):
        self.live = live
        self.name = None
        self.http = live.enter_context(
            httpx.Client(
                base_url=live.url, timeout=PATIENCE, trust_env=False, verify=live.tls or False
            )
        )

    @property
    def user(self):
        return User.objects.get(username=self.name)

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/accounts/login/")
        return self.http.post(
            path,
            data=fields,
            headers={"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.live.url},
        )

    def follow(self, path, **fields):
        """Send a form that must succeed, and return the code that it leads to."""
        response = self.post(path, **fields)
        assert response.status_code == 302, response.text.partition("</header>")[2][-2500:]
        return response.headers["location"].rstrip("/").rpartition("/")[2]

    def sign_up(self, name, **fields):
        self.name = name
        self.follow(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD, **fields
        )
        return self

    def create_match(self, **options):
        usual = {"mode": "classic", "turn_seconds": 300, "min_points": 0, "max_points": 4000}
        return self.follow("/matches/new/", **usual | options)

    def socket(self, path, url=None, origin="same", **headers):
        url = url or self.live.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        connection = connect(
            url.replace("http", "ws") + path,
            origin=url if origin == "same" else origin,
            additional_headers={"Cookie": cookies, **headers},
            proxy=None,
            ssl=self.live.tls,
            max_queue=None,
            close_timeout=1,
        )
        return Wire(self.live.enter_context(connection))

    def at_match(self, code, **options):
        wire = self.socket(f"/ws/matches/{code}/", **options)
        wire.until()
        return wire

    def at_puzzle(self, code, **options):
        wire = self.socket(f"/ws/trencadis/{code}/", **options)
        wire.until()
        return wire


class Live(ExitStack):
    def __init__(self, server, url=None, tls=None):
        super().__init__()
        self.server = server
        self.url = url or server.url
        self.tls = tls

    def visitor(self):
        return Caller(self)

    def player(self, name="ana", **fields):
        return Caller(self).sign_up(unused(name), **fields)

    def is_swept(self):
        age = self.visitor().get("/healthz").json()["sweep_age_seconds"]
        return age is not None and age < 2

    def skip(self, seconds):
        """Move the server's play time on, as if everybody had sat still with their sockets open."""
        step = round(seconds * 1000)
        with transaction.atomic():
            Uptime.objects.update(downtime=F("downtime") - step)
            Lease.objects.update(expires_ms=F("expires_ms") + step)
            Puzzle.objects.filter(needs_contact=True).update(contact_ms=F("contact_ms") + step)
        self._catch_up_with_the_clock()

    def _catch_up_with_the_clock(self):
        for _ in range(2):  # By its second pulse the server has certainly read the new time.
            last = Uptime.objects.get().alive_at
            eventually(Uptime.objects.filter(alive_at__gt=last).exists)
        clock._last_pulse = Uptime.objects.get()

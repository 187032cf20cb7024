"""A program at a real server, whose every answer is held to the document's shapes."""

from concurrent.futures import ThreadPoolExecutor

import httpx
from django.utils import timezone
from websockets.sync.client import connect

from accounts.actions import programs
from battleship.shapes import MatchState
from sockets.models import Visit
from tests.battleship.matches import HITS, MISSES, SHIPS
from tests.live import Wire
from tests.people import unused
from tools.stack import eventually


class Program:
    def __init__(self, live, user=None, token=None):
        self.live, self.user, self.token = live, user, token
        self.name = user and user.username
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = live.enter_context(
            httpx.Client(
                base_url=f"{live.url}/api",
                headers=self.headers,
                timeout=40,
                trust_env=False,
                verify=False,
            )
        )

    @classmethod
    def bot(cls, live, owner=None, name="bot"):
        return cls(live, *programs.make_bot(name=unused(name), owner=owner, at=timezone.now()))

    @classmethod
    def of(cls, live, user, may_play=True):
        token = programs.make_token(user=user, name="", may_play=may_play, at=timezone.now())
        return cls(live, user, token)

    def get(self, path, **query):
        return _fine(self.http.get(path, params=query))

    def post(self, path, **fields):
        return _fine(self.http.post(path, json=fields))

    def refused(self, path, **fields):
        return refusal(self.http.post(path, json=fields))

    def denied(self, path, **query):
        return refusal(self.http.get(path, params=query))

    def open(self, path="/matches", **fields):
        return self.post(path, **fields)["code"]

    def state(self, code, **query):
        return checked(self.get(f"/matches/{code}", **query))

    def give(self, code, type, **fields):
        return checked(self.post(f"/matches/{code}/commands", type=type, **fields))

    def waiting(self, path, after, place):
        """A request that is waiting by the time that this returns."""
        threads = self.live.enter_context(ThreadPoolExecutor(1))
        asked = threads.submit(self.http.get, path, params={"after": after})
        eventually(Visit.objects.filter(place=place, user_id=self.user.pk).exists)
        return asked

    def socket(self, path):
        url = self.live.url.replace("http", "ws") + path
        connection = connect(url, additional_headers=self.headers, proxy=None, close_timeout=1)
        return Wire(self.live.enter_context(connection))


def _fine(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def refusal(response):
    assert response.json().keys() == {"code", "message"}, response.text
    return response.status_code, response.json()["code"]


def checked(state, shape=MatchState):
    shape.model_validate(state, extra="forbid")
    return state


def start(code, *players):
    for each in players:
        state = each.give(code, "place", ships=SHIPS)
    return players[0].give(code, "start") if state["status"] == "placing" else state


def play_out(code, *players):
    """The host wins."""
    state = start(code, *players)
    targets = [iter(HITS), iter(MISSES)]
    while (turn := state["turn"]) is not None:
        state = players[turn].give(code, "fire", cell=str(next(targets[turn])))
    return state


def seated(host, guest, **terms):
    code = host.open(**{"turn_seconds": 300} | terms)
    guest.post(f"/matches/{code}/join")
    return code

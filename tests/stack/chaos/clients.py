"""Clients that ping, give up, wait for a server and send again as `connection.js` does."""

import asyncio
import json
from contextlib import suppress
from time import monotonic
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.battleship.matches import HITS, MISSES, SHIPS
from tests.trencadis.games import position_from
from trencadis.solver.effort import solve_quickly

TICK, PING, DOUBT, SILENCE, HANDSHAKE, RETRY = 0.1, 1.5, 2.5, 5, 9, 1
ENDED = ("over", "won", "lost", "abandoned")


async def is_served(url):
    with suppress(OSError, TimeoutError):
        async with asyncio.timeout(DOUBT):
            reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
            try:
                writer.write(b"GET /up HTTP/1.0\r\nHost: localhost\r\n\r\n")
                return b" 204 " in await reader.readline()
            finally:
                writer.close()
    return False


class Client:
    """It keeps all that it was shown, and when it told its player of trouble."""

    def __init__(self, path, cookie, urls, random):
        self.path, self.cookie, self.urls, self.random = path, cookie, urls, random
        self.states, self.troubles, self.refusals, self.servers = [], [], [], []
        self.longest_untold = 0
        self.state = self.pending = None
        self.trouble = self.is_stopped = False
        self.state_at = self.told_at = self.retry_at = 0
        self.acks = 0

    @property
    def is_done(self):
        return self.is_stopped or (self.state and self.state["status"] in ENDED)

    def next_command(self):
        """What the player does now, if anything."""

    def holds(self, command):
        """Whether an unanswered command is to be sent again."""

    async def play(self):
        failures = 0
        while not self.is_done:
            url = self.random.choice(self.urls)
            if await is_served(url):
                self.servers.append((monotonic(), url))
                with suppress(OSError, TimeoutError, WebSocketException):
                    await self._stay(url)
                if self.is_done:
                    return
                failures = 0
                self._note("lost")
            failures += 1
            await asyncio.sleep(min(0.1 * 2**failures, 2) * self.random.uniform(0.5, 1))

    async def _stay(self, url):
        async with connect(
            url.replace("http", "ws") + self.path,
            origin=url,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            open_timeout=HANDSHAKE,
            close_timeout=0,
            ping_interval=None,
        ) as socket:
            self._receive(json.loads(await asyncio.wait_for(socket.recv(), HANDSHAKE)))
            self.retry_at = pinged_at = monotonic()
            asked_at = None
            while not self.is_done:
                with suppress(TimeoutError):
                    self._receive(json.loads(await asyncio.wait_for(socket.recv(), TICK)))
                    asked_at = None
                now = monotonic()
                if asked_at and now - asked_at > SILENCE:
                    return
                if asked_at and now - asked_at > DOUBT:
                    self._note("lost")
                if now - pinged_at > PING:
                    await socket.send('{"type": "ping"}')
                    pinged_at, asked_at = now, asked_at or now
                if command := self._due(now):
                    await socket.send(json.dumps(command))

    def _due(self, now):
        if self.pending and not self.trouble:
            self.longest_untold = max(self.longest_untold, now - self.told_at)
        if self.pending and self.retry_at and now >= self.retry_at:
            self.retry_at = 0
            self.pending = self.pending if self.holds(self.pending) else None
            return self.pending
        if self.state and not self.pending and (command := self.next_command()):
            self.acks += 1
            self.pending, self.told_at, self.retry_at = {**command, "ack": self.acks}, now, 0
            return self.pending
        return None

    def _receive(self, frame):
        if frame.get("code") == "try_again":
            self.retry_at = monotonic() + RETRY
            self._note("stalled")
            return
        if frame["type"] == "error":
            self.refusals.append(frame["code"])
        elif frame["type"] == "state":
            self.states.append({**frame, "at": monotonic()})
            self.state, self.state_at = frame, monotonic()
        if self.pending and frame.get("ack") == self.pending["ack"]:
            self.pending = None
        if frame["type"] == "pong" or self.trouble == "lost":
            self._note(frame.get("stalled") and "stalled")

    def _note(self, trouble):
        if trouble and not self.trouble:
            self.troubles.append(monotonic())
        if trouble or self.trouble:
            self.told_at = monotonic()
        self.trouble = trouble


class Captain(Client):
    """It fires within its turn, now and then late in it, and after a while sinks or withdraws."""

    LATEST = 3.5

    def __init__(self, code, *details):
        super().__init__(f"/ws/matches/{code}/", *details)
        self.withdraws_after = self.random.choice([3, 8, 15, None])
        self.aim = None

    def next_command(self):
        state = self.state
        if not state["seats"][state["you"]]["placed"] and state["status"] == "placing":
            return {"type": "place", "ships": SHIPS}
        if state["can_start"] and all(seat["connected"] for seat in state["seats"]):
            return {"type": "start"}
        if state["turn"] != state["you"]:
            return None
        sea = state["seats"][1 - state["you"]]["sea"]
        left = [cell for cell in (*MISSES[:2], *HITS) if sea[cell.row][cell.column] == "."]
        if len(HITS) + 2 - len(left) == self.withdraws_after:
            return {"type": "withdraw"}
        if not self.aim or self.aim[0] != left[0]:
            thought = 60 if self.random.random() < 0.15 else self.random.uniform(0.2, 2)
            self.aim = left[0], monotonic() + thought
        last_moment = self.state_at + state["remaining_ms"] / 1000 - self.LATEST
        if monotonic() < min(self.aim[1], last_moment):
            return None
        return {"type": "fire", "cell": str(left[0]), "version": state["version"]}

    def holds(self, command):
        state = self.state
        if command["type"] == "place":
            return state["status"] == "placing"
        if command["type"] != "fire":
            return state["can_start"] if command["type"] == "start" else state["status"] != "over"
        sea, (row, column) = state["seats"][1 - state["you"]]["sea"], self.aim[0]
        return state["turn"] == state["you"] and sea[row][column] == "."


class Tiler(Client):
    """It makes a move a second, finding them if given none, and resumes a paused game."""

    def __init__(self, code, moves, *details):
        super().__init__(f"/ws/trencadis/{code}/?device=only", *details)
        self.moves, self.moved_at = moves, 0

    def next_command(self):
        if self.is_done or monotonic() - self.moved_at < 1:
            return None
        self.moved_at, made = monotonic(), self.state["moves"]
        if not self.moves:
            self.moves = [
                m.name for m in solve_quickly(position_from(" ".join(self.state["board"])))
            ]
        if self.state["paused"] or self.state["device"] != "only":
            return {"type": "resume"}
        return {"type": "shift", "move": self.moves[made], "n": made + 1}

    def holds(self, command):
        return self.state["status"] == "playing"


class Entrant(Client):
    """It stays at its event, and plays each game that it is led to."""

    def __init__(self, code, *details):
        super().__init__(f"/ws/events/{code}/", *details)
        self.games, self._playing = {}, []

    def next_command(self):
        url = self.state["your_url"]
        if url and (code := url.split("/")[-2]) not in self.games:
            details = self.cookie, self.urls, self.random
            is_a_race = self.state["kind"] == "race"
            self.games[code] = Tiler(code, [], *details) if is_a_race else Captain(code, *details)
            self._playing.append(asyncio.create_task(self.games[code].play()))

    async def play(self):
        await super().play()
        await asyncio.gather(*self._playing)

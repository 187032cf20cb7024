"""One way to play a match against the portal, boardgame.io and the floor, from this process."""

import asyncio
import gc
import json
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from battleship.rules.board import Board
from battleship.rules.fleet import random_fleet
from battleship.rules.grid import CELLS, Cell

FLEET = random_fleet(Random(0), Board.STANDARD)
PATIENCE = 60
AT_ONCE = 50


def _targets() -> list[Cell]:
    """Fifty shots that sink the fleet with the last, as a good player's would."""
    random = Random(0)
    last, *hits = sorted(cell for ship in FLEET for cell in ship.cells)
    misses = random.sample(sorted(set(CELLS) - {last, *hits}), 33)
    return [*random.sample(hits + misses, 49), last]


TARGETS = _targets()
SHOTS_A_MATCH = 2 * len(TARGETS) - 1


async def open_socket(url: str, path: str, cookie: str = "") -> ClientConnection:
    return await connect(
        url.replace("http", "ws") + path,
        origin=Origin(url),
        additional_headers={"Cookie": cookie},
        proxy=None,
        ping_interval=None,
        compression=None,
        max_queue=None,
        open_timeout=PATIENCE,
    )


class Pair(ABC):
    """Two players' sockets, the first shooter's first."""

    def __init__(self, sockets: Sequence[ClientConnection]) -> None:
        self.sockets = sockets
        self.shots = 0

    @abstractmethod
    def shot(self, seat: int, cell: Cell) -> tuple[str, str]:
        """The frame that fires, and a piece of the frame that shows it."""

    async def fire(self) -> float:
        """Milliseconds from sending the next shot to the opponent seeing it."""
        seat = self.shots % 2
        frame, sign = self.shot(seat, TARGETS[self.shots // 2])
        async with asyncio.timeout(PATIENCE):
            began = time.perf_counter()
            await self.sockets[seat].send(frame)
            await self.await_frame(self.sockets[1 - seat], sign)
            took = (time.perf_counter() - began) * 1000
            await self.await_frame(self.sockets[seat], sign)
        self.shots += 1
        return took

    @staticmethod
    async def await_frame(socket: ClientConnection, sign: str) -> str:
        while sign not in (frame := str(await socket.recv())):
            if '"type":"error"' in frame:
                raise RuntimeError(frame)
        return frame

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class PortalPair(Pair):
    first: int

    @classmethod
    async def open(
        cls, url: str, code: str, cookies: Sequence[str], guest_at: str = ""
    ) -> "PortalPair":
        """Of a match that has started. The guest may be on another server."""
        sockets = [
            await open_socket(server, f"/ws/matches/{code}/", cookie)
            for server, cookie in zip((url, guest_at or url), cookies, strict=True)
        ]
        states = [json.loads(await socket.recv()) for socket in sockets]
        first = states[0]["turn"]
        pair = cls([sockets[first], sockets[1 - first]])
        pair.first = first
        return pair

    @classmethod
    async def open_all(
        cls, url: str, matches: Sequence[tuple[str, list[str]]], guests_at: str = ""
    ) -> list["PortalPair"]:
        pairs = []
        for start in range(0, len(matches), AT_ONCE):
            some = matches[start : start + AT_ONCE]
            pairs += await asyncio.gather(*(cls.open(url, *match, guests_at) for match in some))
        return pairs

    def shot(self, seat: int, cell: Cell) -> tuple[str, str]:
        return f'{{"type":"fire","cell":"{cell}"}}', f'{{"by":{seat ^ self.first},"cell":"{cell}"}}'


class FloorPair(Pair):
    @classmethod
    async def open(cls, url: str, number: int) -> "FloorPair":
        return cls([await open_socket(url, f"/{number}/") for _ in range(2)])

    def shot(self, seat: int, cell: Cell) -> tuple[str, str]:
        frame = f'{{"by":{seat},"cell":"{cell}"}}'
        return frame, frame


class PeerPair(Pair):
    """Speaks Socket.IO's frames directly, so that one light client drives all three."""

    match: str
    credentials: list[str]

    @classmethod
    async def open(cls, url: str, http: httpx.AsyncClient) -> "PeerPair":
        match, credentials = await cls.create(url, http)
        pair = cls([await cls.enter(url, match, *seat) for seat in enumerate(credentials)])
        pair.match, pair.credentials = match, credentials
        return pair

    @staticmethod
    async def create(url: str, http: httpx.AsyncClient) -> tuple[str, list[str]]:
        """Both join before either enters: a sync rewrites the players, and could undo a join."""
        fleet = [sorted(cell.number for cell in ship.cells) for ship in FLEET]
        games, terms = f"{url}/games/battleship", {"numPlayers": 2, "setupData": {"fleet": fleet}}
        match = (await http.post(f"{games}/create", json=terms)).json()["matchID"]
        joined = [
            await http.post(f"{games}/{match}/join", json={"playerID": seat, "playerName": "p"})
            for seat in "01"
        ]
        return match, [each.json()["playerCredentials"] for each in joined]

    @classmethod
    async def enter(cls, url: str, match: str, seat: int, credentials: str) -> ClientConnection:
        """Up to its first state."""
        socket = await open_socket(url, "/socket.io/?EIO=4&transport=websocket")
        async with asyncio.timeout(PATIENCE):
            await socket.send("40/battleship,")
            await cls.await_frame(socket, "40/battleship")
            await socket.send(_event("sync", match, str(seat), credentials, 2))
            await cls.await_frame(socket, '["sync"')
        return socket

    def shot(self, seat: int, cell: Cell) -> tuple[str, str]:
        move = {
            "type": "fire",
            "args": [cell.number],
            "playerID": str(seat),
            "credentials": self.credentials[seat],
        }
        frame = _event(
            "update", {"type": "MAKE_MOVE", "payload": move}, self.shots, self.match, str(seat)
        )
        return frame, f'"_stateID":{self.shots + 1}'

    @staticmethod
    async def await_frame(socket: ClientConnection, sign: str) -> str:
        while sign not in (frame := str(await socket.recv())):
            if frame == "2":
                await socket.send("3")
        return frame


def _event(*arguments: object) -> str:
    return f"42/battleship,{json.dumps(arguments)}"


async def at_a_steady_rate(
    pairs: Sequence[Pair], shots_each: int, seconds_apart: float
) -> list[float]:
    """Each match fires on its own schedule, spread evenly over the period. Returns the delays."""
    loop = asyncio.get_running_loop()
    began = loop.time()

    async def play(pair: Pair, offset: float) -> list[float]:
        delays = []
        for shot in range(shots_each):
            await asyncio.sleep(began + (shot + offset) * seconds_apart - loop.time())
            delays.append(await pair.fire())
        return delays

    gc.disable()  # This process's own collections would be timed as the server's.
    try:
        played = await asyncio.gather(*(play(pair, n / len(pairs)) for n, pair in enumerate(pairs)))
    finally:
        gc.enable()
    return [delay for delays in played for delay in delays]


async def close_all(pairs: Sequence[Pair]) -> None:
    for start in range(0, len(pairs), AT_ONCE):
        await asyncio.gather(*(pair.close() for pair in pairs[start : start + AT_ONCE]))

"""A scripted guest, who enters an event by its PIN and plays whatever it leads to."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from random import Random
from typing import Any, Self, TypeVar

import httpx
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from battleship.rules.board import Board
from battleship.rules.fleet import random_fleet
from battleship.rules.notation import ship_view
from benchmarks.contenders import open_socket
from trencadis.solver.effort import solve_quickly

State = dict[str, Any]
T = TypeVar("T")


class Refused(Exception):
    pass


class Browser:
    """It notes each refusal, by a page or a socket, and the milliseconds until it saw each move."""

    def __init__(self, url: str, seconds_a_move: float = 0.3) -> None:
        self.seconds_a_move = seconds_a_move
        self.url, self.refusals, self.games = url, list[object](), 0
        self.waits, self._sent_at = list[float](), 0.0
        self.http = httpx.AsyncClient(base_url=url, trust_env=False, verify=False, timeout=60)

    async def visit(self, path: str) -> None:
        if (response := await self.http.get(path)).status_code != 200:
            self.refusals.append((path, response.status_code))

    async def post(self, path: str, **fields: object) -> str:
        while True:
            token = {"X-CSRFToken": self.http.cookies["csrftoken"]}
            response = await self.http.post(path, data=fields, headers=token)
            if response.status_code != 503:
                return response.headers["location"]
            self.refusals.append((path, response.status_code))

    async def follow(self, path: str, work: Callable[[Self, ClientConnection], Awaitable[T]]) -> T:
        """Open a page and its socket. After a refusal it reconnects, as a page does."""
        await self.visit(path)
        route, cookie = "/ws" + path.replace("/games", ""), self.http.cookies["sessionid"]
        while True:
            try:
                async with await open_socket(self.url, route, f"sessionid={cookie}") as socket:
                    return await work(self, socket)
            except (WebSocketException, Refused) as refusal:
                self.refusals.append(str(refusal))
                await asyncio.sleep(1)

    async def move(self, socket: ClientConnection, **command: object) -> None:
        await asyncio.sleep(self.seconds_a_move)
        self._sent_at = time.perf_counter()
        await socket.send(json.dumps(command))

    def see_own_move(self) -> None:
        if self._sent_at:
            self.waits.append(1000 * (time.perf_counter() - self._sent_at))
        self._sent_at = 0.0

    async def states(self, socket: ClientConnection) -> AsyncIterator[State]:
        async for text in socket:
            if (frame := json.loads(text))["type"] == "error":
                raise Refused(frame["code"])
            elif frame["type"] == "state":
                yield frame


async def take_part(browser: Browser, pin: str, name: str) -> None:
    await browser.visit("/join/")
    path = await browser.post("/join/", pin=pin)
    await browser.visit(path)
    await browser.post(f"{path}join/", name=name, as_guest="on")
    await play_event(browser, path)


async def play_event(browser: Browser, path: str) -> None:
    played = {None}

    async def each_game(browser: Browser, socket: ClientConnection) -> None:
        async for state in browser.states(socket):
            if state["status"] == "over":
                return
            if (url := state["your_url"]) not in played:
                played.add(url)
                await play(browser, url)

    await browser.follow(path, each_game)


async def play(browser: Browser, path: str) -> None:
    await browser.follow(path, _solve if path.startswith("/trencadis/") else _fight)
    browser.games += 1


async def _fight(browser: Browser, socket: ClientConnection) -> None:
    random, board = Random(), Board.SKIRMISH
    ships = [ship_view(ship) for ship in random_fleet(random, board)]
    has_placed, fired = False, -1
    async for state in browser.states(socket):
        if state["status"] == "over":
            browser.see_own_move()
            return
        if state["status"] == "placing" and not has_placed:
            has_placed = True
            await socket.send(json.dumps({"type": "place", "ships": ships}))
        sea = state["seats"][1 - state["you"]]["sea"]
        untried = [cell for cell in board.cells if sea[cell.row][cell.column] == "."]
        landed = len(board.cells) - len(untried)
        if landed > fired:
            browser.see_own_move()
        if state["turn"] == state["you"] and landed > fired:
            fired = landed
            await browser.move(socket, type="fire", cell=str(random.choice(untried)))


async def _solve(browser: Browser, socket: ClientConnection) -> None:
    moves, made = None, -1
    async for state in browser.states(socket):
        if state["status"] != "playing":
            browser.see_own_move()
            return
        moves = moves or iter(solve_quickly("".join(state["board"]).replace(".", "")))
        if state["moves"] > made:
            made = state["moves"]
            browser.see_own_move()
            await browser.move(socket, type="shift", move=next(moves).name, n=made + 1)

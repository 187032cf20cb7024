"""Two thousand pages that reconnect at once, as after a restart, beside ten matches in play."""

import asyncio
import time
from contextlib import suppress
from random import Random

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.contenders import at_a_steady_rate, close_all, open_socket
from benchmarks.figures import percentile, target
from benchmarks.players import open_matches, started_matches
from benchmarks.rig import Rig

MATCHES = 1000
TRIES = 12

_random = Random(0)


async def run(rig: Rig) -> None:
    with rig.production("storm") as (server, _):
        pairs = await open_matches(server.url, 10)
        pages = [(code, each) for code, cookies in started_matches(MATCHES) for each in cookies]
        playing = asyncio.create_task(at_a_steady_rate(pairs, 30, 1))
        began = time.perf_counter()
        sockets = await asyncio.gather(*(_come_back(server.url, *page) for page in pages))
        seconds, back = time.perf_counter() - began, list(filter(None, sockets))
        delays = await playing
        await close_all(pairs)
        await asyncio.gather(*(socket.close() for socket in back))
    target(
        "all come back",
        f"{len(back)} in {seconds:.0f} s; shots meanwhile: median {percentile(delays, 50):.0f} ms,"
        f" p99 {percentile(delays, 99):.0f} ms",
        len(back) == len(pages),
    )


async def _come_back(url: str, code: str, cookie: str) -> ClientConnection | None:
    """With the waits and the patience of `connection.js`."""
    for failures in range(1, TRIES + 1):
        await asyncio.sleep(min(0.2 * 2**failures, 3) * _random.uniform(0.5, 1))
        with suppress(OSError, WebSocketException):
            async with asyncio.timeout(9):
                socket = await open_socket(url, f"/ws/matches/{code}/", cookie)
                await socket.recv()
                return socket
    return None

"""Pages whose server stops, and which then come to another. It runs in a process of its own."""

import asyncio
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from random import Random

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.contenders import open_socket

TRIES = 12

_random = Random(0)


def run(first_url: str, next_url: str, pages: list[tuple[str, str]], pipe: Connection) -> None:
    """It sends word when all are in, then how many came back and when, and waits to be ended."""

    async def page(socket: ClientConnection | None, code: str, cookie: str) -> object:
        assert socket is not None
        await socket.wait_closed()
        return await _come(next_url, code, cookie)

    async def crowd() -> None:
        sockets = await asyncio.gather(*(_come(first_url, *each) for each in pages))
        pipe.send(None)
        back = await asyncio.gather(*(page(s, *p) for s, p in zip(sockets, pages, strict=True)))
        pipe.send((sum(map(bool, back)), time.monotonic()))
        await asyncio.to_thread(pipe.recv)

    asyncio.run(crowd())


async def _come(url: str, code: str, cookie: str) -> ClientConnection | None:
    """With the feeds, the waits and the patience of `connection.js`."""
    for failures in range(1, TRIES + 1):
        await asyncio.sleep(min(0.2 * 2**failures, 3) * _random.uniform(0.5, 1))
        with suppress(OSError, WebSocketException):
            async with asyncio.timeout(9):
                socket = await open_socket(url, f"/ws/matches/{code}/?follow=me,banner", cookie)
                if '"type":"state"' in str(await socket.recv()):
                    return socket
    return None

"""Holding a long answer back until its client has read it. Daphne would keep any amount."""

import asyncio
from typing import Any

STALL_SECONDS = 30
LOOK_SECONDS = 0.05


async def wait_for_room(line: Any, most_bytes: int) -> None:
    """Given a request's Twisted transport. A client that reads nothing for too long is dropped."""
    stalled = 0.0
    while line and line.connected and (unsent := _unsent(line)) > most_bytes:
        await asyncio.sleep(LOOK_SECONDS)
        stalled = stalled + LOOK_SECONDS if _unsent(line) == unsent else 0
        if stalled > STALL_SECONDS:
            line.abortConnection()
            return


def _unsent(line: Any) -> int:
    return int(len(line.dataBuffer) - line.offset + line._tempDataLen)

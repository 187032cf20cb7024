"""Up to when this server has dealt with all that its players sent, in play time.

No deadline is applied to a player beyond that moment. So a command is judged by when it arrived,
however long it then waits for a lock, a thread or a frozen process.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from core import clock
from core.database import OUTAGE

Sender = tuple[str, int | None]
"""A place, and a user at it."""

TICK_SECONDS = 0.1
TICK_TOLERANCE_MS = 300

_read_until: int | None = None
_in_hand: dict[object, tuple[Sender, int]] = {}

failed: dict[Sender, int] = {}
"""Commands that the database could not take, until the pulse has stored that."""


async def listen() -> None:
    """What came before one tick has been read by the next, even if the loop froze in between."""
    global _read_until
    while True:
        tick = clock.reckoned()
        await asyncio.sleep(TICK_SECONDS)
        _read_until = tick


def arrival() -> int:
    """The earliest that a frame which is read now can have arrived."""
    now = clock.reckoned()
    return now if _read_until is None else min(now, _read_until + TICK_TOLERANCE_MS)


@contextmanager
def dealing_with(sender: Sender) -> Iterator[None]:
    command, arrived = object(), arrival()
    _in_hand[command] = sender, arrived
    try:
        yield
    except OUTAGE:
        failed.setdefault(sender, arrived)
        raise
    finally:
        del _in_hand[command]


def heard_until(now: int, sender: Sender | None = None) -> int:
    """For one sender, or else for all of them."""
    waiting = [*_in_hand.copy().values(), *failed.copy().items()]
    times = [arrived for who, arrived in waiting if sender in (None, who)]
    return min([now, *times] if _read_until is None else [now, arrival(), *times])

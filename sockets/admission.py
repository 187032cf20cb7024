"""Letting sockets in a few at a time, as after a restart every page reconnects at once."""

import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from core.clock import STALL_MS
from core.database import OUTAGE
from core.limiter import Limiter
from core.refusal import TryAgain

AT_ONCE = 2
"""Half of the threads that run players' commands."""

IN_BATCHES = 200
"""Enough to keep a full batch at each step of the way in."""

WAIT_SECONDS = 7
"""A page gives a silent socket 8 s at least."""


_for_sockets = Limiter(AT_ONCE, hold_seconds=0.25, wait_seconds=WAIT_SECONDS)
_for_batches = Limiter(IN_BATCHES, hold_seconds=0.5, wait_seconds=WAIT_SECONDS, most=2 * IN_BATCHES)
_knocked_at: dict[object, float] = {}
_refused_at = -math.inf


@asynccontextmanager
async def passage(*, in_batches: bool = False) -> AsyncIterator[None]:
    """For a socket."""
    global _refused_at
    _knocked_at[knock := object()] = time.monotonic()
    try:
        async with (_for_batches if in_batches else _for_sockets).passage():
            yield
    except (TryAgain, *OUTAGE):
        _refused_at = time.monotonic()
        raise
    finally:
        del _knocked_at[knock]


def has_kept_out(*, since: float) -> bool:
    """Whether this server has failed to let a socket in, or one has been waiting for too long."""
    now = time.monotonic()
    first_knock = min(_knocked_at.copy().values(), default=now)
    return _refused_at >= since or 1000 * (now - first_knock) > STALL_MS

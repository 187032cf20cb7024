"""Work on the event loop that nobody awaits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context

from core.database import OUTAGE
from core.timeouts import is_lock_timeout

logger = logging.getLogger(__name__)

# The loop keeps only weak references to its tasks.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[None, None, object]) -> asyncio.Task[None]:
    """Start `work` and log whatever it raises. It inherits no context from a request."""
    task = asyncio.get_running_loop().create_task(logged(work), context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard)
    task.add_done_callback(lambda _: work.close())
    return task


def every(seconds: float, work: Callable[[], Awaitable[object]], *, after: float = 0) -> None:
    """Run `work` once a period, never twice at once, whatever it raises."""

    async def repeat() -> None:
        await asyncio.sleep(after)
        loop = asyncio.get_running_loop()
        while True:
            began = loop.time()
            await logged(work())
            await asyncio.sleep(max(began + seconds - loop.time(), seconds / 10))

    spawn(repeat())


async def logged(work: Awaitable[object]) -> None:
    try:
        await work
    except OUTAGE as error:
        if not is_lock_timeout(error):  # Whatever is repeated will find the lock free.
            logger.warning("The database is not answering: %s", str(error).partition("\n")[0])
    except Exception:
        logger.exception("Background work failed")

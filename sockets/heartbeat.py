"""The rhythms of a server process: its pulse, its place in the layer, and its sockets' checks."""

import asyncio
from collections import defaultdict

from django.utils import timezone

from sockets import background, clock, publishing, workers
from sockets.consumer import Socket
from sockets.database import Lane
from sockets.groups import groups

BEAT_SECONDS = 5
SLICE = 100

_for_pulse = Lane("pulse", threads=1)


def start() -> None:
    """Call once, on the server's event loop."""
    publishing.use_running_loop(nearby=groups.deliver)
    workers.quick.in_server = workers.slow.in_server = True
    background.every(clock.PULSE_SECONDS, lambda: _for_pulse(lambda: clock.pulse(timezone.now())))
    background.every(BEAT_SECONDS, groups.keep_up)
    background.every(BEAT_SECONDS, _beat)


async def _beat() -> None:
    """A crowd is taken in slices, spread over the period, so that no shot waits long."""
    by_kind: dict[type[Socket], list[Socket]] = defaultdict(list)
    for socket in Socket.all_open:
        by_kind[type(socket)].append(socket)
    loop = asyncio.get_running_loop()
    due, seconds_a_socket = loop.time(), 0.9 * BEAT_SECONDS / max(len(Socket.all_open), SLICE)
    for kind, sockets in by_kind.items():
        for start in range(0, len(sockets), SLICE):
            if start:
                due += SLICE * seconds_a_socket
                await asyncio.sleep(due - loop.time())
            still_open = [each for each in sockets[start : start + SLICE] if each in kind.all_open]
            await background.logged(kind.beat(still_open))

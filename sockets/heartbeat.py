"""The rhythms of a server process: its pulse, its place in the layer, and its sockets' checks."""

from collections import defaultdict

from django.utils import timezone

from sockets import background, clock, publishing, workers
from sockets.consumer import Socket
from sockets.database import Lane
from sockets.groups import groups

BEAT_SECONDS = 5

_for_pulse = Lane("pulse", threads=1)


def start() -> None:
    """Call once, on the server's event loop."""
    publishing.use_running_loop()
    workers.quick.in_server = workers.slow.in_server = True
    background.every(clock.PULSE_SECONDS, lambda: _for_pulse(lambda: clock.pulse(timezone.now())))
    background.every(BEAT_SECONDS, groups.keep_up)
    background.every(BEAT_SECONDS, _beat)


async def _beat() -> None:
    by_kind: dict[type[Socket], list[Socket]] = defaultdict(list)
    for socket in Socket.all_open:
        by_kind[type(socket)].append(socket)
    for kind, sockets in by_kind.items():
        await background.logged(kind.beat(sockets))

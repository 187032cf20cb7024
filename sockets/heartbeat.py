"""The rhythms of a server process: its pulse, its place in the layer, and its sockets' checks."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.utils import timezone

from sockets import background, clock, leases, metrics, publishing, workers
from sockets.consumer import Socket
from sockets.database import Lane, for_chores
from sockets.groups import groups

T = TypeVar("T")

BEAT_SECONDS = 5
SLICE = 100

_for_pulse = Lane("pulse", threads=1)


def start() -> None:
    """Call once, on the server's event loop."""
    publishing.use_running_loop(nearby=groups.deliver)
    workers.quick.in_server = workers.slow.in_server = True
    background.every(clock.PULSE_SECONDS, lambda: _for_pulse(_pulse))
    background.every(metrics.SAVE_SECONDS, lambda: for_chores(metrics.save))
    background.every(BEAT_SECONDS, groups.keep_up)
    background.every(BEAT_SECONDS, _beat)


async def _beat() -> None:
    """A crowd is taken in slices, spread over the period, so that no shot waits long."""
    sockets = list(Socket.all_open)
    loop = asyncio.get_running_loop()
    due, seconds_a_socket = loop.time(), 0.9 * BEAT_SECONDS / max(len(sockets), SLICE)
    for start in range(0, len(sockets), SLICE):
        if start:
            due += SLICE * seconds_a_socket
            await asyncio.sleep(due - loop.time())
        await _look_after(sockets[start : start + SLICE])


async def _look_after(sockets: list[Socket]) -> None:
    for kind, alike in _by_kind(socket for socket in sockets if socket in Socket.all_open).items():
        await background.logged(kind.beat(alike))
    feeds = (feed for socket in sockets if socket in Socket.all_open for feed in socket.feeds)
    for feed_kind, same in _by_kind(feeds).items():
        await background.logged(feed_kind.catch_up(same))


def _by_kind(things: Iterable[T]) -> dict[type[T], list[T]]:
    by_kind = defaultdict(list)
    for thing in things:
        by_kind[type(thing)].append(thing)
    return by_kind


def _pulse() -> None:
    leases.renew(clock.pulse(timezone.now()), sockets=len(Socket.all_open))

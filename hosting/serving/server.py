"""Daphne, as `portal serve` runs it."""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Any

from core import waiting, workers
from hosting.serving import garbage
from hosting.serving.patches import EvenServer

MAX_MESSAGE_BYTES = 1024 * 1024
"""A larger one closes the socket. Smaller ones that are still too large get an `error` frame."""


OPEN_FILES = 65_536
SPARE_FILES = 256
"""Kept from clients, so that a full server can still open its database and its templates."""
WINDOWS_CONNECTIONS = 3_000
"""Each turn of the loop there looks at them all. A browser keeps up to six besides its socket."""
SWITCH_SECONDS = 0.001
"""How long a busy thread may keep a shot waiting for the interpreter. Python's own is 5 ms."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
    )
    listener.setblocking(False)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Each connection inherits it.
    if hasattr(socket, "TCP_DEFER_ACCEPT"):  # So that ACCEPTS_A_TURN is also the requests read.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 1)
    return listener


def run(application: Any, listener: socket.socket, on_ready: Callable[[Any], None]) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    server = daphne_for(application, listener, on_ready)
    sys.setswitchinterval(SWITCH_SECONDS)
    garbage.keep_short()
    try:
        server.run()
    finally:
        workers.quick.stop()
        workers.slow.stop()


def daphne_for(
    application: Any, listener: socket.socket, on_ready: Callable[[Any], None]
) -> EvenServer:
    """`on_ready` is given the way to add a listener."""

    def ready() -> None:
        server.adopt(listener)
        asyncio.get_event_loop().call_soon(on_ready, server.adopt)

    server = EvenServer(
        application,
        most_connections=_make_room_for_connections(),
        endpoints=["adopted"],
        websocket_timeout=-1,
        websocket_handshake_timeout=2 * waiting.SOCKET_SECONDS,
        ping_interval=10,
        ping_timeout=15,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        ready_callable=ready,
    )
    server.endpoints = []  # Daphne insists on one, but `ready` hands it the open listener.
    return server


def _make_room_for_connections() -> int:
    """Returns how many this platform can hold."""
    if sys.platform == "win32":
        return WINDOWS_CONNECTIONS
    import resource

    files, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return OPEN_FILES
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    while wanted > files:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            files = wanted
        except (ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
            wanted //= 2
    return max(files - SPARE_FILES, files // 2)

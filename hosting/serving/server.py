"""Daphne, as `portal serve` runs it."""

import json
import resource
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# Importing Daphne's server installs Twisted's reactor, so it comes first.
from daphne.server import Server, twisted_loop  # isort: skip
from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.internet import reactor

from core import workers
from hosting.serving import backpressure, garbage
from hosting.wire import Wire
from sockets import admission
from sockets.client import Client

MAX_MESSAGE_BYTES = 1024 * 1024
"""A larger one closes the socket. Smaller ones that are still too large get an `error` frame."""
MAX_UNSENT_BYTES = 1024 * 1024
"""Of what a client does not read, Daphne would keep any amount."""

ACCEPTS_A_TURN = 32
"""Of the event loop. Twisted would take hundreds, and shots would wait for their handshakes."""

OPEN_FILES = 65_536
SWITCH_SECONDS = 0.001
"""How long a busy thread may keep a shot waiting for the interpreter. Python's own is 5 ms."""


class Unsent:
    """Twisted pauses a socket's producer while its buffer is full."""

    size: int | None = None

    def pauseProducing(self) -> None:  # noqa: N802
        self.size = self.size or 0

    def resumeProducing(self) -> None:  # noqa: N802
        self.size = None

    def stopProducing(self) -> None:  # noqa: N802
        pass

    def overflows_with(self, text: str) -> bool:
        if self.size is not None:
            self.size += len(text)
        return (self.size or 0) > MAX_UNSENT_BYTES


class EvenServer(Server):  # type: ignore[misc]
    """Daphne pings all its sockets in one go, and with thousands a shot waits behind them."""

    ROUND_SECONDS = 2
    SLICE = 20

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        details = self.connections.get(protocol, {})
        if message["type"] == "websocket.send" and details and "disconnected" not in details:
            if "unsent" not in details:
                protocol.transport.unregisterProducer()  # The one that served the handshake.
                protocol.transport.registerProducer(details.setdefault("unsent", Unsent()), True)
            if details["unsent"].overflows_with(message["text"]):
                protocol.dropConnection(abort=True)
                self.protocol_disconnected(protocol)
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await backpressure.wait_for_room(protocol.transport, MAX_UNSENT_BYTES)

    def kill_all_applications(self) -> Any:
        Client.server_is_stopping = True
        return super().kill_all_applications()

    def timeout_checker(self) -> None:
        protocols = list(self.connections)
        for start in range(0, len(protocols), self.SLICE):
            delay = self.ROUND_SECONDS * start / len(protocols)
            twisted_loop.call_later(delay, self._check, protocols[start : start + self.SLICE])
        twisted_loop.call_later(self.ROUND_SECONDS, self.timeout_checker)

    def _check(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in self.connections:
                protocol.check_timeouts()


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted stores a whole body, however large, before Django can refuse it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self._refused:
            self.transport.loseConnection()
        else:
            super().requestReceived(*request_line)
            if self.transport is None and self.channel:  # It has become a socket.
                self.channel.requests.clear()  # The two would be left as a cycle.

    def _check(self, size: int) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size <= limit or self._refused:
            return
        self._refused = True
        words, kind = f"A request's body holds at most {limit} bytes.", "text/plain"
        if self.requestHeaders.hasHeader("Authorization"):  # Its path is not known yet.
            words, kind = json.dumps({"code": "too_large", "message": words}), "application/json"
        self.transport.write(
            f"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(words) + 1}\r\n\r\n{words}\n".encode()
        )
        # Closing at once under a client that is still sending would lose it the answer.
        twisted_loop.call_later(2, self.transport.loseConnection)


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


def run(application: Any, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    _allow_many_sockets()
    twisted: Any = reactor
    twisted.seconds = time.monotonic  # Its timers would wait out a clock that is set back.

    def ready() -> None:
        build = server.http_factory.buildProtocol

        def build_bounded(address: object) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        server.http_factory.buildProtocol = build_bounded
        server.ws_factory.protocol = Wire
        port = twisted.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        accept = port.doRead

        def accept_a_few() -> None:
            port.numberAccepts = ACCEPTS_A_TURN
            accept()

        port.doRead = accept_a_few
        twisted_loop.call_soon(on_ready)

    server = EvenServer(
        application,
        endpoints=["adopted"],
        websocket_timeout=-1,
        websocket_handshake_timeout=2 * admission.WAIT_SECONDS,
        ping_interval=10,
        ping_timeout=15,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        ready_callable=ready,
    )
    server.endpoints = []  # Daphne insists on one, but `ready` hands it the open listener.
    sys.setswitchinterval(SWITCH_SECONDS)
    garbage.keep_short()
    try:
        server.run()
    finally:
        workers.quick.stop()
        workers.slow.stop()


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

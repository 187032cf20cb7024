"""All that reaches into the private parts of Daphne, Twisted, Autobahn and asyncio."""

import asyncio
import ctypes
import json
import logging
import math
import socket
import sys
import time
from typing import Any

from hosting.serving.bodies import limit_for

# Importing Daphne's server installs Twisted's reactor, so it comes first.
from daphne.server import Server, twisted_loop  # isort: skip
from autobahn.websocket import protocol as autobahn
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor, tcp

from sockets.client import Client

logger = logging.getLogger(__name__)

STALL_SECONDS, LOOK_SECONDS = 30, 0.05
"""A client that reads nothing of a long answer for so long is dropped."""
MAX_UNSENT_BYTES = 1024 * 1024
"""Of what a client does not read, Daphne would keep any amount."""
MAX_UNSENT_PIECES = 1024
"""Twisted keeps each write apart, and a pong of 2 bytes would take 40."""


ACCEPTS_A_TURN = 32
"""Of the event loop. Twisted would take hundreds, and shots would wait for their handshakes."""


_reactor: Any = reactor
_reactor.seconds = time.monotonic  # Its timers would wait out a clock that is set back.
# Autobahn lays out all its settings for a debug line at each handshake, logged or not.
vars(autobahn)["pformat"] = lambda settings: ""

if sys.platform == "win32":
    _winsock = ctypes.WinDLL("ws2_32", use_last_error=True)

    def _select_any_number(
        readers: set[int], writers: set[int], _: object, seconds: float | None
    ) -> tuple[list[int], list[int], list[int]]:
        """Python's own `select` ends the loop past 512 sockets. That of Windows has no limit."""
        # An `fd_set` is a count and the sockets. A failed `connect` shows only in the third.
        sets = [(ctypes.c_size_t * (1 + len(s)))(len(s), *s) for s in (readers, writers, writers)]
        wait = None
        if seconds is not None:
            wait = (ctypes.c_long * 2)(*divmod(math.ceil(seconds * 1e6), 1_000_000))
        if _winsock.select(0, *sets, wait) < 0:
            raise ctypes.WinError(ctypes.get_last_error())
        readable, writable, failed = (each[1 : 1 + each[0]] for each in sets)
        return readable, writable + failed, []

    twisted_loop._selector._select = _select_any_number


class CountedConnection(tcp.Server):
    now_open = 0

    def __init__(self, *details: Any) -> None:
        super().__init__(*details)
        CountedConnection.now_open += 1

    def _closeSocket(self, orderly: bool) -> None:  # noqa: N802
        CountedConnection.now_open -= 1
        super()._closeSocket(orderly)  # type: ignore[no-untyped-call]


class EvenServer(Server):  # type: ignore[misc]
    """Daphne pings all its sockets in one go, and with thousands a shot waits behind them."""

    ROUND_SECONDS = 2
    SLICE = 20
    WARNING_SECONDS = 60

    def __init__(self, application: Any, most_connections: int, **options: Any) -> None:
        super().__init__(application, **options)
        self._most_connections = most_connections
        self._warned_at = -math.inf

    def adopt(self, listener: socket.socket) -> Any:
        """Serve on a socket that is listening already. Returns Twisted's port."""
        self.ws_factory.protocol = Wire
        factory = self.http_factory

        def build_bounded(address: object) -> Any:
            if CountedConnection.now_open >= self._most_connections:
                self._warn_of_being_full()
                return None  # Twisted closes the connection.
            protocol = type(factory).buildProtocol(factory, address)
            protocol.requestFactory = BoundedRequest
            return protocol

        def accept_a_few() -> None:
            port.numberAccepts = ACCEPTS_A_TURN
            # On Windows Twisted takes one at a time, and only 200 can wait.
            for _ in range(ACCEPTS_A_TURN if sys.platform == "win32" else 1):
                accepted = port.sessionno
                type(port).doRead(port)
                if port.sessionno == accepted:
                    break

        factory.buildProtocol = build_bounded
        port = _reactor.adoptStreamPort(listener.fileno(), listener.family, factory)
        port.doRead, port.transport = accept_a_few, CountedConnection
        return port

    def _warn_of_being_full(self) -> None:
        if time.monotonic() - self._warned_at > self.WARNING_SECONDS:
            self._warned_at = time.monotonic()
            logger.warning(
                "Refusing connections: %d are open, which is all that this system can hold",
                self._most_connections,
            )

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await _wait_for_room(protocol.transport)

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
        self._limit = limit_for(self.channel._path.decode("latin-1"))
        self._check(length or 0)
        super().gotLength(0 if self._refused else length or 0)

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
        if size <= self._limit or self._refused:
            return
        self._refused = True
        words, kind = f"A request's body holds at most {self._limit} bytes.", "text/plain"
        if self.requestHeaders.hasHeader("Authorization"):
            words, kind = json.dumps({"code": "too_large", "message": words}), "application/json"
        self.transport.write(
            f"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(words) + 1}\r\n\r\n{words}\n".encode()
        )
        # Closing at once under a client that is still sending would lose it the answer.
        twisted_loop.call_later(2, self.transport.loseConnection)


class Wire(WebSocketProtocol):  # type: ignore[misc]
    def connectionMade(self) -> None:  # noqa: N802
        self.transport.unregisterProducer()  # The one that read the handshake.
        super().connectionMade()

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Autobahn's own first colours a debug line for each frame, logged or not."""
        self._dataReceived(data)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        """Every frame passes here, also the pongs that the application never sees."""
        line = self.transport
        if _unsent(line) > MAX_UNSENT_BYTES:
            self.dropConnection(abort=True)
            self.factory.server_class.protocol_disconnected(self)
            return
        if len(line._tempDataBuffer) > MAX_UNSENT_PIECES:
            line._tempDataBuffer = [b"".join(line._tempDataBuffer)]
        # Twisted would wait for the loop's next turn, and tell the poller twice.
        is_clear = not (sync or chopsize or self.send_queue or _unsent(line))
        if is_clear and line.connected and isinstance(sent := line.writeSomeData(data), int):
            data = data[sent:]
        if data:
            super().sendData(data, sync, chopsize)

    def connectionLost(self, *reason: Any) -> None:  # noqa: N802
        super().connectionLost(*reason)
        self.is_closed.result = None  # It is this object, and so a cycle.


def _unsent(line: Any) -> int:
    return int(len(line.dataBuffer) - line.offset + line._tempDataLen)


async def _wait_for_room(line: Any) -> None:
    stalled = 0.0
    while line and line.connected and (unsent := _unsent(line)) > MAX_UNSENT_BYTES:
        await asyncio.sleep(LOOK_SECONDS)
        stalled = stalled + LOOK_SECONDS if _unsent(line) == unsent else 0
        if stalled > STALL_SECONDS:
            line.abortConnection()
            return

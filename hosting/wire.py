"""A socket's end in Daphne, with less work for each frame and each handshake."""

from typing import Any

from autobahn.websocket import protocol
from daphne.ws_protocol import WebSocketProtocol

# Autobahn lays out all its settings for a debug line at each handshake, logged or not.
vars(protocol)["pformat"] = lambda settings: ""


class Wire(WebSocketProtocol):  # type: ignore[misc]
    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        """Twisted would wait for the loop's next turn, and tell the poller twice."""
        line = self.transport
        is_clear = not (sync or chopsize or self.send_queue or line.dataBuffer or line._tempDataLen)
        if is_clear and line.connected and isinstance(sent := line.writeSomeData(data), int):
            data = data[sent:]
        if data:
            super().sendData(data, sync, chopsize)

    def connectionLost(self, *reason: Any) -> None:  # noqa: N802
        super().connectionLost(*reason)
        self.is_closed.result = None  # It is this object, and so a cycle.

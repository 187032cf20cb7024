"""A relay on loopback that delays everything, and can stall or be cut like a phone's connection."""

import asyncio
import threading
from contextlib import suppress


class SlowLink:
    def __init__(self, port, delay):
        self.target, self.delay = port, delay
        self.loop = asyncio.new_event_loop()
        self.ends = []
        self.stalled = False

    def __enter__(self):
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        self.server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        self.loop.call_soon_threadsafe(self.server.close)
        self.cut()
        self._run(asyncio.sleep(self.delay))
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()

    def stall(self):
        """Swallow all that is sent."""
        self.stalled = True

    def cut(self):
        """Drop every connection. New ones work."""

        async def drop():
            while self.ends:
                self.ends.pop().transport.abort()
            self.stalled = False

        self._run(drop())

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    async def _relay(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
        self.ends += [to_browser, to_server]
        await asyncio.gather(
            self._carry(from_browser, to_server), self._carry(from_server, to_browser)
        )

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if not self.stalled:
                    self.loop.call_later(self.delay, writer.write, data)
        self.loop.call_later(self.delay, writer.close)

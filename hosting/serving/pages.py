"""Serving a page on one thread from end to end, and keeping that thread for the next.

Django's own handler starts a thread for each request, which then opens its own connection to
SQLite, and it hands the request back to the event loop between the middleware and the view.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from servestatic.middleware import ServeStaticMiddleware

MOST_IDLE_THREADS = 8


class PageHandler(ASGIHandler):
    _middleware_chain: Any

    def __init__(self) -> None:
        super().__init__()
        self._idle: list[ThreadPoolExecutor] = []

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)
        self._middleware_chain = ServeStaticMiddleware(sync_to_async(self._middleware_chain))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "page")
        async with ThreadSensitiveContext(executor=thread):
            await self.handle(scope, receive, send)
        if len(self._idle) < MOST_IDLE_THREADS:
            self._idle.append(thread)

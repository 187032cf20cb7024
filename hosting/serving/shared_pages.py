"""Visitors who crowd the front page or the leaderboard share one rendering of it for a second.

It is rendered for a stand-in with no cookies, so it holds nothing of anybody's. Each visitor's own
CSRF token is put into it on the event loop, with no thread and no query.
"""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware, get_token
from django.middleware.gzip import GZipMiddleware
from django.utils import translation

from core import clock
from hosting.serving import crowds
from sockets import handshake

PATHS = ("/", "/leaderboard/")
CROWD = 3
"""Visitors who wait for one page at the same moment. Fewer are each given a fresh one."""
KEPT_SECONDS = 1
"""From when the rendering is asked for, so that a slow one is no staler."""
MOST_KEPT = 24
"""An allowed host may be named with any port."""

_TOKEN = re.compile(rb'(?<=name="csrfmiddlewaretoken" value=")\w+')


class Page(NamedTuple):
    scheme: str
    host: str
    path: str
    language: str


@dataclass(frozen=True, slots=True)
class Rendering:
    headers: dict[str, str]
    between_tokens: list[bytes]

    def addressed_to(self, request: HttpRequest) -> HttpResponse:
        def view(request: HttpRequest) -> HttpResponse:
            body = get_token(request).encode().join(self.between_tokens)
            return HttpResponse(body, headers=self.headers)

        response = GZipMiddleware(CsrfViewMiddleware(view))(request)
        assert isinstance(response, HttpResponse)
        return response


class SharedPages:
    """An ASGI application in front of `pages`."""

    def __init__(self, pages: Any) -> None:
        self._pages = pages
        self._waiting: Counter[Page] = Counter()
        self._kept: dict[Page, asyncio.Task[Rendering | None]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        request = _of_a_visitor(scope)
        page = _page_for(request) if request else None
        if request is None or page is None:
            await self._pages(scope, receive, send)
            return
        self._waiting[page] += 1
        try:
            if rendering := await self._shared(page, scope):
                await crowds.answer(rendering.addressed_to(request), send)
            else:
                await self._pages(scope, receive, send)
        finally:
            self._waiting -= Counter([page])  # Which forgets a page that nobody waits for.

    async def _shared(self, page: Page, scope: Any) -> Rendering | None:
        if page not in self._kept:
            is_crowded = self._waiting[page] >= CROWD
            # While the database is away, a refusal should not wait for another before it.
            if not is_crowded or len(self._kept) >= MOST_KEPT or clock.is_stalled():
                return None
            self._kept[page] = asyncio.create_task(self._render(page, scope))
            asyncio.get_running_loop().call_later(KEPT_SECONDS, self._kept.pop, page)
        return await asyncio.shield(self._kept[page])  # It outlives a visitor who leaves.

    async def _render(self, page: Page, scope: Any) -> Rendering | None:
        """None for a redirect, an error, or a page that sets a cookie of another kind."""
        asked = [
            (b"host", page.host.encode("latin-1")),
            (b"accept-language", page.language.encode()),
        ]
        incoming: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        incoming.put_nowait({"type": "http.request"})
        sent: list[dict[str, Any]] = []

        async def keep(message: dict[str, Any]) -> None:
            sent.append(message)

        await self._pages({**scope, "headers": asked}, incoming.get, keep)
        start, *chunks = sent
        headers, cookies = {"Cache-Status": "portal; hit"}, set()
        for name, value in start["headers"]:
            if name.lower() == b"set-cookie":
                cookies.add(value.decode("latin-1").partition("=")[0].strip())
            else:
                headers[name.decode()] = value.decode("latin-1")
        if start["status"] != 200 or cookies - {settings.CSRF_COOKIE_NAME}:
            return None
        return Rendering(headers, _TOKEN.split(b"".join(each.get("body", b"") for each in chunks)))


def _of_a_visitor(scope: Any) -> HttpRequest | None:
    """The request, if it is for a shared page and has nothing that would make it personal."""
    if scope["method"] != "GET" or scope["path"] not in PATHS or scope["query_string"]:
        return None
    request = handshake.request_of(scope)
    personal = {settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name}
    return request if personal.isdisjoint(request.COOKIES) else None


def _page_for(request: HttpRequest) -> Page | None:
    try:
        host = request.get_host()
    except DisallowedHost:
        return None
    language = translation.get_language_from_request(request)
    return Page(request.scheme or "", host, request.path, language)

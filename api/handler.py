"""Serving the API on the event loop alone.

Under Django's own handler each request has a thread until it ends, for the sake of synchronous
middleware and signals. A request here may wait for 25 s, and needs no session or CSRF check.
"""

from typing import Any

from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, resolve
from django.utils import translation

from api.answers import refusing
from api.refusals import NoSuchRoute, WrongHost, WrongMethod

PAGES = ("/api", "/api/docs", "/api/bot.py")


def is_for_api(path: str) -> bool:
    return path.startswith("/api/") and path.rstrip("/") not in PAGES


class ApiHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        self._security = SecurityMiddleware(self._route)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        with translation.override(translation.get_language_from_request(request)):
            try:
                request.get_host()
            except DisallowedHost:
                return refusing(WrongHost())
            response = self._security.process_request(request) or await self._route(request)
        response["Cache-Control"] = "no-store"
        return self._security.process_response(request, response)

    async def _route(self, request: HttpRequest) -> HttpResponse:
        try:
            view, _, arguments = resolve(request.path_info.rstrip("/"))
        except Resolver404:
            return refusing(NoSuchRoute())
        response: HttpResponse = await view(request, **arguments)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = refusing(WrongMethod(allowed=allowed))
            response["Allow"] = allowed
        return response
